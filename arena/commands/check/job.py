"""Tries a bot as a tournament will, and finds what its author should know."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from arena.commands.check.doubts import doubts
from arena.commands.check.examiner import Examiner, problem_from
from arena.commands.check.lint import lint
from arena.commands.check.result import CheckResult, HeadToHead, Problem
from arena.commands.turns import in_turn
from arena.entries.built_in import built_in_paths
from arena.entries.cell_lines import in_cells
from arena.entries.gather import BotSpec, gather
from arena.entries.naming import with_unique_names
from arena.entries.parsing import one_parser
from arena.errors import UsageError
from arena.options import StrPath
from arena.records.faults import Fault
from arena.tournament.contest import read_contest
from arena.tournament.executors import jobs_or_default, preserve_random_state
from arena.tournament.field import STAYS_LOADED, all_loaded, load_entries, one_entry, scratch_copies
from arena.tournament.listener import Listener
from engine import KINDS

GAMES = 60


@in_turn()
@one_parser()
def check(
    bot: BotSpec,
    *,
    contest: StrPath | None = None,
    against: Sequence[BotSpec] = (),
    games: int | None = None,
    listener: Listener | None = None,
    **options: Any,
) -> CheckResult:
    """Try a bot as a tournament will. The options are those of `arena check --help`."""
    rules, listener = read_contest(contest), listener or Listener()
    if isinstance(against, str | PathLike):
        against = [against]
    options["seed"] = options.get("seed") or "check"  # An autograder wants one answer.
    settings = rules.settings(games=GAMES if games is None else games, **options)
    entries, skipped = gather([bot], rules.starter)
    if len(entries) + len(skipped) > 1:
        raise UsageError(f"{bot} holds several bots. Name one, or use `arena run --dry-run`.")
    if skipped:
        return CheckResult(
            skipped[0].name, settings.time_limit, problems=[Problem(skipped[0].reason)]
        )
    (entry,) = with_unique_names(entries)
    result = CheckResult(entry.name, settings.time_limit, warnings=list(entry.notes))
    result.packages = None if settings.limits.packages is None else sorted(settings.limits.packages)
    result.forbidden = sorted(settings.limits.forbidden)
    with preserve_random_state():
        (trial,) = load_entries([entry], settings, 1, listener)
        if isinstance(trial, Fault):
            result.problems.append(problem_from(trial))
            return result
        result.answers = list(trial.kinds)
        result.left_to_house = [kind for kind in KINDS if kind not in trial.kinds]
        result.problems += (Problem(warning, entry.main) for warning in trial.warnings)
        if entry.main:
            mistakes = [in_cells(one, entry.files.get) for one in lint(entry, result.answers)]
            result.problems += (Problem(one.message, one.file, one.line) for one in mistakes)
            result.doubt(doubts(entry))
        if trial.stays_loaded:
            result.warnings.append(STAYS_LOADED)
        named: list[BotSpec] = list(against or rules.opponents or built_in_paths())
        opponents = (replace(one_entry(name), is_opponent=True) for name in named)
        rivals = all_loaded(with_unique_names(opponents), settings, jobs_or_default(None), listener)
        entry = replace(entry, stays_loaded=trial.stays_loaded)
        with scratch_copies([entry]) as own, scratch_copies(rivals) as others:
            result.against = [HeadToHead(rival.name) for rival in rivals]
            Examiner(result, settings, [bot, *named], (*own, *others)).examine(entry, listener)
    result.ok = not result.problems
    return result
