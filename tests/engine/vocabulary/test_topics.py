import re
from importlib.resources import files
from itertools import combinations, product
from string import ascii_uppercase

import pytest

from shelver_engine.vocabulary.descriptions import Descriptions
from shelver_engine.vocabulary.schemes.contract import WHOLE
from shelver_engine.vocabulary.schemes.marks import MARKS
from shelver_engine.vocabulary.schemes.table import DEWEY, LCC, NUMBERED, UDC
from shelver_engine.vocabulary.topics import find_topics, load_topics

UNASSIGNED = """
    007 008 009 013 024 029 040 041 042 043 044 045 046 047 048 049 104 112 125 132 134 136 151 157
    159 163 164 216 217 219 237 244 245 256 257 258 288 291 298 308 309 311 312 313 329 376 377 396
    397 416 424 426 434 436 444 446 454 456 464 466 474 476 484 486 504 517 524 544 545 574 589 619
    626 654 655 656 689 699 744 756 762 768 775 789 804 819 921 922 923 924 925 926 927 928 991 992
"""


@pytest.mark.parametrize("name", [*(scheme.name for scheme in NUMBERED), "marks"])
def test_every_line_is_one_well_formed_topic(name):
    folder = files("shelver_resources") / "topics" / name
    lines = [line for file in folder.iterdir() for line in file.read_text("utf-8").splitlines()]
    assert all(line.count("\t") in (1, 2) for line in lines)
    assert len(load_topics(name)) == len(lines)
    for topic in load_topics(name).values():
        assert 3 <= len(topic.description) <= 60, topic
        assert len(set(topic.phrases)) == len(topic.phrases), topic
        assert not 0 < len(topic.phrases) < 10, topic
        for text in (topic.description, *topic.phrases):
            assert text == " ".join(text.split()) != "", topic
            assert ";" not in text, topic


@pytest.mark.parametrize("scheme", NUMBERED, ids=lambda scheme: scheme.name)
def test_every_topic_stands_under_a_described_main_class(scheme):
    for notation in load_topics(scheme.name):
        assert scheme.ranges(notation, 2)[0] in scheme.topics
        if "-" not in notation:
            assert scheme.class_of(notation, WHOLE) == notation
    assert all(scheme.topics[mark].phrases for mark in MARKS)
    assert scheme.has_phrases == (scheme is not UDC)


def test_every_assigned_dewey_section_has_phrases_and_a_division():
    sections = {f"{number:03}" for number in range(1000)} - set(UNASSIGNED.split())
    proposed = {name for name, topic in load_topics("dewey").items() if topic.phrases}
    assert {name[:3] for name in proposed} == sections <= proposed
    assert {f"{section[:2]}-" for section in sections} <= DEWEY.topics.keys()


def test_every_lc_subclass_outside_law_has_phrases():
    letters = {"".join(some).strip() for some in product(ascii_uppercase + " ", repeat=3)}
    subclasses = {
        one for one in letters if one and one[0] != "K" and LCC.class_of(f"{one}1", 2) == one
    }
    assert len(subclasses) > 200
    assert {
        one for one in subclasses if one not in LCC.topics or not LCC.topics[one].phrases
    } == set()


def test_lc_ranges_rise_and_do_not_overlap():
    spans = [match for name in LCC.topics if (match := re.fullmatch(r"(\D+)(\d+)-(\d+)", name))]
    assert len(spans) > 300
    assert all(int(span[2]) < int(span[3]) and span[1] in LCC.topics for span in spans)
    for one, other in combinations(spans, 2):
        assert one[1] != other[1] or int(one[3]) < int(other[2]), (one, other)


@pytest.mark.parametrize(
    ("scheme", "typed", "first"),
    [
        (DEWEY, "BIRDS", "598"),
        (DEWEY, "pengu", "598.47"),
        (DEWEY, "theorem  godel", "511.3"),
        (DEWEY, "picture books", "Easy"),
        (LCC, "python", "QA75-76"),
        (LCC, "c++", "QA75-76"),
        (LCC, "cooking", "TX642-840"),
    ],
)
def test_a_topic_is_found_by_its_description_or_a_phrase(scheme, typed, first):
    assert find_topics(scheme.topics.values(), typed)[0].notation == first


@pytest.mark.parametrize("typed", ["", " ; ", "enguin", "an older number"])
def test_what_finds_no_topic(typed):
    assert find_topics(DEWEY.topics.values(), typed) == []


def test_a_class_is_described_by_the_narrowest_topic_around_it():
    def about(scheme, depth, label, **captions):
        return Descriptions(scheme, depth, lambda name: captions.get(name, "")).of_class(label)

    assert about(DEWEY, 3, "510") == "Mathematics as a whole"
    assert about(DEWEY, 2, "510") == "Mathematics"
    assert about(DEWEY, 5, "512.74") == "Number theory"
    assert about(LCC, 3, "QA76") == "Computers and software"
    assert about(LCC, 1, "Q") == "Science"
    assert about(UDC, 3, "512") == "Mathematics"
    assert about(DEWEY, 3, "Local history") == ""
    assert about(DEWEY, 4, "513.2", **{"513": "Rechnen"}) == "Rechnen"
    assert about(LCC, 3, "QA76", QA76="Informatik") == "Informatik"
