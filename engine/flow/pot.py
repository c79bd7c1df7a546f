"""Drawing a chip, placing it in the pot, and putting it back."""

from engine.board import LAST_CHIP_SPACE
from engine.chips import Chip, Chips, count_color, merged
from engine.decision import NO_YES, Decision
from engine.player import Player, explosion_chance
from engine.rules import MAX_PLAYERS
from engine.table import Table

_USE_FLASK = tuple(Decision("use_flask", seat, NO_YES) for seat in range(MAX_PLAYERS))

UsedEffects = tuple[int, bool]
"""The protection and the doubling that a chip used up, and that come back with it."""


def draw(table: Table, player: Player) -> None:
    bag = player.bag
    index = table.chance.draw(player.seat, bag)
    chip = bag[index]
    player.bag = bag[:index] + bag[index + 1 :]
    if player.protection or table.setup.intercepting[chip]:
        play(table, player, chip, "bag")
    else:  # Nearly always, and this saves a call.
        place(table, player, chip, "bag", (0, player.doubled))


def look(table: Table, player: Player, count: int, source: str) -> Chips:
    """Draw up to `count` chips and put them back."""
    rest = player.bag
    seen: list[Chip] = []
    while rest and len(seen) < count:
        index = table.chance.draw(player.seat, rest)
        seen.append(rest[index])
        rest = rest[:index] + rest[index + 1 :]
    if seen:
        table.log.append(("look", player.seat, tuple(seen), source))
    return tuple(seen)


def play(table: Table, player: Player, chip: Chip, source: str) -> None:
    """Handle a drawn chip: use up a draw of protection, and place it unless a book takes it."""
    used = (player.protection, player.doubled)
    if player.protection:
        player.protection -= 1
        log_lasting_effects(table, player)
    for book in table.setup.intercepting[chip]:
        if book.intercepts(table, player, chip):
            return
    place(table, player, chip, source, used)


def place(table: Table, player: Player, chip: Chip, source: str, used: UsedEffects) -> None:
    """Lay the chip, see whether the pot explodes, and offer the extra spaces."""
    extra = 0
    for book in table.setup.extending[chip]:
        extra += book.extra_spaces(player, chip)
    lay(table, player, chip, chip.value + table.card.bonus_spaces(chip), source)
    if player.doubled:
        extra += chip.value
        player.doubled = False
        log_lasting_effects(table, player)
    if (
        player.white_total > player.white_limit
        and chip.color == "white"
        and len(player.pot) > player.safe_chips
    ):
        player.exploded = player.stopped = True
        player.protected = used[0] > 0
        table.log.append(("explode", player.seat, player.protected))
    if extra:
        table.push(_after_placing, player, chip, used)
        offer_spaces(table, player, extra)
    else:
        _after_placing(table, player, chip, used)


def lay(table: Table, player: Player, chip: Chip, spaces: int, source: str) -> None:
    """Put the chip in the pot, with no action and no check for an explosion."""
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


def white_before(player: Player, color: str) -> Chip | None:
    """The last chip, if it is white and a chip of this color could follow it."""
    if player.pot and player.pot[-1].color == "white" and count_color(player.bag, color):
        return player.pot[-1]
    return None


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


def _after_placing(table: Table, player: Player, chip: Chip, used: UsedEffects) -> None:
    """Stop at the spoon, let the chip act, and offer to take back a white."""
    if player.position == LAST_CHIP_SPACE and not player.stopped:
        stop(table, player, "spoon")
    for book in table.setup.acting[chip]:
        book.on_placed(table, player, chip)
    if chip.color == "white" and not player.stopped:
        if table.card.frees_white(player):
            decision = Decision("return_white", player.seat, NO_YES, table.card.id)
            table.ask(decision, _return_for_free, used)
        elif player.flask:
            table.ask(_USE_FLASK[player.seat], _use_flask, used)


def _return_for_free(table: Table, player: Player, wanted: bool, used: UsedEffects) -> None:
    if wanted:
        _take_back_last(table, player, used, table.card.id)
    elif player.flask:
        table.ask(_USE_FLASK[player.seat], _use_flask, used)


def _use_flask(table: Table, player: Player, wanted: bool, used: UsedEffects) -> None:
    if wanted:
        player.flask = False
        table.log.append(("flask", player.seat, False, "flask"))
        _take_back_last(table, player, used, "flask")


def _take_back_last(table: Table, player: Player, used: UsedEffects, source: str) -> None:
    """Return the last chip, a white, to the bag, and restore the effects that it used up."""
    put_back_white(table, player, len(player.pot) - 1, source)
    player.position = player.spaces[-1] if player.pot else player.droplet + player.rats
    if used != (player.protection, player.doubled):
        player.protection, player.doubled = used
        log_lasting_effects(table, player)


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


def log_lasting_effects(table: Table, player: Player) -> None:
    """Log a change to any of the effects that outlast a chip."""
    lasting = (player.white_limit, player.safe_chips, player.protection, player.doubled)
    table.log.append(("lasting", player.seat, *lasting))
