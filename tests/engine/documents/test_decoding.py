import pytest

from shelver_engine.decoding import decode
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


LISTS = {
    "cp1250": "Życie codzienne w średniowieczu\nPodróże po Śląsku\nKsiążka o pszczołach\n",
    "cp1251": "История древнего мира\nПутешествие по северным рекам\nКнига о пчёлах\n",
    "gbk": "中国古代历史\n北方的河流与山脉\n儿童数学入门\n家常菜的做法\n",
    "shift_jis": "日本の歴史と文化\nやさしい料理の本\n子どものための算数\n",
    "cp1252": "Crème fraîche\nA day in Zürich\nSão Paulo by night\n",
}


@pytest.mark.parametrize("encoding", LISTS)
def test_the_code_pages_of_other_systems(encoding):
    assert decode(LISTS[encoding].encode(encoding)) == LISTS[encoding]


@pytest.mark.parametrize("encoding", LISTS)
def test_a_few_foreign_titles_among_english_ones(encoding):
    row = '{},"Smith, John",Bought from the bookshop in the high street\r\n'
    titles = ["A history of the northern rivers"] * 100 + LISTS[encoding].splitlines()
    text = "".join(map(row.format, titles))
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "cp866"])
def test_longer_lists_in_the_code_pages_of_mac_and_dos(encoding):
    french = "Mémoires d'un âne\nLa bête humaine\nThérèse Raquin\nLes misérables\n"
    text = (LISTS["cp1251"] if encoding == "cp866" else french) * 4
    assert decode(text.encode(encoding)) == text


def test_prices_in_pounds():
    text = "title,price\nPlain bread,£12.99\nNight trains,£5\n"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", [*LISTS.values(), "Så slutades min lek\nPierogi z mąki żytniej\n"])
def test_utf8_with_a_stray_byte_is_right_or_refused_at_that_byte(text, mark):
    try:
        assert decode((mark + text).encode() + b"Caf\xe9 life\n").startswith(text)
    except ShelverError as error:
        assert "“Caf? life”" in str(error)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_stray_byte_garbles_no_other_line(mark):
    text = "Crème fraîche for the table\nA café by the river\nThe naïve painter\n"
    assert decode((mark + text).encode() + b"Caf\xe9 life\n") == text + "Café life\n"
    with pytest.raises(ShelverError, match="stray bytes"):
        decode((mark + LISTS["gbk"]).encode() + b"Caf\xe9 life\n")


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
