"""Follows a game's events, and adds up what each chance was worth above its exact mean.

An outcome's worth may depend on all that came before it, and on nothing that comes after. Then the
luck of every draw, look, roll, card and dealt book has an expectation of zero, whatever a bot does.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from math import comb
from operator import itemgetter, mul
from typing import NamedTuple

from arena.luck.outlook import NERVES, next_draw
from arena.luck.worth import Shares, Weight, Weights, Worth, fitted
from engine import Game, Rules
from engine.board import DIE, WHITE_LIMIT
from engine.chips import BOX, K1, W1, W2, W3
from engine.effect import Card
from engine.events import RawEvent
from engine.rules import RANDOM, book_numbers

_WHITES: dict[str, int] = {W1: 1, W2: 2, W3: 3}
_VALUES: dict[str, int] = {chip: chip.value for chip in BOX}
_COLORED_VALUES = _VALUES | dict.fromkeys(_WHITES, 0)
_ONES, _TWOS, _FOURS = (
    itemgetter(*[chip for chip in BOX if _COLORED_VALUES[chip] == value]) for value in (1, 2, 4)
)
"""Each gets from a bag the counts of its colored chips of one value."""
_FACES = [str(face) for face in DIE]
_FIRST_NERVE = NERVES[2]
_WHILE_SAFE = 0.4
"""Under second-chance the first draws can be undone, so they count for less."""


class RoundLuck(NamedTuple):
    points: float
    exploded_at: float | None
    """The risk of the draw that exploded the pot, if one did."""


class _Seat:
    """As much of a player as the measure needs."""

    def __init__(self, bag: Iterable[str]) -> None:
        self.bag = dict.fromkeys(_VALUES, 0)
        self.pot = list(bag)
        self.droplet = 0
        self.flask, self.nerve = True, _FIRST_NERVE
        self.by_choice = False  # Its next chip is one that it has looked at, and is no draw.
        self.colored = 0
        self.worths: dict[str, Weight] = {}
        self.bag_worth: Weight = 0.0
        self.luck: Weight = 0.0
        self.risk: float | None = None
        self.exploded_at: float | None = None
        self.empty_pot()

    def empty_pot(self) -> None:
        bag = self.bag
        for chip in self.pot:
            bag[chip] += 1
        self.colored = sum(bag.values()) - bag[W1] - bag[W2] - bag[W3]
        self.pot = []
        self.space = self.space_before = self.start = self.droplet
        self.limit, self.whites = WHITE_LIMIT, 0
        self.safe_chips = self.protection = 0

    def value_bag(self) -> None:
        bag = self.bag
        self.bag_worth = sum([n * one for chip, one in self.worths.items() if (n := bag[chip])])

    def add(self, chip: str, count: int) -> None:
        self.bag[chip] += count
        if chip not in _WHITES:
            self.colored += count
            self.bag_worth = self.bag_worth + count * self.worths.get(chip, 0.0)

    def draw(self, chip: str, worth: Worth) -> None:
        """Add the luck of drawing this chip, and take it out of the bag. It runs very often."""
        bag, room, space = self.bag, self.limit - self.whites, self.space
        pot = (bag[W1], bag[W2], bag[W3], self.colored, room, self.flask, self.nerve)
        risk, surprises, gain, endings = next_draw(pot)
        if risk > self.nerve:  # It is bolder than we thought.
            self.nerve = next((nerve for nerve in NERVES if nerve >= risk), NERVES[-1])
            risk, surprises, gain, endings = next_draw((*pot[:-1], self.nerve))
        white = _WHITES.get(chip, 0)
        share, spaces, explosions, flasks = surprises[white]
        explosion = worth.explosion + space * worth.explosion_by_space
        if self.protection:
            explosion = explosion + worth.protected
        luck = share * self.bag_worth + spaces * worth.space + explosions * explosion
        luck += flasks * worth.flask
        for value, chance in endings:
            luck += ((value == white) - chance) * worth.landings[space + value + 1]
        bag[chip] -= 1
        if white:
            self.risk = risk
            self.whites += white
        else:
            its_worth = self.worths[chip]
            luck += gain * its_worth
            self.colored -= 1
            self.bag_worth -= its_worth
        self.luck += _WHILE_SAFE * luck if len(self.pot) < self.safe_chips else luck

    def look(self, chips: Sequence[str], source: str, worth: Worth) -> None:
        """Add the luck of seeing these chips: that of the best colored one, and of their total."""
        bag = self.bag
        twos, fours = sum(_TWOS(bag)), sum(_FOURS(bag))
        ones, w1, w2, w3 = sum(_ONES(bag)), bag[W1], bag[W2], bag[W3]
        size = ones + twos + fours + w1 + w2 + w3
        total = ones + w1 + 2 * (twos + w2) + 3 * w3 + 4 * fours
        best = seen = 0
        for chip in chips:
            seen += _VALUES[chip]
            if _COLORED_VALUES[chip] > best:
                best = _COLORED_VALUES[chip]
        best_luck = best - _mean_best(size, len(chips), ones, twos, fours)
        total_luck = seen - len(chips) * total / size
        self.luck = self.luck + best_luck * worth.weight(f"best seen for {source}")
        self.luck = self.luck + total_luck * worth.weight(f"total seen for {source}")


@lru_cache(16384)
def _mean_best(size: int, seen: int, ones: int, twos: int, fours: int) -> float:
    """The expected value of the highest colored chip among `seen` from a bag, or 0 for none."""
    hands = comb(size, seen)
    one_or_more = 1 - comb(size - ones - twos - fours, seen) / hands
    two_or_more = 1 - comb(size - twos - fours, seen) / hands
    return sum((one_or_more, two_or_more, 2 * (1 - comb(size - fours, seen) / hands)))


class LuckMeter:
    """Give it a game's events in order, in as many parts as you like."""

    def __init__(self, rules: Rules, weights: Weights | None = None) -> None:
        """`rules` are those that the game was made with, in which books may still be random."""
        self._dealt_colors = [color for color, book in rules.books.items() if book == RANDOM]
        self._weights = weights or fitted()
        self._worth = self._weights.rounds[0]
        self._seats: list[_Seat] = []
        self._books: Sequence[str] = ()
        self._unseen = sorted(Card.by_id)
        self._common: Weight = 0.0
        self._scores: Sequence[int] = [0] * rules.players
        self.rounds: list[MeasuredRound] = []

    def add(self, events: Iterable[RawEvent]) -> None:
        seats = self._seats
        for event in events:
            kind = event[0]
            if kind == "place":
                _, number, chip, space, source = event
                seat = seats[number]
                if source == "bag":
                    seat.draw(chip, self._worth)
                else:
                    seat.by_choice, seat.risk = False, None
                    seat.add(chip, 0 if source == "aside" else -1)
                    seat.whites += _WHITES.get(chip, 0)
                seat.pot.append(chip)
                seat.space_before, seat.space = seat.space, space
            elif kind == "choice":
                if event[2] == "place_extra" and event[3]:
                    seats[event[1]].by_choice = True
            elif kind == "look":
                seats[event[1]].look(event[2], event[3], self._worth)
            elif kind in _HANDLERS:
                _HANDLERS[kind](self, *event[1:])

    def by_round(self, seat: int) -> list[RoundLuck]:
        """A seat's luck in each finished round, with what the others' luck meant for it."""
        shares = self._weights.shares[len(self._seats)]
        return [
            RoundLuck(one.points(seat, share), one.exploded_at[seat])
            for one, share in zip(self.rounds, shares, strict=False)
        ]

    def _on_start(self, players: int, books: Sequence[str], *_: object) -> None:
        self._books = books
        for color in self._dealt_colors:
            all_books = [f"{color}-{number}" for number in book_numbers(color)]
            (dealt,) = set(all_books).intersection(books)
            self._common = self._common + self._above_mean("dealt", dealt, all_books)

    def _above_mean(self, what: str, came: str, all_names: Collection[str]) -> Weight:
        weight = self._worth.weight
        mean = sum([weight(f"{what} {name}") for name in all_names]) * (1 / len(all_names))
        return weight(f"{what} {came}") - mean

    def _on_setup(self, seat: int, bag: Sequence[str], *_: object) -> None:
        self._seats.append(_Seat(bag))

    def _on_round(self, round: int, start_seat: int) -> None:
        self._worth = worth = self._weights.rounds[round - 1]
        worths, seats = worth.chips(self._books), self._seats
        for number, seat in enumerate(seats):
            rivals = max(seats[number - 1].bag[K1], seats[(number + 1) % len(seats)].bag[K1])
            black = f"{min(seat.bag[K1], 3)} blacks beside {min(rivals, 2)}"
            seat.worths = {**worths, K1: worths[K1] + worth.weight(black)}
            seat.value_bag()
            seat.luck, seat.exploded_at = 0.0, None

    def _on_card(self, card: str) -> None:
        self._common = self._common + self._above_mean("card", card, self._unseen)
        self._unseen.remove(card)

    def _on_roll(self, number: int, face: str) -> None:
        seat, faces = self._seats[number], self._worth.faces
        seat.luck = seat.luck + faces[_FACES.index(face)] - sum(faces) * (1 / len(faces))

    def _on_set_aside(self, number: int, chip: str) -> None:
        seat = self._seats[number]
        if seat.by_choice:
            seat.add(chip, -1)
        else:
            seat.draw(chip, self._worth)
        seat.by_choice = False

    def _on_move(self, seat: int, space: int) -> None:
        self._seats[seat].space = space

    def _on_put_back(self, number: int, chip: str, space: int, source: str) -> None:
        seat = self._seats[number]
        seat.pot.remove(chip)
        seat.add(chip, 1)
        seat.whites -= _WHITES[chip]
        if space == seat.space:
            seat.space = seat.space_before

    def _on_restart(self, number: int) -> None:
        seat = self._seats[number]
        start = seat.start
        seat.empty_pot()
        seat.value_bag()
        seat.space = start

    def _on_lasting(self, number: int, limit: int, safe: int, protection: int, _: bool) -> None:
        seat = self._seats[number]
        seat.limit, seat.safe_chips, seat.protection = limit, safe, protection

    def _on_flask(self, seat: int, full: bool, source: str) -> None:
        self._seats[seat].flask = bool(full)

    def _on_stop(self, number: int, reason: str, percent: int) -> None:
        seat = self._seats[number]
        if reason == "chosen" and percent / 100 <= seat.nerve:  # It is more timid than we thought.
            seat.nerve = max([nerve for nerve in NERVES if nerve < percent / 100], default=0.0)

    def _on_explode(self, number: int, protected: bool) -> None:
        seat = self._seats[number]
        seat.exploded_at = seat.risk

    def _on_rats(self, number: int, rats: int) -> None:
        seat = self._seats[number]
        seat.space = seat.start = seat.droplet + rats

    def _on_droplet(self, seat: int, space: int, source: str) -> None:
        self._seats[seat].droplet = space

    def _on_gain(self, seat: int, chip: str, *_: object) -> None:
        self._seats[seat].add(chip, 1)

    def _on_buy(self, seat: int, chips: Sequence[str], price: int) -> None:
        for chip in chips:
            self._seats[seat].add(chip, 1)

    def _on_lose(self, seat: int, chip: str, space: int | None, source: str) -> None:
        if space is None:
            self._seats[seat].add(chip, -1)
        else:
            self._seats[seat].pot.remove(chip)

    def _on_empty_pots(self) -> None:
        for seat in self._seats:
            seat.empty_pot()

    def _on_round_end(self, scores: Sequence[int]) -> None:
        own = [seat.luck for seat in self._seats]
        exploded_at = [seat.exploded_at for seat in self._seats]
        self.rounds.append(MeasuredRound(own, self._common, self._scores, exploded_at))
        self._common, self._scores = 0.0, scores

    _on_aside_back = _on_gain


