from dataclasses import replace

from engine.board import SPACES
from engine.chips import B2, G1, K1, NEXT_VALUE, P1, Y4
from engine.effect import Book
from engine.flow.rewards import add_points, give, offer
from engine.options import PASS, Goods, swap, take, trade
from engine.player import Player
from engine.table import Table


class PurpleBook1(Book):
    id = "purple-1"
    prices = (9,)
    text = (
        "One purple earns 1 point, and two earn 1 point and a ruby. With three or more, "
        "pick between that and 2 points with a droplet step."
    )
    rewards = (Goods(points=1), Goods(points=1, rubies=1), Goods(points=2, droplet=1))

    def on_scoring(self, table: Table, player: Player) -> None:
        purples = player.pot.count(P1)
        if purples >= 3:
            offer(table, player, self, map(take, self.rewards[1:]))
        elif purples:
            give(table, player, self.rewards[purples - 1], self.id)


class PurpleBook2(Book):
    id = "purple-2"
    prices = (12,)
    text = (
        "You may hand in purples from the pot, once a round. One buys K1, 1 point and a ruby; "
        "two buy G1, B2, 3 points and a droplet step; three buy Y4, 6 points, a ruby and two "
        "droplet steps."
    )
    rewards = (
        Goods(chips=(K1,), points=1, rubies=1),
        Goods(chips=(B2, G1), points=3, droplet=1),
        Goods(chips=(Y4,), points=6, rubies=1, droplet=2),
    )

    def on_scoring(self, table: Table, player: Player) -> None:
        options = [PASS]
        for purples, reward in enumerate(self.rewards[: player.pot.count(P1)], start=1):
            in_stock = tuple(chip for chip in reward.chips if chip in table.on_sale)
            options.append(trade(Goods(chips=(P1,) * purples), replace(reward, chips=in_stock)))
        offer(table, player, self, options)


class PurpleBook3(Book):
    id = "purple-3"
    prices = (10,)
    text = "Each purple earns a point for every full 10 coins printed on the space it lies on."

    def on_scoring(self, table: Table, player: Player) -> None:
        add_points(table, player, self.points(player), self.id)

    def points(self, player: Player) -> int:
        laid = zip(player.pot, player.spaces, strict=True)
        return sum(SPACES[space].coins // 10 for chip, space in laid if chip == P1)

    def order_key(self, player: Player) -> object:
        return self.points(player), player.pot[-1:] == (P1,)  # Green 3 may move the last chip.


class PurpleBook4(Book):
    id = "purple-4"
    prices = (11,)
    text = (
        "You may upgrade one green, blue, red or yellow from the pot: one purple allows 1 to 2, "
        "two also allow 2 to 4, and three also allow 1 to 4. The new chip goes into the bag."
    )
    upgrades = ((1, 2), (2, 4), (1, 4))

    def on_scoring(self, table: Table, player: Player) -> None:
        allowed = self.upgrades[: player.pot.count(P1)]
        swaps = [
            swap(old, new)
            for old in sorted(NEXT_VALUE.keys() & player.pot)
            for new in table.on_sale
            if new.color == old.color and (old.value, new.value) in allowed
        ]
        offer(table, player, self, [PASS, *swaps])
