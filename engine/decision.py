"""Who must choose among what, and how an answer is read."""

from contextlib import suppress
from reprlib import Repr
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.chips import Basket, Chip, chips
from engine.options import Option
from engine.rules import MAX_PLAYERS

KINDS = (
    "should_draw",
    "use_flask",
    "buy",
    "after_explosion",
    "spend_rubies",
    "place_extra",
    "return_white",
    "move_further",
    "move_droplet",
    "book_action",
    "fortune",
)

Choice = bool | str | Basket | Option | None

if TYPE_CHECKING:

    class AnyChoice(Any):  # type: ignore[misc]
        """A choice, whose type depends on the kind of decision.

        Like `Any`, it fits every type. Unlike `Any`, strict mypy lets a function return it.
        """

else:
    AnyChoice = Any

MaybeNone = Any
"""`X | MaybeNone` can be None, but a type checker asks for no test of that, as in typeshed.

It is for what is None only where the caller knows so, such as a decision after the game's end.
"""

NO_YES = (False, True)

_PLAIN_TYPES = frozenset({bool, str, Chip, tuple, Option, type(None)})
_SHORT = Repr()
_SHORT.maxstring = _SHORT.maxother = 80


class IllegalChoice(ValueError):
    """The answer is not one of the decision's choices."""


class Decision(NamedTuple):
    """A question to one seat. `choices[0]` is the passive answer."""

    kind: str
    seat: int
    choices: tuple[AnyChoice | Any, ...]
    source: str | None = None
    """The id of the book or card that asks. None for a drawn chip's extra spaces, which add up."""
    spaces: int = 0
    """How far the chip would move, in a `move_further` decision."""

    def read(self, answer: object) -> int:
        """Return the index of the choice that `answer` means, or raise `IllegalChoice`.

        >>> Decision("buy", 0, ((), chips("B1"), chips("B1 O1"))).read(["O1", "B1"])
        2
        """
        if type(answer) in _PLAIN_TYPES:
            try:
                return self.choices.index(answer)
            except ValueError:
                pass
        with suppress(TypeError, ValueError):
            return self.choices.index(self._meaning(answer))
        raise IllegalChoice(f"{_SHORT.repr(answer)} is not a choice; {self._advice(answer)}")

    def _meaning(self, answer: Any) -> object:
        """Convert a loosely written answer to the type that the choices have."""
        answer = _as_plain_python(answer)
        if isinstance(answer, float):
            raise TypeError  # Probably a forgotten comparison, so 0.0 must not mean "no".
        if self.kind == "buy":
            return _basket(answer)
        if self.kind == "place_extra":
            return answer if answer is None else Chip.from_code(answer)
        if not isinstance(answer, str):
            return answer
        if isinstance(self.choices[0], Option):
            return self._option_named(answer)
        return answer.strip().lower()

    def _option_named(self, name: str) -> Option:
        """Find an option by its text, or by a chip that no other option gives."""
        found: list[Option] = [option for option in self.choices if str(option) == name]
        if not found:
            wanted = (Chip.from_code(name),)
            found = [option for option in self.choices if option.gain.chips == wanted]
        (only,) = found
        return only

    def _advice(self, answer: object) -> str:
        if self.kind == "buy":
            with suppress(TypeError, ValueError):
                return _what_is_wrong(_basket(_as_plain_python(answer)))
            return "answer with one of the baskets in choices, or () to buy nothing"
        choices = f"the choices are {', '.join(map(repr, self.choices))}"
        if self.choices == NO_YES and isinstance(_as_plain_python(answer), float):
            return f"{choices}, so compare the number with something, as in `chance <= 0.25`"
        return choices


SHOULD_DRAW = tuple(Decision("should_draw", seat, NO_YES) for seat in range(MAX_PLAYERS))


def _as_plain_python(answer: Any) -> Any:
    """A numpy value or the like as plain Python. An array of one element gives that element."""
    if getattr(answer, "shape", None) is None or not hasattr(answer, "tolist"):
        return answer
    plain = answer.tolist()
    while type(plain) is list and len(plain) == 1:
        (plain,) = plain
    return plain


def _basket(answer: Any) -> Basket:
    if (not answer and not isinstance(answer, tuple | list | set)) or len(answer) > 20:
        raise TypeError
    return tuple(sorted(chips(answer)))


def _what_is_wrong(basket: Basket) -> str:
    if len(basket) > 2:
        return "a basket holds two chips at most"
    if any(chip.color == "white" for chip in basket):
        return "white chips are not for sale"
    if len(basket) == 2 and basket[0].color == basket[1].color:
        return "two chips must differ in color"
    return "it costs too much, or a chip is not on sale (view.can_buy tells)"
