"""Compares a version with the one that played before it, by the test of `arena compare`."""

import secrets
from typing import Any

from arena.classroom.current_bots import entry_of
from arena.classroom.league import League
from arena.classroom.records import Version
from arena.commands.compare.job import MOST_GAMES, Duel, opponents_of
from arena.commands.compare.result import DEFAULT_MARGINS
from arena.commands.run.playing import play_field
from arena.entries.naming import with_unique_names
from arena.records.trials import Verdict
from arena.tournament.contest import read_contest
from arena.tournament.executors import Workers
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries, sort_out

_SECONDS_FOR_ALL = 600
"""The CPU time that the waiting verdicts share, so that a long line still moves."""
_FEWEST_SECONDS, _MOST_SECONDS = 10, 60


def seconds_for_a_verdict(waiting: int) -> float:
    """The CPU time after which a comparison ends as "unclear".

    >>> [seconds_for_a_verdict(waiting) for waiting in (1, 20, 200)]
    [60, 30.0, 10]
    """
    return max(_FEWEST_SECONDS, min(_MOST_SECONDS, _SECONDS_FOR_ALL / max(1, waiting)))


def played_before(league: League, version: Version) -> Version | None:
    if (member := league.member_by_number(version.member)) is None:
        return None
    history = league.history(member, read_contest(league.contest_file).late)
    number = history.version_before(version.version)
    return league.versions(member)[number - 1] if number else None


def verdict_on(league: League, version: Version, seconds: float, **guards: Any) -> Verdict | None:
    """Play both on new deals. None if no version played before this one."""
    if (older := played_before(league, version)) is None:
        return None
    contest, before = read_contest(league.contest_file), older.version
    both = [entry_of(league.folder, each) for each in (version, older)]
    named, listener = with_unique_names([*both, *opponents_of(contest)]), Listener()
    settings = contest.settings(games=MOST_GAMES, seed=secrets.token_hex(16), **guards)
    loadings = load_entries(named, settings, 1, listener)
    entries, left_out = sort_out(named, loadings, [], lambda bot: bot.is_opponent, settings)
    if left_out:  # The contest has changed since it loaded, so nothing can be measured.
        return Verdict("unclear", before)
    duel = Duel(entries, settings, "points", DEFAULT_MARGINS["points"], seconds)
    play_field(duel.field, Workers(1), listener, store=False, until=duel.add)
    found = duel.comparison()
    gap = found.points_difference
    return Verdict(found.verdict, before, found.games, gap.value, gap.low, gap.high)
