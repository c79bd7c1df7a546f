"""What a bot did wrong, told in terms of its own files."""

import os
from typing import NamedTuple

from arena.printable import printable

FORFEITS = ("load", "time", "memory", "died", "withdrawn")
"""The causes that cost the game. The others, "error" and "illegal", cost one decision."""

MESSAGE_CAP = 500
TRACEBACK_CAP = 4000


class Fault(NamedTuple):
    cause: str
    message: str
    file: str = ""
    """Within the bot's folder."""
    line: int = 0
    traceback: str = ""

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    @property
    def origin(self) -> tuple[str, str, int]:
        """Faults of one origin are one mistake."""
        return self.cause, self.file, self.line

    def tidied(self) -> "Fault":
        """Within its caps, and fit to be stored and shown."""
        return Fault(
            self.cause,
            printable(self.message[:MESSAGE_CAP]),
            printable(self.file[:MESSAGE_CAP]),
            self.line if 0 <= self.line < 2**31 else 0,
            printable(self.traceback[-TRACEBACK_CAP:]),
        )

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.file else self.message


class BotFault(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


def within(folder: str, path: str) -> str:
    """`path` as the bot's author knows it, or "" if it is not the bot's."""
    inside = folder + os.sep
    return path[len(inside) :].replace(os.sep, "/") if path.startswith(inside) else ""


def fault_from(error: BaseException, folder: str, cause: str = "error") -> Fault:
    """Describe an exception with the bot's own frames only."""
    import traceback  # Most bots never get here, and their processes start sooner.

    from arena.host.hints import explain

    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if within(folder, frame.filename)
    ][-20:]
    if isinstance(error, SyntaxError) and within(folder, error.filename or ""):
        text = (error.text or "").strip()
        frames.append(traceback.FrameSummary(error.filename or "", error.lineno, "", line=text))
    message = explain(error, folder).replace(folder + os.sep, "")[:MESSAGE_CAP]
    if isinstance(error, MemoryError):
        cause, message = "memory", "Out of memory: it went past the --memory limit."
    if not frames:
        return Fault(cause, message).tidied()
    lines = []
    for frame in frames:
        place = f'  File "{within(folder, frame.filename)}", line {frame.lineno}'
        lines.append(f"{place}, in {frame.name}" if frame.name else place)
        lines.append(f"    {(frame.line or '')[:150]}")
    last = frames[-1]
    story = "\n".join([*lines, message])
    return Fault(cause, message, within(folder, last.filename), last.lineno or 0, story).tidied()
