"""Plays a stored game's choices through the engine again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from arena.errors import ArenaError, UsageError
from arena.records.games import GameResult, Incident
from arena.store.opening import damaged
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.settings import Settings
from engine import Choice, Decision, Game, IllegalChoice, View
from engine.events import Event
from engine.reference import RULES_VERSION


class Turn(NamedTuple):
    """One decision of a game that has been played."""

    view: View
    decision: Decision
    choice: Choice
    number: int
    """Its number among its seat's decisions, from 1."""
    event: int
    """How many of the game's events came before it."""


def has_todays_rules(run: StoredRun) -> bool:
    return bool(run.reference["rules_version"] == RULES_VERSION)


def require_todays_rules(run: StoredRun, action: str) -> None:
    if not has_todays_rules(run):
        version = run.reference["rules_version"]
        raise ArenaError(
            f"{run.folder} cannot be {action}: it was played under version {version} of the rules, "
            f"and this engine has version {RULES_VERSION}. Use quacks-arena "
            f"{run.meta['product_version']} for that. Standings, exports and replays work here."
        )


def retrace(game: Game, events: Sequence[Event]) -> Iterator[tuple[Decision, Choice]]:
    """Yield each decision with the choice that was made, and then apply that choice to `game`.

    Raises `IllegalChoice` if the events do not fit the game.
    """
    for event in events:
        if event["type"] == "beat":
            for _ in range(len(event["draw"]) + len(event["stop"])):
                decision = _expect(game, "should_draw")
                yield decision, decision.seat in event["draw"]
                game.apply(decision.seat in event["draw"])
        elif event["type"] == "choice":
            decision = _expect(game, event["kind"])
            choice = decision.choices[decision.read(event["choice"])]
            yield decision, choice
            game.apply(choice)


def turns_of(game: Game, events: Sequence[Event]) -> list[Turn]:
    """Every seat's decisions, in the order of play. `game` is new, and is played to its end."""
    return _turns(game, retrace(game, events))


def turns_by_index(game: Game, indices: Iterable[str]) -> list[Turn]:
    """Play on in `game`, with the choice of each index in turn."""

    def choices() -> Iterator[tuple[Decision, Choice]]:
        for number, index in enumerate(indices, start=1):
            decision = game.decision
            if not (decision and index.isdecimal() and int(index) < len(decision.choices)):
                raise UsageError(
                    f"Choice {number}, which is {index!r}, does not fit this game. "
                    "Write the test again, with `arena why --test`."
                )
            yield decision, decision.choices[int(index)]
            game.apply(decision.choices[int(index)])

    return _turns(game, choices())


def indices_of(turns: Iterable[Turn]) -> list[str]:
    """The index of each turn's choice, as `turns_by_index` takes them."""
    return [str(turn.decision.choices.index(turn.choice)) for turn in turns]


def _turns(game: Game, choices: Iterable[tuple[Decision, Choice]]) -> list[Turn]:
    turns, counts = [], [0] * game.rules.players
    for decision, choice in choices:
        seat = decision.seat
        counts[seat] += 1
        turns.append(Turn(game.view(seat), decision, choice, counts[seat], len(game.raw_events)))
    return turns


def turn_at(turns: Iterable[Turn], seat: int, event: int) -> Turn | None:
    """The seat's next turn after `event` events."""
    later = (turn for turn in turns if turn.decision.seat == seat and turn.event >= event)
    return next(later, None)


def turns_with_fault(turns: Iterable[Turn], incident: Incident) -> list[Turn]:
    """Those of a seat's turns at which a fault happened, or may have.

    Only its first time is stored. If it happened again, that may be any later passive choice.
    """
    passive = [
        turn
        for turn in turns
        if turn.event >= incident.event and turn.decision.kind == incident.kind
        if turn.choice == turn.decision.choices[0]
    ]
    return passive if incident.count > 1 else passive[:1]


def stored_turns(run: StoredRun, stored: GameResult) -> list[Turn]:
    settings = Settings(**run.settings)
    try:
        seed = settings.deal_seed(stored.deal)
        return turns_of(Game(settings.rules, seed), run.events(stored.number))
    except IllegalChoice:
        problem = f"the choices of game {stored.number} do not fit its deal"
        raise damaged(run.folder, problem) from None


def seats_of(run: StoredRun, bot: int, game: GameResult) -> list[int]:
    """Where a bot sat in a game that a user has named. Only a fixed opponent can sit twice."""
    if seats := [number for number, seat in enumerate(game.seats) if seat.bot == bot]:
        return seats
    own = (
        str(other.number) for other in run.results() if any(seat.bot == bot for seat in other.seats)
    )
    raise UsageError(
        f"{run.names[bot]} did not play game {game.number} of {run.folder}. "
        f"Its first games: {listed(islice(own, 5))}."
    )


def _expect(game: Game, kind: str) -> Decision:
    if game.decision is None or game.decision.kind != kind:
        raise IllegalChoice(f"{kind} is not asked at that point")
    return game.decision
