"""Which encoder a project uses. Each stands for itself here by a tiny made-up network."""

import shutil

import pytest

from shelver_engine import Project, ShelverError
from shelver_engine.cli.main import main
from tests.engine.encoders.tiny import GERMAN_TITLES, install_tiny, write_titles

ENGLISH_TITLES = [f"The history of the {thing} and its makers" for thing in "abcdefghijkl"]


def used(project):
    classifier = project.learning.saved()
    return classifier.encoder.kind.name if classifier.uses_encoder else None


def learn(project, path, titles):
    project.sources.add(write_titles(path, titles))
    project.train()


@pytest.mark.parametrize(
    ("titles", "first", "later"),
    [(ENGLISH_TITLES, "english", GERMAN_TITLES), (GERMAN_TITLES, "multilingual", ENGLISH_TITLES)],
)
def test_it_takes_the_one_for_its_language_and_keeps_to_it(blank, tmp_path, titles, first, later):
    install_tiny("english", "multilingual", "large")
    learn(blank, tmp_path / "first.csv", titles)
    language = blank.settings.options.language
    assert used(blank) == first and blank.learning.is_current()
    learn(blank, tmp_path / "later.csv", [f"{title} {n}" for title in later for n in range(4)])
    assert used(blank) == first and blank.settings.options.language != language


def test_the_first_few_examples_do_not_decide_for_good(blank, tmp_path):
    install_tiny("english", "multilingual")
    learn(blank, tmp_path / "first.csv", ["Dune", "Gardening"])
    assert used(blank) == "english"
    learn(blank, tmp_path / "later.csv", GERMAN_TITLES)
    assert used(blank) == "multilingual"


def test_one_that_stands_in_answers_until_the_training_after_a_download(blank, tmp_path):
    install_tiny("english")
    learn(blank, tmp_path / "titles.csv", GERMAN_TITLES)
    install_tiny("multilingual")
    assert used(blank) == "english" and not blank.learning.caveats(blank.learning.saved())
    blank.train()
    assert used(blank) == "multilingual"


def test_without_examples_the_first_items_decide(blank):
    install_tiny("english", "multilingual")
    blank.classes.add(["Chemistry", "History"])
    blank.train()
    blank.close()
    for titles in (GERMAN_TITLES, ENGLISH_TITLES):
        with Project.open(blank.path, read_only=True) as project:
            assert project.classify_titles(titles).classifier.encoder.kind.name == "multilingual"


def test_single_titles_do_not_send_it_to_and_fro(blank):
    install_tiny("english", "multilingual")
    blank.classes.add(["Chemistry", "History"])
    batches = (ENGLISH_TITLES[:1], GERMAN_TITLES[:1], ENGLISH_TITLES[:1], ENGLISH_TITLES)
    names = [blank.classify_titles(titles).classifier.encoder.kind.name for titles in batches]
    assert names == ["english", "multilingual", "multilingual", "english"]


def test_the_command_line_chooses_and_names_the_fitting_download(tmp_path, user_folder, capsys):
    path = tmp_path / "books.shelver"
    source = write_titles(tmp_path / "titles.csv", GERMAN_TITLES)

    def train(*more):
        code = main(["train", str(path), str(source), *more])
        with Project.open(path, read_only=True) as project:
            return code, used(project), capsys.readouterr().err

    install_tiny("english")
    assert "`shelver-cli encoder fetch multilingual` (480 MB)" in train()[2]
    code, name, said = train("--encoder", "large")
    assert (code, name) == (1, "english") and "fetch large` (438 MB)" in said
    install_tiny("multilingual", "large")
    assert train("--encoder", "Large") == train() == train("--method", "blend") == (0, "large", "")
    shutil.rmtree(user_folder / "encoder-large")
    assert "The large encoder is not installed" in train()[2]
    assert train("--encoder", "auto") == (0, "multilingual", "")


def test_an_unknown_encoder_is_no_setting(blank):
    with pytest.raises(ShelverError, match="german"):
        blank.configure(encoder="german")
