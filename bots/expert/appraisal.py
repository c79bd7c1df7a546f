"""Estimates what each choice of a decision is worth, in final points."""

from collections.abc import Callable, Sequence
from math import inf

from engine import Basket, Chip, Decision, Goods, Option, View

from .box import FIRST_ROUND_ON_SALE, GLASSES, P1, without
from .brew import Brew, Pot, changed, whites_in
from .ending import Ending
from .lookahead import Lookahead, without_white
from .network import Network, fitted
from .payoffs import Payoffs
from .prices import Prices
from .scoring import Scoring, State
from .takings import Takings

_OBVIOUS_GAIN = 2.0
"""The value given to a choice that is plainly the best."""
_CLOSE = 0.3
"""Points. Choices that are estimated to be closer than this are worked out with the real chips."""
_FLASK_BIAS = 0.25
"""Points. Self-play shows that the estimates favor using the flask by about this much."""
_DEPTH, _EXACT_DEPTH = 2, 3
"""The draws that are worked out: as a rule, and in round 9 once all rivals have stopped."""


def _is_safe(view: View) -> bool:
    """Whether even a white 3 would fit."""
    return view.me.white_limit - view.me.white_total >= 3


def _obvious(view: View, decision: Decision) -> bool | None:
    """The answer if it needs no thought, or else None. Most decisions need none."""
    me = view.me
    if decision.kind == "should_draw" and _is_safe(view):
        return True
    if decision.kind == "use_flask":
        needs_no_refill = view.round == 9 or view.card == "free-refill"
        if _is_safe(view) or (me.pot[-1].value == 1 and not needs_no_refill):
            return False
    if decision.kind == "move_further" and me.explosion_chance == 0 and not me.stopped:
        return True
    return None


