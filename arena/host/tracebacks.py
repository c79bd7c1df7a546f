"""Turns a bot's exception into a fault that points at the bot's own files."""

import os
from collections import deque
from contextlib import suppress
from types import CodeType, TracebackType

from arena.records.faults import MESSAGE_CAP, Fault
from arena.system import IN_A_BROWSER

Call = tuple[CodeType, int]
"""A step of a traceback: the function's code, and the line."""
_CALLS_KEPT = 500


def within(folder: str, path: str) -> str:
    """Return `path` relative to `folder`, with forward slashes, or "" if it lies outside."""
    inside = folder + os.sep
    return path[len(inside) :].replace(os.sep, "/") if path.startswith(inside) else ""


def _calls(error: BaseException) -> list[Call]:
    """The first and the last steps of the traceback, of which a recursion may leave millions."""
    first: list[TracebackType] = []
    last: deque[TracebackType] = deque(maxlen=_CALLS_KEPT)
    step = error.__traceback__
    while step:
        if isinstance(error, MemoryError):  # Its variables may hold what describing it needs.
            with suppress(RuntimeError):  # The frame is still running.
                step.tb_frame.clear()
        (first if len(first) < _CALLS_KEPT else last).append(step)
        step = step.tb_next
    return [(step.tb_frame.f_code, step.tb_lineno) for step in (*first, *last)]


def fault_from(error: BaseException, folder: str, cause: str) -> Fault:
    """Describe an exception with the bot's own frames only."""
    calls = _calls(error)
    import linecache  # These are imported late, so that a bot's process starts sooner.
    import traceback

    from arena.host.hints import explain, missing_package
    from arena.host.limit_hints import limit_hint
    from arena.host.recursion import without_long_repeats

    own = [call for call in without_long_repeats(calls) if within(folder, call[0].co_filename)]
    frames = []
    for code, line in own[-20:]:
        linecache.checkcache(code.co_filename)
        frames.append(traceback.FrameSummary(code.co_filename, line, code.co_name))
    if isinstance(error, SyntaxError) and within(folder, error.filename or ""):
        text = (error.text or "").strip()
        frames.append(traceback.FrameSummary(error.filename or "", error.lineno, "", line=text))
    hint = limit_hint(error, calls, folder)
    if isinstance(error, MemoryError):
        limit = "the browser's limit" if IN_A_BROWSER else "the --memory limit"
        cause, message = "memory", f"Out of memory: it went past {limit}.{hint}"
    else:
        message = explain(error, folder, hint)
    message = message.replace(folder + os.sep, "")[:MESSAGE_CAP]
    fault = Fault(
        cause,
        message,
        exception=type(error).__name__,
        missing_package=missing_package(error, folder),
    )
    if not frames:
        return fault.tidied()
    lines = []
    for frame in frames:
        place = f'  File "{within(folder, frame.filename)}", line {frame.lineno}'
        lines.append(f"{place}, in {frame.name}" if frame.name else place)
        lines.append(f"    {(frame.line or '')[:150]}")
    last = frames[-1]
    trace = "\n".join([*lines, message])
    file, line = within(folder, last.filename), last.lineno or 0
    return fault._replace(file=file, line=line, traceback=trace).tidied()
