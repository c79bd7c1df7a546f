"""How users name a decision: by its number among those of its seat in that game, from 1."""

from collections.abc import Sequence

from arena.system.shell import command
from engine.events import Event


def decision_number(events: Sequence[Event], seat: int, event: int) -> int:
    """The number of the seat's next decision after `event` events."""
    return 1 + sum(_records_a_choice(earlier, seat) for earlier in events[:event])


def _records_a_choice(event: Event, seat: int) -> bool:
    if event["type"] == "beat":
        return seat in event["draw"] or seat in event["stop"]
    return bool(event["type"] == "choice" and event["seat"] == seat)


def why_command(run: object, names: Sequence[str], game: int, seat: int, decision: int) -> str:
    """The command that shows a decision. `names` are those of the game's seats.

    >>> why_command("mine", ["my_bot", "house", "house"], 7, 2, 41)
    'arena why mine house 7 41 --seat 2'
    """
    which = ["--seat", seat] if names.index(names[seat]) != seat else []
    return command("why", run, names[seat], game, decision, *which)


def why_flags(events: Sequence[Event], seat: int, event: int) -> str:
    """The flags with which `arena play` shows the seat's next decision after `event` events."""
    return f"--why {decision_number(events, seat, event)}" + (f" --seat {seat}" if seat else "")
