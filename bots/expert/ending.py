"""What a finished pot of round 9 is worth, mainly by its chance to win.

That chance is exact against rivals who have stopped.
"""

from collections import Counter
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from engine import View

from .box import DIE, K1
from .rivals import PLACE, POINT, WIN, blacks_of, guess_of, worth_of_die
from .scoring import LAST_LOOK, Harvest, Scoring, State, best_seen, final_score

Chances = list[tuple[int, float]]
"""Final scores, each with its chance."""


class _Finish(NamedTuple):
    """One way in which a stopped rival's round can end."""

    chance: float
    reach: int
    """Its position for the die, or -1 if it exploded."""
    space: int
    plain: Chances
    rolled: Chances


@cache
def _after_die(harvest: Harvest, tube: int, rolls: int) -> Chances:
    scores: Counter[int] = Counter()
    for faces in product(DIE, repeat=rolls):
        after = harvest
        for face in faces:
            after = after.plus(face)
        scores[final_score(after, tube)] += 1
    return [(score, count / len(DIE) ** rolls) for score, count in scores.items()]


class Ending:
    """Values my finished pots. Stopped rivals are taken to score as many points as they can."""

    def __init__(self, view: View, scoring: Scoring) -> None:
        self._view, self._scoring = view, scoring
        self._rolls = 1 + (view.card == "double-die")
        self._blacks = [blacks_of(player) for player in view.players]
        self._neighbors = self._neighbors_of(view.seat, 0)
        self._stopped = [rival for rival in view.opponents if rival.stopped]
        self._guesses = [guess_of(one, view, scoring) for one in view.opponents if not one.stopped]
        self._unbeaten = worth_of_die(view, 1.0, brewing_only=True)
        self._tube = scoring.tube_of(view.me)
        self._finishes: dict[int, list[tuple[_Finish, ...]]] = {}
        self._known: dict[tuple[Harvest, int, int, int], float] = {}
        self._ahead: dict[int, tuple[float, float]] = {}
        self.is_exact = not self._guesses
        self.sure_win = WIN + PLACE * len(view.opponents)
        """What a sure win is worth, with the points that the pot has now."""
        now = scoring.state_of(view.me)
        harvest = scoring.last_harvest(now, now.position + 1, self._neighbors)
        self._score_now = final_score(harvest, self._tube)

    def _neighbors_of(self, seat: int, my_blacks: int) -> tuple[int, int]:
        blacks = self._blacks.copy()
        blacks[self._view.seat] = my_blacks
        return blacks[(seat + 1) % len(blacks)], blacks[seat - 1]

    def of(self, state: State, space: int) -> float:
        """The value of this pot, scored on this space."""
        harvest = self._scoring.last_harvest(state, space, self._neighbors)
        key = harvest, -1 if state.exploded else state.position, space, state.pot.count(K1)
        if key not in self._known:
            self._known[key] = self._value(*key)
        return self._known[key]

    def _value(self, harvest: Harvest, reach: int, space: int, blacks: int) -> float:
        if blacks not in self._finishes:
            each = [self._finishes_of(rival.seat, blacks) for rival in self._stopped]
            self._finishes[blacks] = list(product(*each))
        total = 0.0
        for rivals in self._finishes[blacks]:
            furthest = max([reach, *[rival.reach for rival in rivals]])
            rolled = self._unbeaten[furthest] if furthest >= 0 else 0.0
            for roller, chance in ((furthest, rolled), (None, 1 - rolled)):
                if chance:
                    chance *= prod([rival.chance for rival in rivals])
                    for score, mine in _after_die(
                        harvest, self._tube, self._rolls * (reach == roller)
                    ):
                        total += chance * mine * self._standing(score, space, rivals, roller)
        return total

    def _standing(
        self, score: int, space: int, rivals: tuple[_Finish, ...], roller: int | None
    ) -> float:
        """The value of a final score, if the rivals at the position `roller` roll the die."""
        if score not in self._ahead:
            chances = [guess.below(score) for guess in self._guesses]
            self._ahead[score] = prod(chances), sum(chances)
        win, above = self._ahead[score]
        for rival in rivals:
            tie, ahead = (space > rival.space) + (space == rival.space) / 2, 0.0
            for theirs, chance in rival.rolled if rival.reach == roller else rival.plain:
                if score >= theirs:
                    ahead += chance if score > theirs else chance * tie
            win, above = win * ahead, above + ahead
        return WIN * win + PLACE * above + POINT * (score - self._score_now)

    def _finishes_of(self, seat: int, my_blacks: int) -> list[_Finish]:
        scoring, player = self._scoring, self._view.players[seat]
        neighbors, tube = self._neighbors_of(seat, my_blacks), scoring.tube_of(player)

        def scored(state: State) -> tuple[int, int]:
            return max(
                (final_score(scoring.last_harvest(state, space, neighbors), tube), space)
                for space in scoring.spaces(state)
            )

        def finish(state: State, chance: float) -> _Finish:
            space = scored(state)[1]
            harvest = scoring.last_harvest(state, space, neighbors)
            plain, rolled = (_after_die(harvest, tube, rolls) for rolls in (0, self._rolls))
            return _Finish(chance, -1 if state.exploded else state.position, space, plain, rolled)

        state = max(scoring.with_reds(scoring.state_of(player)), key=scored)
        if not scoring.gets_last_look(state):
            return [finish(state, 1.0)]
        after = {
            chip: max(state, scoring.with_last_chip(state, chip), key=scored)
            for chip in dict.fromkeys(state.bag)
        }
        ranked = sorted(after, key=lambda chip: scored(after[chip]), reverse=True)
        # Chips that score alike are taken together, or three rivals would make hundreds of cases.
        alike: dict[tuple[int, int], _Finish] = {}
        for chip, chance in best_seen(ranked, state.bag, LAST_LOOK):
            if chance:
                one = alike.setdefault(scored(after[chip]), finish(after[chip], 0.0))
                alike[scored(after[chip])] = one._replace(chance=one.chance + chance)
        return list(alike.values())
