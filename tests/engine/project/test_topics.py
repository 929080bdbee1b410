"""The built-in topics, on words alone unless a test asks for the encoder."""

import pytest

from shelver_engine.encoders.install import use_encoder
from shelver_engine.errors import ShelverError
from tests.papers import write

TITLES = ["Birds of prey: eagles and hawks", "Graph theory", "Baking bread and cakes"]


def firsts(project, titles=TITLES):
    project.train()
    return project.classify_titles(titles).labels


@pytest.mark.parametrize(
    ("scheme", "depth", "expected"),
    [
        ("dewey", 3, ["598", "511", "641"]),
        ("dewey", 2, ["590", "510", "640"]),
        ("lcc", 2, ["QL", "QA", "TX"]),
    ],
)
def test_a_library_with_no_records_gets_numbers(blank, scheme, depth, expected):
    blank.sources.start_with(scheme, depth)
    assert firsts(blank) == expected
    assert "sure" not in blank.classify_titles(TITLES).statuses
    assert blank.classify_titles(["zzqx"]).statuses == ["no-evidence"]


def test_the_finest_topic_and_the_reasons_are_told(blank):
    blank.sources.start_with("dewey")
    classifier = blank.learning.refresh(None)
    inspection = blank.review.inspect_typed(classifier, TITLES[0], None)
    assert inspection.suggestion.topic == "598.9"
    assert inspection.explanation.words[0].word.lower() in ("birds", "prey", "eagles", "hawks")
    assert [part.name for part in inspection.explanation.breakdown.parts] == ["Built-in topics"]
    assert "ird" in inspection.captions["598"]


def test_the_encoder_knows_what_no_phrase_names(blank, real_encoder):
    use_encoder(real_encoder.folder)
    blank.sources.start_with("lcc", 2)
    assert blank.learning.stopgap().is_provisional
    assert firsts(blank, ["The peregrine and the kestrel"]) == ["QL"]
    blank.classes.add(["Maps"])
    assert blank.learning.stopgap() is None  # The phrases are encoded once.


def test_the_topics_give_way_to_the_librarys_own_habit(blank, tmp_path):
    own = {"Birds of prey": "636.6", "Graph theory": "004.1", "Baking bread": "664"}
    rows = [
        f"{title} and {word}{n},{number}"
        for title, number in own.items()
        for word in "ab"
        for n in range(10)
    ]
    blank.sources.add(write(tmp_path / "a.csv", "\n".join(["title,class", *rows])), scheme="dewey")
    assert firsts(blank, TITLES) == ["636", "004", "664"]
    blank.configure(topics=False)
    blank.train()
    assert len(blank.classify_titles(TITLES).suggestion(0).ranking) == 3


def test_an_excluded_topic_is_not_suggested_and_a_decision_teaches(blank):
    blank.sources.start_with("dewey")
    (item,) = blank.items.add_titles([TITLES[1]])
    blank.decisions.choose([item], "004")
    blank.classes.add(["598"])
    blank.classes.exclude("598")
    birds, graphs, _ = firsts(blank)
    assert birds != "598" and graphs == "004"


def test_a_scheme_without_phrases_needs_examples(blank):
    with pytest.raises(ShelverError, match="UDC has no built-in topics"):
        blank.sources.start_with("udc")


def test_a_few_books_that_no_topic_foresees_do_not_discredit_the_topics(blank):
    blank.sources.start_with("dewey")
    odd = {"Hungry caterpillar": "Easy", "Steve Jobs": "Biography", "Catch the rye": "Fiction"}
    for item, label in zip(blank.items.add_titles(odd), odd.values(), strict=True):
        blank.decisions.choose([item], label)
    assert firsts(blank) == ["598", "511", "641"]
    assert min(blank.classify_titles(TITLES).confidences) > 0.3


def test_a_first_shelf_of_one_kind_does_not_draw_in_every_other_book(blank):
    blank.sources.start_with("dewey")
    titles = [f"The {one} {other}" for one in ("last", "red", "lost", "cold") for other in "ABCD"]
    blank.decisions.choose(blank.items.add_titles(["Steve Jobs"]), "Biography")
    for item in blank.items.add_titles([f"{title}ay" for title in titles]):
        blank.decisions.choose([item], "Fiction")
    assert firsts(blank) == ["598", "511", "641"]
    assert firsts(blank, ["Pride and Prejudice, by Jane Austen"]) == ["Fiction"]
