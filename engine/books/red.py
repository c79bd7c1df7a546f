from engine.chips import O1, W1, Chip, count_color, merged, without
from engine.decision import Decision
from engine.effect import Book
from engine.flow import pot
from engine.options import PASS, Option
from engine.player import Player
from engine.table import Table


class RedBook1(Book):
    id = "red-1"
    prices = (6, 10, 16)
    text = "A red may move 1 further if the pot holds one or two oranges, and 2 if it holds more."

    def extra_spaces(self, player: Player, chip: Chip) -> int:
        oranges = player.pot.count(O1)
        if oranges >= 3:
            return 2
        return 1 if oranges else 0


class RedBook2(Book):
    id = "red-2"
    prices = (4, 8, 14)
    text = (
        "A red waits beside the pot. After brewing, even after an explosion, you may place "
        "each waiting red, return it to the bag, or save it for another round."
    )

    def intercepts(self, table: Table, player: Player, chip: Chip) -> bool:
        player.aside += (chip,)
        table.log.append(("set_aside", player.seat, chip))
        return True

    def after_brewing(self, table: Table, player: Player) -> None:
        actions = ("put_back",) if pot.is_full(player) else ("place", "put_back")
        reds = sorted(set(player.aside))
        options = (PASS, *(Option(action, chip=red) for action in actions for red in reds))
        table.ask(Decision(self.kind, player.seat, options, self.id), self.use_red)

    def use_red(self, table: Table, player: Player, option: Option) -> None:
        red = option.chip
        if red is None:
            return
        player.aside = without(player.aside, red)
        table.push(self.after_brewing, player)
        if option.action == "place":
            pot.place(table, player, red, "aside", (player.protection, player.doubled))
        else:
            player.bag = merged(player.bag, (red,))
            table.log.append(("aside_back", player.seat, red))


class RedBook3(Book):
    id = "red-3"
    prices = (5, 9, 15)
    text = "A red that follows a white may add that white's value to its move."

    def extra_spaces(self, player: Player, chip: Chip) -> int:
        if player.pot and player.pot[-1].color == "white":
            return player.pot[-1].value
        return 0

    def order_key(self, player: Player) -> object:
        return pot.white_before(player, "red")


class RedBook4(Book):
    id = "red-4"
    prices = (7, 11, 17)
    text = "With a red in the pot, every W1 may move 2 spaces, while still adding 1 to the whites."

    def acts_on(self, chip: Chip) -> bool:
        return chip == W1

    def extra_spaces(self, player: Player, chip: Chip) -> int:
        return 1 if count_color(player.pot, "red") else 0
