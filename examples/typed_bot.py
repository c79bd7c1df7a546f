"""A bot that answers every kind of decision, and passes `mypy --strict` with no cast."""

from bots import house
from engine import Basket, Chip, Decision, Option, Solo, View

_COINS_PER_POINT = 4


def should_draw(view: View) -> bool:
    """Take a risk if the next chip is worth it on average. `house` plays on from there."""
    if view.me.explosion_chance == 0:
        return True
    solo = view.solo()
    return _worth(solo.after(True)) > _worth(solo.after(False))


def _worth(position: Solo) -> float:
    if position.outcomes:
        return sum(
            chance * _result(position.after(chip)) for chip, chance in position.outcomes.items()
        )
    return _result(position)


def _result(position: Solo) -> float:
    end = position.play_out(house.choose)
    return end.me.score + end.coins / _COINS_PER_POINT


def use_flask(view: View) -> bool:
    return view.me.pot[-1] == "W3"


def buy(view: View, choices: tuple[Basket, ...]) -> Basket:
    return max(choices, key=view.price)


def after_explosion(view: View) -> str:
    return "buy" if view.round <= 6 else "points"


def spend_rubies(view: View) -> str:
    return "flask" if "flask" in view.decision.choices else view.decision.choices[-1]


def place_extra(view: View, choices: tuple[Chip | None, ...]) -> Chip | None:
    colored = [chip for chip in choices if chip and chip.color != "white"]
    return max(colored, key=lambda chip: chip.value, default=None)


def return_white(view: View) -> bool:
    return True


def move_further(view: View) -> bool:
    return view.decision.spaces > 1 or not view.me.space.ruby


def move_droplet(view: View, choices: tuple[str, ...]) -> str:
    return "pot" if view.round <= 4 else choices[-1]


def book_action(view: View) -> Option:
    return view.decision.choices[-1]


def fortune(view: View, choices: tuple[Option, ...]) -> Option:
    """Play the round out after each option, and take the one that led to the most points."""

    def points_after(option: Option) -> int:
        game = view.simulate()
        game.apply(option)
        game.play_out(_quickly, until="round")
        return game.view(view.seat).me.score

    return max(choices, key=points_after)


def _quickly(view: View, decision: Decision) -> object:
    return use_flask(view) if decision.kind == "use_flask" else house.choose(view, decision)
