"""A version's trial, stage by stage: whether it loads, its points, and the verdict."""

import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from arena.classroom import trials
from arena.classroom.current_bots import entry_of
from arena.classroom.league import STORED_BYTES, League
from arena.classroom.records import Version
from arena.classroom.runs import PlayedVersion
from arena.classroom.trials import Task
from arena.commands.check.job import check_in_steps
from arena.commands.check.result import CheckResult, Problem, describe
from arena.entries.entry import Entry, Skipped
from arena.entries.finding import as_one_hand_in, starter_entries
from arena.errors import ArenaError
from arena.file_tree.limits import MB
from arena.league.verdict import played_before, seconds_for_a_verdict, verdict_on
from arena.records.faults import Fault
from arena.records.lateness import Late
from arena.records.reasons import ReasonKind
from arena.records.trials import Stage, Trial, Verdict
from arena.report.redaction import without_paths
from arena.source.parsing import one_parser
from arena.system.process_pool import in_workers
from arena.system.scratch import scratch_folder
from arena.text.english import counted, listed
from arena.tournament.consent import require_consent
from arena.tournament.contest import read_contest
from arena.tournament.field import as_handed_in
from arena.tournament.listener import Listener

_MOST_PROBLEMS = 20
_LONGEST_TEXT = 20_000


class _Subject(NamedTuple):
    """The bot of a version that is on trial."""

    bot: Entry | Skipped
    place: str | Entry
    """What `check` finds the same bot by."""
    redacted: Callable[[str], str]


@one_parser()
def take_stage(league: League, task: Task, **guards: Any) -> None:
    """Work out one stage, and record it. `guards` are `sandbox` and `trusted`, as in `check`.

    If the contest or the machine is at fault, this raises, and the stage is still due.
    """
    if (version := trials.version_of(league, task)) is None:
        return
    if task.stage is not Stage.VERDICT:
        _check(league, version, guards)
        return
    due = trials.due_tasks(league, Stage.VERDICT)
    in_line = {other.member for other in due if other.is_upload == task.is_upload}
    if verdict := verdict_on(league, version, seconds_for_a_verdict(len(in_line)), **guards):
        trials.keep_verdict(league, version, verdict)
    else:
        trials.pass_stage(league, version)


def give_up(league: League, task: Task, kind: ReasonKind, why: str) -> None:
    """End a stage that cannot be worked out. That rejects only an upload that still waits."""
    if (version := trials.version_of(league, task)) is None:
        return
    if version.status == "waiting":
        trials.reject(league, version, Skipped(version.origin, why, kind=kind))
    elif task.stage is Stage.VERDICT and (older := played_before(league, version)):
        trials.keep_verdict(league, version, Verdict("unclear", older.version))
    else:
        trials.pass_stage(league, version)


def try_until_points(league: League, version: PlayedVersion, **guards: Any) -> None:
    for stage in (Stage.LOADING, Stage.POINTS):
        take_stage(league, Task(stage, *version), **guards)


def try_waiting(league: League, late: Late | None, listener: Listener, **guards: Any) -> None:
    """Try each upload that would be its member's bot if it loaded, as before a grading."""
    while waiting := [h for h in league.histories(late) if h.waiting and not h.member.removed]:
        names = [history.member.name for history in waiting]
        _require_consent(league, names, listener, guards)
        listener.note(f"Trying the waiting uploads of {listed(names)}.")
        for history in waiting:
            assert history.waiting
            version = PlayedVersion(history.member.number, history.waiting.version)
            try_until_points(league, version, **guards)


def give_points(
    league: League, versions: Sequence[PlayedVersion], jobs: int, listener: Listener, **guards: Any
) -> None:
    """Try versions that the teacher has added, and that no server has come to."""
    _require_consent(league, [f"the bots of {league.folder}"], listener, guards)
    if not guards.get("trusted") and guards.get("sandbox") in (None, "auto"):
        guards["sandbox"] = "available"  # The teacher has agreed, and a worker cannot ask.
    listener.note(f"Trying {counted(len(versions), 'bot')}, to see who gets a place.")
    with (
        in_workers(partial(try_until_points, league, **guards), versions, jobs) as tried,
        listener.playing(0, len(versions)),
    ):
        for _ in tried:
            listener.advanced(1)


