"""An exception in one line, with the likely way out."""

import errno
import re

from arena.system.disk import FILE_LIMIT
from arena.text.english import did_you_mean


def explain(error: BaseException, folder: str) -> str:
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        hint = _hint(error, folder)
    except Exception:  # The exception is the bot's own, and may be broken too.
        text = hint = ""
    name = type(error).__name__
    said = f"{name}: {text}" if text else name
    return f"{said.rstrip('.')}.{hint}" if hint else said


def _hint(error: BaseException, folder: str) -> str:
    match error:
        case ModuleNotFoundError(name=str(name)):
            return (
                f" Install {name.partition('.')[0]} beside the arena, or hand it in with the bot."
            )
        case FileNotFoundError():
            return " A bot with data files is a folder: put them in one, and name that folder."
        case PermissionError():
            return (
                " In the sandbox a bot may use only its own folder, home and temp folder, and can "
                "make no link, change no file's mode, and reach no network or other program."
            )
        case OSError(errno=errno.EFBIG):
            return f" In the sandbox a file may hold {FILE_LIMIT >> 20} MB at most."
        case EOFError() if "reading a line" in str(error):
            return " A bot cannot ask for input()."
        case TypeError() if re.fullmatch(
            "'(int|float|bool|tuple|Space)' object is not callable", str(error)
        ):
            return " It is a value, not a function: leave out the ()."
        case SystemExit():
            return " A bot returns its answer; it does not exit."
        case AttributeError():
            return _attribute_hint(error)
    return ""


def _attribute_hint(error: AttributeError) -> str:
    if error.name is None:
        return ""
    owner = error.obj
    if type(owner) is tuple and hasattr(list, error.name):
        return " What a bot is shown is read-only; list(...) makes a copy that can change."
    if type(owner).__name__ == "View" and hasattr(getattr(owner, "me", None), error.name):
        return f" Did you mean view.me.{error.name}?"
    return did_you_mean(error.name, (name for name in dir(owner) if not name.startswith("_")))
