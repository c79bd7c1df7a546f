"""Estimates what the rest of a round is worth.

The next draw is worked out chip by chip. After it only the whites are told apart, and the colored
chips are all taken to be the average one: near enough, and a thousand times cheaper.
"""

from functools import cache, cached_property
from typing import NamedTuple

from engine import Chip, View

from .box import LAST_CHIP_SPACE
from .payoffs import Payoffs, at
from .powers import Powers
from .prices import Prices
from .scoring import State

_LAST_LOOK_SPACES = 3
_DOUBLED_SPACES = 1.3

Whites = tuple[int, int, int]
"""How many of value 1, 2 and 3 are in the bag."""


def whites_in(chips: tuple[Chip, ...]) -> Whites:
    codes = "".join(chips)  # Text is faster to search than a tuple.
    return codes.count("W1"), codes.count("W2"), codes.count("W3")


@cache
def _counts(whites: Whites, room: int) -> tuple[int, int]:
    """How many whites there are, and how many of them do not fit."""
    return sum(whites), sum(whites[max(room, 0) :])


@cache
def _fitting(whites: Whites, room: int) -> list[tuple[int, int, Whites]]:
    """For each kind of white that fits: its value, its count, and the whites with one less."""
    kinds = enumerate(whites[:room], start=1)
    return [(value, count, changed(whites, value, -1)) for value, count in kinds if count]


def changed(whites: Whites, value: int, by: int) -> Whites:
    """Add `by` whites of this value."""
    ones, twos, threes = whites
    return ones + by * (value == 1), twos + by * (value == 2), threes + by * (value == 3)


class Pot(NamedTuple):
    """A pot and its bag, reduced to what the search needs."""

    position: float
    room: int
    """How much more white fits before the pot explodes."""
    whites: Whites
    colored: float
    flask: bool
    last_two: tuple[float, float]
    """What the last two chips are worth for being the last two."""


