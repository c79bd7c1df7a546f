"""Copies the standings of a league's runs into the league, also after an `arena resume`."""

from contextlib import suppress
from dataclasses import asdict

from arena.classroom.league import League
from arena.classroom.runs import keep_standings, runs_with_games
from arena.entries.entry import BUILT_IN
from arena.errors import ArenaError
from arena.ratings.standings import stored_results
from arena.records.role import Role
from arena.store.reader import StoredRun
from arena.tournament.contest import rules_as_written
from arena.tournament.settings import Settings


def catch_up(league: League) -> None:
    """Take in the standings of each run that has been finished or extended since they were kept."""
    for run in runs_with_games(league):
        # It may have been cut off before its first game or moved away, or the league is read-only.
        with suppress(ArenaError), StoredRun(run.folder, known_sound=True) as stored:
            games = stored.total_games
            if games >= max(1, stored.planned_games) and (games != run.games or not run.rules):
                standings = stored_results(stored).standings
                rows = [asdict(row) for row in standings if row.bot not in stored.forgotten]
                keep_standings(league, run, rows, games, _rules_of(stored))


def _rules_of(run: StoredRun) -> dict[str, str]:
    """The rules and bots that two runs must share for their ranks to be comparable."""
    rules = rules_as_written(Settings(**run.settings)) | {"rank_by": run.settings["rank_by"]}
    for title, role in (("reference bots", Role.REFERENCE), ("opponents", Role.OPPONENT)):
        names = (
            bot.name if bot.origin == BUILT_IN else f"{bot.name} (code {checksum[:6]})"
            for bot, checksum in zip(run.entries, run.checksums, strict=True)
            if bot.role is role
        )
        rules[title] = ", ".join(names) or "none"
    return rules
