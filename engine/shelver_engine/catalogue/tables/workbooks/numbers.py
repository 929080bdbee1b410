"""A number as its cell's format shows it, except that no digit is rounded away."""

import re
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache

_BUILT_IN = (
    {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 46: "[h]"}
    | dict.fromkeys((*range(14, 18), 22, *range(27, 32), 36, *range(50, 59)), "d")
    | dict.fromkeys((*range(18, 22), *range(32, 36), 45, 47), "h")
)
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[(?![hms]+\])[^\]]*\]|(.)', re.I)
_PLACES = "0#?"
Token = tuple[str, bool]  # Some text, and whether it stands for itself.


def built_in_format(number: int) -> str:
    return _BUILT_IN.get(number, "")


def plain_number(value: float) -> str:
    return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"


def shown_number(value: float, number_format: str, from_1904: bool = False) -> str:
    """Dates are ISO, whatever their format, since that depends on the reader's system."""
    tokens, code = _parsed(number_format)
    plain = plain_number(value)
    if not code or "general" in code or "e" in plain or "n" in plain:
        return plain
    if re.search("[dmyhs]", code):
        try:
            return _moment(value, code, from_1904)
        except OverflowError:
            return plain
    if not re.fullmatch(r"[^.e/@]*[0#?](?:\.[0#?]*)?[^.e/@,0#?]*", code):
        return plain  # Fractions, exponents and thousands cut off.
    number = Decimal(plain) * (100 if "%" in code else 1)
    whole, _, decimals = f"{abs(number).normalize():f}".partition(".")
    before, _, after = code.partition(".")
    whole, decimals = whole.zfill(before.count("0")), decimals.ljust(after.count("0"), "0")
    if "," in before:
        whole = f"{int(whole):,}"
    return "-" * (value < 0) + _filled_in(tokens, whole, decimals and f".{decimals}")


@lru_cache(maxsize=1_000)
def _parsed(number_format: str) -> tuple[tuple[Token, ...], str]:
    """The format for positive numbers, and its signs that have a meaning."""
    tokens: list[Token] = []
    for token in _TOKEN.finditer(number_format[:255]):
        if token[4] == ";":
            break
        tokens.append((token[4] or token[1] or token[2] or token[3] or "", not token[4]))
    return tuple(tokens), "".join(text for text, literal in tokens if not literal).lower()


def _filled_in(tokens: tuple[Token, ...], whole: str, decimals: str) -> str:
    """Digits fill the places from the right, and the first place takes all that are left."""
    shown = ["" if not literal and text in _PLACES + ",." else text for text, literal in tokens]
    point = tokens.index((".", False)) if (".", False) in tokens else len(tokens)
    places = [at for at in range(point) if not tokens[at][1] and tokens[at][0] in _PLACES]
    for at in reversed(places[1:]):
        whole, shown[at] = whole[:-1], whole[-1:]
    shown[places[0]] = whole
    shown[places[-1]] += decimals
    return "".join(shown).strip()


def _moment(days: float, code: str, from_1904: bool) -> str:
    seconds = round(days * 86_400)
    if "[" in code or not re.search("[dy]|^[^hs]*$", code):
        minutes, second = divmod(abs(seconds), 60)
        return f"{'-' * (days < 0)}{minutes // 60:02}:{minutes % 60:02}:{second:02}"
    # Spreadsheets count a 29 February 1900.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (days < 60))
    return str(start + timedelta(seconds=seconds)).removesuffix(" 00:00:00")
