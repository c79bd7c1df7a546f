"""A review's sentences. None names the bot, so that an anonymous report can show them."""

from arena.commands.review.judge import Judgment
from arena.commands.review.losses import FAULT, Habit, HabitTotals, Losses
from arena.story.retrace import Turn
from arena.text.english import listed
from engine import Choice

_HARDLY_A_RISK = 0.03

_ADVICE: dict[tuple[str, object], str] = {
    ("should_draw", True): "It stops too early: draw again when the risk is about {risk:.0%}",
    ("should_draw", False): "It draws too long: stop when the risk is about {risk:.0%}",
    ("use_flask", True): "It keeps the flask when it should use it: put more whites back",
    ("use_flask", False): "It wastes the flask: keep it for a more dangerous white",
    ("after_explosion", "points"): "It buys too often after an explosion: take the points",
    ("after_explosion", "buy"): "It takes the points too often after an explosion: buy chips",
    ("spend_rubies", "keep"): "It spends rubies too quickly: keep them",
    ("spend_rubies", "flask"): "It leaves the flask empty too often: spend rubies on a refill",
    ("spend_rubies", "droplet"): "It does not move the droplet enough: spend rubies on that",
    ("place_extra", None): "It places the wrong chip after a look: compare each chip, and no chip",
    ("return_white", True): "It keeps whites that could go back for free: return them",
    ("return_white", False): "It returns whites too often: leave them in the pot",
    ("move_further", True): "It refuses extra spaces: take them",
    ("move_further", False): "It takes extra spaces too often: check what the new space gives",
    ("move_droplet", "pot"): "It chooses the test tubes too often: move the pot's droplet",
    ("move_droplet", "tube"): "It chooses the pot too often: move the test tubes' droplet",
}

# Each choice in the past tense, for what the bot did, and as a noun, for what was better.
_ACTIONS: dict[tuple[str, object], tuple[str, str]] = {
    ("should_draw", True): ("drew at {risk:.0%} risk", "drawing"),
    ("should_draw", False): ("stopped at {risk:.0%} risk", "stopping"),
    ("use_flask", True): ("used the flask on a {chip}, with whites at {whites}", "using it"),
    ("use_flask", False): ("kept the flask after a {chip}, with whites at {whites}", "keeping it"),
    ("after_explosion", "points"): ("took the points after exploding", "taking the points"),
    ("after_explosion", "buy"): ("chose to buy after exploding", "buying"),
    ("spend_rubies", "keep"): ("kept its rubies", "keeping them"),
    ("spend_rubies", "flask"): ("spent rubies on the flask", "refilling the flask"),
    ("spend_rubies", "droplet"): ("spent rubies on the droplet", "moving the droplet"),
    ("return_white", True): ("put a white back", "putting it back"),
    ("return_white", False): ("left a white in the pot", "leaving it"),
    ("move_further", True): ("took the extra spaces", "taking them"),
    ("move_further", False): ("refused the extra spaces", "refusing them"),
    ("move_droplet", "pot"): ("moved the pot's droplet", "the pot"),
    ("move_droplet", "tube"): ("moved the test tubes' droplet", "the test tubes"),
}


def advice(losses: Losses, habit: Habit) -> str:
    totals, kind = losses.habits[habit], losses.kinds[habit.kind]
    if 2 * kind.faults > kind.decisions:
        return f"Most of its answers to {habit.kind} are faults: fix those first."
    if habit.instead == FAULT:
        return f"It has faults in {habit.kind}, so the arena must answer for it: fix those."
    cures: list[Choice] = []
    if habit.kind == "buy":
        more, less = (_leading_chips(totals, sign) for sign in (1, -1))
        gist, cures = _shopping_advice(more, less), more + less
    elif habit == ("should_draw", True) and totals.risk < _HARDLY_A_RISK:
        gist = "It stops too early: always draw when the next chip is safe"
    elif habit in _ADVICE:
        gist = _ADVICE[habit].format(risk=totals.risk)
    else:
        cures = [max(totals.cures, key=totals.gain_from)]
        gist = f'It answers {habit.instead} badly: choose "{cures[0]}" more often'
    worst = totals.round_for(cures)
    return f"{gist}, especially in round {worst}." if worst else f"{gist}."


def _leading_chips(totals: HabitTotals, sign: int) -> list[Choice]:
    """Up to two chips that the bot should buy more of (sign 1) or less of (sign -1)."""
    gains = {chip: sign * totals.gain_from(chip) for chip in totals.cures}
    first = sorted(gains, key=lambda chip: -gains[chip])[:2]
    return [chip for chip in first if gains[chip] > abs(gains[first[0]]) / 3]


def _shopping_advice(more: list[Choice], less: list[Choice]) -> str:
    changes = [
        f"{amount} of {listed(map(str, chips))}"
        for amount, chips in (("more", more), ("less", less))
        if chips
    ]
    return f"It buys the wrong chips: buy {', and '.join(changes) or 'them at other times'}"


def what_it_cost(judgment: Judgment) -> str:
    turn = judgment.turn
    did, better = what_it_did(turn), _action(turn, judgment.appraisal.best)[1]
    return (
        f"round {turn.view.round}: {did}; {better} was worth about {judgment.loss:.1f} more points"
    )


def what_it_did(turn: Turn) -> str:
    return _action(turn, turn.choice)[0]


def _action(turn: Turn, choice: Choice) -> tuple[str, str]:
    me, kind = turn.view.me, turn.decision.kind
    if isinstance(choice, tuple):
        basket = listed(map(str, choice))
        return f"bought {basket} with {me.space.coins} coins", f"buying {basket}"
    if kind == "place_extra":
        return f"placed {choice or 'no chip'}", f"placing {choice or 'no chip'}"
    if (kind, choice) not in _ACTIONS:
        return f'chose "{choice}" for {turn.decision.source}', f'"{choice}"'
    did, doing = _ACTIONS[kind, choice]
    chip = me.pot[-1] if me.pot else None
    return did.format(risk=me.explosion_chance, chip=chip, whites=me.white_total), doing
