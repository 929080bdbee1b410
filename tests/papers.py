"""Small collections of made-up papers, whose classes are plain to see."""

import random
from datetime import date

TOPICS = {
    "Bank": "account balance interest overdraft statement deposit loan mortgage savings branch",
    "Health": "doctor clinic blood prescription dose patient surgery vaccine symptom nurse",
    "Travel": "flight hotel luggage boarding passport airport ferry itinerary beach tour",
}


def paper(topic, number):
    words = random.Random(f"{topic}{number}").choices(TOPICS[topic].split(), k=14)
    return f"Letter {topic[0]}{number}x about {' '.join(words)}."


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_folders(root, each=12):
    for topic in TOPICS:
        for number in range(each):
            write(root / topic / f"{topic.lower()}-{number}.txt", paper(topic, number))
    return root


def dated_paper(topic, number, written):
    return f"{written}\n{paper(topic, number)}"


def write_archive(root):
    """Bank is nested, kept by years and named by dates. The others are flat."""
    for number in range(12):
        day = date(2023 + number % 2, number + 1, 15)
        name = f"Money/Bank/{day.year}/{day} Statement.txt"
        write(root / name, dated_paper("Bank", number, f"{day:%d %B %Y}"))
        for topic in ("Health", "Travel"):
            text = dated_paper(topic, number, f"{day:%d %B %Y}")
            write(root / topic / f"{topic.lower()}-{number}.txt", text)
    return root


def write_pile(root):
    """One new paper of each topic, and one that belongs nowhere."""
    for topic in TOPICS:
        write(root / f"new-{topic.lower()}.txt", paper(topic, 100))
    write(root / "recipe.txt", "Whisk three eggs with sugar, fold in flour and bake until golden.")
    return root


def write_table(path, labels=None, each=12):
    """`labels` gives each topic another label, such as a class number."""
    rows = [
        f"{paper(topic, number)},{(labels or {}).get(topic, topic)}"
        for topic in TOPICS
        for number in range(each)
    ]
    return write(path, "\n".join(["title,class", *rows]))


def tree(root):
    """Each file's bytes and modification time, by its path below the root."""
    return {
        path.relative_to(root).as_posix(): (path.read_bytes(), path.stat().st_mtime_ns)
        for path in root.rglob("*")
        if path.is_file()
    }


SENDERS = {"Ashby": "Bank", "Corley": "Bank", "Dunford": "Health"}


def letter(sender, topic, number):
    return f"{sender} Limited\n{sender}gate, {sender}ton\n{paper(topic, f'{sender}{number}')}"


def write_mess(root, each=5):
    """Letters of three senders, two of them in one trade, and a paper that belongs nowhere."""
    for sender, topic in SENDERS.items():
        for number in range(each):
            write(root / f"{sender.lower()}-{number}.txt", letter(sender, topic, number))
    write(root / "recipe.txt", "Whisk three eggs with sugar, fold in flour and bake until golden.")
    return root
