"""Saved e-mails: the subject, the people, the body and the names of the attachments."""

import codecs
import contextlib
import email
import email.policy
from collections.abc import Iterator
from email.message import MIMEPart
from typing import cast

from shelver_engine.documents.markup import read_html, read_text, visible_text
from shelver_engine.documents.reading import Content, Unreadable

_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read_eml(data: bytes, language: str) -> Content:
    # A byte order mark or blank line at the top would turn the headers into the body.
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    message = email.message_from_bytes(data, policy=email.policy.default)
    if message.get_content_type() in _ENCRYPTED_TYPES:
        raise Unreadable("The message is encrypted or sealed. Save a copy as plain text.")
    return Content("\n".join(filter(None, _message_lines(message, language))))


def _message_lines(message: MIMEPart, language: str) -> Iterator[str]:
    yield from (str(message.get(header, "")) for header in ("Subject", "From", "To"))
    bodies = (message.get_body((kind,)) for kind in ("plain", "html"))
    texts = (_body_text(body, language).strip() for body in bodies if body is not None)
    yield next(filter(None, texts), "")
    for attachment in message.iter_attachments():
        yield attachment.get_filename("")
        if attachment.get_content_type() == "message/rfc822":
            yield from _message_lines(attachment.get_content(), language)


def _body_text(body: MIMEPart, language: str) -> str:
    is_html = body.get_content_subtype() == "html"
    # ASCII is what a message that names no character set is taken to be, whatever it holds.
    if body.get_content_charset("us-ascii") != "us-ascii":
        with contextlib.suppress(LookupError):
            text: str = body.get_content()
            return visible_text(text) if is_html else text
    payload = cast("bytes", body.get_payload(decode=True))
    return (read_html if is_html else read_text)(payload, language).text


def read_msg(data: bytes, language: str) -> Content:
    from oxmsg import Message

    message = Message.load(data)
    lines = [
        message.subject,
        message.sender,
        ", ".join(recipient.name or recipient.email_address for recipient in message.recipients),
        message.body or visible_text(message.html_body or ""),
        *(attachment.file_name for attachment in message.attachments),
    ]
    return Content("\n".join(filter(None, lines)))
