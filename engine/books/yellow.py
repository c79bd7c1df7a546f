from engine.chips import Chip, count_color
from engine.decision import NO_YES, Decision
from engine.effect import Book
from engine.flow import pot
from engine.player import Player
from engine.table import Table


class YellowBook1(Book):
    id = "yellow-1"
    prices = (8, 12, 18)
    text = "A yellow that follows a white may send that white back to the bag, leaving a gap."

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        if len(player.pot) > 1 and player.pot[-2].color == "white":
            table.ask(Decision("return_white", player.seat, NO_YES, self.id), self.return_white)

    def return_white(self, table: Table, player: Player, wanted: bool) -> None:
        if wanted:
            pot.put_back_white(table, player, len(player.pot) - 2, self.id)

    def order_key(self, player: Player) -> object:
        return pot.white_before(player, "yellow")


class YellowBook2(Book):
    id = "yellow-2"
    prices = (9, 13, 19)
    text = "The chip placed after a yellow may move double its value. Other bonuses stay single."

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        player.doubled = True
        pot.log_lasting_effects(table, player)


class YellowBook3(Book):
    id = "yellow-3"
    prices = (8, 12, 18)
    text = "One yellow in the pot lifts the white limit to 8, and three lift it to 9."

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        limit = 9 if count_color(player.pot, "yellow") >= 3 else 8
        if limit > player.white_limit:
            player.white_limit = limit
            pot.log_lasting_effects(table, player)


class YellowBook4(Book):
    id = "yellow-4"
    prices = (8, 12, 18)
    text = "The first yellow of a round may move 1 further, the second 2 and the third 3."

    def extra_spaces(self, player: Player, chip: Chip) -> int:
        nth = count_color(player.pot, "yellow") + 1
        return nth if nth <= 3 else 0
