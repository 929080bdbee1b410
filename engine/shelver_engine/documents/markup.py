"""Plain text, web pages and XML."""

import base64
import re

from shelver_engine.decoding import decode
from shelver_engine.documents.context import Context
from shelver_engine.documents.pictures import OWN_TEXT, read_embedded
from shelver_engine.documents.reading import Content, joined

_INVISIBLE = ["script", "style", "noscript", "template", "svg"]
_BLOCKS = (
    "title, p, div, br, hr, h1, h2, h3, h4, h5, h6, li, dt, dd, tr, caption, pre, blockquote, "
    "address, article, aside, section, header, footer, nav, main, figcaption, summary, option"
)
_SPACED = "td, th, button, label, img, a + a"
_PASTED = re.compile(rb"""src=["']data:image/\w+;base64,([A-Za-z0-9+/\s]+)""")
# Marks the ends of blocks while the source's own line breaks, which mean nothing, are removed.
_BREAK = "\uffff"


def read_text(data: bytes, context: Context) -> Content:
    return Content(plain_text(data))


def plain_text(data: bytes) -> str:
    # Detection takes three times as long as all the rest of reading a small file.
    plain_ascii = data.isascii() and b"\0" not in data
    return decode(data, "ascii" if plain_ascii else None)


def read_html(data: bytes, context: Context) -> Content:
    text = html_text(data)
    return joined([Content(text), pasted_pictures(data if len(text) < OWN_TEXT else b"", context)])


def html_text(data: bytes) -> str:
    declares_encoding = b"charset" in data[:1024].lower()
    return visible_text(data if declares_encoding else plain_text(data))


def pasted_pictures(html: bytes, context: Context) -> Content:
    encoded = (b"".join(found[1].split()) for found in _PASTED.finditer(html))
    # Zeros fill the last group of four, in place of the padding.
    return read_embedded((base64.b64decode(e + b"A" * (-len(e) % 4)) for e in encoded), context)


def visible_text(html: str | bytes) -> str:
    """A page's title and text, with a line for each block."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html, encoding=True)
    page.strip_tags(_INVISIBLE)
    # A separator between all nodes would split a word such as <b>W</b>ord.
    for selector, separator in ((_BLOCKS, _BREAK), (_SPACED, " ")):
        for node in page.css(selector):
            node.insert_before(separator)
            node.insert_after(separator)
    blocks = (page.root.text() if page.root else "").split(_BREAK)
    return "\n".join(" ".join(words) for words in map(str.split, blocks) if words)


def read_xml(data: bytes, context: Context) -> Content:
    from xml.etree import ElementTree

    parts = ElementTree.fromstring(data).itertext()
    return Content("\n".join(filter(None, map(str.strip, parts))))
