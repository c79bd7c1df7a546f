"""Finds the functions, or the one class, with which a bot answers."""

import re
from collections.abc import Callable
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from arena.records.faults import BotFault, Fault
from engine import KINDS

ANSWERING_NAMES = (*KINDS, "choose")

_KEY_WORDS = {
    "draw": "should_draw",
    "flask": "use_flask",
    "buy": "buy",
    "shop": "buy",
    "purchase": "buy",
    "rubies": "spend_rubies",
    "fortune": "fortune",
}

Answerer = tuple[Callable[..., object], int]
"""A function, and how many arguments it takes."""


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
    hints = " ".join(unused_answers(module))
    advice = hints or "Define at least one, such as should_draw(view)."
    raise BotFault(Fault("load", f"No function answers a decision. {advice}", file))


def unused_answers(module: ModuleType) -> list[str]:
    """A sentence for each function that looks meant to answer, but that nothing will call."""
    from difflib import get_close_matches

    classes = [value for value in vars(module).values() if isinstance(value, type)]
    functions = [
        (owner, name, value)
        for owner in (module, *classes)
        for name, value in vars(owner).items()
        if isinstance(value, FunctionType) and value.__module__ == module.__name__
    ]
    used = {name for _, _, function in functions for name in _names_in(function.__code__)}
    used.update(function.__name__ for _, name, function in functions if name != function.__name__)
    sentences = []
    for owner, name, function in functions:
        if name in used or name.startswith("_"):
            continue
        if name not in ANSWERING_NAMES:
            missing = [other for other in ANSWERING_NAMES if not hasattr(owner, other)]
            alike = get_close_matches(name.lower(), missing, n=1, cutoff=0.8)
            for close in alike or _named_after(function, missing):
                sentences.append(f"{name}() answers nothing. Did you mean {close}?")
        elif answering_names(module) and not hasattr(module, name):
            method = function.__qualname__
            sentences.append(f"{method}() is never called: a file's functions go before its class.")
    return sentences


def _named_after(function: FunctionType, missing: list[str]) -> list[str]:
    """The unanswered kind that a function of the view is about, as `buy_chips` is about `buy`."""
    code = function.__code__
    if "choose" not in missing or "view" not in code.co_varnames[: min(code.co_argcount, 2)]:
        return []
    words = re.findall("[a-z]+", re.sub("(?=[A-Z])", "_", function.__name__).lower())
    return [_KEY_WORDS[word] for word in words if _KEY_WORDS.get(word) in missing][:1]


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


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
