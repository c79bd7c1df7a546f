"""One's own pot alone, held against the whole game."""

import copy
import pickle
from collections import Counter, defaultdict
from random import Random

import pytest

from bots import house
from engine import Game, Goods, IllegalChoice, Rules, make_view
from engine.board import DIE
from engine.chance import Chance
from engine.chips import BOX, merged
from engine.effect import Book, Card
from engine.flow import brewing, scoring
from engine.flow import round as round_flow
from tests.engine.random_play import pick, rules_for

COLORED = [chip for chip in BOX if chip.color != "white"]
BREWING = round_flow.PHASES.index(brewing.beat)


class Watched(Chance):
    """Turns a given card, and notes each outcome of seat 0 with what could have come."""

    def __init__(self, seed, seats, card):
        super().__init__(seed, seats)
        self.forced_card, self.came = card, []

    def card(self, unseen):
        return self.forced_card

    def draw(self, seat, bag):
        return self.note(seat, bag, super().draw(seat, bag))

    def roll(self, seat):
        return self.note(seat, DIE, super().roll(seat))

    def note(self, seat, pool, index):
        if seat == 0:
            self.came.append((pool[index], pool))
        return index


def round_with(card, number):
    """A game in the middle, with rich bags and uneven scores, whose next card is given."""
    rules, rng = rules_for(number), Random(number)
    table = Game(Rules(rules.players, books=rules.books, test_tubes=rules.test_tubes), 0)._table
    table = type(table).initial(table.setup, Watched(number, rules.players, card))
    table.round = rng.choice((2, 5, 8))
    for player in table.players:
        player.bag = merged(player.bag, tuple(rng.choices(COLORED, k=14)))
        player.score, player.rubies = rng.randrange(20), rng.randrange(3)
        player.droplet = player.position = rng.choice((0, 3, 30))
    return Game._from_table(table), table


def follow(solo, came):
    """Force the outcomes that the whole game had, as long as the solo asks for one."""
    for outcome, pool in came:
        if not solo.outcomes:
            break
        assert solo.outcomes == {one: n / len(pool) for one, n in Counter(pool).items()}
        solo = solo.after(outcome)
    return solo


@pytest.mark.parametrize("card", Card.by_id)
@pytest.mark.slow
def test_it_goes_as_the_whole_game_does_under_every_book_and_card(card, monkeypatch):
    # The whole game loses its bonus die, and notes seat 0 as it is when the buying begins.
    scored = []
    changed = {
        scoring.roll_bonus_die: lambda table: None,
        scoring.buy_chips: lambda table: scored.append(table.snapshot()),
    }
    monkeypatch.setattr(round_flow, "PHASES", [changed.get(one, one) for one in round_flow.PHASES])
    books, compared = set(), 0
    for number in range(48):
        game, table = round_with(card, number)
        rng, came, solo = Random(number), table.chance.came, None
        scored.clear()
        while not scored:
            decision, view = game.decision, game.view(0)
            # The others stop after one chip, and then do nothing that seat 0 could notice.
            choice = pick(decision, rng) if decision.seat == 0 else decision.choices[0]
            if solo is None and all(other.stopped for other in view.opponents):
                solo = view.solo()
                came.clear()
            if solo and decision.seat == 0:
                solo = follow(solo, came)
                assert (solo.decision, solo.me) == (decision, view.me)
                solo = solo.after(choice)
                came.clear()
                compared += 1
            game.apply(choice)
        if solo:
            solo = follow(solo, came)
            assert solo.finished
            assert solo.me._state == scored[0].players[0]
            books.update(book.id for book in table.setup.books)
    assert books == set(Book.by_id)
    assert compared > 100


@pytest.mark.parametrize("card", Card.by_id)
def test_from_any_decision_its_brewing_is_that_of_the_whole_game(card):
    """The others draw on here, and the solo begins as early as the card's own question."""
    for number in range(8):
        game, table = round_with(card, number)
        rng, came, solos = Random(number), table.chance.came, []
        while table.phase <= BREWING and not table.players[0].history:
            decision, view = game.decision, game.view(0)
            choice = pick(decision, rng)
            if decision.seat == 0:
                solos = [follow(solo, came) for solo in solos] + [view.solo()]
                assert {(solo.decision, solo.me) for solo in solos} == {(decision, view.me)}
                # The others' choices at the card can change the rats, so those solos are dropped.
                if view.me.pot or decision.seat == table.order[-1].seat:
                    solos = [solo.after(choice) for solo in solos[:1] + solos[1:][-1:]]
                else:
                    solos = []
                came.clear()
            game.apply(choice)


def future(solo, rng):
    """What a random walk meets, leaving out the order of the pot."""
    met = []
    while not solo.finished:
        met.append((solo.decision, solo.outcomes))
        solo = solo.after(
            pick(solo.decision, rng) if solo.decision else rng.choice([*solo.outcomes])
        )
    me = solo.me
    return met, me.score, me.rubies, me.droplet, me.tube, me.space, me.chips, me.flask, solo.coins


