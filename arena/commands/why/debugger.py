"""Stops a debugger inside a bot's own function.

`breakpoint()` lets the user choose the debugger, but each one stops in the function that calls it.
So for one answer, the bot's function is compiled again with that call as its first statement.
"""

import ast
import linecache
import os
import pdb
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import unwrap
from traceback import walk_stack
from types import CodeType, FrameType, FunctionType

from arena.errors import ArenaError
from arena.records.faults import BotFault
from arena.seats.in_process import InProcessSeat
from arena.seats.prints import prints_released
from engine import Decision, View

_FIRST_STEPS = (
    "The bot now runs with no guards, in Python's debugger. Type `n` for its next line,\n"
    "`p view.me.pot` to print something, `c` to let it answer, or `q` to quit.\n"
)
_QUITTING = ("BdbQuit", "SystemExit")
"""What a debugger raises when its user leaves it."""


class LeftTheDebugger(Exception):
    """The user quit, so the bot gave no answer."""


class _WithinTheBot(pdb.Pdb):
    """A pdb that stops in the bot's function and in what that calls, but never in our code."""

    def __init__(self) -> None:
        super().__init__(skip=["arena.*", "engine.*"])
        self._outermost: FrameType | None = None

    def stop_in_caller(self, *_: object, **__: object) -> None:
        """Stands in for `breakpoint()`."""
        if self._outermost is None:
            self._outermost = sys._getframe(1)
            print(_FIRST_STEPS)
        self.set_trace(sys._getframe(1))

    def stop_here(self, frame: FrameType) -> bool:
        is_within = (caller is self._outermost for caller, _ in walk_stack(frame))
        return super().stop_here(frame) and any(is_within)


def answer_in_debugger(seat: InProcessSeat, view: View, decision: Decision) -> int:
    function, tracer = _plain_function(seat.bot.function_for(decision.kind)), sys.gettrace()
    try:
        with prints_released(), _stopping_in(function):
            return seat.answer(view, decision)
    except BotFault as error:
        if error.fault.exception in _QUITTING:
            raise LeftTheDebugger from None
        raise
    finally:
        sys.settrace(tracer)


def _plain_function(answerer: object) -> FunctionType | None:
    """The function behind a decorator, a method, a `partial` or a callable object."""
    # In turn: a partial's function, a method's, and an object's `__call__`, which is a method.
    for link in ("func", "__func__", "__call__", "__func__"):
        if not isinstance(answerer := unwrap(answerer), FunctionType):  # type: ignore[arg-type]
            answerer = getattr(answerer, link, answerer)
    return answerer if isinstance(answerer, FunctionType) else None


@contextmanager
def _stopping_in(function: FunctionType | None) -> Iterator[None]:
    if function is None or (stopping := _with_a_breakpoint(function.__code__)) is None:
        raise ArenaError(
            "The source of the function that answers cannot be found, so there is nothing to step "
            "through. Write it with `def` in the bot's file, or drop --debug."
        )
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = _WithinTheBot().stop_in_caller  # `prints_released` undoes this.
    usual, function.__code__ = function.__code__, stopping
    try:
        yield
    finally:
        function.__code__ = usual


def _with_a_breakpoint(code: CodeType) -> CodeType | None:
    """Compile the code's file again, with a breakpoint at the start of this function."""
    tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.FunctionDef | ast.Lambda)
            and _first_line(node) == code.co_firstlineno
        ):
            _add_breakpoint(node)
    module = compile(ast.fix_missing_locations(tree), code.co_filename, "exec", dont_inherit=True)
    place = code.co_name, code.co_firstlineno
    return next((new for new in _codes(module) if (new.co_name, new.co_firstlineno) == place), None)


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _add_breakpoint(node: ast.FunctionDef | ast.Lambda) -> None:
    call = ast.Call(ast.Name("breakpoint", ast.Load()), [], [])
    if isinstance(node, ast.Lambda):
        # pdb stops when the next line begins, so the call must seem to be on another.
        call.lineno = call.end_lineno = node.body.lineno - 1 or 2
        node.body = ast.Subscript(
            ast.Tuple([call, node.body], ast.Load()), ast.Constant(1), ast.Load()
        )
    else:
        node.body.insert(0, ast.Expr(call))


def _codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes(constant)
