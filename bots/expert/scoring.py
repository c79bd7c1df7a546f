"""A pot with its real chips, and exactly what it earns when brewing is over."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from engine import SPACES, Chip, Goods, PlayerView, Rules

from .box import (
    COINS_PER_POINT,
    GLASSES,
    K1,
    LAST_CHIP_SPACE,
    P1,
    PURPLE_REWARDS,
    RUBY_PRICE,
    Chips,
    without,
)
from .facts import book_of

LAST_LOOK = 5
"""How many chips the card one-more-chip shows."""


class State(NamedTuple):
    """One player's side of the table, during brewing."""

    position: int
    pot: Chips
    bag: Chips
    whites: int
    limit: int
    flask: bool
    protection: int
    doubled: bool
    points: int
    """With those that purple 3 will pay."""
    rubies: int
    aside: Chips
    exploded: bool
    protected: bool


class Harvest(NamedTuple):
    """What a player holds before rubies are spent."""

    points: int
    rubies: int
    steps: int
    cheap_steps: int
    """Droplet steps that it may buy for one ruby (green 4)."""

    def plus(self, goods: Goods) -> "Harvest":
        points, rubies, steps, cheap = self
        return Harvest(points + goods.points, rubies + goods.rubies, steps + goods.droplet, cheap)


@cache
def final_score(harvest: Harvest, tube: int) -> int:
    """The most points that round 9's harvest gives. `tube` counts the glasses that are gone."""
    points, rubies, steps, cheap = harvest
    kept = points + rubies // RUBY_PRICE
    price = 0 if steps else 1 if cheap else RUBY_PRICE
    if tube >= len(GLASSES) or price > rubies:
        return kept
    paid = Harvest(points, rubies - price, max(0, steps - 1), cheap - (price == 1))
    return max(kept, final_score(paid.plus(GLASSES[tube]), tube + 1))


def best_seen(ranked: Iterable[Chip], bag: Chips, seen: int) -> Iterator[tuple[Chip, float]]:
    """For chips ranked from the best down, each one's chance to be the best of `seen` drawn."""
    left, seen = len(bag), min(seen, len(bag))
    hands = comb(left, seen)
    for chip in ranked:
        before, left = left, left - bag.count(chip)
        yield chip, (comb(before, seen) - comb(left, seen)) / hands


class Scoring:
    """The scoring of one round. A book that it does not know is taken to do nothing."""

    def __init__(self, rules: Rules, card: str | None) -> None:
        self.card, self._rules = card, rules
        self.green, self.purple = book_of("green", rules), book_of("purple", rules)

    def state_of(self, player: PlayerView) -> State:
        laid = zip(player.pot, player.pot_spaces, strict=True)
        return State(
            player.space.index - 1,
            player.pot,
            player.bag,
            player.white_total,
            player.white_limit,
            player.flask,
            player.protection,
            player.doubled,
            player.score + sum([self.purple_points(space) for chip, space in laid if chip == P1]),
            player.rubies,
            player.set_aside,
            player.exploded,
            player.protected,
        )

    def purple_points(self, space: int) -> int:
        return SPACES[space].coins // 10 if self.purple == "purple-3" else 0

    def tube_of(self, player: PlayerView) -> int:
        return player.tube if self._rules.test_tubes else len(GLASSES)

    def with_reds(self, state: State) -> list[State]:
        """The state after each choice of the reds that wait beside the pot (red 2)."""
        states = [state]
        for count in range(1, len(state.aside) + 1):
            for reds in dict.fromkeys(combinations(state.aside, count)):
                after = state
                for red in reds:
                    after = self.with_red(after, red)
                states.append(after)
        return states

    def with_red(self, state: State, red: Chip) -> State:
        if state.position == LAST_CHIP_SPACE:
            return state
        return state._replace(
            position=min(LAST_CHIP_SPACE, state.position + red.value * (1 + state.doubled)),
            pot=(*state.pot, red),
            doubled=False,
            aside=without(state.aside, red),
        )

    def gets_last_look(self, state: State) -> bool:
        in_play = bool(state.bag) and state.position < LAST_CHIP_SPACE and not state.exploded
        return self.card == "one-more-chip" and in_play

    def with_last_chip(self, state: State, chip: Chip) -> State:
        """The state after the chip of one-more-chip, which has no action of its own."""
        position = min(LAST_CHIP_SPACE, state.position + chip.value)
        return state._replace(
            position=position,
            pot=(*state.pot, chip),
            whites=state.whites + chip.value * (chip.color == "white"),
            points=state.points + (chip == P1 and self.purple_points(position)),
        )

    def spaces(self, state: State) -> tuple[int, ...]:
        """The scoring spaces that the player may choose between (green 3)."""
        if self.green != "green-3" or state.whites != 7:
            return (state.position + 1,)
        greens = sum([chip.value for chip in state.pot if chip.color == "green"])
        return state.position + 1, min(LAST_CHIP_SPACE, state.position + greens) + 1

    def harvest(self, state: State, space: int) -> Harvest:
        """With the greens, the card and the space's ruby, but not yet its points and coins."""
        greens = sum([chip.color == "green" for chip in state.pot[-2:]])
        ruby, card = SPACES[space].ruby, self.card
        return Harvest(
            state.points + 2 * (ruby and card == "ruby-points"),
            state.rubies + ruby * (1 + (card == "extra-ruby")) + greens * (self.green == "green-1"),
            int(card == "exactly-seven" and state.whites == 7),
            greens * (self.green == "green-4"),
        )

    def last_harvest(self, state: State, space: int, neighbors: tuple[int, int]) -> Harvest:
        """All that a pot of round 9 earns but the die. `neighbors` are their counts of blacks."""
        points, rubies, steps, cheap = self.harvest(state, space)
        printed, bought = SPACES[space].points, SPACES[space].coins // COINS_PER_POINT
        one_only = state.exploded and not state.protected
        points += max(printed, bought) if one_only else printed + bought
        if blacks := state.pot.count(K1):
            left, right = neighbors
            won = (blacks > left) + (blacks > right - (self._rules.players == 2))
            steps, rubies = steps + (won > 0), rubies + (won > 1)
        harvest = Harvest(points, rubies, steps, cheap)
        rewards = PURPLE_REWARDS.get(self.purple, ())[: state.pot.count(P1)]
        return harvest.plus(rewards[-1]) if rewards else harvest
