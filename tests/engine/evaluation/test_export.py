import csv
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from shelver_engine.errors import ShelverError
from shelver_engine.evaluation.axes_curve import axes_curve
from shelver_engine.evaluation.comparison import compare_methods
from shelver_engine.evaluation.findings import Findings
from shelver_engine.evaluation.learning_curve import learning_curve
from shelver_engine.evaluation.reports.files import write_csv, write_html
from shelver_engine.progress import Progress
from tests.engine.evaluation.studies import report_of, shelves, with_slips

MARKUP = '<img src=x>"&'
FORMULA = "=SUM(A1)"


@pytest.fixture(scope="module")
def findings():
    texts = with_slips()
    texts["Cats"][-1] += " <script>"
    texts[MARKUP], texts[FORMULA] = texts.pop("Ships"), texts.pop("Trees")
    report = report_of(texts)
    slower = (
        measure(report, Progress()) for measure in (compare_methods, learning_curve, axes_curve)
    )
    return Findings(report, *slower)


def page_of(findings, folder):
    write_html(findings, folder / "report.html")
    return LexborHTMLParser((folder / "report.html").read_text(encoding="utf-8"))


def test_the_page_is_whole_and_self_contained(findings, tmp_path):
    page = page_of(findings, tmp_path)
    assert page.css_first(".sentence").text() == findings.report.sentence
    assert len(page.css("svg")) == 4
    assert {"Methods", "Classes", "Likely misfiled"} <= {h.text() for h in page.css("h2")}
    assert not page.css("[src], [href], script, link, img")


def test_the_users_text_stays_text(findings, tmp_path):
    page = page_of(findings, tmp_path)
    assert MARKUP in [cell.text() for cell in page.css("td")]
    assert MARKUP in [name.text() for name in page.css("svg text")]
    assert any(cell.text().endswith("<script>") for cell in page.css("td"))


def test_a_page_says_that_it_is_out_of_date(findings, tmp_path):
    assert "changed after" in page_of(replace(findings, out_of_date=True), tmp_path).text()


def test_a_report_without_figures_still_exports(tmp_path):
    findings = Findings(report_of(shelves("cats")))
    assert "Only one class" in page_of(findings, tmp_path).text()
    write_csv(findings, tmp_path / "figures.csv")
    assert "class,Cats,examples,20" in (tmp_path / "figures.csv").read_text(encoding="utf-8")


def test_the_figures_read_back_and_formulas_are_defused(findings, tmp_path):
    write_csv(findings, tmp_path / "figures.csv")
    with (tmp_path / "figures.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))[1:]
    figures = {tuple(row[:3]): float(row[3]) for row in rows}
    assert len(figures) == len(rows)
    assert figures["summary", "Symbolic", "accuracy"] == pytest.approx(160 / 162, abs=1e-4)
    assert figures["class", MARKUP, "examples"] == 40
    assert sum(count for key, count in figures.items() if key[0] == "confusion") == 162
    assert not [cell for row in rows for cell in row if cell.startswith("=")]


@pytest.mark.parametrize(("write", "name"), [(write_html, "a.html"), (write_csv, "a.csv")])
def test_a_file_is_replaced_only_when_asked(findings, tmp_path, write, name):
    target = tmp_path / name
    target.write_text("mine")
    with pytest.raises(ShelverError, match=name):
        write(findings, target)
    assert target.read_text() == "mine"
    write(findings, target, replace=True)
    assert "Symbolic" in target.read_text(encoding="utf-8")
    with pytest.raises(ShelverError, match=name):
        write(findings, target / name)
