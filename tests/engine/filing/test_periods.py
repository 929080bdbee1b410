from datetime import date

import pytest

from shelver_engine.filing.period_folders import (
    BORDERLINE,
    NO_DATE,
    UNEXPLAINED,
    Kept,
    PeriodFolders,
)


def found(examples, day):
    """`examples` gives each folder the dates of its files."""
    dated = [
        Kept(tuple(folder.split("/")), date.fromisoformat(one))
        for folder, days in examples.items()
        for one in days.split()
    ]
    folders = PeriodFolders([tuple(folder.split("/")) for folder in examples], dated)
    answer = folders.find(day and date.fromisoformat(day))
    return answer if isinstance(answer, str) else "/".join(answer)


@pytest.mark.parametrize(
    ("folder", "new"),
    [
        ("Bank/2024", "Bank/2025"),
        ("2024/Bank", "2025/Bank"),
        ("Tax 2024", "Tax 2025"),
        ("FY2024 (paid)", "FY2025 (paid)"),
        ("2024-03", "2025-10"),
        ("202403", "202510"),
        ("03.2024", "10.2025"),
        ("2024/03", "2025/10"),
        ("2024/2024_03", "2025/2025_10"),
        ("2024/03 März", "2025/10 Oktober"),
        ("2024/MAR", "2025/OCT"),
        ("March 2024", "October 2025"),
        ("2024/Q1", "2025/Q4"),
    ],
)
def test_a_new_folder_is_in_the_style_of_its_siblings(folder, new):
    assert found({folder: "2024-03-15"}, "2024-03-01") == folder
    assert found({folder: "2024-03-15"}, "2025-10-02") == new


def test_a_span_begins_where_the_examples_say():
    school = {"2022-23": "2022-09-05 2023-07-10", "2023-24": "2023-10-01 2024-06-20"}
    assert found(school, "2024-02-01") == "2023-24"
    assert found(school, "2024-09-03") == "2024-25"
    assert found(school, "2024-08-15") == BORDERLINE
    tax = {"2010-11": "2011-04-03", "2011-12": "2011-04-20 2012-01-05", "2012-13": ""}
    assert [found(tax, day) for day in ("2013-04-05", "2013-04-06")] == ["2012-13", "2013-14"]


def test_papers_that_come_a_year_or_a_month_late_are_followed():
    assert found({"Tax 2022": "2023-05-02", "Tax 2023": "2024-06-11"}, "2025-03-01") == "Tax 2024"
    assert found({"2024-11": "2024-12-02", "2024-12": "2025-01-03"}, "2025-02-02") == "2025-01"


def test_one_misfiled_paper_changes_nothing():
    assert found({"2023": "2023-02-01 2023-05-01 2023-09-01 2024-01-02"}, "2024-01-05") == "2024"


def test_the_style_of_the_year_itself_or_of_the_latest_is_followed():
    changed = {"2022": "2022-05-01", "2024/01": "2024-01-09", "2024/02": "2024-02-09"}
    assert [found(changed, day) for day in ("2022-07-01", "2025-07-01")] == ["2022", "2025/07"]


def test_where_dates_do_not_decide_a_person_is_asked():
    assert found({"2023": "2023-05-01"}, None) == NO_DATE
    muddled = {"2022": "2019-01-01 2024-05-01", "2023": "2021-03-01 2025-06-01"}
    assert found(muddled, "2023-05-01") == UNEXPLAINED
    assert found({"2015-2019": "2016-01-01"}, "2023-05-01") == UNEXPLAINED


def test_a_year_in_a_name_may_be_no_period_and_papers_may_be_kept_loose():
    assert found({"Peugeot 2008": "2021-04-01 2023-04-01"}, "2025-01-01") == "Peugeot 2008"
    loose = {"Bank": "2024-01-05 2024-02-05", "Bank/2023": "2023-01-05 2023-02-05 2023-03-05"}
    assert [found(loose, day) for day in ("2024-03-05", "2023-12-05")] == ["Bank", "Bank/2023"]


def test_one_kind_of_paper_may_lie_loose_beside_the_years_of_another():
    loose, year, day = ("Bank",), ("Bank", "2024"), date(2024, 5, 1)
    examples = [*[Kept(loose, day, "your new card")] * 3, Kept(year, day, "money paid out")]
    folders = PeriodFolders([loose, year], examples)
    assert folders.find(day, "your card") == loose
    assert folders.find(date(2025, 1, 1), "money paid") == ("Bank", "2025")
