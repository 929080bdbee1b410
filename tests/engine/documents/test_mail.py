import base64
import re
from email.message import EmailMessage

from shelver_engine.documents.walk import walk
from shelver_engine.progress import Progress
from tests.engine.documents import compound_files, makers
from tests.engine.documents.reading import read, read_all

TEXT = "Invoice for the café, payable within thirty days"
PDF = makers.pdf_bytes([makers.text_page(TEXT)])
LOCKED = makers.pdf_bytes([makers.text_page(TEXT)], "secret")


def mail(body="See attached.", **files):
    message = EmailMessage()
    message["Subject"] = "Scan"
    message.set_content(body)
    for name, data in files.items():
        message.add_attachment(data, "application", "octet-stream", filename=name.replace("_", "."))
    return message


def saved(folder, *messages):
    return [
        makers.write_bytes(folder / f"{number}.eml", message.as_bytes())
        for number, message in enumerate(messages)
    ]


def test_the_content_of_attachments_is_read(tmp_path):
    photo = makers.write_png(tmp_path / "a.png", TEXT).read_bytes()
    forwarding, pasted = mail(), mail()
    forwarding.add_attachment(mail(a_pdf=PDF))
    source = f"data:image/png;base64,{base64.b64encode(photo).decode()}"
    pasted.add_alternative(f'<img src="{source}">', subtype="html")
    messages = [
        mail(a_pdf=PDF),
        mail(scan=PDF),
        mail(a_docx=makers.write_docx(tmp_path / "a.docx", TEXT).read_bytes()),
        mail(a_zip=makers.write_zip(tmp_path / "a.zip", {"in/a.pdf": PDF}).read_bytes()),
        mail(a_eml=mail(a_pdf=PDF).as_bytes()),
        mail(IMG_JPG=photo),
        forwarding,
        pasted,
    ]
    paths = [
        *saved(tmp_path, *messages),
        compound_files.write_msg(tmp_path / "a.msg", "See attached.", files=[PDF]),
        compound_files.write_msg(tmp_path / "b.msg", "See attached.", forwarded=[TEXT]),
    ]
    assert [TEXT in reading.text for reading in read_all(paths)] == [True] * len(paths)


def test_a_logo_and_a_signature_are_passed_over(tmp_path):
    makers.picture("Acme Holdings, your partner").crop((100, 60, 700, 160)).save(tmp_path / "a.png")
    message = mail(TEXT, logo_png=(tmp_path / "a.png").read_bytes(), smime_p7s=b"0\x82")
    reading = read(*saved(tmp_path, message))
    assert (reading.text, reading.note) == (f"Scan\n{TEXT}\nlogo.png\nsmime.p7s", None)


def test_the_fuller_version_of_the_body_is_read_with_all_its_parts(tmp_path):
    stub, full, split = mail(f"View online: https://example.org/{'x' * 99}"), mail(TEXT), mail("Hi")
    stub.add_alternative(f"<p>{TEXT}", subtype="html")
    full.add_alternative("<p>See the plain part", subtype="html")
    split.add_attachment(b"\0", "audio", "mpeg", disposition="inline")
    split.add_attachment(TEXT, disposition="inline")
    texts = [reading.text for reading in read_all(saved(tmp_path, stub, full, split))]
    assert texts == [f"Scan\n{TEXT}", f"Scan\n{TEXT}", f"Scan\nHi\n{TEXT}"]


def test_a_cover_note_does_not_stand_for_an_attachment_that_cannot_be_read(tmp_path):
    deep = mail(TEXT)
    for _ in range(9):
        deep = mail(a_eml=deep.as_bytes())
    *covers, letter = read_all(
        saved(
            tmp_path,
            mail(a_pdf=LOCKED),
            mail(a_pdf=PDF[:200]),
            mail(a_rar=b"Rar!"),
            deep,
            mail(f"{TEXT}. " * 50, a_pdf=LOCKED),
        )
    )
    assert [(each.text, "attachment “a." in each.problem) for each in covers] == [("", True)] * 4
    assert (letter.problem, "password" in letter.note) == (None, True)


def test_a_mailbox_gives_all_its_mails_whatever_its_name(tmp_path):
    texts = [TEXT, "From here on, the second mail", "Third"]
    paths = [makers.write_mbox(tmp_path / name, *texts) for name in ("a.mbox", "Inbox", "a.old")]
    wanted = "\n\n".join(f"sender@example.org\n{text}" for text in texts)
    bare = re.sub(rb"From sender.*", b"From ", paths[0].read_bytes())
    paths.append(makers.write_bytes(tmp_path / "Thunderbird", bare))
    paths.append(makers.write_mbox(tmp_path / "Export" / "Apple.mbox" / "mbox", *texts).parent)
    assert [reading.text for reading in read_all(paths)] == [wanted] * 5
    assert [found.path for found in walk([tmp_path / "Export"], Progress()).documents] == paths[-1:]


def test_a_mail_without_an_extension_is_decoded(tmp_path):
    assert TEXT in read(makers.write_bytes(tmp_path / "1714", mail(a_pdf=PDF).as_bytes())).text


def test_apple_mail_is_read_with_the_attachments_that_it_keeps_apart(tmp_path):
    def write(name, message):
        data = message.as_bytes()
        flags = b"<?xml version='1.0'?><plist><key>flags</key></plist>"
        return makers.write_bytes(
            tmp_path / "Messages" / name, b"%-10d\n" % len(data) + data + flags
        )

    partial = mail(a_pdf=b"")
    partial.get_payload()[1]["X-Apple-Content-Length"] = "900"
    makers.write_bytes(tmp_path / "Attachments/7/2/a.pdf", PDF)
    whole, found, lost = read_all(
        [write("6.emlx", mail(TEXT)), *(write(f"{n}.partial.emlx", partial) for n in (7, 8))]
    )
    assert whole.text == f"Scan\n{TEXT}"
    assert TEXT in found.text
    assert "“a.pdf” is not in the file" in lost.problem
