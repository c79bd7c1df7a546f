"""Finds the functions, or the one class, with which a bot answers."""

from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import Any

from arena.records.faults import BotFault, Fault
from engine import KINDS

ANSWERING_NAMES = (*KINDS, "choose")

Answerer = tuple[Callable[..., object], int]
"""A function, and how many arguments it takes."""

_TAKES_VARARGS = 4  # This is `inspect.CO_VARARGS`, but `inspect` is slow to import.


class NoAnswers(BotFault):
    """The bot's file runs, but has nothing that answers a decision."""


def answering_names(owner: object) -> list[str]:
    if isinstance(owner, ModuleType):  # A failed getattr on a module is slow.
        return [name for name in ANSWERING_NAMES if callable(vars(owner).get(name))]
    return [name for name in ANSWERING_NAMES if callable(getattr(owner, name, None))]


def find_bot(module: ModuleType, file: str) -> ModuleType | type:
    """Return the module if its functions answer decisions, or else its one class that does."""
    if answering_names(module):
        return module
    classes = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and answering_names(value)
    }
    classes = {cls for cls in classes if cls.__module__ == module.__name__} or classes
    classes -= {base for cls in classes for base in cls.__mro__[1:]}
    if len(classes) == 1:
        return classes.pop()
    if classes:
        names = " and ".join(sorted(cls.__name__ for cls in classes))
        raise BotFault(Fault("load", f"{names} could each be the bot. Keep one in the file.", file))
    raise NoAnswers(Fault("load", "No function answers a decision.", file))


def answerer(function: Any, name: str) -> Answerer:
    """Work out how many arguments to pass to a bot's function.

    A second parameter gets the choices, unless it has a default and is not called `choices`.
    """
    plain = function.__func__ if type(function) is MethodType else function
    is_undecorated = type(plain) is FunctionType and not vars(plain)
    if is_undecorated and not plain.__code__.co_flags & _TAKES_VARARGS:
        code = plain.__code__
        names = code.co_varnames[plain is not function : code.co_argcount]
        required = len(names) - len(plain.__defaults__ or ())
    else:
        names, required = _positional_parameters(function)
    if names[:1] == ("self",):
        return function, 0  # It is written as a method, but stands outside a class.
    if name == "choose" or names[1:2] == ("choices",):
        return function, max(required, 2)
    return function, max(required, min(len(names), 1))


def _positional_parameters(function: Callable[..., object]) -> tuple[tuple[str, ...], int]:
    """Return the names of the positional parameters, and how many have no default."""
    import inspect

    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return ("view", "choices"), 2
    named = [param for param in parameters if param.kind <= param.POSITIONAL_OR_KEYWORD]
    if len(named) < 2 and any(param.kind == param.VAR_POSITIONAL for param in parameters):
        return ("view", "choices"), 2
    required = sum(param.default is param.empty for param in named)
    return tuple(param.name for param in named), required
