from engine.board import SPACES
from engine.chips import Chip, without
from engine.decision import Decision
from engine.effect import Book
from engine.flow import pot, rewards
from engine.player import Player
from engine.table import Table


class BlueBook1(Book):
    id = "blue-1"
    prices = (5, 10, 19)
    text = (
        "Look at as many chips from the bag as the blue's value. "
        "You may play one of them as if you had drawn it; the others go back."
    )

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        if not pot.is_full(player):
            seen = sorted(set(pot.look(table, player, chip.value, self.id)))
            table.ask(Decision("place_extra", player.seat, (None, *seen), self.id), self.play)

    def play(self, table: Table, player: Player, chip: Chip | None) -> None:
        if chip is not None:
            player.bag = without(player.bag, chip)
            pot.play(table, player, chip, self.id)


class BlueBook2(Book):
    id = "blue-2"
    prices = (5, 10, 19)
    text = (
        "Protects as many draws as the blue's value: if one of them explodes the pot, you still "
        "get both points and coins, though no die. Of two protections, the longer holds."
    )

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        if chip.value > player.protection:
            player.protection = chip.value
            pot.log_lasting_effects(table, player)


class BlueBook3(Book):
    id = "blue-3"
    prices = (4, 8, 14)
    text = "A blue that lands on a ruby space earns a ruby."

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        if SPACES[player.position].ruby:
            rewards.add_rubies(table, player, 1, self.id)


class BlueBook4(Book):
    id = "blue-4"
    prices = (5, 10, 19)
    text = "A blue that lands on a ruby space earns as many points as its value."

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        if SPACES[player.position].ruby:
            rewards.add_points(table, player, chip.value, self.id)
