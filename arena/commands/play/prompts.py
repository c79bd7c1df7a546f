"""What a person is shown when it is their turn."""

from collections.abc import Iterator

from tabulate import tabulate

from arena.commands.play.explanations import chip_powers
from arena.story.scene import chip_lines, in_words, scene_of
from arena.text.printable import WIDTH
from engine import Decision, View

WHILE_SAFE = {"should_draw": True, "use_flask": False}
"""The answers that are given for a person who draws until there is a risk."""


def prompt(name: str, view: View, decision: Decision) -> Iterator[str]:
    scene, how = scene_of(view, decision.choices[0]), ""
    yield f"--- {name}, {scene.standing}"
    yield from chip_lines(scene)
    if decision.kind == "buy":
        yield "For sale (a chip moves as many spaces as its number; prices are in brackets):"
        yield from chip_powers(view, (chip for basket in decision.choices for chip in basket))
        how = " A number will do, or codes such as O1 G1."
    yield f"{scene.question}{how}  (? explains, q quits)"
    yield labels(view, decision)


def can_draw_to_risk(view: View, decision: Decision) -> bool:
    return decision.kind in WHILE_SAFE and view.me.explosion_chance == 0


def labels(view: View, decision: Decision) -> str:
    """The numbered choices, in as many columns as fit."""
    cells = [
        f"{number:3}) {in_words(view, decision, choice)}"
        for number, choice in enumerate(decision.choices, 1)
    ]
    if can_draw_to_risk(view, decision):
        cells.append("  a) draw until there is a risk")
    across = max(1, WIDTH // (max(map(len, cells)) + 2))
    rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    return tabulate(rows, tablefmt="plain", preserve_whitespace=True)
