"""Small invented libraries."""

import csv

from tests.engine.catalogue.samples import marc

SCHOOL = [
    ("Owls at night", "Attwood, Ann", "598.9 ATT"),
    ("Owls and their prey", "Lee, Bo", "598.9 LEE"),
    ("Ducks on the pond", "Brown, Cy", "598.4 BRO"),
    ("Ducks and geese", "Young, Di", "598.4 YOU"),
    ("Volcanoes erupt", "Chen, Ed", "551.2 CHE"),
    ("Volcanoes and lava", "Evans, Flo", "551.2 EVA"),
    ("Baking bread", "Diaz, Gil", "641.8 DIA"),
    ("Baking cakes", "Fox, Hal", "641.8 FOX"),
    ("Baking pies", "Gray, Ida", "641.8 GRA"),
    ("Baking for parties", "Hall, Jo", "641.8 HAL"),
    ("The dragon quest novel", "Weir, Kim", "F WEIR"),
    ("A dragon tale novel", "Robinson, Lu", "F ROBINSON"),
]


def isbn(number):
    stem = f"9780000{number:05d}"
    return stem + str(-sum(int(digit) * (1, 3)[at % 2] for at, digit in enumerate(stem)) % 10)


def table(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def school(folder):
    rows = [(*book, isbn(at)) for at, book in enumerate(SCHOOL, 1)]
    return table(folder / "school.csv", "Title,Author,Call number,ISBN", rows)


def koha_record(title, author, number, *more, barcode="1"):
    item = f"952   $9{barcode}$aMAIN{f'$o{number}' * bool(number)}$pB{barcode}"
    return marc(*sorted([*more, f"100 1 $a{author}", f"245 10$a{title}", item]))


def koha(folder, *backlog):
    """The school's books, with their numbers on items, and then these records."""
    own = [koha_record(*book, barcode=f"0{at}") for at, book in enumerate(SCHOOL)]
    (folder / "koha.mrc").write_bytes(b"".join([*own, *backlog]))
    return folder / "koha.mrc"


def reviewed(project):
    pile = project.items.pile()
    suggestions = project.learning.suggest(project.learning.refresh(None), pile.items)
    return project.review.arrange(pile, suggestions)


def slipped(folder):
    """The school's books, after one whose number has two digits swapped."""
    rows = [("Owls and other birds of prey", "Nash, Al", "589.9 NAS"), *SCHOOL[:10]]
    return table(folder / "slipped.csv", "Title,Author,Call number", rows)