_HANDLERS = {name[4:]: one for name, one in vars(LuckMeter).items() if name.startswith("_on_")}


class MeasuredRound(NamedTuple):
    own: list[Weight]
    """By seat: the luck of its draws, looks and rolls."""
    common: Weight
    """That of the card and the dealt books."""
    scores_before: Sequence[int]
    exploded_at: list[float | None]

    def parts(self, seat: int) -> tuple[Weight, ...]:
        """What each of `Shares` multiplies."""
        own, scores = self.own, self.scores_before
        others, their_scores = [*own], [*scores]
        del others[seat], their_scores[seat]
        top = max(their_scores)
        leaders = [luck for at, luck in enumerate(others) if their_scores[at] == top]
        leads = scores[seat] > top
        return (
            own[seat] * leads,
            own[seat] * (not leads),
            sum(leaders) * ((not leads) / len(leaders)),
            sum(others) * (1 / len(others)),
        )

    def points(self, seat: int, shares: Shares) -> Weight:
        return self.common + sum(map(mul, self.parts(seat), shares))


def points_by_round(game: Game, rules: Rules) -> list[tuple[float, ...]]:
    """Each seat's luck as a run keeps it: in points, to two decimals."""
    return [tuple([round(one.points, 2) for one in seat]) for seat in measure(game, rules)]


def measure(game: Game, rules: Rules) -> list[list[RoundLuck]]:
    """Each seat's luck in each round of a game that was made with these rules."""
    meter = LuckMeter(rules)
    meter.add(game.raw_events)
    return [meter.by_round(seat) for seat in range(rules.players)]
