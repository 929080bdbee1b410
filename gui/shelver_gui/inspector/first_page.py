"""The top of a document's first page, which opens to the whole of it."""

from PySide6.QtWidgets import QWidget

from shelver_engine import Inspection
from shelver_gui.dialogs.page_view import PageView
from shelver_gui.inspector.section import MoreButton
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.layout import FLUSH, column_of

_TOP_PART = 0.28  # Of the window's height, which leaves the answer in view.
_UPRIGHT = 1.5


class FirstPage(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.view = PageView(bridge)
        self.more = MoreButton()
        self.more.toggled.connect(self._fit)
        column_of(self.view, self.more, on=self, margins=FLUSH, spacing=2)

    def show_item(self, inspection: Inspection) -> None:
        self.view.show_document(inspection.path, inspection.text if inspection.path else "")
        self.setVisible(inspection.path is not None)
        self._fit()

    def _fit(self) -> None:
        top = _TOP_PART * self.window().height()
        self.view.setFixedHeight(round(_UPRIGHT * self.width() if self.more.isChecked() else top))
        self.more.offer(self.tr("Show the whole page"))
