"""Turns a bot's exception into a fault that points at the bot's own files."""

import os

from arena.records.faults import MESSAGE_CAP, Fault


def within(folder: str, path: str) -> str:
    """Return `path` relative to `folder`, with forward slashes, or "" if it lies outside."""
    inside = folder + os.sep
    return path[len(inside) :].replace(os.sep, "/") if path.startswith(inside) else ""


def fault_from(error: BaseException, folder: str, cause: str = "error") -> Fault:
    """Describe an exception with the bot's own frames only."""
    import traceback  # Imported late, so that a bot's process starts sooner.

    from arena.host.hints import explain, missing_package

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
