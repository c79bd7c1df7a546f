"""Seeds the finalists, plays each table as a run, and writes the page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from arena.classroom.runs import todays_members
from arena.commands.final.bracket import Bracket, Slot, bracket_of
from arena.commands.final.series import series_of
from arena.commands.key import keep_key
from arena.commands.report import is_anonymous
from arena.commands.run.playing import play_field
from arena.entries.entry import Entry
from arena.errors import ArenaError, UsageError
from arena.ratings.standings import stored_results
from arena.records.role import Role
from arena.report.aliases import aliases_of, author_of, is_league_run
from arena.report.audience import Audience
from arena.report.contents import Data, stored_game_data
from arena.report.pages import page_for
from arena.saving.kinds import PAGE
from arena.saving.output import Output
from arena.store import layout
from arena.store.reader import StoredRun
from arena.system.shell import command
from arena.text.english import counted, listed
from arena.tournament.consent import settings_to_go_on
from arena.tournament.executors import Workers, jobs_or_default, preserve_random_state
from arena.tournament.field import Field
from arena.tournament.guards import tell_guards
from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded, require_unreadable
from arena.tournament.settings import Settings
from engine.reference import reference

USUAL_TOP = 8
USUAL_GAMES = 600
MOST_GAMES = 10_000
"""The most games in a series, since the page holds a row for each."""


class Final(NamedTuple):
    """The page, folder and seed of a final. The result is left for the page to reveal."""

    page: Path
    folder: Path
    """The folder that holds a run for each table."""
    seed: int | str


class _ProgressOnly(Listener):
    """Passes on a table's progress, but not its notes: they would say who is playing."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def started(self, done: int, total: int) -> None:
        self._listener.started(done, total)

    def advanced(self, games: int) -> None:
        self._listener.advanced(games)

    def ended(self) -> None:
        self._listener.ended()


def final(
    folder: Path,
    output: Path,
    listener: Listener,
    *,
    top: int | None = None,
    without: Sequence[str] = (),
    games: int | None = None,
    anonymous: bool | None = None,
    seed: int | str | None = None,
    trusted: bool | None = None,
    sandbox: str | None = None,
    jobs: int | None = None,
    out: Path | None = None,
) -> Final:
    """Play a knockout under the run's rules and limits, and write its page.

    If `anonymous` is None, the page has aliases in a league, or if an earlier page at `output` or
    the run's report has them.
    """
    games = games or USUAL_GAMES
    if not 2 <= games <= MOST_GAMES:
        raise UsageError(f"A series has from 2 to {MOST_GAMES:,} games, not {games:,}.")
    page = Output(output, PAGE)
    if out is not None:
        layout.refuse_if_taken(out)
    workers = Workers(jobs_or_default(jobs))
    with StoredRun(folder) as run:
        finalists = _finalists(run, top or USUAL_TOP, without, listener)
        seed = Settings.of(seed=seed).seed  # Fresh, since the report shows the run's own.
        settings = settings_to_go_on(run, finalists, trusted, sandbox)
        settings = replace(settings, games=games, seed=seed, rank_by="rating")
        if anonymous is None:
            pages = (output, run.folder / layout.REPORT)
            anonymous = is_league_run(run) or any(is_anonymous(run, page) for page in pages)
        aliases = aliases_of(run) if anonymous else None
        audience = Audience.of_a_final(run, aliases)

    bracket = bracket_of(len(finalists), settings.rules.players)
    listener.note(f"{len(finalists)} finalists play at {counted(len(bracket.tables), 'table')}.")
    if noted := sum(bool(entry.notes) for entry in finalists):
        listener.warn(
            f"The run has notes on {noted} of them, which may tell of copied code. Read them with "
            f"`{command('standings', folder)}`. --without NAME leaves a bot out."
        )
    require_unreadable(out or Path(), settings)
    with preserve_random_state():
        finalists = all_loaded(finalists, settings, workers.jobs, listener)
        tell_guards(settings, listener)
        out = layout.make_run_folder(out)
        data = _play(bracket, Field(finalists, [], settings), out, audience, workers, listener)
    page.write([page_for(audience, data, reference(), "final.js")])
    if aliases is not None:
        keep_key(run.folder, aliases, listener)
    return Final(output, out, seed)


