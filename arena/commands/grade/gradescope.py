"""One student's grade as a Gradescope autograder's `results.json`."""

import json
from collections.abc import Iterator
from typing import Any

from arena.commands.check.job import check
from arena.commands.check.result import CheckResult, describe
from arena.commands.grade.result import Grading, grade_text
from arena.commands.grade.students import reason_for_student
from arena.commands.grade.text import method
from arena.entries.entry import SubmissionPath
from arena.text.printable import printable


def checked(submission: SubmissionPath, **options: Any) -> CheckResult:
    """Run `arena check` with its own seed, because its advice shows the seed to the student."""
    options["seed"] = None
    return check(submission, **options)


def results_json(grading: Grading, findings: CheckResult, show_seed: bool) -> str:
    (row,) = grading.grades
    grade, reason = row.grade or 0, reason_for_student(row)
    output = [f"{grade_text(grade)} of {grade_text(grading.scale.best)}. {reason}"]
    if grading.folder:
        output.append(method(grading) + (f" The seed was {grading.seed}." if show_seed else ""))
    steps = [] if row.grade is None else _steps(grading)
    results = {
        "score": grade,
        "output": printable("\n".join(output if row.grade is None else output + grading.warnings)),
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [_test("arena check", findings.ok, 0, describe(findings)), *steps],
        "leaderboard": [
            {"name": "Adjusted points", "value": round(row.adjusted_score or 0, 2)},
            {"name": "Grade", "value": grade},
        ],
        "extra_data": {"games": grading.games},
    }
    return json.dumps(results, indent=2) + "\n"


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
        "output": printable(output),
    }
