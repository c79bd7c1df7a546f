"""A view from a described situation, for a bot's own unit tests."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.board import EXTRA_WHITE_ROUND, LAST_CHIP_SPACE, ROUNDS, SPACES
from engine.chance import Chance
from engine.chips import BOX, STARTING_BAG, W1, Chips, chips, merged, without
from engine.decision import KINDS, Decision
from engine.effect import Book, Card
from engine.flow import brewing, scoring
from engine.flow.pot import lay
from engine.flow.round import PHASES
from engine.game import Game
from engine.game_setup import setup_for
from engine.player import Player
from engine.rules import MAX_PLAYERS, Rules
from engine.situation_defaults import ADDING_SPACES, DEFAULTS, NEEDS, USUAL_CARD, Facts
from engine.situation_moments import table_that_asks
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
    round: int | None = None,
    card: str | None = None,
    asked: str = "should_draw",
    source: str | None = None,
    seen: str | Iterable[str] | None = None,
    rules: Rules | None = None,
    opponents: Sequence[Mapping[str, Any]] = (),
    **facts: Any,
) -> View:
    """Build the view of seat 0 at a decision of the kind `asked`, which the engine works out.

    Without `bag`, the bag is the starting bag minus the pot. Each chip of the pot moves just its
    value, unless `space` gives the scoring space. Other `facts` are the player's fields, such as
    `score` or `flask`. `opponents` take the same. `source` is the book or card that asks, and
    `seen` holds the chips that it looks at. What the decision needs and is not given is assumed.

    >>> make_view(pot="W2 O1 W2 W1", bag="W3 G1").me.explosion_chance
    0.5
    >>> make_view(space=4, asked="buy").decision.choices
    ((), (G1,), (O1,))
    >>> make_view("W2 B2", asked="place_extra", seen="W3 O1").decision.choices
    (None, O1, W3)
    """
    if round is not None and round not in range(1, ROUNDS + 1):
        raise ValueError(f"a round is from 1 to {ROUNDS}, not {round!r}")
    if card is not None and card not in Card.by_id:
        raise ValueError(f"there is no card {card!r}; the cards are {', '.join(Card.by_id)}")
    if asked not in KINDS:
        raise ValueError(f"asked is one of {', '.join(KINDS)}, not {asked!r}")
    rules = Game(rules or _usual_rules(asked, source, len(opponents)), seed=0).rules
    if len(opponents) >= rules.players:
        raise ValueError(f"a game of {rules.players} has no room for {len(opponents)} opponents")
    if card is None and source in Card.by_id:
        card = source
    elif card is None and asked == "fortune":
        card = USUAL_CARD
    _check_source(source, rules, card)

    optional = {"pot": chips(pot), "round": round, "opponents": opponents}
    given = {name: value for name, value in optional.items() if value} | facts
    given["bag"] = bag if bag is None else chips(bag)
    if asked in DEFAULTS:
        table = _asking(rules, card, given, asked, source, seen if seen is None else chips(seen))
    elif source is not None or seen is not None:
        raise ValueError(f"no book or card asks {asked}, so it takes no source and no seen")
    elif asked == "buy":
        table = _buying(rules, card, given)
    else:
        table = _drawing(rules, card, given)
    return View(table.snapshot(), 0, SeatContext(0))


def _usual_rules(kind: str, source: str | None, opponents: int) -> Rules:
    color, _, number = (source or "").partition("-")
    books = {color: int(number)} if source in Book.by_id and number else {}
    players = 1 + opponents if opponents else MAX_PLAYERS
    return Rules(players, books=books, test_tubes=kind == "move_droplet")


def _in_play(rules: Rules, card: str | None) -> set[str | None]:
    """The ids of the books and the card, and None."""
    return {None, card, *(book.id for book in setup_for(rules).books)}


def _check_source(source: str | None, rules: Rules, card: str | None) -> None:
    if source in _in_play(rules, card):
        return
    if source in Book.by_id:
        raise ValueError(f"{source} is not among the books of these rules: {rules.books}")
    if source in Card.by_id:
        raise ValueError(f"{source} cannot ask, since this round's card is {card}")
    raise ValueError(f'source is the id of a book or card, such as "blue-1", not {source!r}')


def _asking(
    rules: Rules, card: str | None, given: Facts, kind: str, source: str | None, seen: Chips | None
) -> Table:
    """The table at that decision: as it is described, or else with the first defaults that help."""
    named = None if kind == "move_further" and source in ADDING_SPACES else source

    def is_wanted(decision: Decision) -> bool:
        return decision.kind == kind and (source is None or decision.source == named)

    askers: set[str | None]
    if source:
        askers = {source}
    elif "pot" in given:
        askers = {None, card}  # No book's defaults, or red-2 would put reds beside that pot.
    else:
        askers = _in_play(rules, card)
    defaults = [facts for asker, facts in DEFAULTS[kind].items() if asker in askers]
    for assumed in [{}, *defaults] if "pot" in given else [*defaults, {}]:
        table = table_that_asks(_table(rules, card, **assumed | given), kind, is_wanted, seen)
        if table is not None:
            return table
    problem = f"this situation cannot ask {kind}, which needs {NEEDS[kind]}."
    if asker := source or (card if kind == "fortune" else None):
        problem += f" The rule of {asker}: {(Book.by_id.get(asker) or Card.by_id[asker]).text}"
    raise ValueError(problem)


def _drawing(rules: Rules, card: str | None, given: Facts) -> Table:
    table = _table(rules, card, **given)
    table.phase = PHASES.index(brewing.beat)
    table.asked = tuple(
        player.seat
        for player in table.order
        if player.bag and not player.stopped and (player.pot or player.seat == 0)
    )
    return table


def _buying(rules: Rules, card: str | None, given: Facts) -> Table:
    """The table at `buy`. Unlike a game, it asks in round 9 too, and if nothing is affordable."""
    table = _table(rules, card, **given)
    table.phase = PHASES.index(scoring.buy_chips) + 1
    for player in table.players:
        player.stopped = True
    baskets = scoring.baskets_for(table, table.players[0])
    table.decision, table.on_answer = Decision("buy", 0, baskets), (scoring.buy, 0, ())
    return table


def _table(
    rules: Rules,
    card: str | None,
    round: int = 1,
    opponents: Sequence[Mapping[str, Any]] = (),
    **facts: Any,
) -> Table:
    table = Table.initial(setup_for(rules), Chance(0, rules.players))
    table.round = round
    table.order = table.turn_order()
    if card is not None:
        table.cards_seen, table.card = (card,), Card.by_id[card]
    described = [facts, *opponents, *[{}] * rules.players]
    for player, description in zip(table.players, described, strict=False):
        _set_up(table, player, **description)
    owned = [chip for player in table.players for chip in player.bag + player.pot + player.aside]
    table.supply = {chip: max(0, count - owned.count(chip)) for chip, count in BOX.items()}
    table.open_shop()
    return table


def _set_up(
    table: Table,
    player: Player,
    pot: str | Iterable[str] = "",
    bag: str | Iterable[str] | None = None,
    space: int | None = None,
    set_aside: str | Iterable[str] = "",
    exploded: bool | None = None,
    **facts: Any,
) -> None:
    if table.cards_seen and table.card.color == "blue":
        table.card.on_turned_for(table, player)
    for name, value in facts.items():
        if name not in _FACTS:
            known = ", ".join(("pot", "bag", "space", "set_aside", "exploded", *_FACTS))
            raise TypeError(f"a player has no {name}; give {known}")
        setattr(player, name, value)
    player.position = min(player.droplet + player.rats, LAST_CHIP_SPACE - 1)
    player.bag = merged(STARTING_BAG, (W1,) * (table.round >= EXTRA_WHITE_ROUND))
    for chip in chips(pot):
        lay(table, player, chip, chip.value, "bag")
        if chip.color == "white":
            table.card.frees_white(player)  # The card may note that it has been used.
        if chip in player.bag:
            player.bag = without(player.bag, chip)
    player.aside = chips(set_aside)
    if bag is not None:
        player.bag = merged(chips(bag), ())
    if space is not None:
        if space not in range(1, len(SPACES)):
            raise ValueError(f"a scoring space is from 1 to {len(SPACES) - 1}, not {space!r}")
        player.position = space - 1
    if exploded is None:
        exploded = player.white_total > player.white_limit and len(player.pot) > player.safe_chips
    player.exploded = exploded
    player.stopped |= player.exploded or player.position == LAST_CHIP_SPACE
