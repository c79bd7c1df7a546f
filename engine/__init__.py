"""The rules of The Quacks of Quedlinburg, as a state machine.

>>> game = Game(Rules(players=2), seed=1)
>>> while game.decision is not None:
...     game.apply(game.decision.choices[0])
>>> game.round
9
"""

from engine import books, cards  # noqa: F401  (importing them registers them)
from engine.board import SPACES, Space
from engine.chips import Basket, Chip
from engine.decision import KINDS, Choice, Decision, IllegalChoice
from engine.encoding.actions import ACTIONS, action_mask, action_of, choice_of
from engine.encoding.features import FEATURES, encode
from engine.from_dict import view_from_dict
from engine.game import Game
from engine.options import Goods, Option
from engine.player import PastRound
from engine.rules import Books, Rules
from engine.situations import make_view
from engine.solo import Solo
from engine.table import Result
from engine.view import PlayerView, View

__all__ = [
    "ACTIONS",
    "FEATURES",
    "KINDS",
    "SPACES",
    "Basket",
    "Books",
    "Chip",
    "Choice",
    "Decision",
    "Game",
    "Goods",
    "IllegalChoice",
    "Option",
    "PastRound",
    "PlayerView",
    "Result",
    "Rules",
    "Solo",
    "Space",
    "View",
    "action_mask",
    "action_of",
    "choice_of",
    "encode",
    "make_view",
    "view_from_dict",
]
