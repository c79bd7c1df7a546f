"""The rules of thumb that many people write by themselves, such as `explosion_chance <= 0.25`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from arena.copies.situations import Answers, Situation
from engine import Basket, View
from engine.board import ROUNDS
from engine.chips import COLORS

_ROUNDS = range(1, ROUNDS + 1)
_QUANTITIES: tuple[Callable[[View], float], ...] = (
    lambda view: view.me.explosion_chance,
    lambda view: view.me.white_total,
    lambda view: view.me.white_total - view.me.white_limit,
    lambda view: len(view.me.pot),
    lambda view: view.me.space.index,
    lambda view: view.me.pot[-1].value if view.me.pot else 0,
)

RuleOfThumb = list[set[int]]
"""The choices that a rule allows, in each situation of one kind."""


class PlainRules:
    def __init__(self, situations: Sequence[Situation], known: Sequence[Answers]) -> None:
        """Each of the `known` sets of answers counts as a plain rule too."""
        self._numbers: dict[str, list[int]] = defaultdict(list)
        for number, situation in enumerate(situations):
            self._numbers[situation.decision.kind].append(number)
        self._rounds = [situation.view.round for situation in situations]
        self._rules = {
            kind: [
                *_rules(kind, [situations[number] for number in numbers]),
                *([{answers[number] or 0} for number in numbers] for answers in known),
            ]
            for kind, numbers in self._numbers.items()
        }

    def unexplained(self, answers: Answers) -> set[int]:
        """Return the situations in which a bot departs from the plain rules that fit it best.

        For each kind of decision, it may follow one rule early in the game and another later.
        """
        departures: set[int] = set()
        for kind, numbers in self._numbers.items():
            misses = [self._misses(rule, numbers, answers) for rule in self._rules[kind]]
            splits = [
                _fewest(misses, slice(switch)) + _fewest(misses, slice(switch, None))
                for switch in _ROUNDS
            ]
            fewest = min(splits, key=len)
            departures.update(fewest)
        return departures

    def _misses(self, rule: RuleOfThumb, numbers: list[int], answers: Answers) -> list[list[int]]:
        by_round: list[list[int]] = [[] for _ in _ROUNDS]
        for allowed, number in zip(rule, numbers, strict=True):
            if answers[number] is not None and answers[number] not in allowed:
                by_round[self._rounds[number] - 1].append(number)
        return by_round


def _fewest(misses: list[list[list[int]]], rounds: slice) -> list[int]:
    """Return the misses, in these rounds, of the rule that has the fewest there."""
    best = min(misses, key=lambda by_round: sum(map(len, by_round[rounds])))
    return [number for numbers in best[rounds] for number in numbers]


def _rules(kind: str, situations: list[Situation]) -> Iterator[RuleOfThumb]:
    yield [{0} for _ in situations]
    yield [{len(decision.choices) - 1} for _, decision in situations]
    if kind in ("should_draw", "use_flask"):
        below, above = ({1}, {0}) if kind == "should_draw" else ({0}, {1})
        for quantity in _QUANTITIES:
            values = [quantity(view) for view, _ in situations]
            for limit in sorted(set(values)):
                yield [below if value <= limit else above for value in values]
    elif kind == "buy":
        for key in _basket_keys():
            yield [_best(decision.choices, partial(key, view)) for view, decision in situations]


def _basket_keys() -> Iterator[Callable[[View, Basket], float]]:
    yield lambda view, basket: view.price(basket)
    yield lambda view, basket: -view.price(basket) if basket else -1000
    yield lambda _, basket: len(basket)
    yield lambda _, basket: sum(chip.value for chip in basket)
    yield lambda _, basket: max((chip.value for chip in basket), default=0)
    yield from (partial(_has_color, color) for color in COLORS.values() if color != "white")


def _has_color(color: str, view: View, basket: Basket) -> bool:
    return any(chip.color == color for chip in basket)


def _best(choices: Sequence[Basket], key: Callable[[Basket], float]) -> set[int]:
    worths = list(map(key, choices))
    return {index for index, worth in enumerate(worths) if worth == max(worths)}