class Brew:
    """Values stopping, drawing and placing a chip, from the pot that a view shows."""

    def __init__(self, view: View, prices: Prices, payoffs: Payoffs) -> None:
        me = self._me = view.me
        payoffs.meet(view)
        self._payoffs, self._stop, self._exploded = payoffs, payoffs.stop_near, payoffs.boom_near
        self.powers = Powers(view, prices, payoffs.ruby)
        position, bag = me.space.index - 1, me.bag
        slope = (at(self._stop, position + 5) - self._stop[position]) / 5
        self.space = max(0.05 * payoffs.scale, slope)
        self._seven = payoffs.scale * self.powers.at_seven(self.space / payoffs.scale)
        self._memo: dict[tuple[int, Whites, bool, int], tuple[float, float, float]] = {}
        self._drawing_on: dict[tuple[float, int, Whites, float, bool], float] = {}
        self._room_at_seven = me.white_limit - 7

        self._colored = [
            (bag.count(chip), *self._power(chip))
            for chip in dict.fromkeys(bag)
            if chip.color != "white"
        ]
        colored, gained, ends = 0, 0.0, 0.0
        for count, spaces, worth, end in self._colored:
            colored += count
            gained += count * (spaces + worth / self.space)
            ends += count * end
        self._advance = gained / colored if colored else 1.0
        self._usual_end = 1.2 * ends / max(len(bag), 1)
        rubies = (me.rubies, me.rubies + 1)
        refill = sum(prices.rubies(n, True) - prices.rubies(n, False) for n in rubies) / 2
        self.flask_cost = 0.0 if view.card == "free-refill" else refill
        room = me.white_limit - me.white_total
        self.now = Pot(position, room, whites_in(bag), colored, me.flask, self.ends(me.pot))

    def _power(self, chip: Chip) -> tuple[float, float, float]:
        """A colored chip's spaces, its other value, and its value as one of the last two."""
        spaces, worth = self.powers.of(chip)
        scale = self._payoffs.scale
        return spaces, scale * worth, scale * self.powers.at_the_end(chip)

    def ends(self, pot: tuple[Chip, ...]) -> tuple[float, float]:
        """The values of a pot's last two chips for being the last two."""
        worth, scale = self.powers.at_the_end, self._payoffs.scale
        before = worth(pot[-2]) if len(pot) > 1 else 0.0
        last = worth(pot[-1]) if pot else 0.0
        return before * scale, last * scale

    def stopping(self, pot: Pot) -> float:
        """The value of stopping with this pot."""
        if self._me.exploded:
            curve = self._payoffs.covered if self._me.protected else self._payoffs.boom
            return at(curve, pot.position) + sum(pot.last_two)
        seven = self._seven if pot.room == self._room_at_seven else 0.0
        return at(self._payoffs.stop, pot.position) + sum(pot.last_two) + seven

    def playing_on(self, pot: Pot) -> float:
        """The value of this pot, with the better of stopping and drawing."""
        if self._me.stopped or pot.position >= LAST_CHIP_SPACE:
            return self.stopping(pot)
        return max(self.stopping(pot), self._draw_on(*pot[:5]) + self._usual_end)

    def gain_by_drawing(self, state: State, last_look: bool) -> float:
        """Estimate what drawing on from a later state gains over stopping there.

        Its bag must not be empty. With `last_look`, a pot that does not explode gets one more
        chip from the card.
        """
        bag, room = state.bag, state.limit - state.whites
        whites, position = whites_in(bag), state.position
        count, unsafe = _counts(whites, room)
        if state.aside:
            position = min(LAST_CHIP_SPACE, position + sum([red.value for red in state.aside]))
        key = position, room, whites, len(bag) - count, state.flask
        gain = self._drawing_on.get(key)
        if gain is None:
            stop = self.stopping(Pot(*key, (0.0, 0.0)))
            gain = self._drawing_on[key] = self._draw_on(*key) + self._usual_end - stop
        gain -= sum(self.ends(state.pot))
        if state.protection or last_look:
            risk, payoffs = unsafe / len(bag), self._payoffs
            saved = at(payoffs.covered, position + 2) - at(payoffs.boom, position + 2)
            gain += (1 - (1 - risk) ** state.protection) * saved
            gain -= last_look * risk * _LAST_LOOK_SPACES * self.space
        return gain + state.doubled * _DOUBLED_SPACES * self.space

    def spaces_by_look(self, blue: Chip) -> float:
        """Estimate the spaces that the action of blue 1 adds."""
        return self.powers.of(blue)[0] - blue.value * (1 + self._me.doubled)

    def with_chip(self, chip: Chip, acts: bool) -> float:
        """The value of the pot if this chip were placed now."""
        now = self.now
        if chip.color == "white":
            if not acts:
                return self.stopping(self._after_white(chip.value))
            if chip.value > now.room and len(self._me.pot) >= self._me.safe_chips:
                return self._exploding(chip.value)
            return self._with_white(chip.value)
        spaces, worth, end = self._power(chip)
        position = now.position + (spaces if acts else chip.value)
        after = now._replace(
            position=position, colored=now.colored - 1, last_two=(now.last_two[1], end)
        )
        return worth + self.playing_on(after)

    def as_a_gift(self, chip: Chip) -> float:
        """The gain from placing an extra chip: half, as it might have been drawn anyway."""
        if chip.color == "white":
            return -self.space
        spaces, worth, end = self._power(chip)
        return (self.space * spaces + worth) / 2 - end / 10  # A green is best left for later.

    def _exploding(self, value: int) -> float:
        curve = self._payoffs.covered if self._me.protection else self._payoffs.boom
        return at(curve, self.now.position + value) + self.now.last_two[1]

    def _after_white(self, value: int) -> Pot:
        position, room, whites, colored, flask, (_, last) = self.now
        whites = changed(whites, value, -1)
        return Pot(position + value, room - value, whites, colored, flask, (last, 0.0))

    def _with_white(self, value: int) -> float:
        kept = self.playing_on(self._after_white(value))
        return max(kept, self._after_flask) if self.now.flask else kept

    @cached_property
    def _after_flask(self) -> float:
        return self.playing_on(self.now._replace(flask=False)) - self.flask_cost

    def drawing(self) -> float:
        """The expected value of drawing now."""
        position, room, whites, colored, flask, (_, last) = self.now
        total = 0.0
        for value, count in enumerate(whites, start=1):
            if count:
                after = self._exploding if value > room else self._with_white
                total += count * after(value)
        if colored:
            usual = self._draw_on(position + self._advance, room, whites, colored - 1, flask)
            seven = self._seven if room == self._room_at_seven else 0.0
            for count, spaces, worth, end in self._colored:
                stop = at(self._payoffs.stop, position + spaces) + last + end + seven
                go_on = usual + self.space * (spaces - self._advance) + self._usual_end + end / 2
                is_full = position + spaces >= LAST_CHIP_SPACE
                total += count * (worth + (stop if is_full else max(stop, go_on)))
        return total / (sum(whites) + colored)

    def _last_draw(self, position: float, unsafe: int, whites: int, colored: float) -> float:
        """The value of one more draw, if it is the last."""
        safe = whites - unsafe + colored
        further = (colored * self._advance + 1.2 * (whites - unsafe)) / safe if safe > 0 else 0.0
        # Whole spaces will do for the pot that explodes.
        drawn = unsafe * self._exploded[min(LAST_CHIP_SPACE, int(position + 2.5))]
        drawn += safe * at(self._stop, position + further)
        return drawn / (whites + colored)

    def _best(
        self, position: float, room: int, whites: Whites, colored: float, flask: bool
    ) -> float:
        # The same whites come in many orders, with nearly the same colored chips between them.
        key = room, whites, flask, int(colored)
        if known := self._memo.get(key):
            then, left, worth = known
            still_drawn = (colored - left) * self._advance * min(0.6, 0.09 * (room + 1))
            return worth + self.space * (position - then + still_drawn)
        stop = at(self._stop, position)
        worth = stop + self._seven if room == self._room_at_seven else stop
        count, unsafe = _counts(whites, room)
        # A draw that loses at once is hardly ever saved by the draws after it.
        if not unsafe or self._last_draw(position, unsafe, count, colored) > stop:
            worth = max(worth, self._draw_on(position, room, whites, colored, flask))
        self._memo[key] = position, colored, worth
        return worth

    def _draw_on(
        self, position: float, room: int, whites: Whites, colored: float, flask: bool
    ) -> float:
        """The value of drawing: colored chips for as long as that pays, up to the next white."""
        count, unsafe = _counts(whites, room)
        advance, worth = self._advance, 0.0
        seven = self._seven if room == self._room_at_seven else 0.0
        if not count:
            return at(self._stop, position + advance * colored) + seven
        if unsafe:
            going, meets_white, drawn_before, drawn = 1.0, 0.0, 0.0, 0
            here, left = position, colored if colored > 0 else 0.0
            while True:
                each = going / (count + left)
                worth += each * unsafe * at(self._exploded, here + 2)
                safe_white = each * (count - unsafe)
                meets_white += safe_white
                drawn_before += safe_white * drawn
                going, drawn = each * left, drawn + 1
                here = position + advance * drawn
                left = colored - drawn if colored > drawn else 0.0
                stop = at(self._stop, here)
                if going < 0.03 or self._last_draw(here, unsafe, count, left) < stop:
                    worth += going * (stop + seven)
                    break
            if count == unsafe:
                return worth
            drawn_before /= meets_white
        else:
            meets_white, drawn_before = 1.0, colored / (count + 1)

        position += advance * drawn_before
        colored = colored - drawn_before if colored > drawn_before else 0.0
        undone = None
        for value, number, rest in _fitting(whites, room):
            kept = self._best(position + value, room - value, rest, colored, flask)
            if flask and (value > 1 or room <= 3):
                if undone is None:
                    undone = self._best(position, room, whites, colored, False) - self.flask_cost
                kept = max(kept, undone)
            worth += meets_white * number / (count - unsafe) * kept
        return worth
