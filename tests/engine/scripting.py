"""Scripted play: games whose draws, rolls and cards are given.

This is the only test module that reaches into the engine. The others use what a bot could.
"""

from collections import Counter

from engine import Chip, Game, Goods, Rules
from engine.chance import Chance
from engine.flow.opening import log_start
from engine.game_setup import setup_for
from engine.table import Table

STARTING_BAG = "G1 O1 W1 W1 W1 W1 W2 W2 W3"
FACES = ("1 point", "1 point again", "2 points", "ruby", "droplet", "O1")

_QUIET_CARDS = ("free-refill", "double-die", "extra-ruby", "ruby-points", "long-orange")


def chips(codes):
    return tuple(map(Chip.from_code, codes.split()))


class Seat:
    """One player's draws and rolls, and their state as the scene opens.

    `draws` is every chip that comes out of the bag, those only looked at included, with "|"
    between rounds. The bag is the starting bag plus the colored chips that `draws` needs, unless
    `bag` gives it. `rolls` are FACES; after them the die shows 1 point. `state` sets `score`,
    `rubies`, `droplet`, `tube` or `flask`.
    """

    def __init__(self, draws="W3", *, bag=None, rolls=(), **state):
        self.draws = [chips(round) for round in draws.split("|")]
        self.rolls = rolls
        self.state = state
        owned = Counter(chips(bag or STARTING_BAG))
        if bag is None:
            for round in self.draws:
                owned |= Counter(chip for chip in round if chip.color != "white")
        self.bag = tuple(sorted(owned.elements()))


class _ScriptedChance(Chance):
    def __init__(self, seats, card):
        super().__init__("scripted", len(seats))
        self.rounds = [iter(seat.draws) for seat in seats]
        self.rolls = [iter(seat.rolls) for seat in seats]
        self.cards = (*card, *_QUIET_CARDS) if isinstance(card, list) else (card, *_QUIET_CARDS)
        self.to_draw = []

    def start_round(self, round):
        self.to_draw = [list(next(rounds, ())) for rounds in self.rounds]

    def draw(self, seat, bag):
        if self.to_draw[seat]:
            chip = self.to_draw[seat].pop(0)
            assert chip in bag, f"the script draws {chip!r}, but seat {seat}'s bag is {bag}"
            return bag.index(chip)
        return next((index for index, chip in enumerate(bag) if chip.color == "white"), 0)

    def roll(self, seat):
        return FACES.index(next(self.rolls[seat], "1 point"))

    def card(self, unseen):
        return next(card for card in self.cards if card in unseen)


