"""Plays a stored game's choices through the engine again."""

from collections.abc import Container, Iterator, Sequence

from arena.errors import ArenaError
from arena.records.games import GameResult
from arena.store.opening import damaged
from arena.store.reader import StoredRun
from arena.tournament.settings import Settings
from engine import Choice, Decision, Game, IllegalChoice
from engine.events import Event
from engine.reference import RULES_VERSION


def require_todays_rules(run: StoredRun, action: str) -> None:
    version = run.reference["rules_version"]
    if version != RULES_VERSION:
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


def stored_decisions(
    run: StoredRun, stored: GameResult, seats: Container[int]
) -> Iterator[tuple[Game, Decision, Choice]]:
    """Yield what these seats were asked and chose in a stored game, with the game at that point."""
    settings = Settings(**run.settings)
    game = Game(settings.rules, settings.deal_seed(stored.deal))
    try:
        for decision, choice in retrace(game, run.events(stored.number)):
            if decision.seat in seats:
                yield game, decision, choice
    except IllegalChoice:
        problem = f"the choices of game {stored.number} do not fit its deal"
        raise damaged(run.folder, problem) from None


def _expect(game: Game, kind: str) -> Decision:
    if game.decision is None or game.decision.kind != kind:
        raise IllegalChoice(f"{kind} is not asked at that point")
    return game.decision
