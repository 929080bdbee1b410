import pytest

from shelver_engine.analysis.language import propose_language, stop_words
from shelver_engine.errors import ShelverError


@pytest.mark.parametrize(
    ("language", "titles"),
    [
        ("english", "The art of bread|Notes on La Bohème|Die casting for engineers"),
        ("german", "Einführung in die Chemie|Geschichte der Stadt|Recht und Ordnung"),
        ("french", "Histoire de la musique|Les oiseaux du jardin|Le droit et ses sources"),
        ("spanish", "Historia de la música|Los pájaros del jardín|El derecho para todos"),
        ("italian", "Storia della musica|Gli uccelli del giardino|Il diritto per tutti"),
        ("portuguese", "História da música|Os pássaros do jardim|Uma vida no campo"),
        ("dutch", "Geschiedenis van de muziek|Het recht voor iedereen|Een tuin met vogels"),
        ("swedish", "Musik och dans|Att läsa för livet|Vägen till havet"),
        ("russian", "История музыки|Квантовая механика"),
        ("arabic", "تاريخ الموسيقى|علم الكيمياء"),
        ("other", "量子力学|中国历史"),
        ("german", "Faust|Chemie|Physik|Kunst|Recht|Garten|Musik"),
        ("german", "Haus|Hund|Wald|Brot|Kind|Geld|Zeit|Buch"),
        ("french", "CHIMIE ORGANIQUE|DROIT FISCAL|JARDINAGE"),
        ("other", "Droga do domu|Na końcu świata|Wstęp do chemii|Listy do matki"),
        ("other", "Sejarah dunia|Kimia dasar|Hukum pajak"),
        ("other", "Python 编程入门|红楼梦"),
        ("other", "吾輩は猫である"),
        ("other", "भारत का इतिहास|गोदान"),
        ("other", "ประวัติศาสตร์ไทย"),
        ("english", "Uranium|Dune|Opera|Algebra|Gardening|Emma"),
        ("english", "Les Misérables|Moby Dick|Great Expectations|Hard Times"),
        ("english", "INVOICE 2024-03|BANK STATEMENT|\ud800\x00"),
        ("english", "Thermodynamik|Algebra"),
        ("english", "12|!!!"),
    ],
)
def test_proposal(language, titles):
    assert propose_language(titles.split("|")) == language


def test_nothing_is_english():
    assert propose_language([]) == "english"


def test_the_sample_reaches_past_the_first_texts():
    assert propose_language(["The art of it"] * 1000 + ["Die Kunst der Fuge"] * 9000) == "german"


def test_english_needs_a_majority():
    english, german = ["Modern organic chemistry"], ["Geschichte der Stadt Köln"]
    assert propose_language(english * 70 + german * 30) == "english"
    french = ["Histoire de la musique"]
    assert propose_language(english * 42 + german * 33 + french * 25) == "german"


def test_an_unknown_language_is_named():
    with pytest.raises(ShelverError, match="klingon"):
        stop_words("klingon")
