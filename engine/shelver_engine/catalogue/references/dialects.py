"""The tagged formats, and what their tags mean."""

from shelver_engine.catalogue.references.entries import KEYWORDS
from shelver_engine.catalogue.references.tagged import Dialect

_GAP = r"(?:[ \t\xa0]|(?=[\r\n])|\Z)"

RIS = Dialect(
    rf"[ \t]*([A-Z][A-Z0-9])[ \t\xa0]{{1,2}}[-–]{_GAP}",
    "{}  - ",
    "TY",
    "ER",
    {
        "Title": ("TI", "T1", "CT", "BT"),
        "Abstract": ("AB", "N2"),
        "Author": ("AU", "A1"),
        "Year": ("PY", "Y1"),
        "Journal": ("JF", "T2", "JO"),
        "Publisher": ("PB",),
        KEYWORDS: ("KW",),
        "Call number": ("CN",),
        "Label": ("LB",),
        "Notes": ("N1",),
        "Type": ("TY",),
    },
).format()

PUBMED = Dialect(
    rf" {{0,3}}([A-Z]{{2,4}})[ \t\xa0]{{0,2}}[-–]{_GAP}",
    "{:4}- ",
    "PMID",
    None,
    {
        "Title": ("TI", "BTI", "TT"),
        "Abstract": ("AB", "OAB"),
        "Author": ("FAU", "AU"),
        "Year": ("DP",),
        "Journal": ("JT", "TA"),
        KEYWORDS: ("OT",),
        "MeSH terms": ("MH",),
        "Notes": ("GN",),
        "Type": ("PT",),
    },
    wraps_lists=True,
).format()

ENDNOTE = Dialect(
    rf"[ \t]*(%[^\s%]){_GAP}",
    "{} ",
    "%0",
    None,
    {
        "Title": ("%T", "%B"),
        "Abstract": ("%X",),
        "Author": ("%A",),
        "Year": ("%D",),
        "Journal": ("%J",),
        "Publisher": ("%I",),
        KEYWORDS: ("%K",),
        "Call number": ("%L",),
        # Its label, %F, is a citation key in what publishers offer.
        "Notes": ("%Z",),
        "Type": ("%0",),
    },
).format()

WEB_OF_SCIENCE = Dialect(
    rf"([A-Z][A-Z0-9]){_GAP}",
    "{} ",
    "PT",
    "ER",
    {
        "Title": ("TI",),
        "Abstract": ("AB",),
        "Author": ("AF", "AU"),
        "Year": ("PY",),
        "Journal": ("SO",),
        "Publisher": ("PU",),
        KEYWORDS: ("DE",),
        "Keywords Plus": ("ID",),
        "WoS Categories": ("WC",),
        "Research Areas": ("SC",),
        "Notes": ("NT",),
        "Type": ("DT",),
    },
    wraps_lists=True,
    keyword_separator="; ",
    outside=("FN", "VR", "EF"),
).format()

REFWORKS = Dialect(
    rf"([A-Z][A-Z0-9]){_GAP}",
    "{} ",
    "RT",
    None,
    {
        "Title": ("T1",),
        "Abstract": ("AB",),
        "Author": ("A1",),
        "Year": ("YR",),
        "Journal": ("JF", "JO"),
        "Publisher": ("PB",),
        KEYWORDS: ("K1",),
        "Call number": ("CN",),
        "Classification": ("CL",),
        "Notes": ("NO",),
        "Type": ("RT",),
    },
).format()
