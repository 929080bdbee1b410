"""Subject headings in the commands' output."""

from collections.abc import Sequence
from typing import Any

from shelver_engine import SuggestedHeading


def with_subjects(line: dict[str, Any], suggested: Sequence[SuggestedHeading]) -> dict[str, Any]:
    subjects = [
        {"label": each.heading.text, "uri": each.heading.uri, "confidence": each.confidence}
        for each in suggested
    ]
    return line | {"subjects": subjects}


def subjects_cell(suggested: Sequence[SuggestedHeading]) -> str:
    """The likely ones or, if there is none, the best as a question."""
    likely = [each.heading.text for each in suggested if each.is_likely]
    return "; ".join(likely) or "".join(f"{each.heading.text}?" for each in suggested[:1])
