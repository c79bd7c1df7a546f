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
    """A factory of bots that have one function. It can be pickled if the function can."""

    answering_name: str
    function: Callable[..., object]

    def __call__(self) -> object:
        return SimpleNamespace(**{self.answering_name: self.function})


def entry_from_callable(bot: Callable[..., object]) -> Entry:
    """Make an entry of a callable: a factory if it needs no argument, or else the bot itself."""
    inner = getattr(bot, "func", bot)  # A `partial` has no name of its own.
    name = getattr(inner, "__name__", "bot")
    arguments = [] if isinstance(inner, type) else _needed_arguments(bot)
    needed = [arg.name for arg in arguments if arg.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    keyword_only = [arg.name for arg in arguments if arg.kind == Parameter.KEYWORD_ONLY]
    if "view" in keyword_only:
        raise UsageError(
            f"{name} takes view only by name, as it does once partial names an argument before it. "
            "Make view its first argument."
        )
    if not needed:
        return Entry(name, origin=name, factory=bot)
    if name in ANSWERING_NAMES:
        answering_name = name
    elif len(needed) == 1:
        answering_name = "should_draw"
    elif len(needed) == 2 and needed[1] != "choices":
        answering_name = "choose"
    else:
        raise UsageError(
            f"It is not clear what {name}({', '.join(needed)}) answers. Name it after its kind of "
            "decision, such as buy, or let it take (view) to draw, or (view, decision) for all."
        )
    return Entry(name, origin=name, factory=_OneFunction(answering_name, bot))


def _needed_arguments(function: Callable[..., object]) -> list[Parameter]:
    try:
        parameters = signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [parameter for parameter in parameters if parameter.default is parameter.empty]
