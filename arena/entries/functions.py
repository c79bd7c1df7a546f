"""A bot that is given as a Python object: a class, a factory or a plain function."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, signature
from types import SimpleNamespace

from arena.entries.entry import Entry
from arena.errors import UsageError
from arena.host.answerers import ANSWERING_NAMES


@dataclass(frozen=True)
class _OneFunction:
    """A factory of players that have one function. It pickles if the function does."""

    answers: str
    function: Callable[..., object]

    def __call__(self) -> object:
        return SimpleNamespace(**{self.answers: self.function})


def entry_from_callable(bot: Callable[..., object]) -> Entry:
    """What needs no argument is a factory. Any other function is asked the decisions itself."""
    inner = getattr(bot, "func", bot)  # Of a `partial`.
    name = getattr(inner, "__name__", "bot")
    arguments = [] if isinstance(inner, type) else _needed_arguments(bot)
    needed = [one.name for one in arguments if one.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    by_name = [one.name for one in arguments if one.kind == Parameter.KEYWORD_ONLY]
    if "view" in by_name:
        raise UsageError(
            f"{name} takes view only by name, as it does once partial names an argument before it. "
            "Make view its first argument."
        )
    if not needed:
        return Entry(name, origin=name, factory=bot)
    if name in ANSWERING_NAMES:
        answers = name
    elif len(needed) == 1:
        answers = "should_draw"
    elif len(needed) == 2 and needed[1] != "choices":
        answers = "choose"
    else:
        raise UsageError(
            f"It is not clear what {name}({', '.join(needed)}) answers. Name it after its kind of "
            "decision, such as buy, or let it take (view) to draw, or (view, decision) for all."
        )
    return Entry(name, origin=name, factory=_OneFunction(answers, bot))


def _needed_arguments(function: Callable[..., object]) -> list[Parameter]:
    try:
        parameters = signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [one for one in parameters if one.default is one.empty]
