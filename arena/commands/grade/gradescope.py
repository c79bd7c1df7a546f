"""One student's grade as a Gradescope autograder's `results.json`."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.commands.check.job import check
from arena.commands.check.result import CheckResult, describe
from arena.commands.grade.result import Grading, grade_text
from arena.commands.grade.students import reason_for_student
from arena.commands.grade.text import method
from arena.entries.entry import SubmissionPath
from arena.report.redaction import without_paths
from arena.tournament.contest import read_contest
from arena.tournament.listener import Listener

_SHOWN_AS = {"output_format": "text", "test_output_format": "text", "stdout_visibility": "hidden"}
_NOT_CHECKED = "Time ran out during this check, which changes no grade. Run `arena check` yourself."


def warn_if_unguarded(contest: str, listener: Listener, **guards: Any) -> None:
    if not read_contest(contest).settings(**guards).protection.is_full:
        listener.warn(
            "WARNING: the full sandbox does not hold here, so a bot may be able to read the seed "
            "or forge its grade. For grades that count, download the submissions, and run "
            "`arena grade` on a computer where it holds."
        )


def checked(submission: SubmissionPath, **options: Any) -> CheckResult | None:
    """Run `arena check`. None if it was stopped, which must not cost a grade that is known."""
    options["seed"] = None  # Its own seed, so that nothing it says depends on the secret one.
    try:
        return check(submission, **options)
    except KeyboardInterrupt:
        return None


def no_grade_json(why: str) -> str:
    return json.dumps({"score": 0, "output": why, **_SHOWN_AS}, indent=2) + "\n"


def results_json(
    submission: SubmissionPath, grading: Grading, findings: CheckResult | None, show_seed: bool
) -> str:
    (row,) = grading.grades
    grade, reason = row.grade or 0, reason_for_student(row)
    output = [f"{grade_text(grade)} of {grade_text(grading.scale.best)}. {reason}"]
    if grading.folder:
        output.append(method(grading) + (f" The seed was {grading.seed}." if show_seed else ""))
    if row.grade is not None:
        output += grading.warnings
    tests = [_check_test(findings), *([] if row.grade is None else _steps(grading))]
    results = {
        "score": grade,
        "output": _for_student("\n".join(output), submission),
        **_SHOWN_AS,
        "tests": [test | {"output": _for_student(test["output"], submission)} for test in tests],
        "leaderboard": [
            {"name": "Adjusted points", "value": round(row.adjusted_score or 0, 2)},
            {"name": "Grade", "value": grade},
        ],
        "extra_data": {"games": grading.games},
    }
    return json.dumps(results, indent=2) + "\n"


def _for_student(text: str, submission: SubmissionPath) -> str:
    """Name the student's files as they were handed in, and leave out the autograder's folders."""
    folder = re.escape(f"{Path(submission)}{os.sep}")
    return without_paths(re.sub(rf"(?<!\S){folder}", "", text))


def _check_test(findings: CheckResult | None) -> dict[str, Any]:
    if findings is None:
        return _test("arena check", False, 0, _NOT_CHECKED)
    # The command that shows a problem names files that only the autograder has.
    problems = [replace(problem, see="") for problem in findings.problems]
    return _test("arena check", findings.ok, 0, describe(replace(findings, problems=problems)))


def _steps(grading: Grading) -> Iterator[dict[str, Any]]:
    """A test for each step of the scale, worth what the step adds, so they sum to the grade."""
    (row,), below = grading.grades, grading.scale.plays
    text = "It loads, and has few forfeits and faults." if row.plays else row.reason
    yield _test("Plays", row.plays, below, text)
    gaps = {gap.rung: gap for gap in row.gaps}
    for rung, grade in grading.scale.beats.items():
        passed = bool(row.beat) and grade <= row.earned
        text = f"Compared with {rung}: {gaps[rung]}." if row.plays else "It must play first."
        if passed and rung not in row.beat:
            text += " It counts, because a rung worth as much or more was beaten."
        yield _test(f"Beats {rung}", passed, grade - below, text)
        below = grade


def _test(name: str, passed: bool, worth: float, output: str) -> dict[str, Any]:
    return {
        "name": name,
        "status": "passed" if passed else "failed",
        "score": round(worth, 6) if passed else 0,
        "max_score": round(worth, 6),
        "output": output,
    }
