"""Decides whether to draw by trying both answers in simulated games. See docs/search.md.

It knows no book or card: the engine plays them. So it works under any rules.
"""

from random import Random

from bots import house
from engine import Game, View

ROLLOUTS = 16  # For each answer. A fixed number, so that a seed gives the same game anywhere.
RESERVE = 0.2  # Seconds. On a machine too slow for that many, the policy finishes the game.
HOPELESS_RISK = 0.5  # Not worth the time that it takes to check.

# A rollout ends with the round, so what outlasts it needs a price, in points for each round left.
CHIP_WORTH = 0.08  # For each coin that the chip costs.
DROPLET_WORTH = 0.4
RUBY_WORTH = 0.15

policy = house.choose  # Plays the simulated games, for every seat. Or try arena.load("investor").


def should_draw(view: View) -> bool:
    risk = view.me.explosion_chance
    if risk == 0 or risk > HOPELESS_RISK or view.time_left < RESERVE:
        return house.should_draw(view)
    # Both answers get the same seeds, so that less of their difference is noise.
    seeds = [view.rng.getrandbits(64) for _ in range(ROLLOUTS)]
    return sum(rollout(view, True, seed) - rollout(view, False, seed) for seed in seeds) > 0


def rollout(view: View, answer: bool, seed: int) -> float:
    game = view.simulate(Random(seed))
    game.apply(answer)
    game.play_out(policy, until="round")
    return worth(game, view)


def worth(game: Game, start: View) -> float:
    me = game.view(start.seat).me
    lasting = (
        CHIP_WORTH * start.price(me.chips) + DROPLET_WORTH * me.droplet + RUBY_WORTH * me.rubies
    )
    return me.score + (9 - start.round) * lasting
