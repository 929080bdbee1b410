"""Finding the class number in a call number. Which scheme's it is may depend on the others."""

import re

# A shelf prefix is any few words or signs: each library makes up its own.
_PREFIX = r"(?P<prefix>(?:[^\W\d]|[ .+*†/:&()\[\]]|(?<=[^\W\d])-|(?i:mp3 )){0,30}?)"
# These stand before class numbers only, and never before the running number of a box or a disc.
_USUAL_PREFIX = re.compile(
    r"\W*(?:ref|juv|folio|oversize|quarto|maps?|j?c|[jr]|(?-i:q|f+)"
    r"|[qf] |ya|[aj]?nf|ddc|dewey)?\W*",
    re.IGNORECASE,
)
_DEWEY = re.compile(_PREFIX + r"(?P<section>[0-9]{3})(?:[.,](?P<decimals>[0-9]+))?(?![\d:]|-\d\d-)")
RUNNING_NUMBER = re.compile(_PREFIX + r"(?:\d{1,2}|\d{4,})\b")
_AUTHOR_MARK = re.compile(r" (?![a-z]+\.|[^\W\d]+\.? \d{1,3}\b)[^\W\d]")  # Not "pt. 2".
SERIES = re.compile(r"\d{3}[\d.,/'’′]{0,20} ?s\b[\s.,;\[]*")
SEGMENTATION = str.maketrans("", "", "/'’′")
_DATE = re.compile(r"\d{1,4}/\d{1,2}/\d{2,4}")
SHORT_NUMBER = re.compile(r"(\d{1,2})([.,]\d+)?")
BARE_NUMBER = re.compile(r"\d{3}([.,]\d+)?")
# Only real subclasses, so that shelf marks such as "DVD 12" or "MS 408" are not taken for LC.
LC_LETTERS = (
    "A[CEGIMNPSYZ]|B[CDFHJLMPQRSTVX]?|C[BCDEJNRST]?|DAW|DJK|D[A-HJ-LP-UX]?|E|FC?|G[ABCEFNRTV]?"
    "|H[A-GJMNQSTVX]?|J[ACFJKLNQSVXZ]?|K[A-Z]{0,2}|L[A-HJT]?|M[LT]?|N[A-EKX]?|P[A-HJ-NQ-TZ]?"
    "|Q[A-EHKLMPR]?|R[A-GJ-MSTVXZ]?|S[BDFHK]?|T[AC-HJ-LNPRSTX]?|U[A-H]?|V[A-GKM]?|ZA?"
)
_LC = re.compile(
    rf"\[?({LC_LETTERS})[ -]?(\d{{1,4}})(?![\d/])(?: ?(\.\d+))?(?:\s*+\.?\s*+([A-Z]\d+))?",
    re.IGNORECASE | re.ASCII,
)
_LC_PREFIX = re.compile(rf"{_PREFIX}(?:(?<![A-Z])(?=[A-Z]{{1,3}}[ -]?\d)|(?<= )(?=[a-z]+\d))")
_CUTTER_POINT = re.compile(r"(?:^|\W)\. ?$")
_LC_CUTTER = re.compile(r" ?\. ?[A-Z]\d")
# Auxiliaries of form or language may come first. A point follows every third digit, and any other
# starts an auxiliary, as in 53.08. Class 4 is vacant, so a 4 is 004 without its zeros.
_UDC = re.compile(
    _PREFIX + r"(?:\(0[\d.]{0,12}\)|=[\d.]{1,12}[ :])?(?<!\()"
    r"(?P<number>(?=[0-35-9])(?:\d{3}(?:\.\d{3}){0,9}(?:\.\d\d?)?|\d\d?(?!\.[1-9])))(?!\d)"
)
UDC_SIGNS = re.compile(r"""[\d.]{1,40}(?:[:+="-]\d|\((?!\d{4}\))[\d=])|\d+\.\d+\.\d""")


def dewey_digits(written: str) -> str:
    match = dewey_match(written)
    return match["section"] + (match["decimals"] or "") if match else ""


def dewey_match(written: str) -> re.Match[str] | None:
    match = _dewey_shape(written)
    is_clear = match and (
        match["decimals"] or _USUAL_PREFIX.fullmatch(match["prefix"]) or has_author_mark(match)
    )
    return match if is_clear else None


def doubtful_dewey(written: str) -> re.Match[str] | None:
    return None if dewey_match(written) else _dewey_shape(written)


def _dewey_shape(written: str) -> re.Match[str] | None:
    """Three digits after any prefix, unless the prefix is the letters of an LC number."""
    if _DATE.fullmatch(written):
        return None
    written = after_series(written)
    # Segmentation marks may stand anywhere in a number, but "510/520" is two numbers.
    match = _DEWEY.match(written.translate(SEGMENTATION)) or _DEWEY.match(written)
    if not match or not match["prefix"] or not (lc := lc_match(written)):
        return match
    if _LC_CUTTER.match(match.string, match.end()):
        return None
    is_joined = lc.end(1) == lc.start(2) and not _USUAL_PREFIX.fullmatch(lc[1])
    return None if is_joined and (lc[4] or not has_author_mark(match)) else match


def has_author_mark(number: re.Match[str]) -> bool:
    return bool(_AUTHOR_MARK.match(number.string, number.end()))


def after_series(written: str) -> str:
    """The book's own number in "539 s 530.4"."""
    series = SERIES.search(written)
    rest = written[series.end() :] if series else ""
    return rest.removesuffix("]") if BARE_NUMBER.match(rest) else written


def lc_match(written: str) -> re.Match[str] | None:
    if (match := _LC.match(written)) or not (before := _LC_PREFIX.match(written)):
        return match
    if _CUTTER_POINT.search(before[0]):
        return None
    match = _LC.match(written, before.end())
    # "Box A 12" and "Microfilm S123" are shelf marks.
    is_clear = match and (
        match[3]
        or match[4]
        or _USUAL_PREFIX.fullmatch(before[0])
        or (len(match[1]) > 1 and match.end(1) == match.start(2))
    )
    return match if is_clear else None


def udc_match(written: str) -> re.Match[str] | None:
    match = None if _DATE.fullmatch(written) else _UDC.match(written)
    # "Box 12" is a shelf mark.
    is_clear = match and (
        _USUAL_PREFIX.fullmatch(match["prefix"])
        or "." in match["number"]
        or UDC_SIGNS.match(written, match.start("number"))
        or has_author_mark(match)
    )
    return match if is_clear else None
