"""`arena league run`: plays the current bots as an ordinary run."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from arena.classroom.current_bots import current_bots
from arena.classroom.database import RUNS
from arena.classroom.history import History
from arena.classroom.league import League
from arena.classroom.runs import (
    LeagueRun,
    PlayedVersion,
    add_run,
    drop_run,
    run_names,
    unfinished_runs,
)
from arena.commands.run.in_league import catch_up
from arena.commands.run.job import Request, require_resumable, resume
from arena.commands.run.playing import play_field
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_name
from arena.errors import ArenaError, UsageError
from arena.league.lineup import Lineup, places_in
from arena.league.locks import one_at_a_time
from arena.league.real_names import id_in_name
from arena.league.trial import give_points
from arena.options import guards_among
from arena.ratings.standings import Results
from arena.store.reader import StoredRun
from arena.system.files import rename
from arena.system.scratch import remove_tree
from arena.text.english import counted, listed
from arena.tournament.cluster import Unreachable
from arena.tournament.contest import read_contest
from arena.tournament.executors import preserve_random_state
from arena.tournament.listener import Listener

_OPTIONS_OF_RESUME = ("minutes", "trusted", "sandbox", "jobs", "scheduler")


def play(
    league: League,
    name: str | None = None,
    listener: Listener | None = None,
    by_server: bool = False,
    **options: Any,
) -> Results:
    """Play the league's next run, with the options of `arena.run`.

    If the same run was cut off and nothing has changed since, it goes on from there. A run
    `by_server` goes on even after new uploads, and its games may be deleted later.
    """
    listener = listener or Listener()
    if name is not None and name != safe_name(name):
        raise UsageError(f"{name!r} cannot name a run's folder. Try --name {safe_name(name)!r}.")
    with one_at_a_time(league.folder, "run", listener):
        catch_up(league)
        options["contest"] = options.get("contest") or league.contest_file
        contest = read_contest(options["contest"])
        digest = _digest(league.histories(contest.late), options, with_versions=not by_server)
        cut_off = _cut_off_run(league, name, by_server)
        if cut_off and cut_off.request == digest and _can_go_on(cut_off):
            listener.note(f"Going on with {cut_off.name}, which was cut off.")
            results = _go_on(league, cut_off, options, listener)
        else:
            if cut_off and name:
                _set_aside(league, cut_off, listener)
            results = _play_new(league, name, options, digest, by_server, listener)
        catch_up(league)
    return results


def bots_to_play(
    league: League, listener: Listener, options: dict[str, Any], tries_first: bool
) -> list[Entry | Skipped]:
    """Read the bots of the members who get a place, and say who sits out.

    They are read once, so that the record says what played, whatever comes in meanwhile.
    """
    request, contest = Request.of(**options), read_contest(options["contest"])
    places = places_in(contest, options.get("against") or ())
    lineup = Lineup(league, contest, places)
    if tries_first and lineup.without_points:
        guards = guards_among(options)
        give_points(league, lineup.without_points, request.workers.jobs, listener, **guards)
        lineup = Lineup(league, contest, places)
    elif lineup.without_points:
        listener.note("Some bots have had no trial yet, so who sits out may still change.")
    if names := sorted((h.member.name for h in lineup.sitting_out), key=str.casefold):
        takes = f"A run takes {counted(places, 'member')}"
        listener.warn(f"{takes}. Sitting out ({len(names)}): {listed(names)}.")
    bots = current_bots(league.folder, contest.late, {h.member.number for h in lineup.playing})
    if not any(isinstance(bot, Entry) for bot in bots):
        raise ArenaError(f"No member of {league.folder} has a bot. Use `arena league add`.")
    return bots


def _digest(histories: Sequence[History], options: dict[str, Any], with_versions: bool) -> str:
    given = {key: value for key, value in options.items() if value not in (None, ())}
    rules = Path(given.pop("contest")).read_bytes()
    for where_it_plays in ("jobs", "scheduler"):
        given.pop(where_it_plays, None)
    field: list[object] = [(h.member.number, h.version, h.member.removed) for h in histories]
    if not with_versions:
        field = [history.member.number for history in histories if history.member.removed]
    return sha256(
        rules + json.dumps([field, given], sort_keys=True, default=str).encode()
    ).hexdigest()


def _cut_off_run(league: League, name: str | None, by_server: bool) -> LeagueRun | None:
    """Find the run to go on with. A teacher's games never go into a run that the server prunes."""
    for run in reversed(unfinished_runs(league)):
        if by_server:  # One that a later run has overtaken would never be the standings.
            return run if run.by_server and run.name == run_names(league)[-1] else None
        is_wanted = run.name == name if name else not run.is_named
        if is_wanted and not run.by_server:
            return run
    return None


