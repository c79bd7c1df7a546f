from engine.chips import B1, G1, G2, G4, O1, P1, R1, Y1, Chip
from engine.decision import Decision
from engine.effect import Book
from engine.flow import pot, rewards
from engine.options import PASS, Goods, Option, trade
from engine.player import Player
from engine.table import Table

_GIFTS = {G1: (O1,), G2: (B1, R1), G4: (Y1, P1)}
_STEP_FOR_RUBY = trade(Goods(rubies=1), Goods(droplet=1))


def _last_greens(player: Player) -> list[Chip]:
    return [chip for chip in player.pot[-2:] if chip.color == "green"]


def _ending(player: Player) -> tuple[Chip | None, ...]:
    """The last two chips, with None for any that is not green."""
    return tuple([chip if chip.color == "green" else None for chip in player.pot[-2:]])


class GreenBook1(Book):
    id = "green-1"
    prices = (4, 8, 14)
    text = "Each green that is last or next to last in the pot earns a ruby."

    def order_key(self, player: Player) -> object:
        return _ending(player)

    def on_scoring(self, table: Table, player: Player) -> None:
        rewards.add_rubies(table, player, len(_last_greens(player)), self.id)


class GreenBook2(Book):
    id = "green-2"
    prices = (6, 11, 18)
    text = (
        "Each green that is last or next to last may bring a new chip: "
        "O1 for a G1, B1 or R1 for a G2, Y1 or P1 for a G4."
    )

    def order_key(self, player: Player) -> object:
        return _ending(player)

    def on_scoring(self, table: Table, player: Player) -> None:
        for green in reversed(_last_greens(player)):
            table.push(self.offer_gift, player, green)

    def offer_gift(self, table: Table, player: Player, green: Chip) -> None:
        rewards.offer(table, player, self, [PASS, *rewards.gifts(table, _GIFTS[green])])


class GreenBook3(Book):
    id = "green-3"
    prices = (6, 11, 21)
    text = (
        "With whites at exactly 7, the last chip may advance by the values of all greens "
        "in the pot. This comes after the die is rolled."
    )

    def on_scoring(self, table: Table, player: Player) -> None:
        if player.white_total == 7:
            spaces = sum(chip.value for chip in player.pot if chip.color == "green")
            pot.offer_spaces(table, player, spaces, self.id)


class GreenBook4(Book):
    id = "green-4"
    prices = (4, 8, 14)
    text = "Each green that is last or next to last lets you buy a droplet step for one ruby."

    def order_key(self, player: Player) -> object:
        return _ending(player)

    def on_scoring(self, table: Table, player: Player) -> None:
        self.offer_step(table, player, len(_last_greens(player)))

    def offer_step(self, table: Table, player: Player, left: int) -> None:
        if left and player.rubies and rewards.droplet_tracks(table, player):
            decision = Decision(self.kind, player.seat, (PASS, _STEP_FOR_RUBY), self.id)
            table.ask(decision, self.buy_step, left)

    def buy_step(self, table: Table, player: Player, option: Option, left: int) -> None:
        if option != PASS:
            # One at a time: a glass may pay the ruby for the next.
            table.push(self.offer_step, player, left - 1)
            rewards.apply_option(table, player, option, self.id)
