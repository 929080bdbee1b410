"""Saved e-mails and mailboxes: the subject, the people, the body and the attachments."""

import codecs
import contextlib
import email
import email.policy
import mimetypes
import re
from collections.abc import Iterable, Iterator
from email.message import Message
from itertools import pairwise
from pathlib import Path
from typing import cast

from shelver_engine.documents.context import Context
from shelver_engine.documents.markup import html_text, pasted_pictures, plain_text, visible_text
from shelver_engine.documents.reading import Content, Gap, joined

ENCRYPTED = Gap("The message is encrypted or sealed. Save a copy as plain text.")
_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_BODY_TYPES = ("text/plain", "text/html")
_LINK = re.compile(r"https?://\S+")

# Thunderbird may write neither a sender nor a date.
_MAILBOX_LINE = re.compile(
    rb"^From (?:\S.{0,200}\d\d:\d\d.{0,40}|-? ?\r?)\n(?=[!-9;-~]+:)", re.MULTILINE
)
_APPLE_LENGTH = re.compile(rb"(\d{1,10}) *\r?\n(?=[!-9;-~]+:)")
_ENCODED_MESSAGE = re.compile(
    rb"(?=[!-9;-~]+:)(?:.+\n(?!\r?\n))*?"
    rb"content-(?:type: *multipart/|transfer-encoding: *(?:base64|quoted-printable))",
    re.IGNORECASE,
)


def is_mailbox(data: bytes) -> bool:
    return _MAILBOX_LINE.match(data) is not None


def is_encoded_message(data: bytes) -> bool:
    """Whether it is a mail that would be garbled if it were taken for plain text."""
    return _ENCODED_MESSAGE.match(data, 0, 20_000) is not None


def read_mailbox(data: bytes, context: Context) -> Content:
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    starts = [line.start() for line in _MAILBOX_LINE.finditer(data)] or [0]
    return joined((read_eml(data[a:b], context) for a, b in pairwise([*starts, None])), "\n\n")


def read_eml(data: bytes, context: Context) -> Content:
    # A byte order mark or blank line at the top would turn the headers into the body.
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    # Apple Mail puts the message's length before it, and its own flags after.
    if length := _APPLE_LENGTH.match(data):
        data = data[length.end() : length.end() + int(length[1])]
    return _read_message(email.message_from_bytes(data, policy=email.policy.default), context)


def fullest(versions: Iterable[str]) -> str:
    """Of a body's plain and HTML versions, either of which may only point to the other."""
    return max(versions, key=lambda text: sum(map(str.isalpha, _LINK.sub("", text))), default="")


def _read_message(message: Message, context: Context) -> Content:
    head = [str(message.get(header, "")) for header in ("Subject", "From", "To")]
    text = "\n".join(filter(None, [*head, _body(message)]))
    return joined([Content(text), joined(_attachments(message, context))])


def _parts(part: Message) -> list[Message]:
    is_split = part.get_content_maintype() == "multipart" and part.is_multipart()
    return cast("list[Message]", part.get_payload()) if is_split else []


def _is_body(part: Message) -> bool:
    # A multipart whose boundary never comes is one piece of text.
    is_text = part.get_content_type() in _BODY_TYPES or part.get_content_maintype() == "multipart"
    return is_text and not _parts(part) and not part.get_filename()


def _body(part: Message) -> str:
    if part.get_content_type() in _ENCRYPTED_TYPES:
        return ""
    if _is_body(part):
        return _body_text(part).strip()
    texts = [_body(inner) for inner in _parts(part)]
    if part.get_content_subtype() == "alternative":
        return fullest(texts)
    return "\n".join(filter(None, texts))


def _body_text(body: Message) -> str:
    is_html = body.get_content_subtype() == "html"
    # ASCII is what a message that names no character set is taken to be, whatever it holds.
    if (charset := body.get_content_charset("us-ascii")) != "us-ascii":
        with contextlib.suppress(LookupError):
            text = _payload(body).decode(charset, "replace")
            return visible_text(text) if is_html else text
    return (html_text if is_html else plain_text)(_payload(body))


def _payload(part: Message) -> bytes:
    return cast("bytes | None", part.get_payload(decode=True)) or b""


def _attachments(part: Message, context: Context) -> Iterator[Content]:
    kind = part.get_content_type()
    if kind in _ENCRYPTED_TYPES:
        yield Content("", gaps=(ENCRYPTED,))
    elif _parts(part):
        for inner in _parts(part):
            yield from _attachments(inner, context)
    elif part.is_multipart():  # A forwarded message.
        for inner in cast("list[Message]", part.get_payload()):
            yield _read_message(inner, context)
    elif _is_body(part):
        yield pasted_pictures(_payload(part), context)
    else:
        name, data = part.get_filename(""), _payload(part)
        yield Content(name)
        if not data.strip() and "X-Apple-Content-Length" in part:
            data = _kept_apart(name, context.path)
            if not data and part.get_content_maintype() != "image":
                reason = f"Its attachment “{name}” is not in the file. Save the mail as .eml."
                yield Content("", gaps=(Gap(reason),))
        if not Path(name).suffix:
            name = (name or "unnamed") + (mimetypes.guess_extension(kind) or ".bin")
        yield context.read_attachment(name, data)


def _kept_apart(name: str, message: Path | None) -> bytes:
    """Apple Mail keeps the attachments of Messages/7.partial.emlx under Attachments/7."""
    if message is None:
        return b""
    folder = message.parent.parent / "Attachments" / message.name.partition(".")[0]
    found = (path for path in folder.glob("*/*") if path.name == name and path.is_file())
    return next((path.read_bytes() for path in found), b"")
