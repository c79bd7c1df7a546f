"""Never risks an explosion, and answers whatever another bot leaves open.

Its answers are fixed, because other bots' results depend on them.
"""

from collections.abc import Sequence

from engine import Basket, Chip, Decision, Option, View


def should_draw(view: View, choices: object = None) -> bool:
    return view.me.explosion_chance == 0


def use_flask(view: View, choices: object = None) -> bool:
    return view.me.pot[-1].value >= 2 and view.me.explosion_chance > 0


def buy(view: View, choices: Sequence[Basket]) -> Basket:
    return max(choices, key=view.price)


def after_explosion(view: View, choices: object = None) -> str:
    return "buy" if view.round <= 6 else "points"


def spend_rubies(view: View, choices: Sequence[str]) -> str:
    if view.round == 9:
        return "keep"  # The pot's droplet is of no more use, and two rubies are a point.
    return "flask" if "flask" in choices else "droplet"


def place_extra(view: View, choices: Sequence[Chip | None]) -> Chip | None:
    return max(choices, key=lambda chip: chip.value if chip and chip.color != "white" else 0)


def book_action(view: View, choices: Sequence[Option]) -> Option:
    if choices[1].action == "place":
        return choices[1]
    if choices[-1].gain.points or choices[-1].gain.droplet:
        return choices[-1]  # The highest reward.
    return fortune(view, choices)


def fortune(view: View, choices: Sequence[Option]) -> Option:
    if choices[1].action == "restart":
        return choices[1] if view.me.explosion_chance > 0 else choices[0]
    return max(choices, key=lambda option: view.price(option.gain.chips))


_RULES = (should_draw, use_flask, buy, after_explosion, spend_rubies, place_extra)
_BY_KIND = {rule.__name__: rule for rule in (*_RULES, book_action, fortune)}
_ALWAYS = {"return_white": True, "move_further": True, "move_droplet": "pot"}


def choose(view: View, decision: Decision) -> object:
    """Answer any decision."""
    rule = _BY_KIND.get(decision.kind)
    return rule(view, decision.choices) if rule else _ALWAYS[decision.kind]
