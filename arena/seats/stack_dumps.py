"""Reads the stack that `faulthandler` prints when a bot crashes, or when we ask where it is."""

import re

from arena.host.tracebacks import within
from arena.records.faults import Fault

_STACK = re.compile(
    rb"(?:Fatal Python error: .{0,80}\n\n)?Stack \(most recent call first\):\n((?:  .*\n)*)"
)
_FRAME = re.compile(r'^  File "(.{1,600})", line (\d{1,9}) in (.*)', re.MULTILINE)


def ends_a_stack(output: bytes) -> bool:
    """Whether a whole stack has been printed. Its last frame is our own bootstrap."""
    return b'File "<string>"' in output[-100:] and output.endswith(b"in <module>\n")


def without_stacks(output: bytearray) -> bytes:
    return _STACK.sub(b"", output)


def with_stack(fault: Fault, output: bytes, folder: str) -> Fault:
    """The fault, placed at the innermost of the bot's own frames in the last stack printed."""
    stack = b"".join(_STACK.findall(output)[-1:]).decode("unicode_escape", "replace")
    frames = [
        (within(folder, path), int(line), function)
        for path, line, function in _FRAME.findall(stack)
        if within(folder, path)
    ][:20]
    if not frames:
        return fault
    story = [f'  File "{file}", line {line}, in {name}' for file, line, name in reversed(frames)]
    file, line, _ = frames[0]
    return fault._replace(file=file, line=line, traceback="\n".join([*story, fault.message]))
