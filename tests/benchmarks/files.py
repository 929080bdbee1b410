"""The benchmark sets, and larger made-up ones, written as the files that a user would have."""

import csv
import random
from collections import defaultdict


def write_csv(path, texts, labels=None):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label"] if labels else ["text"])
        writer.writerows(zip(texts, labels, strict=True) if labels else zip(texts))
    return path


def write_folders(root, texts, labels):
    for number, (text, label) in enumerate(zip(texts, labels, strict=True)):
        (root / label).mkdir(parents=True, exist_ok=True)
        (root / label / f"{number}.txt").write_text(text, encoding="utf-8")
    return root


def labels_of(examples):
    return [examples.classes[label] for label in examples.labels]


def made_up_titles(examples, count, seed=0):
    """Distinct titles with their labels: each joins halves of two real titles of one class."""
    chance, labels = random.Random(seed), labels_of(examples)
    by_class = defaultdict(list)
    for text, label in zip(examples.texts, labels, strict=True):
        by_class[label].append(text.split())
    titles = {}
    while len(titles) < count:
        label = chance.choice(labels)
        first, second = chance.choices(by_class[label], k=2)
        titles[" ".join(first[: (len(first) + 1) // 2] + second[len(second) // 2 :])] = label
    return list(titles), list(titles.values())
