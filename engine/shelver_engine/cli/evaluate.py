"""`shelver-cli evaluate`"""

import json
from argparse import Namespace
from dataclasses import asdict

from shelver_engine.catalogue.export import check_table_target
from shelver_engine.catalogue.output import check_writable
from shelver_engine.cli.console import clear_progress, put
from shelver_engine.cli.opening import check_replaceable
from shelver_engine.evaluation.comparison import compare_methods
from shelver_engine.evaluation.export import write_csv, write_html
from shelver_engine.evaluation.findings import Findings
from shelver_engine.evaluation.learning_curve import learning_curve
from shelver_engine.evaluation.printing import report_json, report_text
from shelver_engine.evaluation.report import evaluate
from shelver_engine.evaluation.study import Splitting
from shelver_engine.methods.options import METHOD_TITLES
from shelver_engine.progress import Progress
from shelver_engine.project.examples import example_details
from shelver_engine.project.exporting import check_spared
from shelver_engine.project.file import open_project
from shelver_engine.project.studying import load_study
from shelver_engine.stored_paths import shown


def run(given: Namespace, progress: Progress) -> None:
    with open_project(given.project, writable=False) as project:
        for target in filter(None, (given.html, given.csv)):
            check_spared(project, target)
            check_replaceable(target, given.replace)
            check_writable(target, replace=True)
        if given.csv:
            check_table_target(given.csv, replace=True)
        report = evaluate(load_study(project), _splitting(given), progress)
        in_full = given.html or given.csv
        methods = compare_methods(report, progress) if given.compare or in_full else ()
        if in_full:
            findings = Findings(report, methods, learning_curve(report, progress))
            if given.html:
                write_html(findings, given.html, given.replace)
            if given.csv:
                write_csv(findings, given.csv, given.replace)
        result = report_json(report)
        details = example_details(project, [each["example_id"] for each in result["suspects"]])
    clear_progress()
    if given.json:
        for suspect in result["suspects"]:
            example = details[suspect["example_id"]]
            suspect.update(source=example.source and shown(example.source), row=example.row)
        put(json.dumps({**result, "methods": [asdict(each) for each in methods]}))
        return
    put(report_text(report))
    for each in methods:
        put(
            f"{METHOD_TITLES[each.method]}: accuracy {each.accuracy:.1%}, "
            f"macro F1 {each.macro_f1:.1%}, {each.seconds:.1f} s"
        )


def _splitting(given: Namespace) -> Splitting:
    if given.test_corpus:
        return Splitting("corpus", test_corpus=given.test_corpus)
    return (
        Splitting("repeated", given.repeats) if given.repeats else Splitting("folds", given.folds)
    )
