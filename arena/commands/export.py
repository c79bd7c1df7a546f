"""`arena export`: a run's games as JSON Lines or CSV. Equal runs give equal bytes."""

import json
from collections.abc import Iterator
from pathlib import Path

from arena.records.games import GameResult
from arena.store.reader import StoredRun
from arena.text.spreadsheet import csv_lines

_SEAT_FIELDS = ("bot", "score", "place", "faults", "forfeit")


def export(folder: Path, format: str, bot: str | None = None) -> Iterator[str]:
    """The lines of an export. With `bot`, only the games that it played."""
    with StoredRun(folder) as run:
        games = run.results()
        if bot is not None:
            wanted = run.bot_named(bot)
            games = (game for game in games if any(seat.bot == wanted for seat in game.seats))
        if format == "csv":
            yield from csv_lines(_rows(run, games), run.names)
        else:
            yield from (_line(run, game) for game in games)


def _seats(run: StoredRun, game: GameResult) -> list[tuple[object, ...]]:
    return [(run.names[s.bot], s.score, s.place, s.faults, s.forfeit) for s in game.seats]


def _line(run: StoredRun, game: GameResult) -> str:
    record = {
        "game": game.number,
        "deal": game.deal,
        "seats": [dict(zip(_SEAT_FIELDS, seat, strict=True)) for seat in _seats(run, game)],
        "events": run.events(game.number),
    }
    return json.dumps(record, separators=(",", ":")) + "\n"


def _rows(run: StoredRun, games: Iterator[GameResult]) -> Iterator[tuple[object, ...]]:
    yield ("game", "deal", "seat", *_SEAT_FIELDS)
    for game in games:
        for number, seat in enumerate(_seats(run, game)):
            yield (game.number, game.deal, number, *seat)
