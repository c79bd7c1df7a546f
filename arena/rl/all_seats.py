"""The PettingZoo environment."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.rl.episodes import RENDER_MODES, Episodes, observation_space
from engine import ACTIONS, Game


class AllSeatsEnv(AECEnv):  # type: ignore[misc]
    """Every seat is an agent, from "player_0" on, and they act in turn.

    `reward` is "win", "points" or "adjusted". `house` answers the kinds in `leave_to_house`.
    `rules` are the arguments of `engine.Rules`.
    """

    metadata = {  # noqa: RUF012
        "name": "quacks_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        reward: str = "win",
        leave_to_house: str | Iterable[str] = (),
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        super().__init__()
        self._episodes = Episodes(rules, reward, leave_to_house, render_mode)
        self._seats = {f"player_{seat}": seat for seat in range(self._episodes.rules.players)}
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game(self) -> Game:
        """The game that is being played."""
        return self._episodes.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.start(seed, opponents={})
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._next_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        episodes, seat = self._episodes, self._seats[agent]
        return {"observation": episodes.observation(seat), "action_mask": episodes.mask(seat)}

    def step(self, action: SupportsIndex | None) -> None:
        if self.game.decision is None and self.agents:
            self._was_dead_step(action)
            return
        agent = self.agent_selection
        is_legal = self._episodes.act(action)  # type: ignore[arg-type]  # It refuses None.
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {
            name: self._episodes.collect_reward(seat) for name, seat in self._seats.items()
        }
        self._accumulate_rewards()
        self.infos[agent] = {"illegal_action": not is_legal}
        self._next_turn()

    def _next_turn(self) -> None:
        decision = self.game.decision
        self.agent_selection = self.agents[decision.seat if decision else 0]
        self.terminations = dict.fromkeys(self.agents, decision is None)
        if decision is None:
            for agent, seat in self._seats.items():
                self.infos[agent] = self.infos[agent] | self._episodes.outcome(seat)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episodes.render(self.render_mode, self.possible_agents)

    def close(self) -> None:
        """There is nothing to release."""
