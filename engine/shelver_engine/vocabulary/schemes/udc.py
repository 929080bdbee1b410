"""The Universal Decimal Classification. A class is the main number, without its auxiliaries."""

import re

from shelver_engine.vocabulary.labels import tidy_label
from shelver_engine.vocabulary.schemes.contract import NumberScheme
from shelver_engine.vocabulary.schemes.notation import udc_match


class UniversalDecimal(NumberScheme):
    name = "udc"
    title = "UDC"
    is_decimal = has_editions = True
    marc21_tags, unimarc_tags = ("080",), ("675",)
    column_names = ("udc", "udc number", "udk", "cdu", "удк", "080$a", "080 udc", "675 udc")

    sample_number = "591.521"

    def levels(self, written: str) -> list[str]:
        """5, 51, 512, 512.5: no zeros fill a short number, so each is a class too."""
        match = udc_match(written)
        number = match["number"] if match else ""
        return [number[: digit.end()] for digit in re.finditer(r"\d", number)]

    def single_number(self, written: str) -> str:
        return re.split("[;|]", tidy_label(written))[0].strip()

    def split(self, written: str) -> tuple[str, str, str] | None:
        """The number keeps its auxiliaries."""
        if not (match := udc_match(written)):
            return None
        number, space, rest = written[match.end("prefix") :].partition(" ")
        return match["prefix"], number, space + rest

    def ranges(self, label: str, depth: int) -> list[str]:
        return self.levels(label)[: depth - 1]
