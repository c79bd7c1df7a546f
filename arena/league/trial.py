"""Tries an upload as `arena check` would, and records how it did."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.classroom.league import STORED_BYTES, League
from arena.classroom.records import Trial, Version
from arena.commands.check.job import check
from arena.commands.check.result import CheckResult, Problem, describe
from arena.entries.entry import Entry, Skipped
from arena.entries.finding import as_one_hand_in, starter_entries
from arena.errors import ArenaError
from arena.file_tree.limits import MB
from arena.records.faults import Fault
from arena.records.lateness import Late
from arena.records.reasons import ReasonKind
from arena.report.redaction import without_paths
from arena.source.parsing import one_parser
from arena.system.scratch import scratch_folder
from arena.text.english import listed
from arena.tournament.consent import require_consent
from arena.tournament.contest import read_contest
from arena.tournament.field import as_handed_in
from arena.tournament.listener import Listener

_MOST_PROBLEMS = 20
_LONGEST_TEXT = 20_000


def try_waiting(league: League, late: Late | None, listener: Listener, **guards: Any) -> None:
    """Try each upload that would be its member's bot if it loaded, as before a grading."""
    settings = read_contest(league.contest_file).settings(**guards)
    while waiting := [h for h in league.histories(late) if h.waiting and not h.member.removed]:
        uploads = [Entry(history.member.name, is_from_collection=True) for history in waiting]
        require_consent(uploads, settings, listener)
        listener.note(f"Trying the waiting uploads of {listed(bot.name for bot in uploads)}.")
        for history in waiting:
            assert history.waiting
            version = league.versions(history.member)[history.waiting.version - 1]
            try_upload(league, version, **guards)


@one_parser()
def try_upload(league: League, version: Version, **guards: Any) -> None:
    """Settle a waiting version. `guards` are `sandbox` and `trusted`, as in `check`.

    If the contest or the machine is at fault, this raises and the version goes on waiting.
    """
    starters = read_contest(league.contest_file).starters
    starter_entries(starters)  # So that a broken starter is not blamed on the upload.
    with scratch_folder() as scratch:
        file = scratch / "upload" / _short(version.origin)
        file.parent.mkdir()
        file.write_bytes(league.upload_of(version))

        def redacted(text: str) -> str:
            text = text.replace(f"{file.parent}{os.sep}", "")
            return without_paths(text[:_LONGEST_TEXT], league.folder.resolve())

        bot, place = _bot_in(file, starters, STORED_BYTES - league.stored_bytes(version.member))
        bot = replace(bot, notes=tuple(map(redacted, bot.notes)))
        if isinstance(bot, Skipped):
            league.settle(version, replace(bot, reason=redacted(bot.reason)), loads=False)
            return
        contest, seed = str(league.contest_file), secrets.token_hex(16)
        result = check(place, contest=contest, seed=seed, **guards)
    result.problems = [_for_a_member(problem) for problem in result.problems[:_MOST_PROBLEMS]]
    problems = [
        redacted(str(Fault("", problem.message, problem.file, problem.line)))
        for problem in result.problems
    ]
    if result.games:
        trial = _trial(result, redacted(describe(result)))
        league.settle(version, bot, loads=True, problems=problems, trial=trial)
    else:
        kind = ReasonKind(result.reason_kind)
        league.settle(version, bot, loads=False, problems=problems, reason_kind=kind)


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
    return Trial(score, low, high, result.games, result.longest_seconds, findings)
