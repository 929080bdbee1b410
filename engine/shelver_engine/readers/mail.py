"""Saved e-mails: the subject, the people, the body and the names of the attachments."""

import email
import email.policy
from email.message import MIMEPart

from shelver_engine.readers.markup import read_html, read_text, visible_text
from shelver_engine.readers.reading import Content, Unreadable

_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read_eml(data: bytes, language: str) -> Content:
    # A byte order mark or blank line at the top would turn the headers into the body.
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(data, policy=email.policy.default)
    if message.get_content_type() in _ENCRYPTED_TYPES:
        raise Unreadable("The message is encrypted or sealed. Save a copy as plain text.")
    lines = [str(message.get(header, "")) for header in ("Subject", "From", "To")]
    bodies = (message.get_body((kind,)) for kind in ("plain", "html"))
    texts = (_body_text(body, language).strip() for body in bodies if body is not None)
    lines.append(next(filter(None, texts), ""))
    for part in message.walk():
        lines.append(part.get_filename(""))
        if part.get_content_type() == "message/rfc822":
            forwarded = part.get_content()
            lines.append(read_eml(forwarded.as_bytes(), language).text)
    return Content("\n".join(filter(None, lines)))


def _body_text(body: MIMEPart, language: str) -> str:
    is_html = body.get_content_subtype() == "html"
    payload = body.get_payload(decode=True)
    if body.get_content_charset() in (None, "us-ascii", "unknown-8bit") and isinstance(
        payload, bytes
    ):
        return (read_html if is_html else read_text)(payload, language).text
    text: str = body.get_content()
    return visible_text(text) if is_html else text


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