def _finalists(run: StoredRun, top: int, without: Sequence[str], listener: Listener) -> list[Entry]:
    """The best of the run, best first, with their files."""
    results = stored_results(run)
    barred = {run.names[run.bot_named(name)] for name in without}
    barred |= {*run.forgotten, *_not_in_the_league(run)}
    # Ties are ordered by alias, as in an anonymous report. An order by name would tell who is who.
    aliases = {who.name: alias for who, alias in aliases_of(run).items()}
    rows = sorted(results.standings, key=lambda row: (row.rank, aliases.get(row.bot, row.bot)))
    able = [row for row in rows if row.games and not row.withdrawn and row.bot not in barred]
    finalists = [run.with_files(run.numbers[row.bot]) for row in able[:top]]
    if len(finalists) < 2:
        raise ArenaError(
            f"A final needs 2 bots, and {run.folder} has {len(finalists)} to give. Fixed opponents "
            "do not count, nor do bots that are withdrawn or have no game yet, nor in a league "
            "reference bots and members who are out. Use another run."
        )
    if not all(entry.main for entry in finalists):
        raise ArenaError(f"{run.folder} has bots that were Python objects. Run them as files.")
    if results.partial:
        listener.warn("The run has games left to play. The seeds follow its standings so far.")
    last_rank = able[len(finalists) - 1].rank
    if tied := sum(row.rank == last_rank for row in able[top:]):
        listener.warn(
            f"The cut at {top} goes through rank {last_rank}, which is shared, and leaves out "
            f"{counted(tied, 'bot')} of that rank. --top {top + tied} takes them all."
        )
    built_in = [entry.name for entry in finalists if author_of(entry).is_ours]
    if 0 < len(built_in) < len(finalists):
        listener.note(f"Built-in finalists: {listed(built_in)}. --without NAME leaves one out.")
    return finalists


def _not_in_the_league(run: StoredRun) -> set[str]:
    """In a league's run, the reference bots and the members who are no longer in."""
    if not is_league_run(run):
        return set()
    members = todays_members(run.folder)
    if not members:  # The run was moved out of its league.
        return {entry.name for entry in run.entries if entry.role is not Role.STUDENT}
    return {name for name in run.names if name not in members or members[name].removed}


def _play(
    bracket: Bracket,
    field: Field,
    folder: Path,
    audience: Audience,
    workers: Workers,
    listener: Listener,
) -> Data:
    """Play every table, and return the page's data. Finalists are numbered by seeding, from 0."""
    orders: list[list[int]] = []

    def who(slot: Slot) -> int:
        return slot.place if slot.table is None else orders[slot.table][slot.place]

    tables, games = [], {}
    for number, table in enumerate(bracket.tables, start=1):
        listener.note(f"Playing table {number} of {len(bracket.tables)}: {table.title}.")
        seeds = sorted(map(who, table.slots))
        table_seed = sha256(f"{field.settings.seed}/table {number}".encode()).hexdigest()[:32]
        settings = replace(field.settings, players=len(seeds), seed=table_seed)
        out = folder / re.sub(r"\W+", "-", table.title.lower())
        playing = Field([field.entries[seed] for seed in seeds], [], settings)
        play_field(playing, workers, _ProgressOnly(listener), store=True, out=out)
        with StoredRun(out) as run:
            series = series_of(list(run.results()))
            games[number] = stored_game_data(run, series.featured, audience)
        orders.append([seeds[bot] for bot in series.order])
        slots = [{**slot._asdict(), "seed": who(slot)} for slot in table.slots]
        tables.append(
            table._asdict()
            | series._asdict()
            | {"slots": slots, "seeds": seeds, "order": orders[-1]}
        )
    return {
        "finalists": [audience.name(audience.person(entry.name)) for entry in field.entries],
        "tables": tables,
        "podium": list(map(who, bracket.podium)),
        "games": games,
    }
