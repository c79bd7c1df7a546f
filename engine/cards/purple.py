"""Cards that are carried out at once."""

from engine.chips import B1, B2, G1, K1, NEXT_VALUE, O1, P1, R1, W1, Y1
from engine.effect import Card
from engine.flow.opening import tails_by_seat
from engine.flow.pot import look
from engine.flow.rewards import gifts, give, offer, roll_die
from engine.options import PASS, Goods, Option, swap, take, trade
from engine.player import Player
from engine.table import Table


class PurpleCard(Card):
    color = "purple"

    def reward_lowest(self, table: Table, measures: list[int], reward: Goods, rest: Goods) -> None:
        """Give `reward` for the lowest of `measures` (in turn order), and `rest` to the others."""
        for player, measure in zip(table.order, measures, strict=True):
            give(table, player, reward if measure == min(measures) else rest, self.id)


class PickAGift(PurpleCard):
    id = "pick-a-gift"
    text = "Pick one: 3 rubies, a K1, or a chip of value 2."

    def on_turned_for(self, table: Table, player: Player) -> None:
        wanted = [chip for chip in table.on_sale if chip.value == 2 or chip == K1]
        offer(table, player, self, [take(Goods(rubies=3)), *gifts(table, wanted)])


class DropletStep(PurpleCard):
    id = "droplet-step"
    text = "Everyone takes a droplet step."

    def on_turned_for(self, table: Table, player: Player) -> None:
        give(table, player, Goods(droplet=1), self.id)


class RubyForChip(PurpleCard):
    id = "ruby-for-chip"
    text = "You may spend one ruby on an O1, G1, B1, R1 or Y1."

    def on_turned_for(self, table: Table, player: Player) -> None:
        if player.rubies:
            ones = gifts(table, (O1, G1, B1, R1, Y1))
            offer(table, player, self, [PASS, *(trade(Goods(rubies=1), one.gain) for one in ones)])


class FewestRubies(PurpleCard):
    id = "fewest-rubies"
    text = "Whoever is poorest in rubies gains one."

    def on_turned(self, table: Table) -> None:
        rubies = [player.rubies for player in table.order]
        self.reward_lowest(table, rubies, Goods(rubies=1), Goods())


class FewestPoints(PurpleCard):
    id = "fewest-points"
    text = "Whoever is last in points gains a G1."

    def on_turned(self, table: Table) -> None:
        scores = [player.score for player in table.order]
        self.reward_lowest(table, scores, Goods(chips=(G1,)), Goods())


class PointsOrWhite(PurpleCard):
    id = "points-or-white"
    text = "Pick one: gain 4 points, or be rid of a W1 for good."

    def on_turned_for(self, table: Table, player: Player) -> None:
        options = [take(Goods(points=4))]
        if W1 in player.bag:
            options.append(Option("discard", cost=Goods(chips=(W1,))))
        offer(table, player, self, options)


class DoubleRats(PurpleCard):
    id = "double-rats"
    text = "Each rat tail is worth two spaces this round."
    spaces_per_tail = 2


class LowestFive(PurpleCard):
    id = "lowest-five"
    text = "Everyone shows five chips. The smallest total gains a B2, and the rest gain a ruby."

    def on_turned(self, table: Table) -> None:
        hands = [look(table, player, 5, self.id) for player in table.order]
        totals = [sum(chip.value for chip in hand) for hand in hands]
        self.reward_lowest(table, totals, Goods(chips=(B2,)), Goods(rubies=1))


class RatsForRubies(PurpleCard):
    id = "rats-for-rubies"
    text = "You may give up as many as three of your rat spaces, for a ruby each."

    def after_rats(self, table: Table, player: Player) -> None:
        counts = range(1, min(3, player.rats) + 1)
        offer(table, player, self, [PASS, *(trade(Goods(rats=n), Goods(rubies=n)) for n in counts)])


class ChipOrTails(PurpleCard):
    id = "chip-or-tails"
    text = "Pick one: a point for each rat tail between you and the leader, or a chip of value 4."

    def on_turned(self, table: Table) -> None:
        table.push_for_all(self.offer_both, tails_by_seat(table))

    def offer_both(self, table: Table, player: Player, tails: tuple[int, ...]) -> None:
        fours = gifts(table, (chip for chip in table.on_sale if chip.value == 4))
        offer(table, player, self, [take(Goods(points=tails[player.seat])), *fours])


class DropletsOrPurple(PurpleCard):
    id = "droplets-or-purple"
    text = "Pick one: two droplet steps, or a P1."

    def on_turned_for(self, table: Table, player: Player) -> None:
        offer(table, player, self, [take(Goods(droplet=2)), *gifts(table, [P1])])


class AllRoll(PurpleCard):
    id = "all-roll"
    text = "Each player gets a roll of the bonus die."

    def on_turned_for(self, table: Table, player: Player) -> None:
        roll_die(table, player)


class UpgradeOne(PurpleCard):
    id = "upgrade-one"
    text = (
        "Look at four chips. You may upgrade one green, blue, red or yellow of them to its "
        "next value. If none can be upgraded, you gain a G1."
    )

    def on_turned_for(self, table: Table, player: Player) -> None:
        seen = sorted(set(look(table, player, 4, self.id)))
        swaps = [swap(old, NEXT_VALUE[old]) for old in seen if NEXT_VALUE.get(old) in table.on_sale]
        if swaps:
            offer(table, player, self, [PASS, *swaps])
        else:
            give(table, player, Goods(chips=(G1,)), self.id)
