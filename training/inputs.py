"""The facts that the expert's network takes, and the rough network that the fitting starts from."""

from bots.expert.facts import black_facts, chip_facts, rules_facts, score_facts
from bots.expert.network import Weights
from engine import Chip, Rules
from engine.board import GLASSES, ROUNDS
from engine.rules import BOOK_COLORS, MAX_PLAYERS, MIN_PLAYERS, book_numbers

_ALL_RULES = [
    Rules(players, books={color: number})
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    for color in BOOK_COLORS
    for number in book_numbers(color)
]

CHIPS: dict[str, Chip] = {
    name: chip for rules in _ALL_RULES for chip, name in chip_facts(rules).items()
}
"""The facts that count chips, each with its chip."""

_NAMES = [
    *sorted(CHIPS),
    *sorted({name for rules in _ALL_RULES for name in rules_facts(rules)}),
    *("droplet", "pairs of rubies", "odd ruby", "flask", "set aside"),
    *(f"glass {glass}" for glass in range(len(GLASSES) + 1)),
    *score_facts([0, 0], 0),
    *black_facts((0, 0), 0),
]
COLUMNS = {name: column for column, name in enumerate(_NAMES)}


def first_guess() -> Weights:
    """A network in which a space is worth a third of a point in each round that is left."""
    a_round = {"droplet": 0.35, "flask": 0.2, "odd ruby": 0.15, "pairs of rubies": 0.3}
    a_round |= {"black step": 0.8, "above the mean": -0.1}
    for name, chip in CHIPS.items():
        a_round[name] = -0.3 if chip.color == "white" else 0.1 + 0.16 * chip.value
    small = 0.001  # Near 0, the one hidden unit passes its sum on unchanged.
    rounds_left = range(ROUNDS - 1, 0, -1)
    return Weights(
        inputs={name: [small * points] for name, points in a_round.items()},
        biases=[[0.0] for _ in rounds_left],
        outputs=[[left / small] for left in rounds_left],
    )
