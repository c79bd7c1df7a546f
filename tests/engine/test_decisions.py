"""How answers are read, and what happens to those that mean nothing."""

import numpy
import pytest

from engine import Chip, Decision, Game, IllegalChoice, Rules
from engine.chips import chips
from tests.engine.random_play import game_for, played_out, walk
from tests.engine.scripting import Scene, Seat

SCENES = {
    "should_draw": lambda: Scene("O1"),
    "use_flask": lambda: Scene("W1"),
    "buy": lambda: Scene("W3 W2 W2"),  # 8 coins.
    "after_explosion": lambda: Scene("W3 W2 W2 W1"),
    "spend_rubies": lambda: Scene(Seat(rubies=2)),
    "place_extra": lambda: Scene("B2 O1 W2"),
    "fortune": lambda: Scene("W1", card="pick-a-gift"),
    "book_action": lambda: Scene("G1 G2 P1 P1 P1", books="purple=4"),
}


def decision_of(kind):
    return SCENES[kind]().until(kind)


@pytest.mark.parametrize(
    ("kind", "answer", "meaning"),
    [
        ("should_draw", 1, True),
        ("should_draw", 0, False),
        ("should_draw", numpy.bool_(True), True),
        ("use_flask", numpy.bool_(False), False),
        ("use_flask", numpy.int64(1), True),
        ("buy", [], ()),
        ("buy", ["B1", "O1"], ("B1", "O1")),
        ("buy", ("O1", "B1"), ("B1", "O1")),
        ("buy", [Chip("orange", 1), "B1"], ("B1", "O1")),
        ("buy", {"O1", "B1"}, ("B1", "O1")),
        ("buy", "O1 B1", ("B1", "O1")),
        ("buy", numpy.array(["O1", "B1"]), ("B1", "O1")),
        ("buy", Chip("green", 2), ("G2",)),
        ("buy", "G2", ("G2",)),
        ("buy", "green 2", ("G2",)),
        ("place_extra", None, None),
        ("place_extra", "W2", "W2"),
        ("place_extra", "o1", "O1"),
        ("after_explosion", " Buy ", "buy"),
        ("spend_rubies", numpy.str_("droplet"), "droplet"),
    ],
)
def test_answers_are_read_generously(kind, answer, meaning):
    scene, exact = SCENES[kind](), SCENES[kind]()
    decision = scene.until(kind)
    assert decision.choices[decision.read(answer)] == meaning
    scene.answer(kind, answer).finish()
    exact.answer(kind, meaning).finish()
    assert scene.game.events == exact.game.events


@pytest.mark.parametrize("answer", ["take black 1", "K1", Chip("black", 1)])
def test_an_option_goes_by_its_text_or_by_the_chip_it_gives(answer):
    decision = decision_of("fortune")
    assert decision.choices[decision.read(answer)].gain.chips == ("K1",)


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        ("should_draw", None),
        ("should_draw", 2),
        ("should_draw", 0.5),
        ("should_draw", "no"),
        ("should_draw", []),
        ("should_draw", numpy.array([True, False])),
        ("use_flask", None),
        ("buy", None),
        ("buy", True),
        ("buy", 0),
        ("buy", "B3"),
        ("buy", [None]),
        ("buy", [["O1"]]),
        ("after_explosion", "both"),
        ("after_explosion", True),
        ("spend_rubies", "flask"),  # It is full.
        ("place_extra", "G1"),  # In the bag, but not drawn.
        ("place_extra", False),
        ("fortune", None),
        ("fortune", 1),
        ("fortune", "P1"),
        ("book_action", "G4"),  # Two of the swaps give it.
    ],
)
def test_an_answer_that_means_no_choice_is_illegal(kind, answer):
    scene = SCENES[kind]()
    with pytest.raises(IllegalChoice, match="is not a choice"):
        scene.answer(kind, answer)


@pytest.mark.parametrize(
    ("basket", "advice"),
    [
        (("O1", "O1"), "differ in color"),
        (("O1", "G1", "B1"), "two chips at most"),
        (("W1",), "not for sale"),
        (("G4",), "costs too much"),
    ],
)
def test_an_illegal_basket_is_told_what_is_wrong(basket, advice):
    with pytest.raises(IllegalChoice, match=advice):
        decision_of("buy").read(basket)


def test_the_message_lists_the_choices_and_cuts_a_long_answer_short():
    with pytest.raises(IllegalChoice, match="'points', 'buy'") as error:
        decision_of("after_explosion").read("x" * 10_000)
    assert len(str(error.value)) < 200


@pytest.mark.parametrize("number", range(4))
def test_an_illegal_choice_changes_nothing_at_any_decision(number):
    game = game_for(number)
    for decision, _ in walk(game, number):
        before = game.view(decision.seat)
        with pytest.raises(IllegalChoice):
            game.apply("nonsense")
        assert (game.decision, game.view(decision.seat)) == (decision, before)
    assert game.events == played_out(game_for(number), number).events


def test_a_finished_game_takes_no_answer():
    game = played_out(Game(Rules(2), seed=1), 1)
    with pytest.raises(IllegalChoice, match="over"):
        game.apply(False)


def test_an_illegal_choice_is_a_value_error():
    assert issubclass(IllegalChoice, ValueError)


def test_an_array_of_one_element_is_read_as_that_element():
    draw = Decision("should_draw", 0, (False, True))
    assert [draw.read(numpy.array(one)) for one in ([1], [[0]], [True])] == [1, 0, 1]
    assert Decision("after_explosion", 0, ("points", "buy")).read(numpy.array(["buy"])) == 1
    shop = Decision("buy", 0, ((), chips("O1"), chips("G1 O1")))
    assert [shop.read(numpy.array(one)) for one in ([], ["O1"], [["O1", "G1"]])] == [0, 1, 2]
    with pytest.raises(IllegalChoice, match="compare the number"):
        draw.read(numpy.array([0.3]))
    with pytest.raises(IllegalChoice):
        draw.read(numpy.array([1, 0]))
