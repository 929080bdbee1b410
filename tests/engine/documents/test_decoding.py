import pytest

from shelver_engine.documents.decoding import decode
from shelver_engine.errors import ShelverError

TEXT = "Förmlich – café, 5 €"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_text_is_the_same_however_it_was_saved(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_counts(encoding):
    assert decode(("plain words\n" * 30_000 + TEXT).encode(encoding)).endswith(TEXT)


def test_a_named_encoding_wins_and_leaves_no_mark():
    assert decode("Привет".encode("koi8-r"), "koi8-r") == "Привет"
    assert decode(TEXT.encode("utf-8-sig"), "utf-8") == TEXT


@pytest.mark.parametrize(
    ("data", "encoding", "reason"),
    [
        (bytes(range(256)), None, "not text"),
        (b"caf\xe9 noir", "utf-8", "not valid utf-8"),
        (b"text", "klingon", "klingon"),
    ],
)
def test_what_cannot_be_decoded_is_refused(data, encoding, reason):
    with pytest.raises(ShelverError, match=reason):
        decode(data, encoding)


def test_text_that_is_cut_inside_a_character_is_read():
    assert decode(TEXT.encode()[:-1]).startswith("Förmlich – café")