def _can_go_on(run: LeagueRun) -> bool:
    try:
        with StoredRun(run.folder) as stored:
            require_resumable(stored)
    except ArenaError:  # It was cut off before it was stored, or a student was forgotten since.
        return False
    return True


def _go_on(league: League, run: LeagueRun, options: dict[str, Any], listener: Listener) -> Results:
    given: dict[str, Any] = {key: options.get(key) for key in _OPTIONS_OF_RESUME}
    try:
        return resume(run.folder, listener=listener, **given)
    except ArenaError as error:
        # The server's next try starts afresh, or one bot that no longer loads would stall it.
        if run.by_server and not isinstance(error, Unreachable):
            remove_tree(run.folder)
            drop_run(league, run)
        raise


def _set_aside(league: League, run: LeagueRun, listener: Listener) -> None:
    """Free the name of a run that was cut off. Its games stay, outside the series."""
    if run.folder.exists():
        places = (run.folder.with_name(f"{run.name}-cut-off-{number}") for number in count(1))
        aside = next(place for place in places if not place.exists())
        rename(run.folder, aside)
        listener.warn(f"{run.name} was cut off, and starts again. What it had is in {aside}.")
    drop_run(league, run)


def _free_name(league: League, name: str | None) -> str:
    names = run_names(league)
    folders = [folder.name for folder in (league.folder / RUNS).glob("*")]
    taken = set(map(str.casefold, names + folders))
    if name and name.casefold() in taken:
        raise ArenaError(f"{league.folder} has a run called {name} already. Choose another --name.")
    numbered = (f"run-{number}" for number in count(len(names) + 1))
    return name or next(candidate for candidate in numbered if candidate not in taken)


def _play_new(
    league: League,
    name: str | None,
    options: dict[str, Any],
    digest: str,
    by_server: bool,
    listener: Listener,
) -> Results:
    free_name = _free_name(league, name)
    # No merge may come between reading the bots and recording whose they are.
    with preserve_random_state(), one_at_a_time(league.folder, "lineup", listener):
        request = Request.of(bots_to_play(league, listener, options, not by_server), **options)
        field = request.assemble(listener)
        played = _played([*field.skipped, *field.entries])
        members = {member.number: member for member in league.members()}
        behind = {
            name: members[bot.member] for name, bot in played.items() if bot.member in members
        }
        aliases = {entry.name: entry.name for entry in field.entries}
        aliases |= {name: member.alias for name, member in behind.items()}
        first_ids = {name: id_in_name(member) for name, member in behind.items()}
        add_run(league, free_name, digest, played, is_named=name is not None, by_server=by_server)
    with preserve_random_state():
        return play_field(
            field,
            request.workers,
            listener,
            store=True,
            out=league.folder / RUNS / free_name,
            deadline=request.deadline,
            about={"aliases": aliases, "first_ids": first_ids},
        )


def _played(bots: Sequence[Entry | Skipped]) -> dict[str, PlayedVersion]:
    """Return the member and the version behind each name. Reference bots have none."""
    return {
        bot.name: PlayedVersion(in_league.member, in_league.version)
        for bot in bots
        if (in_league := bot.hand_in.in_league)
    }
