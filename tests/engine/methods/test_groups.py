import pytest
from hypothesis import given
from hypothesis import strategies as st

from shelver_engine import Progress
from shelver_engine.methods.groups import grouping
from shelver_engine.methods.groups.grouping import find_groups
from tests.engine.encoders.fakes import FakeEncoder
from tests.papers import SENDERS, TOPICS, letter, paper


def groups_of(texts, *, letters=False, encoder=None, language="english"):
    meanings = encoder.encode(texts, Progress()) if encoder else None
    openings = texts if letters else [""] * len(texts)
    found = find_groups(texts, openings, meanings, language, Progress())
    return {group.name: sorted(group.rows) for group in found}


def runs(count, length):
    return [list(range(start * length, (start + 1) * length)) for start in range(count)]


@pytest.mark.parametrize("compared", [3_000, 30])
def test_senders_and_topics_in_one_pile_however_large(monkeypatch, compared):
    monkeypatch.setattr(grouping, "_COMPARED", compared)
    texts = [letter(*pair, n) for pair in SENDERS.items() for n in range(12)]
    texts += [f"Note{n}x\n{paper('Travel', n).partition('about')[2]}" for n in range(12)]
    openings = [*texts[:36], *[""] * 13]
    found = find_groups([*texts, "Zebras"], openings, None, "english", Progress())
    groups = {group.name: sorted(group.rows) for group in found}
    assert [groups.pop(f"{sender} Limited") for sender in SENDERS] == runs(3, 12)
    ((name, rows),) = groups.items()
    assert rows == runs(4, 12)[3] and set(name.lower().split(", ")) < set(TOPICS["Travel"].split())


def test_the_readers_address_and_the_date_are_no_letterhead():
    texts = [
        f"Erika Muster\nLindenweg 4\n80331 München\n3. {month} 2024\n{firm}\nIhre Rechnung"
        for firm in ("Stadtwerke Nord", "Müller & Söhne", "Kasse Süd")
        for month in ("März", "April", "Mai")
    ]
    groups = groups_of(texts, letters=True, language="german")
    assert groups == dict(
        zip(("Stadtwerke Nord", "Müller & Söhne", "Kasse Süd"), runs(3, 3), strict=True)
    )


def test_a_script_without_spaces():
    texts = [f"{firm}\n{n}月账单" for firm in ("东方电力公司", "长江银行") for n in range(4)]
    groups = groups_of(texts, letters=True, language="other")
    assert groups == dict(zip(("东方电力公司", "长江银行"), runs(2, 4), strict=True))


def test_meaning_joins_titles_that_share_hardly_a_word():
    words = [words.split() for words in TOPICS.values()]
    texts = [word for own in words for word in [own[0], *own]]
    assert sorted(groups_of(texts, encoder=FakeEncoder(TOPICS)).values()) == runs(3, 11)
    assert groups_of(texts) == {}


@given(st.lists(st.text("ab 1\n.é字", max_size=12), max_size=12), st.booleans(), st.booleans())
def test_any_pile_gives_named_groups_that_do_not_overlap(texts, letters, encodes):
    groups = groups_of(texts, letters=letters, encoder=FakeEncoder() if encodes else None)
    rows = [row for own in groups.values() for row in own]
    assert len(rows) == len(set(rows))
    assert all(name.strip() and len(own) > 1 for name, own in groups.items())


def test_an_address_that_opens_only_some_letters_is_no_sender():
    address = "Mrs Hannah Okafor\n14 Larch Close\nReading"
    firms = ("Acme", "Borex", "Cedar", "Dunlin", "Elgar", "Fennel", "Gorse", "Hythe", "Ibis")
    texts = [f"{address}\n{firm}\n{firm}x{n}" for firm in firms[:2] for n in range(3)]
    texts += [f"{firm} House\n{firm}ton\n{address}" for firm in firms[2:] * 2]
    texts += [letter(*pair, n) for pair in SENDERS.items() for n in range(12)]
    groups = groups_of(texts, letters=True)
    assert [groups["Acme"], groups["Borex"]] == runs(2, 3)
