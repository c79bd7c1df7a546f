"""The products of facts that each of the expert's models weighs."""

from itertools import combinations_with_replacement

from bots.expert.prices import Weights
from engine.rules import book_numbers

Term = tuple[str, str]
"""Two facts. For a plain one, the second is "1"."""

COLORS = ("orange", "black", "green", "blue", "red", "yellow", "purple")

_SHARED = ("1", "behind", "lead", "rival blacks", "no cards", "2 players", "3 players", "tubes")
"""Facts about the table as a whole, or about how the seats stand to each other."""
_OWN = ("droplet", "flask", "rubies", "whites", "black step", "black ruby", "chips", "value")


def terms_of(model: str) -> list[Term]:
    def books(color: str) -> list[str]:
        return [f"{color}-{n}" for n in ([1] if model == "set-1" else book_numbers(color))]

    graded = [book for color in ("green", "blue", "red", "yellow") for book in books(color)]
    counts = [f"{book} count" for book in ("orange", "black", *graded, *books("purple"))]
    values = [f"{book} value" for book in graded]
    plain = [*_SHARED, *_OWN, *counts, *values, *(f"{book} twos" for book in graded)]
    products = [(fact, "value") for fact in ("flask", "droplet", "whites")]
    products += [("droplet", "droplet"), ("2 players", "black step"), ("2 players", "black ruby")]
    if model == "set-1":
        plain.remove("tubes")
        products += combinations_with_replacement([*counts, *values], 2)
    else:
        plain += ["set aside", *(f"glass {glass}" for glass in range(1, 13))]
        products += [("chips", "chips"), ("chips", "value"), ("value", "value")]
        products += [("orange count", "red-1 count"), ("tubes", "black step"), ("tubes", "rubies")]
        products += [(own, other) for own in counts for other in (own, "chips", "value")]
        products += [(own, other) for own in values for other in ("chips", "value")]
    return [(name, "1") for name in plain] + products


def rivals_terms(terms: list[Term]) -> list[Term]:
    """Terms for what the average opponent owns: they explain results, but guide no choice."""
    return [(f"their {one}", "1") for one, other in terms if other == "1" and one not in _SHARED]


def first_guess(terms: list[Term]) -> Weights:
    """Rough starting weights: a space is worth a third of a point in each round that is left."""
    per_round = {"droplet": 0.35, "flask": 0.2, "rubies": 0.15, "whites": -0.3, "lead": -0.08}
    per_round |= {"black step": 0.8, "chips": 0.1, "value": 0.16}
    return [
        (one, other, [per_round.get(one, 0.0) * (other == "1") * left for left in range(8, 0, -1)])
        for one, other in terms
    ]
