"""A view from the dict that `View.to_dict` gave."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engine.board import Space
from engine.chance import Chance
from engine.chips import Chip, chips
from engine.decision import Choice, Decision
from engine.flow import brewing
from engine.flow.round import PHASES
from engine.game import Game
from engine.game_setup import setup_for
from engine.options import Goods, Option
from engine.player import FIELDS, PastRound, Player, as_tuples
from engine.rules import Rules
from engine.solo import Solo
from engine.table import Snapshot, Table
from engine.view import SeatContext, View


class _ViewFromDict(View):
    """A view made from a dict. `simulate` and `solo` refuse if the dict lacks what they need."""

    __slots__ = ()

    def simulate(self, rng: Random | None = None) -> Game:
        self._require_whole("simulate()")
        return super().simulate(rng)

    def solo(self) -> Solo:
        self._require_whole("solo()")
        return super().solo()

    def _require_whole(self, method: str) -> None:
        if missing := self._what_is_missing():
            raise ValueError(
                f"{method} needs more than this view's dict holds: {missing}. "
                "Take the view from a Game, or from arena.decisions()."
            )

    def _what_is_missing(self) -> str:
        if self.decision is None or self.decision.kind != "should_draw":
            return "outside should_draw, it does not say what is left to do in the round"
        brewers = [player for player in self.players if not player.stopped]
        if self.card == "first-white-back" and not all(player.white_total for player in brewers):
            return "it does not say who has had their first white"
        if any(player.safe_chips and player.set_aside for player in brewers):
            return "it does not say which reds were set aside in this round"
        return ""

    def __reduce__(self) -> tuple[Any, ...]:
        return _ViewFromDict, super().__reduce__()[1]


def view_from_dict(data: Mapping[str, Any]) -> View:
    """The view whose `to_dict()` is `data`. Its `rng` has the seed 0, and it has no clock.

    >>> from engine import make_view
    >>> view_from_dict(make_view(pot="W2 O1").to_dict()).me.pot
    (W2, O1)
    """
    try:
        return _ViewFromDict(_snapshot(data), data["seat"], SeatContext(0))
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"this is not a dict from view.to_dict(): {error!r}") from None


def _snapshot(data: Mapping[str, Any]) -> Snapshot:
    rules = Rules(**data["rules"])
    shown = Snapshot(
        as_tuples(map(_player, data["players"])),
        setup_for(rules),
        data["round"],
        tuple(data["cards_seen"]),
        {Chip.from_code(code): count for code, count in data["supply"].items()},
    )
    table = Table(shown, Chance(0, rules.players))
    table.open_shop()
    decision = data["decision"] and _decision(**data["decision"])
    if decision and decision.kind == "should_draw":
        table.phase = PHASES.index(brewing.beat)
        table.asked = tuple(
            player.seat
            for player in table.order
            if player.seat == decision.seat or (player.bag and player.pot and not player.stopped)
        )
    else:
        table.decision = decision
    return table.snapshot()


def _player(data: Mapping[str, Any]) -> Player:
    player = Player(**{name: data[name] for name in FIELDS if name in data})
    player.bag, player.pot, player.aside = (chips(data[at]) for at in ("bag", "pot", "set_aside"))
    player.spaces, player.position = tuple(data["pot_spaces"]), data["space"]["index"] - 1
    player.history = tuple(_past_round(**past) for past in data["history"])
    player.card_used = player.white_total > 0
    return player


def _past_round(pot: list[str], space: dict[str, Any], bought: list[str], **rest: Any) -> PastRound:
    return PastRound(pot=chips(pot), space=Space(**space), bought=chips(bought), **rest)


def _decision(kind: str, choices: list[Any], **rest: Any) -> Decision:
    return Decision(kind, choices=tuple(_choice(kind, choice) for choice in choices), **rest)


def _choice(kind: str, data: Any) -> Choice:
    if isinstance(data, list):
        return chips(data)
    if isinstance(data, Mapping):
        cost, gain = (_goods(**data[side]) for side in ("cost", "gain"))
        return Option(data["action"], cost, gain, data["chip"] and Chip.from_code(data["chip"]))
    return Chip.from_code(data) if kind == "place_extra" and data else data


def _goods(**data: Any) -> Goods:
    return Goods(**{**data, "chips": chips(data["chips"])})
