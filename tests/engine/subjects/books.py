"""A small library whose records have classes and subject headings."""

from tests.engine.catalogue.samples import marc

SHELVES = {
    "598": ("warblers", ["650  0$aBirds$vIdentification.", "651  0$aWales."]),
    "641": ("saucepans", ["650  0$aCooking, French.$0http://example.org/cooking"]),
    "973": ("Gettysburg", ["600 10$aLincoln, Abraham,$d1809-1865.", "650  7$aWar.$2fast"]),
}
KINDS = ("Notes", "Essays", "A guide", "Letters", "A primer", "Talks", "Sketches", "A handbook")
SKOS = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
:birds s:prefLabel "Birds"@en, "Vögel"@de ; s:altLabel "Wild fowl"@en ; s:broader :animals .
:animals s:prefLabel "Animals"@en, "Tiere"@de .
:bread s:prefLabel "Bread"@en, "Brot"@de .
"""


def write_library(path):
    records = [
        marc(f"082 04$a{number}", f"245 10$a{kind} on {word}{more}", *headings)
        for kind in KINDS
        for more in ("", " for beginners", " of the north", " old and new")
        for number, (word, headings) in SHELVES.items()
    ]
    path.write_bytes(b"".join(records))
    return path


def write_backlog(path):
    path.write_bytes(
        marc("001 a", "245 10$aStudies on warblers for beginners")
        + marc(
            "001 b",
            "245 10$aStudies on saucepans of the north",
            "650  0$aCooking, French$xHistory.",
        )
        + marc("001 c", "245 10$aStudies on Gettysburg old and new")
        + marc("001 d", "245 10$aZephyrine")
    )
    return path
