"""Figures and lists as they stand in a sentence."""

from collections.abc import Sequence


def percent(share: float | None, digits: int = 0) -> str:
    """Never rounds up to a perfect score."""
    if share is None:
        return "–"
    if share < 1:
        share = min(share, 1 - 10.0 ** -(digits + 2))
    return f"{share:.{digits}%}"


def quoted(names: Sequence[str], most: int = 5) -> str:
    """“a”, “b” and “c”; a long list ends with how many more there are."""
    parts = [f"“{name}”" for name in names[:most]]
    if len(names) > most:
        parts.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
