"""Works out when to draw, stop and use the flask, by expectimax over its bag.

It sees a chip as white or colored, with a value, and leaves the books' actions out.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from bots.investor import after_explosion, buy
from engine import SPACES, Chip, View

__all__ = ["after_explosion", "buy", "should_draw", "use_flask"]

# In points, by round. Coins and rubies buy less and less as the rounds run out.
COIN_WORTH = (1.0, 0.9, 0.7, 0.55, 0.45, 0.3, 0.2, 0.12, 0.2)
RUBY_WORTH = (2.0, 1.8, 1.6, 1.4, 1.2, 1.0, 0.8, 0.6, 0.5)
FLASK_WORTH = (2.0, 1.8, 1.6, 1.4, 1.2, 1.0, 0.8, 0.6, 0.0)
DIE_WORTH = 0.5  # The chance of a roll, which an exploded pot gives up.

SPOON = len(SPACES) - 1
GROUPS = ((1, 1), (2, 2), (3, 3), (1, 0), (2, 0), (4, 0))  # Spaces moved, and white added.
Bag = tuple[int, ...]  # How many chips of each group. The search in `plan` names them one by one.


def payoffs(round: int) -> tuple[list[float], list[float]]:
    """What it is worth to stop on each space, and to explode there."""
    stopped, exploded = [], []
    for space in SPACES:
        coins = space.coins // 5 if round == 9 else space.coins * COIN_WORTH[round - 1]
        ruby = space.ruby * RUBY_WORTH[round - 1]
        stopped.append(space.points + coins + ruby + DIE_WORTH)
        exploded.append(max(space.points, coins) + ruby)
    return stopped, exploded


@lru_cache(maxsize=1)  # A round's decisions share one memo.
def plan(round: int) -> Callable[[Bag, int, int, bool], tuple[float, bool]]:
    """Return the round's memoized search function."""
    # A chip that would pass the spoon, by 4 spaces at most, lands on it.
    stopped, exploded = (by_space + by_space[-1:] * 4 for by_space in payoffs(round))
    refill = FLASK_WORTH[round - 1]

    @cache  # The counts are not in a tuple, which would take twice the time.
    def value(
        w1: int, w2: int, w3: int, c1: int, c2: int, c4: int, space: int, room: int, flask: bool
    ) -> float:
        """The value of best play from here. `room` is the white that fits.

        The bag has `w1` whites of value 1, `c2` colored chips of value 2, and so on.
        """
        size = w1 + w2 + w3 + c1 + c2 + c4
        if not size or space >= SPOON:
            return stopped[space]
        total = 0.0
        for white, count in ((1, w1), (2, w2), (3, w3)):
            if white > room:
                total += count * exploded[space + white]
            elif count:
                ones, twos, threes = w1 - (white == 1), w2 - (white == 2), w3 - (white == 3)
                worth = value(ones, twos, threes, c1, c2, c4, space + white, room - white, flask)
                if flask and space + white < SPOON:
                    worth = max(worth, value(w1, w2, w3, c1, c2, c4, space, room, False) - refill)
                total += count * worth
        if c1:
            total += c1 * value(w1, w2, w3, c1 - 1, c2, c4, space + 1, room, flask)
        if c2:
            total += c2 * value(w1, w2, w3, c1, c2 - 1, c4, space + 2, room, flask)
        if c4:
            total += c4 * value(w1, w2, w3, c1, c2, c4 - 1, space + 4, room, flask)
        return max(stopped[space], total / size)

    def best(bag: Bag, space: int, room: int, flask: bool) -> tuple[float, bool]:
        """The value of best play, and whether it draws."""
        worth = value(*bag, space, room, flask)
        return worth, worth > stopped[space]

    return best


def grouped(chips: tuple[Chip, ...]) -> Bag:
    """Count the chips in each of `GROUPS`."""
    groups = [(chip.value, chip.value if chip.color == "white" else 0) for chip in chips]
    return tuple(map(groups.count, GROUPS))


def should_draw(view: View) -> bool:
    me = view.me
    if me.explosion_chance == 0:
        return True
    room = me.white_limit - me.white_total
    return plan(view.round)(grouped(me.bag), me.space.index, room, me.flask)[1]


def use_flask(view: View) -> bool:
    me = view.me
    if me.explosion_chance == 0:
        return False
    best, chip = plan(view.round), me.pot[-1]
    room = me.white_limit - me.white_total
    before = 1 + (me.pot_spaces[-2] if len(me.pot) > 1 else me.droplet + me.rats)
    kept = best(grouped(me.bag), me.space.index, room, True)[0]
    returned = best(grouped((*me.bag, chip)), before, room + chip.value, False)[0]
    return returned - FLASK_WORTH[view.round - 1] > kept
