"""`make_view` for every kind of decision, against the views of real games."""

from random import Random

import pytest

from bots import house
from engine import KINDS, Rules, make_view
from engine.effect import Book, Card
from engine.situation_defaults import DEFAULTS
from tests.engine.random_play import game_for, pick

FACTS = ("score", "rubies", "droplet", "rats", "flask", "tube", "white_limit", "protection")
FACTS += ("pot", "bag", "set_aside", "stopped", "exploded")
SHOWN = (*FACTS, "space", "white_total")


def describe(player):
    return {name: getattr(player, name) for name in FACTS} | {"space": player.space.index}


def made_like(view, game):
    """The view that `make_view` builds from the facts of a real one, which may be of any seat."""
    decision, last = view.decision, game.raw_events[-1]
    return make_view(
        **describe(view.me),
        round=view.round,
        card=view.card,
        rules=view.rules,
        opponents=[describe(player) for player in view.opponents],
        asked=decision.kind,
        source=decision.source,
        seen=last[2] if last[0] == "look" and last[3] == decision.source else None,
    )


def can_be_described(view):
    """Whether the decision follows from the facts, and not from what happened earlier."""
    me, decision = view.me, view.decision
    if decision.source == "green-2":  # It asks for each green in turn, and we get the first.
        return len({chip for chip in me.pot[-2:] if chip.color == "green"}) == 1
    if decision.source == "chip-or-tails":  # The tails were counted before anyone took points.
        return view.seat == (view.round - 1) % view.rules.players
    return True


@pytest.fixture(scope="module")
def real_and_made():
    pairs = []
    for number in range(100):
        game, rng = game_for(number), Random(number)
        while decision := game.decision:
            if decision.kind not in ("should_draw", "use_flask", "buy") or number < 6:
                view = game.view(decision.seat)
                if can_be_described(view):
                    pairs.append((view, made_like(view, game)))
            # Random buying hardly ever brings three purples into a pot.
            hoards = number % 8 < 4 and ("P1",) in decision.choices
            game.apply(("P1",) if hoards else pick(decision, rng))
    return pairs


@pytest.mark.slow
def test_the_facts_of_a_real_view_give_its_decision_and_its_player(real_and_made):
    for real, made in real_and_made:
        assert made.decision == real.decision._replace(seat=0), real
        for name in SHOWN:
            assert getattr(made.me, name) == getattr(real.me, name), (name, real, real.decision)
    assert {real.decision.kind for real, _ in real_and_made} == set(KINDS)


@pytest.mark.slow
def test_whatever_asks_in_real_games_needs_only_to_be_named(real_and_made):
    met = {(real.decision.kind, real.decision.source) for real, _ in real_and_made}
    for kind, source in met:
        decision = make_view(asked=kind, source=source).decision
        assert (decision.kind, decision.source) == (kind, source)
    listed = {(kind, source) for kind in DEFAULTS for source in DEFAULTS[kind]}
    assert {(kind, source) for kind, source in listed if kind != "move_further"} <= met


CASES = [(kind, None) for kind in KINDS]
CASES += [(kind, source) for kind in DEFAULTS for source in DEFAULTS[kind] if source]


@pytest.mark.parametrize(("kind", "source"), CASES)
def test_the_kind_alone_gives_a_real_choice_from_which_a_game_goes_on(kind, source):
    view = make_view(asked=kind, source=source)
    assert view.decision.kind == kind
    assert len(view.decision.choices) > 1 or kind == "buy"  # An empty pot earns one coin.
    for choice in view.decision.choices:
        game = view.simulate()
        assert game.view(0) == view
        game.apply(choice)
        game.play_out(house.choose)
        assert [past.round for past in game.view(0).me.history] == list(range(view.round, 10))
    if kind not in ("buy", "spend_rubies"):
        assert view.solo().play_out(house.choose).finished


