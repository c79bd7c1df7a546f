"""Prints the decisions a second that Catanatron's random players answer, four to a game."""

import sys
from time import perf_counter

from catanatron import Color, Game, RandomPlayer


class Counting(RandomPlayer):
    decisions = 0

    def decide(self, game: object, actions: object) -> object:
        Counting.decisions += 1
        return super().decide(game, actions)


started, seed = perf_counter(), 0
while perf_counter() - started < float(sys.argv[1]):
    seed += 1
    Game([Counting(color) for color in Color], seed=seed).play()
print(Counting.decisions / (perf_counter() - started))