class Scene:
    """A game that opens in a given round, by default the first with every color on sale.

    Each of `seats` is a `Seat` or just its draws. A lone seat gets a rival who draws a W3.
    `card` is the round's card, or a list for several rounds; later rounds get quiet ones.
    `supply` overrides how many of some chips are left.

    Unless told otherwise, players draw until their script runs out and are passive in all else.
    `standing` gives seat 0 other answers by kind, such as `move_further=True`.
    """

    def __init__(self, *seats, books=1, card=None, round=3, test_tubes=False, supply=None):
        seats = [Seat(seat) if isinstance(seat, str) else seat for seat in seats]
        if len(seats) == 1:
            seats.append(Seat())
        rules = Rules(len(seats), books=books, cards=card is not None, test_tubes=test_tubes)
        self._chance = _ScriptedChance(seats, card)
        table = Table.initial(setup_for(rules), self._chance)
        table.round = round - 1
        left = Counter(table.supply)
        for player, seat in zip(table.players, seats, strict=True):
            left.update(player.bag)
            left.subtract(seat.bag)
            player.bag = seat.bag
            for name, value in seat.state.items():
                setattr(player, name, value)
            player.position = player.droplet
        table.supply = {chip: (supply or {}).get(chip, count) for chip, count in left.items()}
        self.game = Game._from_table(table)
        self._round = round
        self._answered = []

    @property
    def view(self):
        return self.game.view(0)

    @property
    def me(self):
        return self.view.me

    @property
    def players(self):
        return self.view.players

    def until(self, kind, seat=0, **standing):
        """Play on until `seat` is asked this in the current round, and return the decision."""
        self._play(lambda decision: (decision.kind, decision.seat) == (kind, seat), standing)
        return self.game.decision

    def offered(self, kind, seat=0, **standing):
        """The options of that decision, as they print."""
        return [str(option) for option in self.until(kind, seat, **standing).choices]

    def answer(self, kind, choice, seat=0):
        self.until(kind, seat)
        self._apply(choice)
        return self

    def brew(self, **standing):
        """Play on until step C is over. The pots are still full."""
        self._play(lambda decision: decision.kind in ("after_explosion", "buy"), standing)
        return self

    def finish(self, **standing):
        """Play on to the next round's first decision, or to the end of the game."""
        round = self.game.round
        while self.game.decision is not None and self.game.round == round:
            self._step(standing)
        return self

    def times_asked(self, kind, seat=0):
        return self._answered.count((kind, seat))

    def order_asked(self, kind):
        """The seats that have answered this kind, in order."""
        return [seat for asked, seat in self._answered if asked == kind]

    def events(self, *types):
        """Those of the round that the scene opened in."""
        events = self.game.events
        return [e for e in events if e["round"] == self._round and e["type"] in types]

    def got(self, source, seat=0):
        """What `source` gave `seat` in the round that the scene opened in, less rubies paid."""

        def told(type):
            return [e for e in self.events(type) if (e["seat"], e["source"]) == (seat, source)]

        return Goods(
            points=sum(event["amount"] for event in told("points")),
            rubies=sum(event["amount"] for event in told("rubies")),
            droplet=len(told("droplet")),
            chips=tuple(sorted(Chip.from_code(event["chip"]) for event in told("gain"))),
        )

    def _play(self, arrived, standing):
        round = self.game.round
        while self.game.decision is not None and self.game.round == round:
            if arrived(self.game.decision):
                return
            self._step(standing)
        raise AssertionError(f"round {round} ended without that decision")

    def _step(self, standing):
        decision = self.game.decision
        if decision.seat == 0 and decision.kind in standing:
            self._apply(standing[decision.kind])
        elif decision.kind == "should_draw":
            self._apply(bool(self._chance.to_draw[decision.seat]))
        else:
            self._apply(decision.choices[0])

    def _apply(self, choice):
        self._answered.append((self.game.decision.kind, self.game.decision.seat))
        self.game.apply(choice)


class _TapedChance(Chance):
    """Repeats the outcomes on the tape; past its end it uses its own seed, and records."""

    def __init__(self, seed, seats, tape):
        super().__init__(seed, seats)
        self.tape = tape
        self.played = 0

    def _outcome(self, fresh):
        if self.played == len(self.tape):
            self.tape.append(fresh)
        self.played += 1
        return self.tape[self.played - 1]

    def draw(self, seat, bag):
        return self._outcome(super().draw(seat, bag))

    def roll(self, seat):
        return self._outcome(super().roll(seat))

    def card(self, unseen):
        return self._outcome(super().card(unseen))


def look_alikes(rules, *seeds):
    """Games of different seeds that share what chance has shown, while they are played in step."""
    tape = []
    chances = [_TapedChance(seed, rules.players, tape) for seed in seeds]
    return [Game._from_table(Table.initial(setup_for(rules), chance)) for chance in chances]


def with_head_start(rules: Rules, seed: int, droplet: int, tube: int) -> Game:
    """An ordinary game but for where the droplets start, which its events tell."""
    table = Table.initial(setup_for(rules), Chance(seed, rules.players))
    log_start(table)
    for player in table.players:
        player.droplet = player.position = droplet
        player.tube = tube
        table.log.append(("droplet", player.seat, droplet, "head start"))
        table.log.append(("glass", player.seat, tube, "head start"))
    return Game._from_table(table)
