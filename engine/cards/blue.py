"""Cards that hold for the round."""

from engine.board import WHITE_LIMIT
from engine.chips import O1, Chip, merged, without
from engine.decision import Decision
from engine.effect import Card
from engine.flow import pot, rewards
from engine.options import PASS, Goods, Option
from engine.player import Player
from engine.table import Table


class BlueCard(Card):
    color = "blue"


class ExactlySeven(BlueCard):
    id = "exactly-seven"
    text = "End your brewing with whites worth exactly 7 to earn a droplet step."

    def after_brewing(self, table: Table, player: Player) -> None:
        if player.white_total == 7:
            rewards.give(table, player, Goods(droplet=1), self.id)


class NeighborGains(BlueCard):
    id = "neighbor-gains"
    text = "If the pot to your right explodes, you may take a chip of value 2."

    def after_brewing(self, table: Table, player: Player) -> None:
        if table.neighbor(player, -1).exploded:
            twos = rewards.gifts(table, (chip for chip in table.on_sale if chip.value == 2))
            rewards.offer(table, player, self, [PASS, *twos])


class SecondChance(BlueCard):
    id = "second-chance"
    text = (
        "Your first five chips cannot explode the pot. After the fifth, you may start over, once."
    )

    def on_turned_for(self, table: Table, player: Player) -> None:
        player.safe_chips = 5
        pot.log_lasting_effects(table, player)

    def after_draw(self, table: Table, player: Player) -> None:
        if 0 < player.safe_chips <= len(player.pot) and not player.stopped:
            options = (PASS, Option("restart"))
            table.ask(Decision(self.kind, player.seat, options, self.id), self.decide)

    def decide(self, table: Table, player: Player, option: Option) -> None:
        player.safe_chips = 0
        if option != PASS:
            self.restart(table, player)
        pot.log_lasting_effects(table, player)
        if player.white_total > player.white_limit:
            pot.stop(table, player, "past the limit")

    def restart(self, table: Table, player: Player) -> None:
        table.log.append(("restart", player.seat))
        player.aside, reds = player.aside[: player.kept], player.aside[player.kept :]
        table.log.extend(("aside_back", player.seat, red) for red in reds)
        player.bag = merged(player.bag, player.pot + reds)
        player.pot = player.spaces = ()
        player.position = player.droplet + player.rats
        player.white_total = player.protection = 0
        player.white_limit = WHITE_LIMIT
        player.doubled = False


class DoubleDie(BlueCard):
    id = "double-die"
    text = "The bonus die is rolled twice by each player who earns it."
    die_rolls = 2


class LimitNine(BlueCard):
    id = "limit-nine"
    text = "Pots hold whites worth up to 9 this round."

    def on_turned_for(self, table: Table, player: Player) -> None:
        player.white_limit = 9
        pot.log_lasting_effects(table, player)


class LongOrange(BlueCard):
    id = "long-orange"
    text = "Oranges move one extra space this round."

    def bonus_spaces(self, chip: Chip) -> int:
        return 1 if chip == O1 else 0


class OneMoreChip(BlueCard):
    id = "one-more-chip"
    text = (
        "If your pot survives, look at five chips after brewing; you may add one. "
        "It moves its bare value and cannot explode the pot."
    )

    def after_brewing(self, table: Table, player: Player) -> None:
        if not player.exploded and not pot.is_full(player):
            seen = sorted(set(pot.look(table, player, 5, self.id)))
            table.ask(Decision("place_extra", player.seat, (None, *seen), self.id), self.add)

    def add(self, table: Table, player: Player, chip: Chip | None) -> None:
        if chip is not None:
            player.bag = without(player.bag, chip)
            pot.lay(table, player, chip, chip.value, self.id)


class RubyPoints(BlueCard):
    id = "ruby-points"
    text = "Scoring on a ruby space is worth 2 extra points, even after an explosion."

    def on_ruby_space(self, table: Table, player: Player) -> None:
        rewards.add_points(table, player, 2, self.id)


class FreeRefill(BlueCard):
    id = "free-refill"
    text = "Every flask is filled for free before rubies are spent."

    def before_spending(self, table: Table, player: Player) -> None:
        rewards.refill_flask(table, player, self.id)


class FirstWhiteBack(BlueCard):
    id = "first-white-back"
    text = "You may return your first white of the round to the bag, and keep your flask."

    def frees_white(self, player: Player) -> bool:
        first = not player.card_used
        player.card_used = True
        return first


class ExtraRuby(BlueCard):
    id = "extra-ruby"
    text = "Scoring on a ruby space pays two rubies instead of one."

    def on_ruby_space(self, table: Table, player: Player) -> None:
        rewards.add_rubies(table, player, 1, self.id)
