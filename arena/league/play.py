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
from arena.classroom.records import Member
from arena.classroom.runs import (
    LeagueRun,
    PlayedVersion,
    add_run,
    drop_run,
    run_names,
    unfinished_runs,
)
from arena.commands.run.in_league import catch_up
from arena.commands.run.job import Request, resume
from arena.commands.run.playing import play_field
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import as_suffix, safe_name
from arena.errors import ArenaError, UsageError
from arena.league.locks import one_at_a_time
from arena.ratings.standings import Results
from arena.store import layout
from arena.system.files import rename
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

    If the same run was cut off and nothing has changed since, it goes on from there. The games of
    a run `by_server` may be deleted later.
    """
    listener = listener or Listener()
    if name is not None and name != safe_name(name):
        raise UsageError(f"{name!r} cannot name a run's folder. Try --name {safe_name(name)!r}.")
    with one_at_a_time(league.folder, "run", listener):
        catch_up(league)
        options["contest"] = options.get("contest") or league.contest_file
        # The bots are read once, so that the record says what played, whatever comes in meanwhile.
        bots = current_bots(league.folder, late := read_contest(options["contest"]).late)
        if not any(isinstance(bot, Entry) for bot in bots):
            raise ArenaError(f"No member of {league.folder} has a bot. Use `arena league add`.")
        request = Request.of(bots, **options)
        digest = _digest(league.histories(late), options)
        cut_off = _cut_off_run(league, name, by_server)
        if cut_off and cut_off.request == digest and (cut_off.folder / layout.STORE).exists():
            listener.note(f"Going on with {cut_off.name}, which was cut off.")
            given: dict[str, Any] = {key: options.get(key) for key in _OPTIONS_OF_RESUME}
            results = resume(cut_off.folder, listener=listener, **given)
        else:
            if cut_off and name:
                _set_aside(league, cut_off, listener)
            results = _play_new(league, name, request, digest, by_server, listener)
        catch_up(league)
    return results


def _digest(histories: Sequence[History], options: dict[str, Any]) -> str:
    given = {key: value for key, value in options.items() if value not in (None, ())}
    rules = Path(given.pop("contest")).read_bytes()
    given.pop("jobs", None)
    field = [(h.member.number, h.version, h.member.removed) for h in histories]
    return sha256(
        rules + json.dumps([field, given], sort_keys=True, default=str).encode()
    ).hexdigest()


def _cut_off_run(league: League, name: str | None, by_server: bool) -> LeagueRun | None:
    """Find the run to go on with. A teacher's games never go into a run that the server prunes."""
    for run in reversed(unfinished_runs(league)):
        is_wanted = run.name == name if name else not run.is_named
        if run.has_games and is_wanted and (by_server or not run.by_server):
            return run
    return None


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
    request: Request,
    digest: str,
    by_server: bool,
    listener: Listener,
) -> Results:
    free_name, workers = _free_name(league, name), request.workers
    with preserve_random_state():
        field = request.assemble(listener)
        played = _played([*field.skipped, *field.entries])
        members = {member.number: member for member in league.members()}
        behind = {
            name: members[bot.member] for name, bot in played.items() if bot.member in members
        }
        aliases = {entry.name: entry.name for entry in field.entries}
        aliases |= {name: member.alias for name, member in behind.items()}
        first_ids = {name: _first_id(member) for name, member in behind.items()}
        add_run(league, free_name, digest, played, is_named=name is not None, by_server=by_server)
        return play_field(
            field,
            workers,
            listener,
            store=True,
            out=league.folder / RUNS / free_name,
            deadline=request.deadline,
            about={"aliases": aliases, "first_ids": first_ids},
        )


def _first_id(member: Member) -> str:
    """The id that a member joined with. If they had a namesake, their name ends in it."""
    ids = [who.id for student in member.students for who in student.identities]
    return next((id for id in ids if member.name.endswith(f"-{as_suffix(id)}")), "")


def _played(bots: Sequence[Entry | Skipped]) -> dict[str, PlayedVersion]:
    """Return the member and the version behind each name. Reference bots have none."""
    return {
        bot.name: PlayedVersion(verdict.member, verdict.version)
        for bot in bots
        if (verdict := bot.hand_in.in_league)
    }
