"""Reads the stack that `faulthandler` prints when a bot crashes, or when we ask where it is."""

import os
import re
from pathlib import Path

from arena.host.recursion import DEEP, recursing, without_long_repeats
from arena.host.tracebacks import within
from arena.records.faults import Fault

_STACK = re.compile(
    rb"(?:(?:Fatal Python error|Windows fatal exception): .{0,80}\n\n)?"
    rb"Stack \(most recent call first\):\n((?:  .*\n)*)"
)
_FRAME = re.compile(r'^  File "(.{1,600})", line (\d{1,9}) in (.*)', re.MULTILINE)
# Letters beyond ASCII are escaped, but backslashes are not, so `C:\Users` is no escape.
_ESCAPE = re.compile(r"\\(?:x[89a-f][0-9a-f]|u(?!00)[0-9a-f]{4}|U00(?:0[1-9a-f]|10)[0-9a-f]{4})")
_BAD_ADDRESS = re.compile(rb"Fatal Python error: (?:Segmentation fault|Bus error)")
_CHANGES_LIMITS = re.compile(rb"setrecursionlimit|stack_size|RLIMIT_STACK")


def ends_a_stack(output: bytes) -> bool:
    """Whether a whole stack has been printed. It ends in our own bootstrap, or is cut short."""
    is_whole = b'File "<string>"' in output[-100:] and output.endswith(b"in <module>\n")
    return is_whole or output.endswith(b"\n  ...\n")


def without_stacks(output: bytearray) -> bytes:
    return _STACK.sub(b"", output)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), text)


def _file_name(folder: str, printed: str) -> str:
    """A frame's path within the bot's folder. On Windows, `lib\\xab.py` may be no escape."""
    is_literal = os.path.exists(folder + os.sep + printed)  # noqa: PTH110  (it never raises)
    return (printed if is_literal else _unescaped(printed)).replace(os.sep, "/")


def last_stack(output: bytes) -> list[tuple[str, str, str]]:
    """The path, line and function of each frame of the last stack printed, innermost first."""
    return _FRAME.findall(b"".join(_STACK.findall(output)[-1:]).decode("ascii", "replace"))


def _as_printed(folder: str) -> str:
    return folder.encode("ascii", "backslashreplace").decode()


def deep_recursion(output: bytes, folder: str) -> str:
    """Name the functions that were deep in a recursion in the last stack printed, if any were."""
    stack, printed_folder = last_stack(output), _as_printed(folder)
    calls = ((_unescaped(name), bool(within(printed_folder, path))) for path, _, name in stack)
    # A call that was only beginning has "line ???", and so is not among the frames.
    return recursing(calls) if len(stack) >= DEEP - 1 else ""


def is_overflow(output: bytes, folder: str) -> bool:
    """Whether a crash that came deep in a recursion was an overflow of the stack.

    Only Windows says so. Elsewhere it looks like any bad address, but Python prevents it unless the
    bot, whose files are in `folder`, has changed the limits.
    """
    if b"Windows fatal exception: stack overflow" in output:
        return True
    sources = (path.read_bytes() for path in Path(folder).rglob("*.py") if path.is_file())
    return bool(_BAD_ADDRESS.search(output)) and any(map(_CHANGES_LIMITS.search, sources))


def with_stack(fault: Fault, output: bytes, folder: str, has_overflowed: bool) -> Fault:
    """The fault, placed at the innermost of the bot's own frames in the last stack printed."""
    stack, printed_folder = last_stack(output), _as_printed(folder)
    if has_overflowed:  # Chance decides in which call the stack ends, so blame one that repeats.
        stack = [frame for frame in stack if stack.count(frame) > 1]
    frames = [
        (_file_name(folder, path[len(printed_folder) + 1 :]), int(line), _unescaped(function))
        for path, line, function in without_long_repeats(stack)
        if within(printed_folder, path)
    ][:20]
    if not frames:
        return fault
    lines = [f'  File "{file}", line {line}, in {name}' for file, line, name in reversed(frames)]
    file, line, _ = frames[0]
    return fault._replace(file=file, line=line, traceback="\n".join([*lines, fault.message]))
