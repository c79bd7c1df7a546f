"""Checks a stored run against its seed, its schedule and its checksums. No bot is run."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from math import isclose
from pathlib import Path
from unicodedata import normalize

from arena.analysis.replaying import retrace
from arena.analysis.scoreboard import Scoreboard
from arena.entries.entry import MAIN_MARKER, Entry
from arena.errors import ArenaError
from arena.host.faults import FORFEITS
from arena.seats.referee import places_with_forfeits
from arena.store import layout
from arena.store.reader import StoredRun
from arena.store.records import GameResult
from arena.store.tallies import tally
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import Settings
from engine import Game, IllegalChoice

_LITTER = {"__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini"}


def check_entries(run: StoredRun) -> Iterator[str]:
    for bot, name in enumerate(run.names):
        entry = run.with_files(bot)
        if entry.checksum != run.checksums[bot]:
            yield f"{name}: its source in {layout.STORE} does not match its checksum."
        for path, change in _differences(entry, run.folder / layout.ENTRIES / name):
            yield f"{name}: {layout.ENTRIES}/{name}/{path} {change}."


def _differences(entry: Entry, home: Path) -> Iterator[tuple[str, str]]:
    found = {
        normalize("NFC", path.relative_to(home).as_posix()): path
        for path in home.rglob("*")
        if path.is_file() and not _LITTER.intersection(path.relative_to(home).parts)
    }
    marker = found.pop(MAIN_MARKER, None)  # Some ways of copying drop hidden files.
    if marker and marker.read_bytes() != entry.main.encode():
        yield MAIN_MARKER, "was changed"
    for name, content in entry.files.items():
        path = found.pop(normalize("NFC", name), None)
        if path is None:
            yield name, "is missing"
        elif path.read_bytes() != content:
            yield name, "was changed"
    # Without a sandbox, a bot may have written notes of its own there.
    yield from ((name, "was added") for name in sorted(found) if name.endswith(".py"))


def check_schedule_and_totals(run: StoredRun) -> Iterator[str]:
    saved = run.meta.get("scoreboard", {"games": 0, "scores": []})
    schedule = schedule_of(run.entries, Settings(**run.settings))
    board = Scoreboard(run.entries)
    stored = run.results()
    game = next(stored, None)
    for fixture in schedule.between(0, max(run.total_games, saved["games"])):
        if game is None or game.number != fixture.number:
            yield f"Game {fixture.number} is missing."
            continue
        if (game.deal, tuple(seat.bot for seat in game.seats)) == (fixture.deal, fixture.bots):
            board.add(game)
        else:
            yield f"Game {game.number}: its deal or its seating is not the schedule's."
        game = next(stored, None)
    if board.games == run.total_games and board.games >= saved["games"] and board.games:
        for name, was, now in zip_longest(run.names, saved["scores"], board.saved()["scores"]):
            # The last digits of a rating may differ between machines.
            if not was or not all(
                isclose(a, b, abs_tol=1e-6) for a, b in zip(was, now, strict=False)
            ):
                yield f"{name}: its row of the standings does not follow from the stored games."


def check_games(folder: Path, first: int, last: int) -> list[str]:
    """A worker can be given this: it opens the run itself."""
    with StoredRun(folder) as run:
        settings = Settings(**run.settings)
        return [
            f"Game {game.number}: {problem}."
            for game in run.results(first, last)
            for problem in _check_game(run, settings, game)
        ]


def _check_game(run: StoredRun, settings: Settings, stored: GameResult) -> Iterable[str]:
    game = Game(settings.rules, settings.deal_seed(stored.deal))
    try:
        events, tallies = run.events(stored.number), run.tallies(stored.number)
    except ArenaError:
        return ["its log cannot be read"]
    try:
        for _ in retrace(game, events):
            pass
    except IllegalChoice:
        return [f"its choices do not fit its deal, in round {game.round}"]
    for number, (told, true) in enumerate(zip_longest(events, game.events), start=1):
        if told != true:
            return [f"event {number} is stored as {told}, but the engine gives {true}"]
    if game.result is None or len(stored.seats) != settings.rules.players:
        return ["it is not whole"]
    if tallies != tally(game.raw_events, len(stored.seats)):
        return ["its tallies do not follow from its events"]

    incidents = run.incidents(stored.number)
    forfeited = {seat for seat, incident in incidents if incident.fault.cause in FORFEITS}
    forfeits = [seat in forfeited for seat in range(len(stored.seats))]
    places = places_with_forfeits(game.result.places, forfeits)
    truths = zip(stored.seats, game.result.scores, places, forfeits, strict=True)
    return [
        f"the {field} of seat {number} ({run.names[seat.bot % len(run.names)]}) is stored as "
        f"{getattr(seat, field)}, but is {true}"
        for number, (seat, *values) in enumerate(truths)
        for field, true in zip(("score", "place", "forfeit"), values, strict=True)
        if getattr(seat, field) != true
    ]