class Appraiser:
    """Estimates choices for one seat in one game. Only differences between estimates matter.

    With `for_the_win`, round 9 is weighed mainly by the chance to win instead.
    """

    def __init__(self, for_the_win: bool = True, network: Network | None = None) -> None:
        self._for_the_win, self._network = for_the_win, network or fitted()
        self._round = 0
        self._kept_prices: dict[tuple[int, int], Prices] = {}
        """By the round in which they were worked out, and the number of rounds that are over."""

    def best(self, view: View, decision: Decision) -> object:
        """Return the choice with the highest estimate."""
        obvious = _obvious(view, decision)
        if obvious is not None and not self._ends_alone(view):
            return obvious
        worth = self.worth(view, decision)
        return decision.choices[worth.index(max(worth))]

    def worth(self, view: View, decision: Decision) -> list[float]:
        """Estimate each choice, with the method that is named after the decision's kind."""
        appraise: Callable[[View, Decision], Sequence[float]] = getattr(self, f"_{decision.kind}")
        return list(appraise(view, decision))

    def _prices(self, view: View, rounds_over: int) -> Prices:
        key = view.round, rounds_over
        if key not in self._kept_prices:
            self._kept_prices[key] = Prices(view, rounds_over, self._network)
        self._kept_prices[key].look_again(view)
        return self._kept_prices[key]

    def _brew(self, view: View) -> Brew:
        prices = self._prices(view, view.round)
        if self._round != view.round:
            self._round, self._payoffs = view.round, Payoffs(view, prices, self._for_the_win)
        return Brew(view, prices, self._payoffs)

    def _ends_alone(self, view: View) -> bool:
        """Whether it plays for the win in round 9, and all rivals have stopped."""
        last = self._for_the_win and view.round == 9
        return last and all(rival.stopped for rival in view.opponents)

    def lookahead(self, view: View, brew: Brew | None = None) -> Lookahead:
        """The search with real chips, from this view."""
        brew, scoring = brew or self._brew(view), Scoring(view.rules, view.card)
        if not (self._for_the_win and view.round == 9):
            prices = self._prices(view, view.round)
            takings = Takings(view, scoring, prices, self._payoffs, brew.powers)
            return Lookahead(view, scoring, brew, takings.of, _CLOSE)
        ending = Ending(view, scoring)
        if ending.is_exact:
            return Lookahead(view, scoring, brew, ending.of, inf, ending.sure_win)
        return Lookahead(view, scoring, brew, ending.of, 2 * _CLOSE * self._payoffs.scale)

    def _refined(
        self,
        view: View,
        brew: Brew,
        rough: Sequence[float],
        exact: Callable[[Lookahead, int], Sequence[float]],
    ) -> Sequence[float]:
        """The rough estimates if one is clearly best, or else those that `exact` works out."""
        me, alone = view.me, self._ends_alone(view)
        second, first = sorted(rough)[-2:]
        # The rough estimates know nothing of these.
        unusual = me.set_aside or me.protection or view.card == "one-more-chip"
        close = first - second < _CLOSE * self._payoffs.scale * (2 if unusual else 1)
        if me.safe_chips or not (close or alone):
            return rough
        depth = _EXACT_DEPTH if alone else _DEPTH
        slow = view.card == "one-more-chip" or len(me.set_aside) > 2
        return exact(self.lookahead(view, brew), depth - slow)

    def _either(
        self,
        view: View,
        brew: Brew,
        rough: Sequence[float],
        change: Callable[[State], State],
        cost: float = 0.0,
    ) -> Sequence[float]:
        """Refine the estimates of playing on without a change, and with it at this cost."""

        def exact(ahead: Lookahead, depth: int) -> Sequence[float]:
            now, then = ahead.now, change(ahead.now)
            return ahead.playing_on(now, depth - 1), ahead.playing_on(then, depth - 1) - cost

        return self._refined(view, brew, rough, exact)

    def _should_draw(self, view: View, decision: Decision) -> Sequence[float]:
        if len(view.me.pot) < view.me.safe_chips:
            return 0.0, _OBVIOUS_GAIN
        brew = self._brew(view)

        def exact(ahead: Lookahead, depth: int) -> Sequence[float]:
            return ahead.stopping(ahead.now), ahead.drawing(ahead.now, depth)

        return self._refined(view, brew, (brew.stopping(brew.now), brew.drawing()), exact)

    def _without_white(self, view: View, brew: Brew, index: int) -> Pot:
        """The pot after its white at `index` (-1 or -2) has gone back to the bag."""
        me, now = view.me, brew.now
        value = me.pot[index].value
        now = now._replace(room=now.room + value, whites=changed(now.whites, value, +1))
        if index == -2:  # The yellow stays where it is.
            return now._replace(last_two=brew.ends(me.pot[:-2] + me.pot[-1:]))
        position = me.pot_spaces[-2] if len(me.pot) > 1 else me.droplet + me.rats
        return now._replace(position=position, last_two=brew.ends(me.pot[:-1]))

    def _use_flask(self, view: View, decision: Decision) -> Sequence[float]:
        brew = self._brew(view)
        undone = self._without_white(view, brew, -1)._replace(flask=False)
        bias = _FLASK_BIAS if view.round < 9 else 0.0
        rough = brew.playing_on(brew.now), brew.playing_on(undone) - brew.flask_cost - bias
        if _is_safe(view) and not self._ends_alone(view):
            return rough  # The end is too far off for a few draws to show it.

        def used(now: State) -> State:
            return without_white(now, -1)._replace(position=int(undone.position), flask=False)

        return self._either(view, brew, rough, used, bias)

    def _return_white(self, view: View, decision: Decision) -> Sequence[float]:
        brew = self._brew(view)
        index = -1 if view.me.pot[-1].color == "white" else -2
        undone = self._without_white(view, brew, index)
        rough = brew.playing_on(brew.now), brew.playing_on(undone)
        if not self._ends_alone(view) or view.me.stopped:
            return rough

        def returned(now: State) -> State:
            return without_white(now, index)._replace(position=int(undone.position))

        return self._either(view, brew, rough, returned)

    def _move_further(self, view: View, decision: Decision) -> Sequence[float]:
        brew = self._brew(view)
        further = brew.now._replace(position=brew.now.position + decision.spaces)
        rough = brew.playing_on(brew.now), brew.playing_on(further) + 1e-6
        if not self._ends_alone(view) or view.me.stopped:
            return rough
        space = int(further.position)
        stay, move = self._either(view, brew, rough, lambda now: now._replace(position=space))
        return stay, move + 1e-9

    def _place_extra(self, view: View, decision: Decision) -> Sequence[float]:
        brew, acts = self._brew(view), not view.me.stopped
        chips: Sequence[Chip] = decision.choices[1:]
        if not acts:
            ahead = self.lookahead(view, brew)
            states = [ahead.now, *(ahead.scoring.with_last_chip(ahead.now, one) for one in chips)]
            return list(map(ahead.scored, states))
        if brew.now.room >= 2 and not self._ends_alone(view):
            return 0.0, *map(brew.as_a_gift, chips)

        def exact(ahead: Lookahead, depth: int) -> Sequence[float]:
            after = (ahead.with_chip(ahead.now, chip, depth - 1) for chip in chips)
            return ahead.playing_on(ahead.now, depth - 1), *after

        rough = brew.playing_on(brew.now), *(brew.with_chip(chip, acts) for chip in chips)
        return self._refined(view, brew, rough, exact)

    def _after_explosion(self, view: View, decision: Decision) -> Sequence[float]:
        prices, space = self._prices(view, view.round), view.me.space
        return space.points * prices.point, prices.coins[space.coins]

    def _buy(self, view: View, decision: Decision) -> Sequence[float]:
        prices = self._prices(view, view.round)
        if prices.are_for_other_chips(view):
            self._kept_prices.clear()
            prices = self._prices(view, view.round)
        baskets: Sequence[Basket] = decision.choices
        return [sum(map(prices.chip, basket), 0.0) for basket in baskets]

    def _step_values(self, view: View, prices: Prices) -> dict[str, float]:
        """What a droplet step is worth in each place that it can go."""
        tube, worth = view.me.tube, {"pot": prices.droplet}
        if view.rules.test_tubes and tube < len(GLASSES):
            glass = GLASSES[tube]
            if P1 in glass.chips and view.round < FIRST_ROUND_ON_SALE["purple"]:
                glass = Goods()
            further = prices.gain({f"glass {tube + 1}": 1, f"glass {tube}": -1})
            worth["tube"] = prices.goods(glass) + further
        return worth

    def _move_droplet(self, view: View, decision: Decision) -> Sequence[float]:
        step = self._step_values(view, self._prices(view, view.round))
        return [step[way] for way in decision.choices]

    def _spend_rubies(self, view: View, decision: Decision) -> Sequence[float]:
        prices = self._prices(view, view.round)
        step = max(self._step_values(view, prices).values())
        worth = {"keep": prices.kept_pair, "flask": prices.flask, "droplet": step}
        return [worth[choice] for choice in decision.choices]

    def _fortune(self, view: View, decision: Decision) -> Sequence[float]:
        if decision.choices[1].action == "restart":
            return self._restart(view)
        before_brewing = not view.me.pot
        prices = self._prices(view, view.round - before_brewing)
        step = max(self._step_values(view, prices).values())
        space = self._brew(view).space if decision.choices[1].cost.rats else 0.0

        def worth(option: Option) -> float:
            gain, cost = option.gain, option.cost
            paid = cost.rubies * prices.ruby(view.me.rubies - 1, view.me.flask) + cost.rats * space
            steps = gain.droplet * (step - prices.droplet)
            return prices.goods(gain) + steps - paid - sum(map(prices.chip, cost.chips))

        return [worth(option) for option in decision.choices]

    def _restart(self, view: View) -> Sequence[float]:
        me, brew = view.me, self._brew(view)
        owned = me.bag + me.pot
        whites = whites_in(owned)
        restarted = Pot(
            me.droplet + me.rats, 7, whites, len(owned) - sum(whites), me.flask, (0.0, 0.0)
        )
        as_it_is = brew.stopping if brew.now.room < 0 else brew.playing_on
        return as_it_is(brew.now), brew.playing_on(restarted)

    def _book_action(self, view: View, decision: Decision) -> Sequence[float]:
        if decision.choices[1].chip is None:
            return self._fortune(view, decision)
        ahead = self.lookahead(view)
        now = ahead.now

        def worth(option: Option) -> float:
            if option.chip is None:
                return ahead.after_reds(now)
            if option.action == "place":
                return ahead.stopping(ahead.scoring.with_red(now, option.chip))
            return ahead.stopping(now._replace(aside=without(now.aside, option.chip))) - 1e-9

        return [worth(option) for option in decision.choices]
