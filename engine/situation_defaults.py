"""What `make_view` assumes, so that a decision comes up, and what it says if none does."""

from typing import Any

Facts = dict[str, Any]

USUAL_CARD = "pick-a-gift"
"""The card of a `fortune` decision, if none is named."""

_EXPLODED = "W2 O1 W3 W2 W1"
_PURPLES = {"pot": "W2 G1 P1 P1 P1 W1 W1", "round": 5}

ADDING_SPACES: dict[str | None, Facts] = {
    "red-1": {"pot": "W2 O1 R1"},
    "red-3": {"pot": "O1 W2 R1"},
    "red-4": {"pot": "O1 R1 W1"},
    "yellow-2": {"pot": "W2 Y1 O1", "round": 3},
    "yellow-4": {"pot": "W2 O1 Y1", "round": 3},
}
"""The books whose extra spaces add up, so that their decision names no source."""

DEFAULTS: dict[str, dict[str | None, Facts]] = {
    "use_flask": {None: {"pot": "W2 O1 W3"}},
    "after_explosion": {None: {"pot": _EXPLODED}},
    "spend_rubies": {None: {"rubies": 2}},
    "place_extra": {"one-more-chip": {"pot": "W2 W3 W2"}, "blue-1": {"pot": "W2 B2"}},
    "return_white": {
        "first-white-back": {"pot": "O1 W2"},
        "yellow-1": {"pot": "O1 W2 Y1", "round": 3},
    },
    "move_further": {**ADDING_SPACES, "green-3": {"pot": "W2 G1 W3 W2"}},
    "move_droplet": {},
    "book_action": {
        "green-2": {"pot": "W2 O1 G1"},
        "green-4": {"pot": "W2 O1 G1"},
        "purple-1": _PURPLES,
        "purple-2": _PURPLES,
        "purple-4": _PURPLES,
        "red-2": {"set_aside": "R1"},
    },
    "fortune": {
        "droplets-or-purple": {"round": 3},
        "neighbor-gains": {"opponents": [{"pot": _EXPLODED}] * 3},
        "rats-for-rubies": {"rats": 3, "round": 3},
        "second-chance": {"pot": "W1 O1 W2 G1 W1"},
    },
}
"""For each kind, facts that bring it up: under any rules (None), or under this book or card."""

NEEDS = {
    "use_flask": "a full flask, and a white as the last chip of a pot that has not stopped",
    "after_explosion": "an exploded pot, in rounds 1 to 8",
    "spend_rubies": "2 rubies and something to buy, which in round 9 is only a test tube",
    "place_extra": "a blue as the last chip under blue-1, or the card one-more-chip; "
    "and a pot that is neither exploded nor full",
    "return_white": "a pot that ends in a white and a yellow under yellow-1, "
    "or in its first white under the card first-white-back",
    "move_further": "a last chip to which its book gives extra spaces, and room for them",
    "move_droplet": "Rules(test_tubes=True), and room for a step on both tracks",
    "book_action": "a book that offers a choice, and its chips in the pot or set aside",
    "fortune": "a card that offers a choice; a purple card asks while all pots are empty",
}
