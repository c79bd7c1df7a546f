from engine.chips import K1
from engine.effect import Book
from engine.flow.rewards import give
from engine.options import Goods
from engine.player import Player
from engine.table import Table

_REWARDS = (None, Goods(droplet=1), Goods(droplet=1, rubies=1))


class BlackBook(Book):
    id = "black"
    prices = (10,)
    text = (
        "Beat one neighbor in blacks for a droplet step, or both for a ruby as well. "
        "In a game of two, a tie with at least one black earns the step, and a lead the ruby too."
    )

    def on_scoring(self, table: Table, player: Player) -> None:
        mine = player.pot.count(K1)
        if not mine:
            return
        left, right = (table.neighbor(player, side).pot.count(K1) for side in (+1, -1))
        duel = len(table.players) == 2
        reward = _REWARDS[(mine > left) + (mine >= right if duel else mine > right)]
        if reward:
            give(table, player, reward, self.id)
