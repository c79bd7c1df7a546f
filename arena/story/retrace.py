"""Plays a stored game's choices through the engine again."""

from collections.abc import Iterator, Sequence

from arena.errors import ArenaError
from arena.store.reader import StoredRun
from engine import Decision, Game, IllegalChoice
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


def retrace(game: Game, events: Sequence[Event]) -> Iterator[tuple[Decision, object]]:
    """Yields each decision with the choice that was made, and then applies it to `game`.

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


def _expect(game: Game, kind: str) -> Decision:
    if game.decision is None or game.decision.kind != kind:
        raise IllegalChoice(f"{kind} is not asked at that point")
    return game.decision
