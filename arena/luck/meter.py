"""Follows a game's events, and adds up what each chance was worth above its exact mean.

An outcome's worth may depend on all that came before it, and on nothing that comes after. Then the
luck of every draw, look, roll, card and dealt book has an expectation of zero, whatever a bot does.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from operator import mul
from typing import NamedTuple

from arena.luck.outlook import NERVES
from arena.luck.seat_meter import WHITES, SeatMeter
from arena.luck.worth import Shares, Weight, Weights, fitted
from engine import Game, Rules
from engine.board import DIE
from engine.chips import K1
from engine.effect import Card
from engine.events import RawEvent
from engine.rules import RANDOM, book_numbers

_FACES = [str(face) for face in DIE]


class RoundLuck(NamedTuple):
    points: float
    exploded_at: float | None
    """The risk of the draw that exploded the pot, if one did."""


class LuckMeter:
    """Measures one game's luck. Add the game's events in order, in as many parts as you like."""

    def __init__(self, rules: Rules, weights: Weights | None = None) -> None:
        """`rules` are those that the game was made with, in which books may still be random."""
        self._dealt_colors = [color for color, book in rules.books.items() if book == RANDOM]
        self._weights = weights or fitted()
        self._worth = self._weights.rounds[0]
        self._seats: list[SeatMeter] = []
        self._books: Sequence[str] = ()
        self._undrawn_cards = sorted(Card.by_id)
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
                    seat.whites += WHITES.get(chip, 0)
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
            RoundLuck(measured.points(seat, share), measured.exploded_at[seat])
            for measured, share in zip(self.rounds, shares, strict=False)
        ]

    def in_open_round(self, seat: int) -> float:
        """A seat's luck so far in the round that is being played, or 0 after the last."""
        shares = self._weights.shares[len(self._seats)]
        if len(self.rounds) == len(shares):
            return 0.0
        lucks = [meter.luck for meter in self._seats]
        so_far = MeasuredRound(lucks, self._common, self._scores, [])
        return float(so_far.points(seat, shares[len(self.rounds)]))

    def _on_start(self, players: int, books: Sequence[str], *_: object) -> None:
        self._books = books
        for color in self._dealt_colors:
            all_books = [f"{color}-{number}" for number in book_numbers(color)]
            (dealt,) = set(all_books).intersection(books)
            self._common = self._common + _above_mean(self._worth.of_book, dealt, all_books)

    def _on_setup(self, seat: int, bag: Sequence[str], *_: object) -> None:
        self._seats.append(SeatMeter(bag))

    def _on_round(self, round: int, start_seat: int) -> None:
        self._worth = worth = self._weights.rounds[round - 1]
        worths, seats = worth.chips(self._books), self._seats
        for number, seat in enumerate(seats):
            rivals = max(seats[number - 1].bag[K1], seats[(number + 1) % len(seats)].bag[K1])
            black = worths[K1] + worth.of_black(seat.bag[K1], rivals)
            seat.worths = worths | {K1: black}
            seat.value_bag()
            seat.luck, seat.exploded_at = 0.0, None

    def _on_card(self, card: str) -> None:
        self._common = self._common + _above_mean(self._worth.of_card, card, self._undrawn_cards)
        self._undrawn_cards.remove(card)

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
        seat.whites -= WHITES[chip]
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
        lucks = [seat.luck for seat in self._seats]
        exploded_at = [seat.exploded_at for seat in self._seats]
        self.rounds.append(MeasuredRound(lucks, self._common, self._scores, exploded_at))
        self._common, self._scores = 0.0, scores

    _on_aside_back = _on_gain


_HANDLERS = {
    name[4:]: method for name, method in vars(LuckMeter).items() if name.startswith("_on_")
}


def _above_mean(worth: Callable[[str], Weight], outcome: str, among: Collection[str]) -> Weight:
    return worth(outcome) - sum(map(worth, among)) * (1 / len(among))


class MeasuredRound(NamedTuple):
    own: list[Weight]
    """The luck of each seat's own draws, looks and rolls."""
    common: Weight
    """The luck of the card and the dealt books, which all seats share."""
    scores_before: Sequence[int]
    exploded_at: list[float | None]

    def parts(self, seat: int) -> tuple[Weight, ...]:
        """The parts of a seat's luck, one for each field of `Shares` to multiply."""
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
    return [tuple([round(luck.points, 2) for luck in seat]) for seat in measure(game, rules)]


def measure(game: Game, rules: Rules) -> list[list[RoundLuck]]:
    """Each seat's luck in each round of a game that was made with these rules."""
    meter = LuckMeter(rules)
    meter.add(game.raw_events)
    return [meter.by_round(seat) for seat in range(rules.players)]