@pytest.mark.parametrize(
    "books", [1, 2, 3, 4, "green=3,purple=3", "green=3,red=3,yellow=1", "green=2,blue=4,yellow=1"]
)
@pytest.mark.slow
def test_equal_keys_have_equal_futures(books):
    rng, by_key = Random(1), defaultdict(dict)
    view = make_view("O1", "W1 W2 W2 W2 G1 G4 B2 R1 Y1 P1", rules=Rules(books=books), droplet=6)
    for _ in range(150):
        solo = view.solo()
        while not solo.finished:
            by_key[solo.key][solo.me.pot] = solo
            move = pick(solo.decision, rng) if solo.decision else rng.choice([*solo.outcomes])
            solo = solo.after(move)
    shared = [list(solos.values()) for solos in by_key.values() if len(solos) > 1]
    assert len(shared) > 20
    for seed, (first, *others) in enumerate(shared):
        for other in others:
            assert future(first, Random(seed)) == future(other, Random(seed))


def drawn(solo, codes):
    for code in codes.split():
        solo = solo.after(True).after(code)
    return solo


def test_the_key_forgets_the_order_unless_a_book_reads_it():
    def key(codes, books):
        view = make_view("O1", "W1 W3 O1 K1 G1", flask=False, rules=Rules(books=books))
        return drawn(view.solo(), codes).key

    assert key("W1 O1 K1", 1) == key("K1 O1 W1", 1) != key("K1 O1", 1)
    assert key("G1 O1 K1", 1) != key("O1 K1 G1", 1)
    assert key("G1 O1 K1", 3) == key("O1 K1 G1", 3)


def test_a_look_comes_chip_by_chip_and_in_any_order():
    looking = drawn(make_view("O1", "B2 W1 W1 G1 R1").solo(), "B2")
    assert looking.me.pot == ("O1", "B2")
    assert looking.outcomes == {"G1": 1 / 4, "R1": 1 / 4, "W1": 2 / 4}
    assert looking.after("G1").outcomes == {"R1": 1 / 3, "W1": 2 / 3}
    seen = looking.after("G1").after("W1")
    assert seen.decision.choices == (None, "G1", "W1")
    assert seen.key == looking.after("W1").after("G1").key


def test_rollouts_explode_as_often_as_worked_out():
    # Two draws from W1 W1 O1 O1 O1 at seven whites are safe with 3/5 * 2/4.
    def two_more(view, decision):
        return len(view.me.pot) < 5 if decision.kind == "should_draw" else decision.choices[0]

    solo, rng = make_view("W3 W2 W2", "W1 W1 O1 O1 O1").solo(), Random(1)
    safe = sum(not solo.play_out(two_more, rng).me.exploded for _ in range(2000))
    assert safe / 2000 == pytest.approx(0.3, abs=0.035)
    assert solo.me.pot == ("W3", "W2", "W2")


def test_play_out_goes_on_from_the_forced_outcomes():
    looking = drawn(make_view("O1", "B2 W1 W1 W1 W2 G4").solo(), "B2").after("G4")
    ends = [looking.play_out(house.choose, Random(seed)) for seed in range(20)]
    assert {end.me.pot[:3] for end in ends} == {("O1", "B2", "G4")}
    assert all(end.finished and end.play_out(house.choose) is end for end in ends)


def test_an_exploded_pot_gets_points_or_coins():
    exploded = drawn(make_view("W3 W2 W2", "W1").solo(), "W1")  # The scoring space is 9.
    points, buy = exploded.after("points"), exploded.after("buy")
    assert [(end.me.score, end.coins, end.me.rubies) for end in (points, buy)] == [
        (1, 0, 2),
        (0, 9, 2),
    ]
    assert make_view("W3 W2 W2", round=9).solo().after(False).coins == 0


def test_a_roll_that_was_already_won_is_open_chance():
    table = make_view("W1").simulate()._table
    table.asked = ()
    table.push(scoring.rewards.roll_die, table.players[0])
    view = type(make_view())(table.snapshot(), 0, None)
    assert view.solo().outcomes[Goods(points=1)] == 2 / 6
    assert view.solo().after(Goods(points=2)).me.score == 2


def test_it_tells_nothing_of_the_seed_or_of_the_secret_answers():
    view = make_view("W1 O1", opponents=[{"pot": "W2"}])
    games = [view.simulate(Random(seed)) for seed in (1, 2)]
    for game, answer in zip(games, (True, False), strict=True):
        game.apply(answer)
    first, second = (game.view(1).solo().after(True) for game in games)
    assert first == second
    assert first.play_out(house.choose, Random(3)) == second.play_out(house.choose, Random(3))
    assert b"Chance" not in pickle.dumps(first)


def test_it_is_a_view_that_can_be_copied():
    view = make_view("W1", "G4 O1", opponents=[{"pot": "W2"}])
    drawing = view.solo().after(True)
    assert copy.deepcopy(drawing).after("G4") == drawing.after("G4") != drawing.after("O1")
    shown = drawing.after("G4").to_dict()
    assert [player["pot"] for player in shown["players"]] == [["W1", "G4"], ["W2"]]
    assert view.solo().to_dict() == view.to_dict()


def test_wrong_moves_are_named():
    solo = make_view("W1", "G4 O1").solo()
    with pytest.raises(IllegalChoice, match="the choices are False, True"):
        solo.after("G4")
    for move in ("W3", "nonsense", True):
        with pytest.raises(IllegalChoice, match="cannot come; the outcomes are G4, O1"):
            solo.after(True).after(move)
    with pytest.raises(IllegalChoice, match="finished"):
        solo.after(False).after(True)
    with pytest.raises(IllegalChoice, match="None is not a choice"):
        solo.after(True).play_out(lambda view, decision: None)
    with pytest.raises(ValueError, match="until the buying begins"):
        make_view(space=9, asked="buy").solo()
    with pytest.raises(ValueError, match="not a whole game"):
        solo.simulate()
