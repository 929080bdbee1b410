"""The ordinary names of columns, as people and other programs write them."""

import re
import unicodedata

from shelver_engine.catalogue.records import Role
from shelver_engine.vocabulary.schemes.table import NUMBERED


def name_key(name: str) -> str:
    """Equal for "Call No.", "call_no" and "CALL NO"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:200]).casefold()))


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(name_key, names.split(",")))


def kind_key(name: str) -> str:
    """As `name_key`, but also equal for "Subject 1", "Subject 2" and "Subject (main)"."""
    return name_key(re.sub(r"^dc[.:]|\s*[(\[].*", "", name[:200], flags=re.I)).rstrip("0123456789")


TITLE = _keys(
    "title, titles, book title, article title, document title, item title, main title, full title,"
    "book name, title/subtitle, title and subtitle, title statement,"
    "headline, titel, buchtitel, titre, título, titolo, tytuł, başlık, название, 标题, 题名, 书名,"
    "タイトル, 245$a, ti, title primary, primary title, haupttitel, hauptsachtitel, sachtitel,"
    "název, názov, naslov, cím, titlu, tittel, nimeke, τίτλος, заглавие, назва, 標題, 題名, 書名,"
    "제목, 서명"
)
SUBTITLE = _keys("subtitle, untertitel, sous-titre, subtítulo, sottotitolo")
BODY = _keys(
    "text, texts, full text, body, content, contents, abstract, abstract note, description,"
    "summary, synopsis, message, sentence, texte, texto, testo, tekst, inhalt, beschreibung,"
    "zusammenfassung, résumé, resumen, descripción, ab"
)
CALIBRE_BODY = "comments"  # In any other table, a column of this name is no text.
# Text only in a table that has nothing better.
LESSER_TEXT = _keys("name, book, books, item, document, work, review, comment, question, query")

CLASS = _keys(
    "class, classes, label, labels, category, classification, class name, class label,"
    "category name, klasse, kategorie, klassifikation, classe, catégorie, clase, categoría,"
    "clasificación, 分类, 类别, systematik, systematikgruppe, systemstelle, classificazione,"
    "classificação, classificatie, categorie, kategori, kategoria, klasyfikacja, категория, 分類,"
    "類別, カテゴリ, 분류"
)
SCHEME_COLUMNS = {scheme: _keys(",".join(scheme.column_names)) for scheme in NUMBERED}
ANY_SCHEME = frozenset().union(*SCHEME_COLUMNS.values())
CALL_NUMBER = _keys(
    "call number, call no, call #, class number, class no, classmark, shelfmark, item call number,"
    "signatur, cote, notation"
)
SUBJECT = _keys(
    "subject, topic, genre, shelf, folder, section, discipline, field, target, subject area, fach,"
    "thema, sachgruppe, sujet, matière, materia, tema, dział, раздел, рубрика, тема, жанр"
)
# Columns whose cells list several classes.
LISTS = _keys(
    "tags, tag, manual tags, automatic tags, keywords, author keywords, bookshelves, subjects,"
    "categories, genres, topics, collections, schlagwörter, schlagworte, mots-clés, palabras clave"
)
# Lists from a database's own vocabulary, whose entries may hold commas.
CATEGORIES = _keys("wos categories, web of science categories")
HEADINGS = _keys("mesh terms, mesh, mesh headings, mesh subject headings, research areas")
# Web of Science's tags for those, the best first. Only beside a column TI do they mean that.
LIST_TAGS = ("wc", "sc", "de")
READING_STATE = "Exclusive Shelf"  # Goodreads repeats it among the shelves.
CAPTION = _keys("caption, heading, wording, dewey wording, meaning, benennung")
# Neither text nor class, but a sign that their row is the header.
OTHER = _keys(
    "id, no, nr, number, code, key, author, authors, autor, auteur, year, jahr, date, isbn, issn,"
    "doi, url, publisher, language, pages, notes, barcode"
)

SURNAME_FIRST = _keys(
    "author l-f, author sort, author surname, author last name, surname, nachname"
)
YEAR = _keys(
    "year, year published, publication year, pub year, copyright year, copyright, published,"
    "publication date, pub date, jahr, erscheinungsjahr, année, año, anno, ano, jaar, rok, год"
)
DATE = _keys("date, copyright date")
ISBN = _keys("isbn, isbns, ean")
BARCODE = _keys(
    "barcode, barcodes, item barcode, copy barcode, strichcode, mediennummer, code-barres,"
    "code barre, código de barras"
)

_ROLES = {
    Role.TITLE: TITLE,
    Role.SUBJECTS: _keys(
        "subject, subjects, subject heading, subject headings, lcsh, 650$a, 650 subject, topic,"
        "topics, genre, genres, keywords, author keywords, index keywords, keywords plus,"
        "schlagwort, schlagwörter, schlagworte, sujet, sujets, mots-clés, materia, materias,"
        "palabras clave, soggetto, soggetti, assunto, assuntos, trefwoorden, ключевые слова, 主题词"
    )
    | HEADINGS,
    Role.SERIES: _keys("series, series title, 490 series, reihe, serie, collana, серия, 丛书"),
    Role.AUTHOR: _keys(
        "author, authors, primary author, author name, creator, 100$a, 100 author, autor, autoren,"
        "autores, verfasser, auteur, auteurs, autore, автор, 作者, 著者, 저자"
    ),
    Role.SUMMARY: BODY | {CALIBRE_BODY},
    Role.CONTENTS: _keys("table of contents, toc, 505 contents, inhaltsverzeichnis, sommaire"),
}


def column_role(name: str) -> Role | None:
    kind = kind_key(name)
    return next((role for role, kinds in _ROLES.items() if kind in kinds), None)


TEXT = TITLE | BODY
ANY_CLASS = CLASS | ANY_SCHEME | CALL_NUMBER | SUBJECT | LISTS | CATEGORIES | HEADINGS
KNOWN = TEXT | SUBTITLE | LESSER_TEXT | ANY_CLASS | CAPTION | OTHER

# The columns that an export adds.
ADDED_CLASS = "Shelver class"
ADDED_DECIDER = "Shelver decided by"
ADDED_GUESS = "Shelver guess"  # Repeats an unreviewed class, to show when that is typed over.
ADDED = (ADDED_CLASS, "Shelver confidence", "Shelver alternatives", ADDED_DECIDER, ADDED_GUESS)
ADDED_SUBJECTS = ("Shelver subjects", "Shelver subjects, unreviewed")  # Where there are any.
ADDED_SPINE = "Shelver call number"  # After those, where the classes are numbers.
# The columns of an exported list of documents or titles, and those that match `ADDED`.
LISTED = ("item", "source", "class", "confidence", "alternatives", "decided by", "note", "guess")
LISTED_OUTCOME = (*LISTED[2:6], LISTED[7])
