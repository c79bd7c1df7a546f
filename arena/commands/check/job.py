"""Tries a bot as a tournament will, and finds what its author should know."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from arena.commands.check.examiner import Examiner, problem_from
from arena.commands.check.result import CheckResult, HeadToHead, Problem
from arena.commands.turns import in_turn
from arena.entries.built_in import built_in_paths
from arena.entries.finding import as_one_hand_in
from arena.entries.main_file import why_only_if_named
from arena.entries.naming import with_unique_names
from arena.options import StrPath
from arena.records.faults import Fault
from arena.records.reasons import Reason
from arena.records.role import Role
from arena.seats.launch import one_launcher
from arena.source.lint.linter import Level, Slip, find_slips, noted_slips
from arena.source.parsing import one_parser
from arena.system.cores import pinned_to_a_core
from arena.tournament.contest import read_contest
from arena.tournament.executors import preserve_random_state
from arena.tournament.field import BotSpec, gather, league_at, one_entry, several_bots
from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded, load_entries, scratch_copies
from arena.tournament.requirement_notes import requirement_notes
from arena.tournament.settings import Settings
from engine import KINDS

GAMES = 60


@in_turn()
def check(
    bot: BotSpec,
    *,
    contest: StrPath | None = None,
    against: Sequence[BotSpec] = (),
    games: int | None = None,
    profile: bool = False,
    listener: Listener | None = None,
    **options: Any,
) -> CheckResult:
    """Try a bot as a tournament will. The options are those of `arena check --help`."""
    *_, result = check_in_steps(bot, contest, against, games, profile, listener, **options)
    return result


def check_in_steps(
    bot: BotSpec,
    contest: StrPath | None,
    against: Sequence[BotSpec] = (),
    games: int | None = None,
    profile: bool = False,
    listener: Listener | None = None,
    **options: Any,
) -> Generator[CheckResult, None, None]:
    """Yield the findings so far: once the bot is loaded, after each game, and at the end."""
    contest_rules, listener = read_contest(contest), listener or Listener()
    if isinstance(against, str | PathLike):
        against = [against]
    if options.get("seed") is None:
        options["seed"] = "check"  # An autograder's result must repeat.
    settings = contest_rules.settings(games=GAMES if games is None else games, **options)
    on_a_core = nullcontext() if settings.trusted else pinned_to_a_core()
    with on_a_core, one_parser(settings.trusted), one_launcher():
        opponents = list(against or contest_rules.opponents)
        yield from _check(bot, opponents, contest_rules.starters, settings, listener, profile)


def _check(
    bot: BotSpec,
    against: list[BotSpec],
    starters: Sequence[str],
    settings: Settings,
    listener: Listener,
    profile: bool,
) -> Iterator[CheckResult]:
    entries, skipped = gather([bot], starters)
    if len(entries) == 1 and skipped and isinstance(bot, str | PathLike) and not league_at(bot):
        # One bot beside other files, such as a report, is one student's work.
        hand_in, file = as_one_hand_in(fspath(bot), starters), entries[0].origin
        entries, skipped = gather([hand_in], starters)
        if len(entries) + len(skipped) == 1:
            bot = file if Path(file).exists() else hand_in  # For the commands that we suggest.
    if len(entries) + len(skipped) > 1:
        raise several_bots(bot, [*entries, *skipped], "Name one, or use `arena run --dry-run`.")
    if skipped:
        name, kind, problem = skipped[0].name, skipped[0].kind, Problem(skipped[0].reason)
        yield CheckResult(name, settings.time_limit, problems=[problem], reason_kind=kind.value)
        return
    (entry,) = with_unique_names(entries)
    result = CheckResult(entry.name, settings.time_limit, warnings=list(entry.notes))
    result.packages = None if settings.limits.packages is None else sorted(settings.limits.packages)
    result.warnings += requirement_notes(entry.requirement_files, settings.limits.packages)
    result.forbidden = sorted(settings.limits.forbidden)
    with preserve_random_state():
        (loading,) = load_entries([entry], settings, 1, listener)
        if isinstance(loading, Fault):
            result.problems.append(problem_from(loading))
            result.reason_kind = Reason.of_loading(loading).kind.value
            yield result
            return
        result.answers = list(loading.kinds)
        result.left_to_house = [kind for kind in KINDS if kind not in loading.kinds]
        if entry.main:
            notes = noted_slips(entry.main, entry.files[entry.main], loading.answering)
            slips = partial(find_slips, entry.files, entry.main, answering=loading.answering)
            result.problems += (Problem(*slip) for slip in (*notes, *slips(Level.PROBLEM)))
            result.doubt(slips(Level.DOUBT))
        if why := why_only_if_named(entry):
            result.doubt([Slip(why, "", 0)])
        yield result
        named: list[BotSpec] = against or list(built_in_paths())
        opponents = (replace(one_entry(name), role=Role.OPPONENT) for name in named)
        rivals = all_loaded(with_unique_names(opponents), settings, 1, listener)  # On one core.
        entry = replace(entry, load_time=loading.time)
        with scratch_copies([entry]) as (source,), scratch_copies(rivals) as rival_sources:
            result.against = [HeadToHead(rival.name) for rival in rivals]
            sources = (source, *rival_sources)
            examiner = Examiner(result, settings, [bot, *named], sources)
            yield from examiner.examine(entry, listener)
            if profile:
                result.profile = examiner.profile(entry)
    result.ok = not result.problems
    yield result
