"""Labels and tooltips that show the user's text as it was typed, never as markup."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


def plain_label(text: str = "", *, wrap: bool = True) -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    return label


def plain_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that spells out the text."""
    return f'<p style="white-space:pre-wrap">{html.escape(text)}</p>' if text else ""


def plain_caption(text: str) -> str:
    """For buttons and menus, where "&" would mark a shortcut."""
    return text.replace("&", "&&")
