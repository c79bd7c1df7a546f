"""`arena league run`: plays the current bots as an ordinary run."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from arena.classroom.current_bots import origin_of
from arena.classroom.database import RUNS
from arena.classroom.league import League
from arena.classroom.records import Member
from arena.classroom.runs import (
    LeagueRun,
    PlayedVersion,
    add_run,
    forget_run,
    run_names,
    unfinished_runs,
)
from arena.commands.run.job import Request, resume
from arena.commands.run.playing import play_field
from arena.entries.naming import as_suffix, safe_name
from arena.errors import ArenaError, UsageError
from arena.league.locks import one_at_a_time
from arena.league.standings import catch_up
from arena.ratings.standings import Results
from arena.store import layout
from arena.system.files import rename
from arena.tournament.executors import preserve_random_state
from arena.tournament.field import Field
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
        members = league.members()
        if not any(member.version and not member.removed for member in members):
            raise ArenaError(f"No member of {league.folder} has a bot. Use `arena league add`.")
        options["contest"] = options.get("contest") or league.contest_file
        request = Request.of([league.folder], **options)
        digest = _digest(members, options)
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


def _digest(members: Sequence[Member], options: dict[str, Any]) -> str:
    given = {key: value for key, value in options.items() if value not in (None, ())}
    rules = Path(given.pop("contest")).read_bytes()
    given.pop("jobs", None)
    bots = [(member.number, member.version, member.removed) for member in members]
    return sha256(
        rules + json.dumps([bots, given], sort_keys=True, default=str).encode()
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
        listener.note(f"{run.name} was cut off, and starts again. What it had is in {aside}.")
    forget_run(league, run)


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
        played, aliases = _who_is_who(field, league)
        first_ids = {member.name: _first_id(member) for member in league.members()}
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
    ids = [identity.id for identity in member.identities]
    return next((id for id in ids if member.name.endswith(f"-{as_suffix(id)}")), ids[0])


def _who_is_who(field: Field, league: League) -> tuple[dict[str, PlayedVersion], dict[str, str]]:
    """Return the member and the alias behind each name. A reference bot is its own alias."""
    # An upload may have become ready while the field was read, so the entry says which version.
    members = league.members()
    by_origin = {
        origin_of(member, stored.version): (member, stored.version)
        for member in members
        for stored in league.versions(member)
    }
    by_name = {member.name: member for member in members}
    authors = {
        bot.name: (member, 0 if member.removed else member.version)
        for bot in field.skipped
        if (member := by_name.get(bot.name))
    }
    authors |= {bot.name: by_origin[bot.origin] for bot in field.entries if bot.origin in by_origin}
    aliases = {entry.name: entry.name for entry in field.entries}
    aliases |= {name: member.alias for name, (member, _) in authors.items()}
    played = {
        name: PlayedVersion(member.number, version) for name, (member, version) in authors.items()
    }
    return played, aliases
