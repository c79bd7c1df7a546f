"""A view from a described situation, for a bot's own unit tests."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from engine.board import EXTRA_WHITE_ROUND, LAST_CHIP_SPACE, ROUNDS, SPACES
from engine.chance import Chance
from engine.chips import BOX, STARTING_BAG, W1, chips, merged, without
from engine.decision import Decision
from engine.effect import Card
from engine.flow import brewing, scoring
from engine.flow.pot import lay
from engine.flow.round import PHASES
from engine.game import Game
from engine.game_setup import setup_for
from engine.player import Player
from engine.rules import MAX_PLAYERS, Rules
from engine.table import Table
from engine.view import SeatContext, View

_FACTS = (
    "score",
    "rubies",
    "droplet",
    "rats",
    "flask",
    "tube",
    "white_limit",
    "protection",
    "doubled",
    "stopped",
)


def make_view(
    pot: str | Iterable[str] = "",
    bag: str | Iterable[str] | None = None,
    *,
    round: int = 1,
    card: str | None = None,
    asked: Literal["should_draw", "buy"] = "should_draw",
    rules: Rules | None = None,
    opponents: Sequence[Mapping[str, Any]] = (),
    **facts: Any,
) -> View:
    """Build the view of seat 0. Without `bag`, the bag is the starting bag minus the pot.

    Each chip of the pot moves just its value, unless `space` gives the scoring space. Other
    `facts` are the player's fields, such as `score` or `flask`. `opponents` take the same.

    >>> make_view(pot="W2 O1 W2 W1", bag="W3 G1").me.explosion_chance
    0.5
    >>> make_view(space=4, asked="buy").decision.choices
    ((), (G1,), (O1,))
    """
    if round not in range(1, ROUNDS + 1):
        raise ValueError(f"a round is from 1 to {ROUNDS}, not {round!r}")
    if card is not None and card not in Card.by_id:
        raise ValueError(f"there is no card {card!r}; the cards are {', '.join(Card.by_id)}")
    if asked not in ("should_draw", "buy"):
        raise ValueError(f'asked is "should_draw" or "buy", not {asked!r}')
    rules = Game(rules or Rules(1 + len(opponents) if opponents else MAX_PLAYERS), seed=0).rules
    if len(opponents) >= rules.players:
        raise ValueError(f"a game of {rules.players} has no room for {len(opponents)} opponents")

    table = Table.initial(setup_for(rules), Chance(0, rules.players))
    table.round = round
    table.order = table.turn_order()
    if card is not None:
        table.cards_seen, table.card = (card,), Card.by_id[card]
    described = [{"pot": pot, "bag": bag, **facts}, *opponents, *[{}] * rules.players]
    for player, description in zip(table.players, described, strict=False):
        _set_up(table, player, **description)
    owned = [chip for player in table.players for chip in player.bag + player.pot]
    table.supply = {chip: max(0, count - owned.count(chip)) for chip, count in BOX.items()}
    table.open_shop()
    _ask(table, asked)
    return View(table.snapshot(), 0, SeatContext(0))


def _set_up(
    table: Table,
    player: Player,
    pot: str | Iterable[str] = "",
    bag: str | Iterable[str] | None = None,
    space: int | None = None,
    **facts: Any,
) -> None:
    if table.cards_seen and table.card.color == "blue":
        table.card.on_turned_for(table, player)
    for name, value in facts.items():
        if name not in _FACTS:
            raise TypeError(f"a player has no {name}; give pot, bag, space or {', '.join(_FACTS)}")
        setattr(player, name, value)
    player.position = min(player.droplet + player.rats, LAST_CHIP_SPACE - 1)
    player.bag = merged(STARTING_BAG, (W1,) * (table.round >= EXTRA_WHITE_ROUND))
    for chip in chips(pot):
        lay(table, player, chip, chip.value, "bag")
        if chip in player.bag:
            player.bag = without(player.bag, chip)
    if bag is not None:
        player.bag = merged(chips(bag), ())
    if space is not None:
        if space not in range(1, len(SPACES)):
            raise ValueError(f"a scoring space is from 1 to {len(SPACES) - 1}, not {space!r}")
        player.position = space - 1
    player.exploded = (
        player.white_total > player.white_limit and len(player.pot) > player.safe_chips
    )
    player.stopped |= player.exploded or player.position == LAST_CHIP_SPACE


def _ask(table: Table, kind: str) -> None:
    if kind == "buy":
        table.phase = PHASES.index(scoring.buy_chips) + 1
        for player in table.players:
            player.stopped = True
        baskets = table.setup.baskets(table.on_sale, SPACES[table.players[0].position + 1].coins)
        table.decision, table.on_answer = Decision("buy", 0, baskets), (scoring.buy, 0, ())
    else:
        table.phase = PHASES.index(brewing.beat)
        table.asked = tuple(
            player.seat
            for player in table.order
            if player.bag and not player.stopped and (player.pot or player.seat == 0)
        )