def _require_consent(
    league: League, names: Sequence[str], listener: Listener, guards: dict[str, Any]
) -> None:
    settings = read_contest(league.contest_file).settings(**guards)
    require_consent([Entry(name, is_from_collection=True) for name in names], settings, listener)


def _check(league: League, version: Version, guards: dict[str, Any]) -> None:
    """Check a version as far as its stage goes."""
    with _subject_of(league, version) as (bot, place, redacted):
        if isinstance(bot, Skipped):
            trials.reject(league, version, replace(bot, reason=redacted(bot.reason)))
            return
        seed = secrets.token_hex(16)
        with closing(check_in_steps(place, league.contest_file, seed=seed, **guards)) as steps:
            result = next(steps) if version.stage is Stage.LOADING else list(steps)[-1]
    result.problems = [_for_a_member(problem) for problem in result.problems[:_MOST_PROBLEMS]]
    problems = [
        redacted(str(Fault("", problem.message, problem.file, problem.line)))
        for problem in result.problems
    ]
    if result.games:
        trial = _trial(result, redacted(describe(result)))
        trials.keep_points(league, version, bot, trial, problems)
    elif result.reason_kind and version.status == "waiting":
        trials.reject(league, version, bot, ReasonKind(result.reason_kind), problems)
    else:  # It loads. Or the teacher has added it, and no trial takes that back.
        trials.pass_stage(league, version)


@contextmanager
def _subject_of(league: League, version: Version) -> Iterator[_Subject]:
    def redacted(text: str, folder: str = "") -> str:
        text = text.replace(folder, "")
        return without_paths(text[:_LONGEST_TEXT], league.folder.resolve())

    if version.status == "ready":
        entry = entry_of(league.folder, version)
        yield _Subject(entry, entry, redacted)
        return
    starters = read_contest(league.contest_file).starters
    starter_entries(starters)  # So that a broken starter is not blamed on the upload.
    with scratch_folder() as scratch:
        file = scratch / "upload" / _short(version.origin)
        file.parent.mkdir()
        file.write_bytes(league.upload_of(version))
        bot, place = _bot_in(file, starters, STORED_BYTES - league.stored_bytes(version.member))
        in_scratch = partial(redacted, folder=f"{file.parent}{os.sep}")
        yield _Subject(replace(bot, notes=tuple(map(in_scratch, bot.notes))), place, in_scratch)


def _for_a_member(problem: Problem) -> Problem:
    """Reword a problem for someone who can neither install nor run anything on the server."""
    message = problem.message
    if package := problem.missing_package:
        message = (
            f"ModuleNotFoundError: No module named '{package}'. If you wrote it, upload a zip with "
            f"your bot and {package}.py. If it is a package, the server does not have it: "
            "do without it, or ask your teacher."
        )
    return replace(problem, message=message, see="")


def _short(name: str) -> str:
    """Cut a file's name to what every system takes, even at four bytes a letter."""
    return Path(name).stem[:50] + Path(name).suffix[:10]


def _bot_in(file: Path, starters: Sequence[str], room: int) -> tuple[Entry | Skipped, str]:
    """Return the upload's bot, and the path by which `check` finds the same one."""
    try:
        place = as_one_hand_in(str(file), starters)
        bot, *others = as_handed_in(place, starters)
    except ArenaError as error:
        return Skipped(file.stem, str(error)), ""
    if others:
        bot = Skipped(file.stem, f"{file.name} holds {len(others) + 1} bots. Upload only one.")
    if isinstance(bot, Entry) and (size := sum(map(len, bot.files.values()))) > room:
        bot = Skipped(
            file.stem,
            f"{file.name} unpacks to {size / MB:.1f} MB, and you have room for "
            f"{max(room, 0) / MB:.1f} MB. Upload a smaller bot.",
        )
    return bot, place


def _trial(result: CheckResult, findings: str) -> Trial:
    score, margin = result.adjusted_score, result.adjusted_margin
    low, high = max(0.0, score - margin), score + margin
    return Trial(score, low, high, result.games, result.longest_seconds, findings, result.forfeits)
