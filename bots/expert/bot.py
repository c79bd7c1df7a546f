"""Puts a price in final points on every choice, from values fitted by self-play."""

from engine import Decision, View

from .appraisal import Appraiser

_APPRAISER = Appraiser()


def choose(view: View, decision: Decision) -> object:
    return _APPRAISER.best(view, decision)
