"""What holds in every game, for the property tests and for benchmarks/soak.py."""

from collections import Counter
from itertools import pairwise

from engine import Decision, Game, PlayerView, View

# fmt: off
BOX = {
    "W1": 20, "O1": 20, "G1": 15, "B1": 14, "R1": 12, "Y1": 13, "P1": 15, "K1": 18,
    "W2": 8,            "G2": 10, "B2": 10, "R2": 8,  "Y2": 6,
    "W3": 4,
                        "G4": 13, "B4": 10, "R4": 10, "Y4": 10,
}
BLUE_CARDS = (
    "exactly-seven", "neighbor-gains", "second-chance", "double-die", "limit-nine", "long-orange",
    "one-more-chip", "ruby-points", "free-refill", "first-white-back", "extra-ruby",
)
PURPLE_CARDS = (
    "pick-a-gift", "droplet-step", "ruby-for-chip", "fewest-rubies", "fewest-points",
    "points-or-white", "double-rats", "lowest-five", "rats-for-rubies", "chip-or-tails",
    "droplets-or-purple", "all-roll", "upgrade-one",
)
# fmt: on
CARDS = BLUE_CARDS + PURPLE_CARDS

_FIXED_CHOICES: dict[str, tuple[object, ...]] = {
    "should_draw": (False, True),
    "use_flask": (False, True),
    "return_white": (False, True),
    "move_further": (False, True),
    "after_explosion": ("points", "buy"),
    "move_droplet": ("pot", "tube"),
}
_RUBY_CHOICES = (("keep", "flask"), ("keep", "droplet"), ("keep", "flask", "droplet"))
_WITHOUT_A_PASS = (
    "purple-1",
    "pick-a-gift",
    "points-or-white",
    "chip-or-tails",
    "droplets-or-purple",
)


def check_decision(decision: Decision) -> None:
    """There are several choices, distinct and in order, with the passive one first."""
    kind, choices = decision.kind, decision.choices
    if kind in _FIXED_CHOICES:
        assert choices == _FIXED_CHOICES[kind], decision
        return
    assert len(set(choices)) == len(choices) > 1, decision
    if kind == "spend_rubies":
        assert choices in _RUBY_CHOICES, decision
    elif kind in ("buy", "place_extra"):
        assert choices[0] == (() if kind == "buy" else None), decision
        assert list(choices[1:]) == sorted(choices[1:]), decision
    else:
        assert kind in ("book_action", "fortune"), decision
        assert choices[0].action == ("take" if decision.source in _WITHOUT_A_PASS else "pass")
        assert not choices[0].cost, decision
        assert len(set(map(str, choices))) == len(choices), decision


def check_table(view: View) -> None:
    """No chip is made or lost, nothing is out before its round, and each pot adds up."""
    owned: Counter[str] = Counter()
    for player in view.players:
        owned.update(player.chips)
        _check_player(player)
    assert min(view.supply.values()) >= 0, view.supply
    assert {chip: left + owned[chip] for chip, left in view.supply.items()} == BOX, owned
    assert view.round >= 2 or not (owned["Y1"] or owned["Y2"] or owned["Y4"]), owned
    assert view.round >= 3 or not owned["P1"], owned
    assert len(set(view.cards_seen)) == (view.round if view.rules.cards else 0), view.cards_seen


def _check_player(player: PlayerView) -> None:
    assert min(player.score, player.rubies, player.rats) >= 0, player
    assert 0 <= player.droplet <= 51, player
    assert 0 <= player.tube <= 12, player
    assert list(player.bag) == sorted(player.bag), player
    assert len(player.pot) == len(player.pot_spaces), player
    assert all(a < b for a, b in pairwise((0, *player.pot_spaces, player.space.index))), player
    assert player.white_total == sum(c.value for c in player.pot if c.color == "white"), player
    assert player.white_limit in (7, 8, 9), player
    if player.exploded:
        assert player.stopped, player
        assert player.white_total > player.white_limit, player
    else:
        assert not player.protected, player


def check_result(game: Game) -> None:
    """Nine rounds were played, and places follow the points and then the last scoring space."""
    assert game.result is not None
    view = game.view(0)
    check_table(view)
    for player in view.players:
        assert [past.round for past in player.history] == list(range(1, 10)), player
        assert all(a.score <= b.score for a, b in pairwise(player.history)), player
        assert player.history[-1].score == player.score == game.result.scores[player.seat], player
        assert player.rubies < 2, player
    merits = [(player.score, player.history[-1].space.index) for player in view.players]
    ranked = sorted(merits, reverse=True)
    assert game.result.places == tuple(1 + ranked.index(merit) for merit in merits), game.result
