import pytest
from PySide6.QtCore import Qt

from tests.papers import letter, write


@pytest.mark.parametrize("key", [Qt.Key.Key_Plus, Qt.Key.Key_Return])
def test_one_key_makes_a_class_where_the_stranger_belongs(app, tmp_path, key):
    for topic, sender in (("Bank", "Ashby"), ("Bank", "Corley"), ("Health", "Dunford")):
        for number in range(8):
            write(
                tmp_path / "Papers" / topic / sender / f"{number}.txt",
                letter(sender, topic, number),
            )
    app.drop(tmp_path / "Papers")
    app.drop(write(tmp_path / "new.txt", letter("Elmstead", "Bank", 0)))
    assert "fits no class among them" in app.inspection.suggestion.reason
    assert app.rows()["new.txt"][0] == "New in Bank?"
    app.press(key)
    app.press(Qt.Key.Key_Return)
    assert app.rows()["new.txt"][::2] == ["Bank/Elmstead Limited", "Confirmed"]
    assert app.session.overview.tree.nodes["Bank/Elmstead Limited"].parent == "Bank"


def test_minus_says_none_of_these_and_the_plan_waits_for_the_training(sorting):
    sorting.select("recipe.txt")
    sorting.press(Qt.Key.Key_Minus, wait=False)
    sorting.wait_until(lambda: sorting.session.review.suggestions.classifier.is_provisional)
    sorting.click(sorting.classify.file)
    planned = {step.request.source.name for step in sorting.dialog().plan.included}
    assert planned == {"new-bank.txt", "new-health.txt", "new-travel.txt"}
