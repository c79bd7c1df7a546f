"""Puts a price in final points on every choice, from values fitted by self-play."""

from random import Random
from weakref import WeakKeyDictionary

from engine import Decision, View

from .appraisal import Appraiser

_APPRAISERS: WeakKeyDictionary[Random, Appraiser] = WeakKeyDictionary()
"""One for each seat and game, since a script may let this module play many at once."""


def choose(view: View, decision: Decision) -> object:
    if view.rng not in _APPRAISERS:
        _APPRAISERS[view.rng] = Appraiser()
    return _APPRAISERS[view.rng].best(view, decision)
