"""One numbering of all the choices that any rules can offer."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from operator import index
from typing import Any, SupportsIndex

from engine.chips import BOX, P1, chips
from engine.decision import Choice, Decision, IllegalChoice
from engine.options import Option
from engine.view import View

_FOR_SALE = [chip for chip in BOX if chip.color != "white"]
_PAIRS = [pair for pair in combinations(_FOR_SALE, 2) if pair[0].color != pair[1].color]
_BASKETS = sorted([(), *[(chip,) for chip in _FOR_SALE], *_PAIRS])


def _each(text: str, codes: str) -> list[str]:
    return [text.format(chip) for chip in chips(codes)]


def _upgrades(*steps: tuple[int, int]) -> list[str]:
    colors = ("blue", "green", "red", "yellow")
    return [f"trade {color} {old} for {color} {new}" for color in colors for old, new in steps]


_CHOICES: dict[str, Sequence[Choice]] = {
    "should_draw": (False, True),
    "use_flask": (False, True),
    "buy": _BASKETS,
    "after_explosion": ("points", "buy"),
    "spend_rubies": ("keep", "flask", "droplet"),
    "place_extra": (None, *BOX),
    "return_white": (False, True),
    "move_further": (False, True),
    "move_droplet": ("pot", "tube"),
    "book_action": (
        "pass",
        *_each("take {}", "B1 O1 P1 R1 Y1"),
        "trade 1 ruby for 1 droplet step",
        *_each("place {}", "R1 R2 R4"),
        *_each("put {} back in the bag", "R1 R2 R4"),
        "take 1 point and 1 ruby",
        "take 2 points and 1 droplet step",
        *[f"hand in {count} purple" for count in (1, 2, 3)],
        *_upgrades((1, 2), (1, 4), (2, 4)),
    ),
    "fortune": (
        "pass",
        "brew again",
        "take points",
        "take 3 rubies",
        "take 2 droplet steps",
        "discard white 1",
        *_each("take {}", "B2 B4 G2 G4 K1 P1 R2 R4 Y2 Y4"),
        *_each("trade 1 ruby for {}", "B1 G1 O1 R1 Y1"),
        "trade 1 rat space for 1 ruby",
        "trade 2 rat spaces for 2 rubies",
        "trade 3 rat spaces for 3 rubies",
        *_upgrades((1, 2), (2, 4)),
    ),
}

ACTIONS: tuple[tuple[str, Choice], ...] = tuple(
    (kind, choice) for kind, choices in _CHOICES.items() for choice in choices
)
"""What each number means: a kind of decision and a choice. An option is given in words."""

_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


def action_mask(view: View) -> list[bool]:
    """For each of `ACTIONS`, whether it is legal now. None is, if this seat is not asked."""
    mask = [False] * len(ACTIONS)
    if (decision := view.decision) is not None:
        for number in legal_actions(decision.kind, decision.choices):
            mask[number] = True
    return mask


def choice_of(view: View, action: SupportsIndex) -> Any:
    """The choice that an action's number stands for. Raises `IllegalChoice` if it is not legal."""
    decision, number = _decision_of(view), action_number(action)
    legal = legal_actions(decision.kind, decision.choices)
    if number not in legal:
        raise IllegalChoice(
            f"action {number}, {ACTIONS[number]}, is not legal in this {decision.kind} decision; "
            "pick among those that action_mask(view) allows"
        )
    return decision.choices[legal.index(number)]


def action_of(view: View, choice: object) -> int:
    """The number of a choice, which may be written in any way that a bot may answer."""
    decision = _decision_of(view)
    return legal_actions(decision.kind, decision.choices)[decision.read(choice)]


def action_number(action: SupportsIndex) -> int:
    """Convert an integer of Python, numpy or torch to an index of `ACTIONS`."""
    try:
        number = index(action)
    except TypeError:
        number = -1
    if isinstance(action, bool) or not 0 <= number < len(ACTIONS):
        raise IllegalChoice(
            f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r}"
        )
    return number


@lru_cache(maxsize=1024)
def legal_actions(kind: str, choices: tuple[Choice, ...]) -> tuple[int, ...]:
    """The number of each of a decision's choices."""
    return tuple(_NUMBERS[kind, _name(choice)] for choice in choices)


def _name(choice: Choice) -> Choice:
    """A choice as `ACTIONS` lists it. Options that differ only in a varying amount share a name."""
    if not isinstance(choice, Option):
        return choice
    gain = choice.gain
    if P1 in choice.cost.chips:  # The reward lacks any chip that is sold out.
        return f"hand in {len(choice.cost.chips)} purple"
    if choice.action == "take" and not (gain.chips or gain.rubies or gain.droplet):
        return "take points"
    return str(choice)


def _decision_of(view: View) -> Decision:
    decision = view.decision
    if decision is None:
        raise IllegalChoice(f"seat {view.seat} has nothing to decide in this view")
    return decision
