"""`shelver-cli evaluate`"""

import json
from argparse import Namespace
from dataclasses import asdict

from shelver_engine import METHOD_TITLES, Progress, Project, ShelverError, SubjectQuality
from shelver_engine.cli.console import clear_progress, put
from shelver_engine.cli.opening import check_replaceable
from shelver_engine.quality import Splitting, report_json, report_text, write_csv, write_html
from shelver_engine.stored_paths import shown


def run(given: Namespace, progress: Progress) -> None:
    with Project.open(given.project, read_only=True) as project:
        for target in filter(None, (given.html, given.csv)):
            project.export.check_spared(target)
            check_replaceable(target, given.replace)
            project.export.check_writable(target, as_table=target is given.csv)
        subjects = project.subjects.evaluate(progress)
        if project.has_only_subjects:
            _subjects_only(given, subjects)
            return
        findings = project.evaluate(_splitting(given), progress)
        in_full = given.html or given.csv
        if given.compare or in_full:
            findings = findings.with_methods(progress)
        if in_full:
            findings = findings.with_learning(progress)
        if given.html:
            write_html(findings, given.html, given.replace)
        if given.csv:
            write_csv(findings, given.csv, given.replace)
        report, methods = findings.report, findings.methods
        result = report_json(report)
        if subjects:
            result["subjects"] = asdict(subjects)
        details = project.examples.details([each["example_id"] for each in result["suspects"]])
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
    if subjects:
        put("\n".join(["", *subjects.sentences]))


def _subjects_only(given: Namespace, subjects: SubjectQuality | None) -> None:
    if given.html or given.csv:
        raise ShelverError("--html and --csv report on classes, and the project has only subjects.")
    if subjects is None:
        raise ShelverError(SubjectQuality.TOO_FEW)
    clear_progress()
    put(json.dumps({"subjects": asdict(subjects)}) if given.json else "\n".join(subjects.sentences))


def _splitting(given: Namespace) -> Splitting:
    if given.test_corpus:
        return Splitting("corpus", test_corpus=given.test_corpus)
    return (
        Splitting("repeated", given.repeats) if given.repeats else Splitting("folds", given.folds)
    )
