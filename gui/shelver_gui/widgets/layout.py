"""The arrangement that pages share."""

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from shelver_gui.widgets.theme import icon


def page_column(page: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(page)
    column.setContentsMargins(16, 6, 16, 12)
    column.setSpacing(8)
    return column


def row_of(*widgets: QWidget | None) -> QHBoxLayout:
    """None stands for a gap that takes the spare room."""
    row = QHBoxLayout()
    for widget in widgets:
        if widget is None:
            row.addStretch()
        else:
            row.addWidget(widget)
    return row


def search_field(purpose: str) -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(purpose)
    field.setAccessibleName(purpose)
    field.setClearButtonEnabled(True)
    field.setAcceptDrops(False)
    field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    return field
