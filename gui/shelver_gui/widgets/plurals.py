"""Sentences that hold a number."""


def counted(count: int, one: str, many: str) -> str:
    """`many` has a place for the count. Qt's own plural forms need a translation file."""
    return one if count == 1 else many.format(f"{count:,}")
