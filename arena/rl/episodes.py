"""What both environments share: games that stop only where a learner must act."""

import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arena.errors import UsageError
from arena.rl.rewards import REWARDS
from arena.story.narration import Narrator
from bots import house
from engine import ACTIONS, FEATURES, KINDS, Game, Rules
from engine.encoding.actions import action_number, legal_actions
from engine.encoding.features import HIGHEST, packed_features
from engine.game import Chooser
from engine.reference import reference

RENDER_MODES = ["ansi", "human"]
_MOST_EMPTY_GAMES = 200


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(0.0, HIGHEST, (len(FEATURES),), np.float32)


class Episodes:
    """Plays one game after another. Bots answer every decision that is not a learner's."""

    def __init__(
        self,
        rules: Mapping[str, Any],
        reward: str,
        leave_to_house: str | Iterable[str],
        render_mode: str | None,
    ) -> None:
        for name in rules.keys() - Rules.__dataclass_fields__.keys():
            known = ", ".join(Rules.__dataclass_fields__)
            raise UsageError(f"There is no option {name!r}. The rules are {known}.")
        try:
            self.rules = Rules(**rules)
        except ValueError as error:
            raise UsageError(f"These rules cannot be played: {error}") from None
        left = [leave_to_house] if isinstance(leave_to_house, str) else list(leave_to_house)
        _check("reward", [reward], REWARDS)
        _check("leave_to_house", left, KINDS)
        _check("render_mode", [render_mode], [None, *RENDER_MODES])
        if set(left) == set(KINDS):
            raise UsageError("leave_to_house names every kind, so nothing is left to learn.")
        self._new_reward, self._left_to_house = REWARDS[reward], frozenset(left)
        self._lines_printed = 0
        self._seeds = Random()
        self._game: Game | None = None
        self._warned = False

    @property
    def game(self) -> Game:
        if self._game is None:
            raise UsageError("There is no game yet. Call reset() first.")
        return self._game

    def start(self, seed: int | None, opponents: Mapping[int, Chooser]) -> None:
        """Start a game with `opponents` by seat, skipping any that asks no learner anything."""
        if seed is not None:
            seed = int(seed)
            self._seeds.seed(seed)
        self._opponents, self._lines_printed = opponents, 0
        for _ in range(_MOST_EMPTY_GAMES):
            self._game = Game(self.rules, self._seeds.getrandbits(63) if seed is None else seed)
            self._reward = self._new_reward(self._game, self.rules)
            self._paid = [0.0] * self.rules.players
            self._let_bots_play()
            if self._game.decision is not None:
                return
            seed = None
        learned = ", ".join(kind for kind in KINDS if kind not in self._left_to_house)
        raise UsageError(
            f"{_MOST_EMPTY_GAMES} games under these rules never asked for {learned}. "
            "Leave fewer kinds to house."
        )

    def act(self, action: SupportsIndex) -> bool:
        """Take an action, and play on to a learner's next turn. Returns whether it was legal.

        An illegal action plays the passive choice, as a fault does in a tournament.
        """
        game = self.game
        if (decision := game.decision) is None:
            raise UsageError("The game is over. Call reset() to start another.")
        number, legal = action_number(action), legal_actions(decision.kind, decision.choices)
        is_legal = number in legal
        if not is_legal and not self._warned:
            self._warned = True
            warnings.warn(
                f"Action {number} is not legal in this {decision.kind} decision, so the passive "
                "choice is played. Pick among the actions that the mask allows.",
                stacklevel=3,
            )
        game.apply(decision.choices[legal.index(number) if is_legal else 0])
        self._let_bots_play()
        return is_legal

    def _let_bots_play(self) -> None:
        game = self.game
        while (decision := game.decision) is not None:
            player = self._opponents.get(decision.seat)
            if player is None:
                if decision.kind not in self._left_to_house:
                    return
                player = house.choose
            game.apply(player(game.view(decision.seat), decision))

    def collect_reward(self, seat: int) -> float:
        """What the seat has earned since this was last called for it."""
        before, self._paid[seat] = self._paid[seat], self._reward.earned(seat)
        return self._paid[seat] - before

    def observation(self, seat: int) -> NDArray[np.float32]:
        return np.frombuffer(packed_features(self.game.view(seat))).astype(np.float32)

    def mask(self, seat: int) -> NDArray[np.int8]:
        """1 for each action that the seat may take now. All are 0 while it is another's turn."""
        decision = self.game.decision
        if decision is None or decision.seat != seat:
            return np.zeros(len(ACTIONS), np.int8)
        return _mask(decision.kind, decision.choices).copy()

    def outcome(self, seat: int) -> dict[str, Any]:
        """The seat's score and place, once the game is over."""
        result = self.game.result
        return {"score": result.scores[seat], "place": result.places[seat]} if result else {}

    def render(self, mode: str | None, names: list[str]) -> str | None:
        """Tell the game as `arena play` does. "ansi" returns all, "human" prints what is new."""
        if mode is None:
            return None
        narrator = Narrator(reference(), names)
        lines = [line for event in self.game.events for line in narrator.tell(event)]
        if mode == "ansi":
            return "\n".join(lines)
        for line in lines[self._lines_printed :]:
            print(line)
        self._lines_printed = len(lines)
        return None


@lru_cache(maxsize=1024)
def _mask(kind: str, choices: tuple[Any, ...]) -> NDArray[np.int8]:
    mask = np.zeros(len(ACTIONS), np.int8)
    mask.put(legal_actions(kind, choices), 1)
    return mask


def _check(option: str, given: Iterable[object], known: Iterable[object]) -> None:
    allowed = list(known)
    for value in given:
        if value not in allowed:
            raise UsageError(f"{option} takes {', '.join(map(repr, allowed))}, not {value!r}.")
