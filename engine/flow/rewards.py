"""Gaining and paying: points, rubies, chips, droplet steps and the die."""

from collections.abc import Iterable

from engine.board import DIE, GLASSES, LAST_DROPLET_SPACE
from engine.chips import Chip, merged, without
from engine.decision import Decision
from engine.effect import Effect
from engine.options import Goods, Option, take
from engine.player import Player
from engine.table import Table

_FACES = tuple(map(str, DIE))


def add_points(table: Table, player: Player, amount: int, source: str) -> None:
    if amount:
        player.score += amount
        table.log.append(("points", player.seat, amount, source))


def add_rubies(table: Table, player: Player, amount: int, source: str) -> None:
    if amount:
        player.rubies += amount
        table.log.append(("rubies", player.seat, amount, source))


def add_chip(table: Table, player: Player, chip: Chip) -> None:
    table.restock(chip, -1)
    player.bag = merged(player.bag, (chip,))


def set_rats(table: Table, player: Player, rats: int) -> None:
    player.rats = min(rats, LAST_DROPLET_SPACE - player.droplet)
    player.position = player.droplet + player.rats
    table.log.append(("rats", player.seat, player.rats))


def refill_flask(table: Table, player: Player, source: str) -> None:
    if not player.flask:
        player.flask = True
        table.log.append(("flask", player.seat, True, source))


def give(table: Table, player: Player, goods: Goods, source: str) -> None:
    """Give goods to a player. A chip that is not on sale is left out, and the rest is given."""
    for chip in goods.chips:
        if chip in table.on_sale:
            add_chip(table, player, chip)
            table.log.append(("gain", player.seat, chip, source))
    add_points(table, player, goods.points, source)
    add_rubies(table, player, goods.rubies, source)
    for _ in range(goods.droplet):
        table.push(step_droplet, player, source)


def pay(table: Table, player: Player, goods: Goods, source: str) -> None:
    """Take goods from a player. Chips come from the pot, or from the bag if the pot is empty."""
    add_rubies(table, player, -goods.rubies, source)
    if goods.rats:
        set_rats(table, player, player.rats - goods.rats)
    for chip in goods.chips:
        space = None
        if player.pot:
            index = player.pot.index(chip)
            space = player.spaces[index]
            player.pot = without(player.pot, chip)
            player.spaces = player.spaces[:index] + player.spaces[index + 1 :]
        else:
            player.bag = without(player.bag, chip)
        table.restock(chip, +1)
        table.log.append(("lose", player.seat, chip, space, source))


def offer(table: Table, player: Player, effect: Effect, options: Iterable[Option]) -> None:
    """Let the player pick an option, pay its cost and take its gain."""
    table.ask(
        Decision(effect.kind, player.seat, tuple(options), effect.id), apply_option, effect.id
    )


def apply_option(table: Table, player: Player, option: Option, source: str) -> None:
    pay(table, player, option.cost, source)
    give(table, player, option.gain, source)


def gifts(table: Table, wanted: Iterable[Chip]) -> list[Option]:
    """An option for each of these chips that is on sale."""
    return [take(Goods(chips=(chip,))) for chip in sorted(wanted) if chip in table.on_sale]


def droplet_tracks(table: Table, player: Player) -> tuple[str, ...]:
    """The tracks on which the player can still take a droplet step: "pot" and "tube"."""
    pot = ("pot",) if player.droplet < LAST_DROPLET_SPACE else ()
    if table.setup.rules.test_tubes and player.tube < len(GLASSES):
        return (*pot, "tube")
    return pot


def step_droplet(table: Table, player: Player, source: str) -> None:
    tracks = droplet_tracks(table, player)
    if tracks:
        table.ask(Decision("move_droplet", player.seat, tracks), move_droplet, source)


def move_droplet(table: Table, player: Player, track: str, source: str) -> None:
    if track == "tube":
        player.tube += 1
        table.log.append(("glass", player.seat, player.tube, source))
        give(table, player, GLASSES[player.tube - 1], "glass")
        return
    player.droplet += 1
    if not player.stopped:  # Once the pot is brewed, its scoring space stays.
        player.position = player.droplet + player.rats
    table.log.append(("droplet", player.seat, player.droplet, source))


def roll_die(table: Table, player: Player) -> None:
    face = table.chance.roll(player.seat)
    table.log.append(("roll", player.seat, _FACES[face]))
    give(table, player, DIE[face], "die")
