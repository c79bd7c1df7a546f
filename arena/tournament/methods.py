"""The rules of scheduling, withdrawal, rating and luck that a run began under, and keeps for good.

`verify` and `resume` work a run out again, so a released method never changes: add another.
"""

from dataclasses import dataclass
from enum import Enum

from arena.errors import ArenaError
from arena.store.reader import StoredRun


class Passes(str, Enum):
    EQUAL = "equal"
    SHORT_FIRST = "short-first"
    """The first passes are split if they are long, so that a run with a deadline can stop early."""


class Withdrawal(str, Enum):
    STREAK = "streak"
    WHOLE_RECORD = "whole-record"


class Rated(str, Enum):
    ALL_SEATS = "all-seats"
    """An empty seat counts as a game that its bot lost."""
    PLAYED_SEATS = "played-seats"


class Luck(str, Enum):
    UNMEASURED = "unmeasured"
    WEIGHTS_1 = "weights-1"


class Order(str, Enum):
    """Which bot takes which place in the schedule."""

    BY_NAME = "by-name"
    BY_SECRET_SEED = "by-secret-seed"
    """A secret seed shuffles the bots. Under any other seed they go by name."""


@dataclass(frozen=True)
class Methods:
    """A run's methods. The defaults are those of a new run."""

    schedule: Passes = Passes.EQUAL
    withdrawal: Withdrawal = Withdrawal.WHOLE_RECORD
    rating: Rated = Rated.PLAYED_SEATS
    luck: Luck = Luck.WEIGHTS_1
    order: Order = Order.BY_SECRET_SEED

    @staticmethod
    def of(run: StoredRun) -> "Methods":
        stored = run.meta.get("methods")
        try:
            match stored:
                case {
                    "schedule": passes,
                    "withdrawal": rule,
                    "rating": rated,
                    "luck": luck,
                    "order": order,
                    **unknown,
                } if not unknown:
                    return Methods(
                        Passes(passes), Withdrawal(rule), Rated(rated), Luck(luck), Order(order)
                    )
        except ValueError:
            pass
        raise ArenaError(
            f"{run.folder} began under rules of scheduling, withdrawal or rating that this arena "
            f"does not know: {stored}. Install a newer quacks-arena. Exports and replays work here."
        )


TODAYS_METHODS = Methods()
