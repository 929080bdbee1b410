"""What a feature may ask of the window around it."""

from collections.abc import Sequence
from enum import IntEnum, auto

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMainWindow

from shelver_gui.session.bridge import Bridge
from shelver_gui.session.encoder import EncoderFlow
from shelver_gui.widgets.banner import Action, Banner


class Page(IntEnum):
    """In the sidebar's order. Each name is also that of the page's icon."""

    WELCOME = 0
    EXAMPLES = auto()
    CLASSIFY = auto()
    QUALITY = auto()
    HISTORY = auto()


class Frame(QMainWindow):
    page_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.page = Page.WELCOME
        self.is_quitting = False
        self.notice = Banner()
        self.bridge = Bridge(self)
        self.encoder = EncoderFlow(self.bridge, self)
        self.bridge.refused.connect(lambda message: self.tell(message, "warn"))
        self.encoder.reported.connect(lambda message: self.tell(message, "good"))

    def show_page(self, page: Page) -> None:
        if page is not self.page:
            self.page = page
            self.page_changed.emit()

    def quit(self) -> None:
        """Close for good. Closing alone may leave an inbox at work in the tray."""
        self.is_quitting = True
        self.close()

    def tell(self, message: str, kind: str = "info", actions: Sequence[Action] = ()) -> None:
        """Report how something ended, above whichever page is showing."""
        self.notice.show_message(message, kind, actions, closable=True)
