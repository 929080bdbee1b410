"""Outlook's saved messages. For workers only."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from shelver_engine.documents.context import Context
from shelver_engine.documents.mail import ENCRYPTED, fullest, read_eml
from shelver_engine.documents.markup import visible_text
from shelver_engine.documents.reading import Content, Gap, joined

_PROPERTIES = "__properties_version1.0"
_FORWARDED = "__substg1.0_3701000D"
_RICH_BODY = "__substg1.0_10090102"
_SHORT_NAME = 0x3704


def read_msg(data: bytes, context: Context) -> Content:
    from olefile import OleFileIO
    from oxmsg.storage import Storage

    if not data.startswith(b"\xd0\xcf"):  # Other programs save plain mails under this extension.
        if b":" not in data.partition(b"\n")[0]:
            raise ValueError("not a message")
        return read_eml(data, context)
    with OleFileIO(data) as container:
        return _read_message(Storage.from_ole(container), context)


def _read_message(storage: Any, context: Context) -> Content:
    from oxmsg import Message

    message = Message(storage)
    body = fullest([message.body or "", visible_text(message.html_body or "")])
    recipients = ", ".join(each.name or each.email_address for each in message.recipients)
    text = "\n".join(filter(None, (message.subject, message.sender, recipients, body)))
    attached = joined(_attachments(storage, context))
    gaps: tuple[Gap, ...] = ()
    if not (body or attached.text) and any(each.name == _RICH_BODY for each in storage.streams):
        gaps = (Gap("Its body is only in Outlook's rich text. Save the mail as .eml or PDF."),)
    return joined([Content(text, gaps=gaps), attached])


def _attachments(storage: Any, context: Context) -> Iterator[Content]:
    from oxmsg.attachment import Attachment

    for inner in storage.iter_attachment_storages():
        attachment = Attachment(inner)
        name = attachment.file_name or attachment.properties.str_prop_value(_SHORT_NAME) or ""
        yield Content(name)
        forwarded = next((each for each in inner.storages if each.name == _FORWARDED), None)
        if forwarded is None and attachment.mime_type == "multipart/signed":
            yield read_eml(attachment.file_bytes or b"", context)
        elif forwarded is None and name.lower().endswith(".p7m"):
            yield Content("", gaps=(ENCRYPTED,))
        elif forwarded is None:
            yield context.read_attachment(name, attachment.file_bytes or b"")
        elif any(stream.name == _PROPERTIES for stream in forwarded.streams):
            yield _read_message(_as_file(forwarded), context)
        else:
            yield Content("", gaps=(Gap("An object pasted into it could not be read."),))


def _as_file(forwarded: Any) -> Any:
    """The header of an attached message's properties is 8 bytes shorter than a file's."""
    streams = (
        replace(stream, bytes_=stream.bytes_[:24] + bytes(8) + stream.bytes_[24:])
        if stream.name == _PROPERTIES
        else stream
        for stream in forwarded.streams
    )
    return replace(forwarded, streams=tuple(streams))
