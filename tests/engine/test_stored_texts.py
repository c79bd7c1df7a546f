"""Texts that stored runs contain. Rewording one makes `verify` fail on every older run."""

import pytest

from engine import Chip, Goods, Option
from engine.chips import BOX
from engine.options import _TEXTS
from engine.reference import reference
from tests.engine.random_play import game_for, played_out
from tests.engine.scripting import Scene, Seat, chips

ONE_OF_EACH = Goods(points=1, rubies=1, droplet=1, rats=1, chips=chips("K1"))
TWO_OF_EACH = Goods(points=2, rubies=2, droplet=2, rats=2, chips=chips("B2 G1"))

OPTIONS = {
    "pass": Option("pass"),
    "take nothing": Option("take"),
    "take black 1, 1 point, 1 ruby, 1 droplet step and 1 rat space": Option(
        "take", gain=ONE_OF_EACH
    ),
    "take blue 2, green 1, 2 points, 2 rubies, 2 droplet steps and 2 rat spaces": Option(
        "take", gain=TWO_OF_EACH
    ),
    "trade 1 ruby for orange 1": Option("trade", Goods(rubies=1), Goods(chips=chips("O1"))),
    "discard white 1": Option("discard", Goods(chips=chips("W1"))),
    "place red 2": Option("place", chip=Chip("R2")),
    "put red 4 back in the bag": Option("put_back", chip=Chip("R4")),
    "brew again": Option("restart"),
}


@pytest.mark.parametrize("text", OPTIONS)
def test_the_text_of_an_option(text):
    assert str(OPTIONS[text]) == text


def test_every_action_is_pinned_above():
    assert {option.action for option in OPTIONS.values()} == set(_TEXTS)


def test_the_names_of_the_colors():
    names = {str(chip).split()[0] for chip in BOX}
    assert names == {"white", "orange", "green", "blue", "red", "yellow", "purple", "black"}


def test_the_faces_of_the_die():
    faces = ["1 point", "1 point", "2 points", "1 ruby", "1 droplet step", "orange 1"]
    assert reference()["die"] == faces


@pytest.mark.slow
def test_the_sources_and_reasons_of_events():
    events = [event for n in range(240) for event in played_out(game_for(n), n).events]
    events += Scene(Seat("W1", bag="W1")).brew().events("stop")  # Random play empties no bag.
    ids = {*reference()["books"], *reference()["cards"]}
    assert {event["source"] for event in events if "source" in event} - ids == {
        *("bag", "aside", "flask", "die", "glass", "space", "coins", "extra white"),
        *("rubies", "points", "droplet"),
        "head start",  # Only in these tests' games.
    }
    reasons = {event["reason"] for event in events if event["type"] == "stop"}
    assert reasons == {"chosen", "spoon", "empty bag", "past the limit"}
