"""Reads the stack that `faulthandler` prints when a bot crashes, or when we ask where it is."""

import os
import re

from arena.host.tracebacks import within
from arena.records.faults import Fault

_STACK = re.compile(
    rb"(?:(?:Fatal Python error|Windows fatal exception): .{0,80}\n\n)?"
    rb"Stack \(most recent call first\):\n((?:  .*\n)*)"
)
_FRAME = re.compile(r'^  File "(.{1,600})", line (\d{1,9}) in (.*)', re.MULTILINE)
# Letters beyond ASCII are escaped, but backslashes are not, so `C:\Users` is no escape.
_ESCAPE = re.compile(r"\\(?:x[89a-f][0-9a-f]|u(?!00)[0-9a-f]{4}|U00(?:0[1-9a-f]|10)[0-9a-f]{4})")


def ends_a_stack(output: bytes) -> bool:
    """Whether a whole stack has been printed. Its last frame is our own bootstrap."""
    return b'File "<string>"' in output[-100:] and output.endswith(b"in <module>\n")


def without_stacks(output: bytearray) -> bytes:
    return _STACK.sub(b"", output)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), text)


def _file_name(folder: str, printed: str) -> str:
    """A frame's path within the bot's folder. On Windows, `lib\\xab.py` may be no escape."""
    is_literal = os.path.exists(folder + os.sep + printed)  # noqa: PTH110  (it never raises)
    return (printed if is_literal else _unescaped(printed)).replace(os.sep, "/")


def with_stack(fault: Fault, output: bytes, folder: str) -> Fault:
    """The fault, placed at the innermost of the bot's own frames in the last stack printed."""
    stack = b"".join(_STACK.findall(output)[-1:]).decode("ascii", "replace")
    printed_folder = folder.encode("ascii", "backslashreplace").decode()
    frames = [
        (_file_name(folder, path[len(printed_folder) + 1 :]), int(line), _unescaped(function))
        for path, line, function in _FRAME.findall(stack)
        if within(printed_folder, path)
    ][:20]
    if not frames:
        return fault
    lines = [f'  File "{file}", line {line}, in {name}' for file, line, name in reversed(frames)]
    file, line, _ = frames[0]
    return fault._replace(file=file, line=line, traceback="\n".join([*lines, fault.message]))
