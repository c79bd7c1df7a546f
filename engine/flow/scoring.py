"""Steps A to F, and the end of a round and of the game."""

from engine.board import COINS_PER_POINT, ROUNDS, RUBY_PRICE, SPACES
from engine.chips import Basket, merged
from engine.decision import Decision
from engine.flow import rewards
from engine.player import PastRound, Player
from engine.table import Result, Table


def roll_bonus_die(table: Table) -> None:
    unexploded = [player for player in table.order if not player.exploded]
    furthest = max((player.position for player in unexploded), default=None)
    for player in reversed(unexploded):
        if player.position == furthest:
            for _ in range(table.card.die_rolls):
                table.push(rewards.roll_die, player)


def act_with_chips(table: Table) -> None:
    for player in reversed(table.order):
        for book in reversed(table.setup.scoring):
            table.steps.append((book.on_scoring, player.seat, ()))


def take_rubies(table: Table) -> None:
    # After step B, because a book can move the scoring space.
    for player in table.order:
        space = SPACES[player.position + 1]
        table.log.append(("scoring_space", player.seat, *space))
        if space.ruby:
            rewards.add_rubies(table, player, 1, "space")
            table.card.on_ruby_space(table, player)


def take_points(table: Table) -> None:
    table.push_for_all(_score_last_pot if table.round == ROUNDS else _score_pot)


def _score_pot(table: Table, player: Player) -> None:
    if player.exploded and not player.protected:
        table.ask(Decision("after_explosion", player.seat, ("points", "buy")), _take_points_or_buy)
    else:
        rewards.add_points(table, player, SPACES[player.position + 1].points, "space")


def _take_points_or_buy(table: Table, player: Player, choice: str) -> None:
    if choice == "points":
        player.bought = None
        rewards.add_points(table, player, SPACES[player.position + 1].points, "space")


def _score_last_pot(table: Table, player: Player) -> None:
    space = SPACES[player.position + 1]
    points, for_coins = space.points, space.coins // COINS_PER_POINT
    if player.exploded and not player.protected:
        points, for_coins = (points, 0) if points >= for_coins else (0, for_coins)
    rewards.add_points(table, player, points, "space")
    rewards.add_points(table, player, for_coins, "coins")


def buy_chips(table: Table) -> None:
    if table.round < ROUNDS:
        table.push_for_all(_offer_baskets)


def _offer_baskets(table: Table, player: Player) -> None:
    if player.bought is not None:
        table.ask(Decision("buy", player.seat, baskets_for(table, player)), buy)


def baskets_for(table: Table, player: Player) -> tuple[Basket, ...]:
    return table.setup.baskets(table.on_sale, SPACES[player.position + 1].coins)


def buy(table: Table, player: Player, basket: Basket) -> None:
    if basket:
        player.bought = basket
        price = 0
        for chip in basket:
            rewards.add_chip(table, player, chip)
            price += table.setup.prices[chip]
        table.log.append(("buy", player.seat, basket, price))


def empty_pots_and_spend_rubies(table: Table) -> None:
    table.log.append(("empty_pots",))
    for old in reversed(table.order):
        brewed = (old.pot, SPACES[old.position + 1], old.exploded, old.bought or ())
        table.push(_remember_round, old, *brewed)
        # A new player, so that no field that lasts for a round can be forgotten.
        table.players[old.seat] = Player(
            old.seat,
            old.score,
            old.rubies,
            old.droplet,
            old.tube,
            old.flask,
            merged(old.bag, old.pot),
            old.aside,
            old.history,
            kept=len(old.aside),
            position=old.droplet,
        )
    table.order = table.turn_order()
    table.push_for_all(_offer_for_rubies)
    table.push_card_hook("before_spending")


def _offer_for_rubies(table: Table, player: Player) -> None:
    if player.rubies < RUBY_PRICE:
        return
    tracks = rewards.droplet_tracks(table, player)
    choices = ["keep"]
    if table.round < ROUNDS and not player.flask:
        choices.append("flask")
    if "tube" in tracks or (tracks and table.round < ROUNDS):
        choices.append("droplet")
    table.ask(Decision("spend_rubies", player.seat, tuple(choices)), _spend_rubies)


def _spend_rubies(table: Table, player: Player, choice: str) -> None:
    if choice == "keep":
        if table.round == ROUNDS:
            points = player.rubies // RUBY_PRICE
            rewards.add_rubies(table, player, -points * RUBY_PRICE, "points")
            rewards.add_points(table, player, points, "rubies")
        return
    table.push(_offer_for_rubies, player)
    rewards.add_rubies(table, player, -RUBY_PRICE, choice)
    if choice == "flask":
        rewards.refill_flask(table, player, "rubies")
    elif table.round == ROUNDS:
        rewards.move_droplet(table, player, "tube", "rubies")
    else:
        rewards.step_droplet(table, player, "rubies")


def _remember_round(table: Table, player: Player, *brewed: object) -> None:
    player.history += (PastRound._make((table.round, *brewed, player.score)),)


def end_round(table: Table) -> None:
    scores = tuple(player.score for player in table.players)
    table.log.append(("round_end", scores))
    if table.round < ROUNDS:
        table.phase = 0
        return
    keys = [(player.score, player.history[-1].space.index) for player in table.players]
    places = tuple(1 + sum(other > key for other in keys) for key in keys)
    table.result = Result(scores, places)
    table.log.append(("end", scores, places))
