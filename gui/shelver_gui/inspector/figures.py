"""Numbers as the Inspector writes them."""


def figure(value: float) -> str:
    """Short at any size, and never zero for what is not zero."""
    size = abs(value)
    if size and not 0.0005 <= size < 1e7:
        text = f"{value:.1e}"
    elif size >= 1000 or size == int(size):
        text = f"{value + 0.0:.0f}"  # Adding zero drops the sign of -0.0.
    else:
        text = f"{value:.{3 if size < 10 else 2}f}"
    return text.replace("-", "−")
