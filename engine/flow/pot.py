"""One chip's way from the bag into the pot, and back."""

from engine.board import LAST_CHIP_SPACE
from engine.chips import Chip, Chips, merged
from engine.decision import NO_YES, Decision
from engine.player import Player, explosion_chance
from engine.rules import MAX_PLAYERS
from engine.table import Table

_USE_FLASK = tuple(Decision("use_flask", seat, NO_YES) for seat in range(MAX_PLAYERS))

Waiting = tuple[int, bool]
"""The protection and the doubling that a chip used up, and that come back with it."""


def draw(table: Table, player: Player) -> None:
    bag = player.bag
    index = table.luck.draw(player.seat, bag)
    player.bag = bag[:index] + bag[index + 1 :]
    play(table, player, bag[index], "bag")


def look(table: Table, player: Player, count: int, source: str) -> Chips:
    """Draw up to `count` chips and put them back."""
    rest = player.bag
    seen: list[Chip] = []
    while rest and len(seen) < count:
        index = table.luck.draw(player.seat, rest)
        seen.append(rest[index])
        rest = rest[:index] + rest[index + 1 :]
    if seen:
        table.log.append(("look", player.seat, tuple(seen), source))
    return tuple(seen)


def play(table: Table, player: Player, chip: Chip, source: str) -> None:
    """Everything that follows from a chip being drawn."""
    waiting = (player.protection, player.doubled)
    if player.protection:
        player.protection -= 1
        tell_lasting(table, player)
    for book in table.lineup.diverting[chip]:
        if book.diverts(table, player, chip):
            return
    place(table, player, chip, source, waiting)


def place(table: Table, player: Player, chip: Chip, source: str, waiting: Waiting) -> None:
    """Lay the chip, see whether the pot explodes, and offer the extra spaces."""
    extra = 0
    for book in table.lineup.extending[chip]:
        extra += book.extra_spaces(player, chip)
    lay(table, player, chip, chip.value + table.card.bonus_spaces(chip), source)
    if player.doubled:
        extra += chip.value
        player.doubled = False
        tell_lasting(table, player)
    if (
        player.white_total > player.white_limit
        and chip.color == "white"
        and len(player.pot) > player.safe_chips
    ):
        player.exploded = player.stopped = True
        player.protected = waiting[0] > 0
        table.log.append(("explode", player.seat, player.protected))
    if extra:
        table.next(_act, player, chip, waiting)
        offer_spaces(table, player, extra)
    else:
        _act(table, player, chip, waiting)


def lay(table: Table, player: Player, chip: Chip, spaces: int, source: str) -> None:
    """Put the chip in the pot, and nothing else."""
    space = player.position + spaces
    if space > LAST_CHIP_SPACE:
        space = LAST_CHIP_SPACE
    player.position = space
    player.pot += (chip,)
    player.spaces += (space,)
    if chip.color == "white":
        player.white_total += chip.value
    table.log.append(("place", player.seat, chip, space, source))


def is_full(player: Player) -> bool:
    return player.position == LAST_CHIP_SPACE


def offer_spaces(table: Table, player: Player, spaces: int, source: str | None = None) -> None:
    """Let the last chip move further, if the player wants."""
    spaces = min(spaces, LAST_CHIP_SPACE - player.position)
    if spaces:
        table.ask(Decision("move_further", player.seat, NO_YES, source, spaces), _move, spaces)


def _move(table: Table, player: Player, wanted: bool, spaces: int) -> None:
    if wanted:
        player.position += spaces
        player.spaces = (*player.spaces[:-1], player.position)
        table.log.append(("move", player.seat, player.position))


def _act(table: Table, player: Player, chip: Chip, waiting: Waiting) -> None:
    if player.position == LAST_CHIP_SPACE and not player.stopped:
        stop(table, player, "spoon")
    for book in table.lineup.acting[chip]:
        book.on_placed(table, player, chip)
    if chip.color == "white" and not player.stopped:
        if table.card.frees_white(player):
            decision = Decision("return_white", player.seat, NO_YES, table.card.id)
            table.ask(decision, _return_for_free, waiting)
        elif player.flask:
            table.ask(_USE_FLASK[player.seat], _use_flask, waiting)


def _return_for_free(table: Table, player: Player, wanted: bool, waiting: Waiting) -> None:
    if wanted:
        _undo(table, player, waiting, table.card.id)
    elif player.flask:
        table.ask(_USE_FLASK[player.seat], _use_flask, waiting)


def _use_flask(table: Table, player: Player, wanted: bool, waiting: Waiting) -> None:
    if wanted:
        player.flask = False
        table.log.append(("flask", player.seat, False, "flask"))
        _undo(table, player, waiting, "flask")


def _undo(table: Table, player: Player, waiting: Waiting, source: str) -> None:
    put_back_white(table, player, len(player.pot) - 1, source)
    player.position = player.spaces[-1] if player.pot else player.droplet + player.rats
    if waiting != (player.protection, player.doubled):
        player.protection, player.doubled = waiting
        tell_lasting(table, player)


def put_back_white(table: Table, player: Player, index: int, source: str) -> None:
    chip = player.pot[index]
    table.log.append(("put_back", player.seat, chip, player.spaces[index], source))
    player.pot = player.pot[:index] + player.pot[index + 1 :]
    player.spaces = player.spaces[:index] + player.spaces[index + 1 :]
    player.white_total -= chip.value
    player.bag = merged(player.bag, (chip,))


def stop(table: Table, player: Player, reason: str) -> None:
    player.stopped = True
    risk = 0.0
    if len(player.pot) >= player.safe_chips:
        risk = explosion_chance(player.bag, player.white_limit - player.white_total)
    table.log.append(("stop", player.seat, reason, round(100 * risk)))


def tell_lasting(table: Table, player: Player) -> None:
    """Log a change to any of the effects that outlast a chip."""
    lasting = (player.white_limit, player.safe_chips, player.protection, player.doubled)
    table.log.append(("lasting", player.seat, *lasting))
