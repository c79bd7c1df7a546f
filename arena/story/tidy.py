"""A stored game as rows: one for each seat's round, or one for each decision.

A column has one type, and text is never empty, which pandas would read as a missing number.
A new column goes last, since a script may take the others by their position.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from arena.records.games import GameResult
from arena.store.reader import StoredRun
from arena.story.retrace import stored_turns
from arena.story.table_from_events import TableFromEvents
from engine import Chip
from engine.board import COINS_PER_POINT
from engine.events import Event

_NONE = "none"


class RoundRow(NamedTuple):
    round: int
    card: str
    pot: str
    white_total: int
    exploded: bool
    flask_used: bool
    scoring_space: int
    bought: str
    points: int
    score: int
    rubies: int
    droplet: int
    luck: float | None
    place: int
    forfeit: bool
    coins_earned: int
    coins_spent: int


class DecisionRow(NamedTuple):
    round: int
    kind: str
    source: str
    choices: int
    choice: str
    score: int
    rubies: int
    flask: bool
    pot: str
    bag: str
    white_total: int
    explosion_chance: float
    place: int
    forfeit: bool


@dataclass
class _Coins:
    """One seat's coins in a round, from the events that follow its scoring space."""

    on_space: int
    are_taken: bool
    """False after an explosion, until the seat takes the coins in place of the points."""
    spent: int = 0

    @property
    def earned(self) -> int:
        return self.on_space if self.are_taken else 0

    def apply(self, event: Event) -> None:
        match event:
            case {"type": "choice", "kind": "after_explosion", "choice": "buy"}:
                self.are_taken = True
            case {"type": "buy", "price": price}:
                self.spent = price
            case {"type": "points", "source": "coins", "amount": points}:  # In the last round.
                self.are_taken, self.spent = True, points * COINS_PER_POINT


def round_rows(run: StoredRun, game: GameResult) -> Iterator[tuple[int, RoundRow]]:
    """Yield each seat's number with its row, round by round."""
    table, tallies = TableFromEvents(), run.tallies(game.number)
    pots: dict[int, tuple[str, int, bool, int]] = {}
    coins: dict[int, _Coins] = {}
    for event in run.events(game.number):
        table.apply(event)
        if event["type"] == "scoring_space":
            player, space = table.players[event["seat"]], event["space"]
            pots[player.seat] = _codes(player.pot), player.white_total, player.exploded, space
            coins[player.seat] = _Coins(event["coins"], not player.exploded or player.protected)
        elif event.get("seat") in coins:
            coins[event["seat"]].apply(event)
        elif event["type"] == "round_end":
            index = table.round - 1
            for player, tally, result in zip(table.players, tallies, game.seats, strict=True):
                pot, white_total, exploded, space = pots[player.seat]
                row = RoundRow(
                    round=table.round,
                    card=table.card or _NONE,
                    pot=pot,
                    white_total=white_total,
                    exploded=exploded,
                    flask_used=table.round in tally.flask_rounds,
                    scoring_space=space,
                    bought=tally.bought[index] or _NONE,
                    points=player.score - (tally.scores[index - 1] if index else 0),
                    score=player.score,
                    rubies=player.rubies,
                    droplet=player.droplet,
                    luck=float(result.luck[index]) if result.luck else None,
                    place=result.place,
                    forfeit=result.forfeit,
                    coins_earned=coins[player.seat].earned,
                    coins_spent=coins[player.seat].spent,
                )
                yield player.seat, row


def decision_rows(run: StoredRun, game: GameResult) -> Iterator[tuple[int, DecisionRow]]:
    """Yield each decision's seat with its row, in the order of play."""
    for view, decision, choice, *_ in stored_turns(run, game):
        me = view.me
        row = DecisionRow(
            round=view.round,
            kind=decision.kind,
            source=decision.source or _NONE,
            choices=len(decision.choices),
            choice=_as_text(choice),
            score=me.score,
            rubies=me.rubies,
            flask=me.flask,
            pot=_codes(me.pot),
            bag=_codes(me.bag),
            white_total=me.white_total,
            explosion_chance=float(me.explosion_chance),
            place=game.seats[decision.seat].place,
            forfeit=game.seats[decision.seat].forfeit,
        )
        yield decision.seat, row


def _codes(chips: Iterable[str]) -> str:
    return " ".join(chips) or _NONE


def _as_text(choice: object) -> str:
    if isinstance(choice, bool):
        return "yes" if choice else "no"
    if isinstance(choice, Chip):
        return choice.code
    if type(choice) is tuple:
        return _codes(choice)
    return _NONE if choice is None else str(choice)
