import pytest

from shelver_engine import Item, Rule, ShelverError, State, rule_describing
from shelver_engine.project.rules.matching import Document
from tests.engine.project.steps import classes, file_ready, listed, ready_in, rescan, review
from tests.papers import paper, write

LETTER = (
    "Crédit Agricole\n12 Rue Verte\nO’Neill\nAccount DE12 3456\nOnline\nbanking\n请付电费账单\nAcme"
)
MAIL = "Hello from Acme\nJo Bloggs <jo@post.example>\nacme@shop.example\nDear Acme"


@pytest.mark.parametrize(
    ("conditions", "meets"),
    [
        ({"text": "ONLINE BANKING"}, True),
        ({"text": "ing"}, False),
        ({"text": "*ing"}, True),
        ({"text": "bank"}, False),
        ({"text": "account*banking"}, True),
        ({"text": "banking*account"}, False),
        ({"text": "de12-3456"}, True),
        ({"text": "345"}, False),
        ({"text": "o'neill"}, True),
        ({"text": "电费"}, True),
        ({"text": "(.+)"}, False),
        ({"sender": "credit agricole"}, True),
        ({"sender": "Acme"}, False),
        ({"name": "scan"}, True),
        ({"name": "my scan*.jpeg"}, True),
        ({"name": "can"}, False),
        ({"types": "*.png; .JPG"}, True),
        ({"types": "pdf", "name": "scan"}, False),
    ],
)
def test_conditions_as_people_type_them(conditions, meets):
    assert Document("my_scan0042.jpeg", LETTER).meets(Rule(**conditions)) is meets


def test_a_mail_is_from_neither_its_subject_nor_its_recipient():
    for text in (MAIL, MAIL.partition("\n")[2]):
        assert not Document("a.eml", text).meets(Rule(sender="acme"))
        assert Document("a.eml", text).meets(Rule(sender="@post.example"))
        assert rule_describing(Item("a.eml", text), None).sender == "jo@post.example"


def test_a_rule_files_a_document_and_teaches_nothing(project, folders, pile):
    (pile / "photo.jpg").write_bytes(b"no picture")
    ids = listed(project, pile)
    project.rules.add(Rule("Home/Recipes", text="whisk"))
    project.rules.add(Rule("Photos", types="jpg"))
    shown = review(project)
    for name, reason in (
        ("recipe.txt", "the text contains “whisk”"),
        ("photo.jpg", "the type is jpg"),
    ):
        suggestion = project.review.inspect_item(shown, ids[name]).suggestion
        assert (suggestion.status, suggestion.reason) == ("sure", f"Your rule decided: {reason}.")
    file_ready(project)
    rescan(project)
    assert (folders / "Home/Recipes/recipe.txt").exists()
    assert (folders / "Photos/photo.jpg").exists()
    assert classes(project)["Home/Recipes"] == 0


def test_what_is_left_alone_stays_even_once_the_rule_has_gone(project, pile):
    ids = listed(project, pile)
    change = project.rules.add(Rule(name="bank"))
    assert review(project, states={State.LEFT_ALONE}).shown == [ids["new-bank.txt"]]
    staying = dict(project.filing.plan(project.classify(pile)).staying)
    assert staying[pile / "new-bank.txt"].startswith("Your rule leaves it alone")
    assert len(ready_in(project, pile)) == 2
    change.undo()
    assert review(project).state_counts[State.SURE] == 3
    assert len(ready_in(project, pile)) == 2


def test_the_newest_rule_wins_and_a_persons_decision_outranks_it(project, pile):
    project.rules.add(Rule("Health", types="txt"))
    project.rules.add(Rule("Travel", text="whisk"))
    assert project.classify(pile).labels == ["Health", "Health", "Health", "Travel"]
    project.decisions.choose([listed(project, pile)["recipe.txt"]], "Bank")
    assert project.classify(pile / "recipe.txt").labels == ["Bank"]
    assert project.classify_titles(["whisk"]).rules == {}


def test_a_rule_follows_its_class(project, pile):
    change = project.rules.add(Rule("Food", text="whisk"))
    redo = change.undo()
    assert "Food" not in classes(project) and project.rules.load() == ()
    redo.undo()
    project.classes.rename("Food", "Cooking")
    assert project.classify(pile / "recipe.txt").labels == ["Cooking"]
    project.classes.exclude("Cooking")
    assert project.classify(pile).rules == {}


def test_rules_need_no_examples(blank, pile, tmp_path):
    listed(blank, pile)
    blank.rules.add(Rule("Food", text="whisk"))
    shown = blank.review.arrange(blank.items.pile(), None)
    blank.configure(inbox=str(pile), file_automatically=True, inbox_root=str(tmp_path))
    blank.inbox.file(blank.inbox.ready(shown))
    assert [path.name for path in (tmp_path / "Food").iterdir()] == ["recipe.txt"]


def test_trying_a_rule_shows_the_examples_that_disagree(project, folders, pile):
    write(folders / "Travel/odd.txt", f"Acme\n{paper('Travel', 50)}")
    write(folders / "Bank/own.txt", f"Acme\n{paper('Bank', 50)}")
    rescan(project)
    listed(project, pile, write(pile / "acme.txt", "ACME\nHello"))
    earlier = Rule(name="acme")
    matches = project.rules.matches(Rule("Bank", sender="Acme"), project.items.pile(), [earlier])
    assert [(it.title, it.is_example, it.label, it.earlier) for it in matches] == [
        ("acme.txt", False, None, earlier),
        ("odd.txt", True, "Travel", None),
        ("own.txt", True, "Bank", None),
    ]


def test_a_rule_that_would_take_everything_is_refused(project):
    with pytest.raises(ShelverError, match="needs a condition"):
        project.rules.add(Rule("Bank", text=" * ", types="."))
