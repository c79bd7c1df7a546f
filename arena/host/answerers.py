"""Finds the functions, or the one class, with which a bot answers."""

from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import Any

from arena.records.faults import BotFault, Fault
from engine import KINDS

ANSWERING_NAMES = (*KINDS, "choose")

Answerer = tuple[Callable[..., object], int]
"""A function, and how many arguments it takes."""


class NoAnswers(BotFault):
    """The bot's file runs, but has nothing that answers a decision."""


def answering_names(owner: object) -> list[str]:
    if isinstance(owner, ModuleType):  # A failed getattr on a module is slow.
        return [name for name in ANSWERING_NAMES if callable(vars(owner).get(name))]
    return [name for name in ANSWERING_NAMES if callable(getattr(owner, name, None))]


def find_bot(module: ModuleType, file: str) -> ModuleType | type:
    """The module, if it has such functions, or else its class."""
    if answering_names(module):
        return module
    classes = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and answering_names(value)
    }
    classes = {one for one in classes if one.__module__ == module.__name__} or classes
    classes -= {base for one in classes for base in one.__mro__[1:]}
    if len(classes) == 1:
        return classes.pop()
    if classes:
        names = " and ".join(sorted(one.__name__ for one in classes))
        raise BotFault(Fault("load", f"{names} could each be the bot. Keep one in the file.", file))
    raise NoAnswers(Fault("load", "No function answers a decision.", file))


def answerer(function: Any, name: str) -> Answerer:
    """Work out how many arguments to pass. A second parameter gets the choices, unless it has a
    default and another name."""
    plain = function.__func__ if type(function) is MethodType else function
    if type(plain) is FunctionType and not vars(plain) and not plain.__code__.co_flags & 4:
        code = plain.__code__
        names = code.co_varnames[plain is not function : code.co_argcount]
        required = len(names) - len(plain.__defaults__ or ())
    else:
        names, required = _positional_parameters(function)
    if names[:1] == ("self",):
        return function, 0  # A method's heading, outside a class.
    if name == "choose" or names[1:2] == ("choices",):
        return function, max(required, 2)
    return function, max(required, min(len(names), 1))


def _positional_parameters(function: Callable[..., object]) -> tuple[tuple[str, ...], int]:
    import inspect

    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return ("view", "choices"), 2
    named = [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
    if len(named) < 2 and any(one.kind == one.VAR_POSITIONAL for one in parameters):
        return ("view", "choices"), 2
    return tuple(one.name for one in named), sum(one.default is one.empty for one in named)
