"""Subject headings in the commands' output."""

from collections.abc import Sequence
from typing import Any

from shelver_engine import SubjectState, SuggestedHeading
from shelver_engine.counting import counted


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


def subjects_summary(state: SubjectState) -> str:
    sources = [f"{counted(state.records)} with headings"] if state.records else []
    if vocabulary := state.vocabulary:
        sources.append(f"{vocabulary.name}, which has {vocabulary.size:,}")
    return f"subjects from {' and '.join(sources)}"