def test_an_answer_has_its_effect():
    flask = make_view("O1 W2 W3", asked="use_flask").solo().after(True).me
    assert (flask.pot, flask.flask, flask.space.index) == (("O1", "W2"), False, 1 + 2 + 1)
    further = make_view("O1 O1 O1 R2", asked="move_further", space=20)
    assert (further.decision.spaces, further.solo().after(True).me.space.index) == (2, 22)
    extra = make_view("B2", asked="place_extra", seen="W3 O1").solo().after("W3").me
    assert (extra.pot, extra.white_total) == (("B2", "W3"), 3)


def test_the_source_picks_among_books_that_both_ask():
    facts = {"pot": "P1 O1 G2", "rules": Rules(books=2), "asked": "book_action", "round": 4}
    assert make_view(**facts).decision.source == "green-2"
    assert make_view(**facts, source="purple-2").decision.source == "purple-2"


def test_what_is_given_is_kept_and_only_the_rest_is_assumed():
    view = make_view(asked="spend_rubies", flask=False, score=7)
    assert (view.me.rubies, view.me.score, view.round) == (2, 7, 1)
    assert view.decision.choices == ("keep", "flask", "droplet")
    assert make_view(asked="fortune", card="rats-for-rubies", rats=1).me.rats == 1


@pytest.mark.parametrize(
    ("facts", "says"),
    [
        ({"asked": "draw"}, "asked is one of should_draw, use_flask"),
        ({"asked": "use_flask", "flask": False}, "needs a full flask"),
        ({"asked": "use_flask", "pot": "W1 O1"}, "a white as the last chip"),
        ({"asked": "use_flask", "pot": "W3 W3 W2"}, "has not stopped"),
        ({"asked": "after_explosion", "pot": "W3"}, "an exploded pot"),
        ({"asked": "after_explosion", "round": 9}, "rounds 1 to 8"),
        ({"asked": "spend_rubies", "rubies": 1}, "2 rubies"),
        ({"asked": "spend_rubies", "round": 9}, "only a test tube"),
        ({"asked": "place_extra", "pot": "W3 W3 W2 B1"}, "neither exploded nor full"),
        ({"asked": "place_extra", "pot": "B2", "seen": "W3 W3"}, "more W3 than the bag"),
        ({"asked": "place_extra", "pot": "B2", "seen": "W3"}, "looks at 2 here, and seen has 1"),
        ({"asked": "return_white", "pot": "W1 W2", "card": "first-white-back"}, "first white"),
        ({"asked": "move_further", "pot": "W1 R1"}, "extra spaces"),
        ({"asked": "move_droplet", "rules": Rules()}, "test_tubes=True"),
        ({"asked": "book_action", "rules": Rules(books=3)}, "a book that offers a choice"),
        ({"asked": "book_action", "rules": Rules(books=2), "pot": "O1"}, "chips in the pot"),
        ({"asked": "book_action", "source": "red-2", "rules": Rules()}, "not among the books"),
        ({"asked": "book_action", "source": "red-5"}, "the id of a book or card"),
        ({"asked": "book_action", "source": "black"}, "The rule of black: Beat one"),
        ({"asked": "fortune", "card": "double-die"}, "The rule of double-die"),
        ({"asked": "fortune", "pot": "W1"}, "while all pots are empty"),
        ({"asked": "fortune", "card": "all-roll", "source": "pick-a-gift"}, "card is all-roll"),
        ({"asked": "buy", "seen": "W1"}, "no book or card asks buy"),
    ],
)
def test_a_situation_that_cannot_ask_says_what_it_lacks(facts, says):
    with pytest.raises(ValueError, match=says):
        make_view(**facts)


@pytest.mark.parametrize("kind", DEFAULTS)
def test_every_book_and_card_either_asks_or_is_refused_with_its_rule(kind):
    for source, effect in {**Book.by_id, **Card.by_id}.items():
        try:
            said = make_view(asked=kind, source=source).decision.kind
        except ValueError as error:
            said = str(error)
        assert said == kind or said.endswith(effect.text)


def test_drawing_and_buying_take_situations_that_a_game_would_not_ask():
    assert make_view("W3 W3 W2").decision is None
    assert make_view(asked="buy", space=1).decision.choices == ((),)
    assert ("O1",) in make_view(asked="buy", space=3, round=9).decision.choices
