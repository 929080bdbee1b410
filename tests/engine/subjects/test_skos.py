import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT
from shelver_engine.vocabulary import thesaurus
from shelver_engine.vocabulary.skos import read_skos

TURTLE = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <http://example.org/> .
:animals s:prefLabel "Animals"@en-GB, "Tiere"@de ; s:narrower :birds .
:birds s:prefLabel "Birds"@en, "Vögel"@de ; s:altLabel "Fowl"@en ; s:broader :group .
:bees xl:prefLabel :bees-en ; s:related :birds .
:bees-en xl:literalForm "Bees"@en .
:old s:prefLabel "Beasts"@en ; <http://www.w3.org/2002/07/owl#deprecated> true .
:group a s:Collection ; s:prefLabel "Things that fly"@en .
: a s:ConceptScheme ; s:prefLabel "Nature"@en .
"""
XML = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:s="http://www.w3.org/2004/02/skos/core#">
<s:Concept rdf:about="http://example.org/birds">
  <s:prefLabel xml:lang="en">Birds</s:prefLabel>
</s:Concept>
</rdf:RDF>
"""
TRIPLE = '<http://example.org/birds> <http://www.w3.org/2004/02/skos/core#prefLabel> "Birds"@en .\n'


def read(text):
    return read_skos(text.encode(), text.startswith("<?xml"), SILENT)


def test_concepts_keep_labels_and_links_and_the_rest_is_left_out():
    found = read("\ufeff" + TURTLE)
    animals, birds, bees = found.subjects
    assert found.languages == ("en", "de")
    assert (animals.label("en"), animals.label("de")) == ("Animals", "Tiere")
    assert (birds.names("en"), birds.names("de")) == (["Birds", "Fowl"], ["Vögel"])
    assert (birds.broader, bees.related, bees.label("de")) == ((0,), (1,), "Bees")


@pytest.mark.parametrize("text", [XML, TRIPLE])
def test_the_other_forms(text):
    assert [(it.label("en"), it.uri) for it in read(text).subjects] == [
        ("Birds", "http://example.org/birds")
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TURTLE.replace('"Fowl"@en', "Fowl"), 5),
        (TRIPLE * 2 + TRIPLE[:40], 3),
        (XML.replace("</s:prefLabel>", ""), 6),
        (XML.removesuffix("\n</rdf:RDF>\n"), 6),
        (XML.replace("s:prefLabel", "unknown:prefLabel"), 5),
    ],
)
def test_damage_is_named_by_its_line(text, line):
    with pytest.raises(ShelverError, match=f"Line {line} is damaged"):
        read(text)


def test_a_file_without_concepts_or_with_too_many_is_refused(monkeypatch):
    with pytest.raises(ShelverError, match="no SKOS concept"):
        read("<a:a> <a:b> <a:c> .")
    monkeypatch.setattr(thesaurus, "MAX_SUBJECT_LABELS", 3)
    with pytest.raises(ShelverError, match="3 labels at most"):
        read(TURTLE)
