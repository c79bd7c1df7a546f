"""What comes before brewing: the set-up, the new round, its card and the rats."""

from engine.board import EXTRA_WHITE_ROUND, rat_tails
from engine.chips import W1
from engine.effect import Card
from engine.flow.rewards import add_chip, set_rats
from engine.table import Table


def log_start(table: Table) -> None:
    rules = table.setup.rules
    books = tuple(book.id for book in table.setup.books)
    table.log.append(("start", rules.players, books, rules.cards, rules.test_tubes))
    for player in table.players:
        table.log.append(("setup", player.seat, player.bag, player.rubies, player.white_limit))


def start_round(table: Table) -> None:
    table.round += 1
    table.order = table.turn_order()
    table.chance.start_round(table.round)
    table.log.append(("round", table.round, table.order[0].seat))
    table.open_shop()
    if table.round == EXTRA_WHITE_ROUND:
        for player in table.order:
            add_chip(table, player, W1)
            table.log.append(("gain", player.seat, W1, "extra white"))


def turn_card(table: Table) -> None:
    if table.setup.rules.cards:
        card = table.chance.card(sorted(Card.by_id.keys() - table.cards_seen))
        table.card = Card.by_id[card]
        table.cards_seen += (card,)
        table.log.append(("card", card))
        table.card.on_turned(table)


def tails_by_seat(table: Table) -> tuple[int, ...]:
    leader = max(player.score for player in table.players)
    return tuple(rat_tails(player.score, leader) for player in table.players)


def place_rats(table: Table) -> None:
    if table.round > 1:
        tails = tails_by_seat(table)
        for player in table.order:
            if tails[player.seat]:
                set_rats(table, player, tails[player.seat] * table.card.spaces_per_tail)
        table.push_card_hook("after_rats")
