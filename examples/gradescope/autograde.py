"""Grades one submission, and leaves a results.json before Gradescope's timeout, come what may.

Only instructors see what this prints. The student sees results.json.
"""

import json
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic

RESULTS = Path("results/results.json")
STOPPED = 130
"""The status of `arena grade` when it was asked to stop."""

UNFINISHED = (
    "The autograder was stopped before your grade was known, so this scores 0 for now. If your bot "
    "is slow or needs much memory, change that, and hand it in again. If not, tell your teacher."
)
BROKEN = (
    "The autograder could not grade this, so it scores 0 for now. Tell your teacher, who can read "
    "why in the autograder's output."
)


def no_grade(why: str) -> bytes:
    results = {"score": 0, "output": why, "output_format": "text", "stdout_visibility": "hidden"}
    return json.dumps(results, indent=2).encode()


def grade(minutes: float) -> bytes:
    # With one seed for all submissions, handing in again buys no new luck.
    seed = Path("source/seed.txt").read_text(encoding="utf-8").strip()
    command = [sys.executable, "-m", "arena", "grade", "submission", "--format", "gradescope"]
    command += ["--contest", "source/contest/contest.toml", "--seed", seed]
    command += ["--sandbox", "available"]
    spare = min(60, 60 * minutes / 10)
    # A pipe would stay open for as long as any process that was left behind.
    with TemporaryFile() as output:
        started = monotonic()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)
        is_in_time = wait_or_stop(process, 60 * minutes - spare, grace=spare / 2)
        output.seek(0)
        results = output.read()
    print(f"Grading took {(monotonic() - started) / 60:.1f} of the {minutes:g} minutes.")
    if process.returncode == 0:
        return results
    if not is_in_time:
        print(
            "NO GRADE: time ran out, so this scores 0. To get the grade, raise Gradescope's "
            "timeout, upload a zip made with that --timeout, and regrade. Or run `arena grade` on "
            "this submission yourself, with the --seed in the zip's seed.txt, and enter the grade."
        )
        return results if process.returncode == STOPPED and results else no_grade(UNFINISHED)
    if process.returncode == -signal.SIGKILL:
        print("NO GRADE: the grading was killed, so this scores 0. Memory may have run out.")
        return no_grade(UNFINISHED)
    print(f"NO GRADE: the grading ended with status {process.returncode}, so this scores 0.")
    return no_grade(BROKEN)


def wait_or_stop(process: "subprocess.Popen[bytes]", seconds: float, grace: float) -> bool:
    """Return whether the process ended in time. If not, it is asked to stop, and then killed."""
    try:
        process.wait(seconds)
        return True
    except subprocess.TimeoutExpired:
        process.terminate()
    try:
        process.wait(grace)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
    return False


def main() -> None:
    RESULTS.write_bytes(no_grade(UNFINISHED))  # It stays if this process is killed.
    minutes = float(Path("source/timeout.txt").read_text(encoding="utf-8"))
    RESULTS.write_bytes(grade(minutes))  # Whatever a bot wrote there is replaced.


if __name__ == "__main__":
    main()
