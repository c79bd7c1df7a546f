"""Works out the next few draws with the real chips and books. `Brew` estimates what lies beyond."""

from collections.abc import Callable
from math import inf

from engine import SPACES, Chip, View

from .box import LAST_CHIP_SPACE, O1, P1, W1, count_color, sorted_with, without
from .brew import Brew
from .facts import book_of
from .scoring import LAST_LOOK, Scoring, State, best_seen


class Lookahead:
    """Values states. A depth is the number of further draws that are worked out chip by chip.

    `finished` values a pot on a scoring space. A draw that `Brew` thinks worse than stopping by
    more than `margin` is not worked out. Nor is one from a pot that is worth `ceiling` already,
    and no estimate exceeds that.
    """

    def __init__(
        self,
        view: View,
        scoring: Scoring,
        brew: Brew,
        finished: Callable[[State, int], float],
        margin: float,
        ceiling: float = inf,
    ) -> None:
        self.scoring, self.brew, self._finished = scoring, brew, finished
        self._margin, self._ceiling = margin, ceiling
        self.now = scoring.state_of(view.me)
        self._books = {chip: book_of(chip.color, view.rules) for chip in set(view.me.chips)}
        self._long_w1 = book_of("red", view.rules) == "red-4"
        self._known: dict[tuple[State, int], float] = {}

    def scored(self, state: State) -> float:
        """The value of a pot that gets no more chips."""
        return max([self._finished(state, space) for space in self.scoring.spaces(state)])

    def stopping(self, state: State) -> float:
        if state.aside:
            return max(map(self.after_reds, self.scoring.with_reds(state)))
        return self.after_reds(state)

    def after_reds(self, state: State) -> float:
        """The value of stopping, with no more of the waiting reds placed."""
        worth = self.scored(state)
        if not self.scoring.gets_last_look(state):
            return worth
        place = self.scoring.with_last_chip
        after = {chip: self.scored(place(state, chip)) for chip in dict.fromkeys(state.bag)}
        return _with_look(worth, after, state, LAST_LOOK)

    def playing_on(self, state: State, depth: int) -> float:
        """The value of the better of stopping and drawing."""
        worth = self._known.get((state, depth))
        if worth is None:
            worth = self.stopping(state)
            can_draw = state.bag and state.position < LAST_CHIP_SPACE and not state.exploded
            if can_draw and worth < self._ceiling:
                gain = self.brew.gain_by_drawing(state, self.scoring.gets_last_look(state))
                if depth > 0 and gain > -self._margin:
                    worth = max(worth, self.drawing(state, depth))
                elif gain > 0:
                    worth = min(self._ceiling, worth + gain)
            self._known[state, depth] = worth
        return worth

    def drawing(self, state: State, depth: int) -> float:
        bag, total = state.bag, 0.0
        for chip in dict.fromkeys(bag):
            total += bag.count(chip) * self.with_chip(state, chip, depth - 1)
        return total / len(bag)

    def with_chip(self, state: State, chip: Chip, depth: int, acts: bool = True) -> float:
        """The value after this chip has come out of the bag, with or without its book's action."""
        position, pot, bag, whites, limit, flask, protection, doubled, *_ = state
        book = self._books[chip] if acts else ""
        bag, left = without(bag, chip), max(0, protection - 1)
        if book == "red-2":
            aside = sorted_with(state.aside, chip)
            return self.playing_on(state._replace(bag=bag, protection=left, aside=aside), depth)
        if book == "white":
            whites += chip.value
        elif book == "blue-2":
            left = max(left, chip.value)
        elif book == "yellow-3":
            limit = max(limit, 8 + (count_color(pot, "yellow") >= 2))
        exploded = book == "white" and whites > limit
        position += chip.value + (chip == O1 and self.scoring.card == "long-orange")
        position = min(LAST_CHIP_SPACE, position)
        extra = chip.value * doubled + self._extra(state, chip, book)
        further = min(LAST_CHIP_SPACE, position + extra)
        pot, worth = (*pot, chip), -inf
        # Extra spaces are only worth refusing for a ruby space.
        for space in {further, position} if SPACES[position + 1].ruby else (further,):
            points, rubies = state.points, state.rubies
            if chip == P1 and acts:
                points += self.scoring.purple_points(space)
            elif SPACES[space].ruby:
                rubies += book == "blue-3"
                points += chip.value * (book == "blue-4")
            # fmt: off
            after = State(
                space, pot, bag, whites, limit, flask, left, book == "yellow-2", points, rubies,
                state.aside, exploded, exploded and protection > 0,
            )
            # fmt: on
            worth = max(worth, self._after_placing(after, book, depth))
        if book == "white" and flask and not exploded and position < LAST_CHIP_SPACE:
            return max(worth, self.playing_on(state._replace(flask=False), depth))
        return worth

    def _extra(self, before: State, chip: Chip, book: str) -> int:
        """The extra spaces that a book offers to this chip."""
        pot = before.pot
        if book == "red-1":
            return (O1 in pot) + (pot.count(O1) > 2)
        if book == "red-3":
            return pot[-1].value if pot and pot[-1].color == "white" else 0
        if book == "yellow-4":
            return (1, 2, 3, 0)[min(3, count_color(pot, "yellow"))]
        return int(self._long_w1 and chip == W1 and count_color(pot, "red") > 0)

    def _after_placing(self, state: State, book: str, depth: int) -> float:
        pot = state.pot
        if book == "blue-1" and state.bag and state.position < LAST_CHIP_SPACE:
            if depth < 0:
                gained = round(self.brew.spaces_by_look(pot[-1]))
                further = min(LAST_CHIP_SPACE, state.position + gained)
                return self.playing_on(state._replace(position=further), 0)
            after = {
                chip: self.with_chip(state, chip, depth - 1)
                for chip in dict.fromkeys(state.bag)
                if chip.color != "white" or state.whites + chip.value <= state.limit
            }
            return _with_look(
                self.playing_on(state, max(0, depth - 1)), after, state, pot[-1].value
            )
        worth = self.playing_on(state, max(0, depth))
        if book == "yellow-1" and len(pot) > 1 and pot[-2].color == "white":
            return max(worth, self.playing_on(without_white(state, -2), max(0, depth)))
        return worth


def without_white(state: State, index: int) -> State:
    """The state after the pot's white at `index` (-1 or -2) is back in the bag. Nothing moves."""
    pot = list(state.pot)
    white = pot.pop(index)
    bag = sorted_with(state.bag, white)
    return state._replace(pot=tuple(pot), bag=bag, whites=state.whites - white.value)


def _with_look(plain: float, after: dict[Chip, float], state: State, seen: int) -> float:
    """The value of seeing some chips and placing the best, or none for the value `plain`."""
    ranked = sorted((chip for chip in after if after[chip] > plain), key=lambda chip: -after[chip])
    chances = best_seen(ranked, state.bag, seen)
    return plain + sum([chance * (after[chip] - plain) for chip, chance in chances])
