"""`arena export`: a run's games as JSON Lines, CSV or Python. Equal runs give equal bytes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.errors import UsageError
from arena.options import StrPath
from arena.records.games import GameResult
from arena.store.reader import StoredRun
from arena.story.retrace import require_todays_rules, seats_of, stored_turns
from arena.story.tidy import DecisionRow, RoundRow, decision_rows, round_rows
from arena.text.csv_writing import csv_lines
from engine import Choice, Decision, View

_SEAT_FIELDS = ("bot", "score", "place", "faults", "forfeit")
_Rows = Iterator[tuple[object, ...]]


def export(
    folder: Path, format: str, bot: str | None = None, table: str | None = None
) -> Iterator[str]:
    """The lines of an export. With `bot`, only the games that it played."""
    if table and format != "csv":
        raise UsageError("--table is for CSV. Use --format csv, or leave --table out.")
    with StoredRun(folder) as run:
        played = run.results()
        if bot is not None:
            wanted = run.bot_named(bot)
            played = (game for game in played if any(seat.bot == wanted for seat in game.seats))
        if table == "decisions":
            require_todays_rules(run, "exported by decision")
        if format == "csv":
            rows = _tidy_rows(run, played, table) if table else _seat_rows(run, played)
            yield from csv_lines(rows, run.names)
        else:
            for game in played:
                yield json.dumps(_record(run, game), separators=(",", ":")) + "\n"


def games(run: StrPath) -> Iterator[dict[str, Any]]:
    """Iterate over a stored run's games, each as its line of `arena export` has it."""
    with StoredRun(run) as stored:
        yield from (_record(stored, game) for game in stored.results())


def decisions(
    run: StrPath, name: str, game: int | None = None
) -> Iterator[tuple[View, Decision, Choice]]:
    """Iterate over what a bot saw, was asked and chose, in the games that it did not forfeit.

    With `game`, iterate over that game alone, forfeited or not.
    """
    with StoredRun(run) as stored:
        bot = stored.bot_named(name)
        require_todays_rules(stored, "exported by decision")
        for result in stored.results() if game is None else [stored.result(game)]:
            if game is None:
                seats = [
                    number
                    for number, seat in enumerate(result.seats)
                    if seat.bot == bot and not seat.forfeit
                ]
            else:
                seats = seats_of(stored, bot, result)
            for turn in stored_turns(stored, result) if seats else ():
                if turn.decision.seat in seats:
                    yield turn.view, turn.decision, turn.choice


def _seats(run: StoredRun, game: GameResult) -> list[tuple[object, ...]]:
    return [
        (run.names[seat.bot], seat.score, seat.place, seat.faults, seat.forfeit)
        for seat in game.seats
    ]


def _record(run: StoredRun, game: GameResult) -> dict[str, Any]:
    return {
        "game": game.number,
        "deal": game.deal,
        "seats": [dict(zip(_SEAT_FIELDS, seat, strict=True)) for seat in _seats(run, game)],
        "events": run.events(game.number),
    }


def _seat_rows(run: StoredRun, played: Iterator[GameResult]) -> _Rows:
    yield ("game", "deal", "seat", *_SEAT_FIELDS)
    for game in played:
        for number, seat in enumerate(_seats(run, game)):
            yield (game.number, game.deal, number, *seat)


def _tidy_rows(run: StoredRun, played: Iterator[GameResult], table: str) -> _Rows:
    by_round = table == "rounds"
    fields = RoundRow._fields if by_round else DecisionRow._fields
    yield ("game", "deal", "seat", "bot", *fields)
    for game in played:
        for number, row in round_rows(run, game) if by_round else decision_rows(run, game):
            yield (game.number, game.deal, number, run.names[game.seats[number].bot], *row)
