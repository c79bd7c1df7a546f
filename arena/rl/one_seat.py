"""The Gymnasium environment."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from arena.commands.load import load
from arena.errors import UsageError
from arena.rl.episodes import RENDER_MODES, Episodes, observation_space
from arena.tournament.field import BotSpec
from engine import ACTIONS, Game
from engine.rules import MAX_PLAYERS

Observation = NDArray[np.float32]


class OneSeatEnv(gymnasium.Env[Observation, Any]):
    """One seat plays against bots: a list of one to three, or one bot for all the other seats.

    `reward` is "win", "points" or "adjusted". `house` answers the kinds in `leave_to_house`.
    Without `seat`, each game has a random one. `rules` are the arguments of `engine.Rules`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: BotSpec | Sequence[BotSpec] = "house",
        *,
        reward: str = "win",
        leave_to_house: str | Iterable[str] = (),
        seat: int | None = None,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        bots: list[Any] = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
        if isinstance(opponents, list | tuple):
            if not 0 < len(bots) < MAX_PLAYERS:
                raise UsageError(f"Give 1 to {MAX_PLAYERS - 1} opponents, not {len(bots)}.")
            rules.setdefault("players", len(bots) + 1)
        self._episodes = Episodes(rules, reward, leave_to_house, render_mode)
        players = self._episodes.rules.players
        if len(bots) not in (1, players - 1):
            raise UsageError(f"With players={players}, give one opponent for each other seat.")
        if seat is not None and seat not in range(players):
            raise UsageError(f"The seats are 0 to {players - 1}, so there is no seat {seat!r}.")
        loaded = [load(bot) for bot in bots]
        self._opponents = loaded * (players - 1) if len(loaded) == 1 else loaded
        self._fixed_seat = seat
        self.seat = seat or 0
        self.render_mode = render_mode
        self.observation_space = observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    @property
    def game(self) -> Game:
        """The game that is being played."""
        return self._episodes.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        players = self._episodes.rules.players
        if self._fixed_seat is None:
            self.seat = int(self.np_random.integers(players))
        seats = [(self.seat + step) % players for step in range(1, players)]
        self._episodes.start(seed, dict(zip(seats, self._opponents, strict=True)))
        if self.render_mode == "human":
            self.render()
        return self._episodes.observation(self.seat), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes, seat = self._episodes, self.seat
        is_legal = episodes.act(action)
        if self.render_mode == "human":
            self.render()
        info = {**self._info(), "illegal_action": not is_legal}
        is_over = episodes.game.decision is None
        return episodes.observation(seat), episodes.collect_reward(seat), is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal now."""
        return self._episodes.mask(self.seat).astype(bool)

    def render(self) -> Any:
        seats = range(self._episodes.rules.players)
        return self._episodes.render(
            self.render_mode,
            ["learner" if seat == self.seat else f"player_{seat}" for seat in seats],
        )

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episodes.mask(self.seat), **self._episodes.outcome(self.seat)}
