"""What a finished pot is worth in final points, with its real chips and rubies."""

from engine import SPACES, View

from .box import K1, P1
from .payoffs import Payoffs
from .powers import Powers
from .prices import Prices
from .scoring import Scoring, State


class Takings:
    def __init__(
        self, view: View, scoring: Scoring, prices: Prices, payoffs: Payoffs, powers: Powers
    ) -> None:
        self._scoring, self._prices, self._powers, self._die = scoring, prices, powers, payoffs.die
        self._refilled = view.card == "free-refill"
        self._kept_red = prices.gain({"set aside": 1})

    def of(self, state: State, space: int) -> float:
        """The value of this pot, scored on this space."""
        prices, powers, pot = self._prices, self._powers, state.pot
        points, rubies, steps, cheap = self._scoring.harvest(state, space)
        printed, coins = SPACES[space].points * prices.point, prices.coins[SPACES[space].coins]
        worth = max(printed, coins) if state.exploded and not state.protected else printed + coins
        worth += points * prices.point + steps * prices.droplet + powers.blacks(pot.count(K1))
        if not state.exploded:
            worth += self._die[state.position]
        if state.aside:
            worth += self._kept_red * sum([red.value for red in state.aside])
        if self._scoring.green == "green-2":
            worth += sum(map(powers.at_the_end, pot[-2:]))
        flask = state.flask or self._refilled
        return worth + max(
            [
                rest + bought * prices.droplet + prices.rubies(rubies + more - bought, flask)
                for more, rest in powers.purple_rewards(pot.count(P1))
                for bought in range(min(cheap, rubies) + 1)
            ]
        )
