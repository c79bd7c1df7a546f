"""What a person is shown when it is their turn."""

from collections import Counter
from collections.abc import Iterator

from tabulate import tabulate

from arena.commands.play.explanations import chip_powers
from arena.text.english import counted
from engine import Decision, View

_YES_NO = {
    "should_draw": ("stop", "draw"),
    "use_flask": ("keep it", "use the flask"),
    "return_white": ("leave it", "put it back"),
    "move_further": ("stay", "move on"),
}
_WORDS = {
    "points": "take the points",
    "buy": "buy chips",
    "keep": "keep them",
    "flask": "refill the flask",
    "droplet": "a droplet step",
    "pot": "in the pot",
    "tube": "along the test tubes",
}
_WIDTH = 96

WHILE_SAFE = {"should_draw": True, "use_flask": False}
"""The answers that are given for a person who draws until there is a risk."""


def situation(name: str, view: View, decision: Decision) -> Iterator[str]:
    me, space = view.me, view.me.space
    others = ", ".join(str(player.score) for player in view.opponents)
    yield (
        f"--- {name}, round {view.round}: {counted(me.score, 'point')} (others {others}), "
        f"{counted(me.rubies, 'ruby')}, flask {'full' if me.flask else 'empty'}"
    )
    if me.pot:
        pays = f"{counted(space.coins, 'coin')}, {counted(space.points, 'point')}"
        yield f"Pot:  {' '.join(me.pot)}  ->  {pays}{', a ruby' * space.ruby}"
    counts = Counter(me.bag).items()
    yield f"Bag:  {'  '.join(chip.code if n == 1 else f'{chip.code} x{n}' for chip, n in counts)}"
    if me.pot and not me.stopped:
        bar = "#" * round(10 * me.explosion_chance)
        whites = f"whites at {me.white_total} of {me.white_limit}"
        yield f"Risk: [{bar:.<10}] {me.explosion_chance:.0%}, with {whites}"
    if decision.kind == "buy":
        yield "For sale (a chip moves as many spaces as its number):"
        yield from chip_powers(view, (chip for basket in decision.choices for chip in basket))


def question(view: View, decision: Decision) -> str:
    return {
        "should_draw": "Draw another chip?",
        "use_flask": "Put that white back in the bag, with the flask?",
        "buy": "What do you buy? A number will do, or codes such as O1 G1.",
        "after_explosion": "Your pot exploded, so you get only one of these.",
        "spend_rubies": "Spend two rubies?",
        "place_extra": "Place one of these chips?",
        "return_white": f"Put the white back in the bag, for free ({decision.source})?",
        "move_further": f"Move the chip {counted(decision.spaces, 'space')} further?",
        "move_droplet": "Where does the droplet step go?",
    }.get(decision.kind, f"Choose, for {decision.source}:")


def can_draw_to_risk(view: View, decision: Decision) -> bool:
    return decision.kind in WHILE_SAFE and view.me.explosion_chance == 0


def labels(view: View, decision: Decision) -> str:
    """The numbered choices, in as many columns as fit."""
    cells = [
        f"{number:3}) {_label(view, decision, choice)}"
        for number, choice in enumerate(decision.choices, 1)
    ]
    if can_draw_to_risk(view, decision):
        cells.append("  a) draw until there is a risk")
    across = max(1, _WIDTH // (max(map(len, cells)) + 2))
    rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    return tabulate(rows, tablefmt="plain", preserve_whitespace=True)


def _label(view: View, decision: Decision, choice: object) -> str:
    if isinstance(choice, bool):
        return _YES_NO[decision.kind][choice]
    if isinstance(choice, tuple):
        return f"{' '.join(choice)} ({view.price(choice)})" if choice else "nothing"
    return "none" if choice is None else _WORDS.get(str(choice), str(choice))
