"""Explains a bot's exception in one line, with the likely fix."""

import errno
import re
import sys
from pkgutil import iter_modules
from traceback import walk_tb

from arena.host.file_hints import absolute_path_hint, missing_file_hint
from arena.host.limit_hints import GO_ON_AT_HOME
from arena.host.missing_files import absence_hint, spoiled_file_hint
from arena.host.our_packages import OUR_PACKAGES, OUR_ROOT
from arena.host.packages import PackageNotAllowed
from arena.system import IN_A_BROWSER
from arena.system.disk import FILE_LIMIT
from arena.text.english import did_you_mean
from engine import Chip
from engine.chips import BOX, COLORS

_PYTHON_WORDS = {"true": "True", "false": "False", "none": "None", "null": "None"}
_USUAL_IMPORTS = {
    **{name: f"import {name}" for name in ("random", "math", "json", "os", "sys", "itertools")},
    "np": "import numpy as np",
    "pd": "import pandas as pd",
}
_CURLY_QUOTE = re.compile("[\u2018-\u201f\xab\xbb\u2033\uff02\uff07]")
_WIDE_SIGN = re.compile("[\uff01-\uff5e]")
_NOT_IN_MAIN = re.compile(
    r"Can't (?:get attribute|resolve path) '([\w.]+)' on <?module '__main__'"
    r"|module '__main__' has no attribute '(\w+)'"  # What pickle says from Python 3.14 on.
)


def explain(error: BaseException, folder: str, hint: str = "") -> str:
    """Describe an error in one line. Unless the caller has a `hint`, one is looked for."""
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        absence = absence_hint(error, folder)
        if absence and isinstance(error, PackageNotAllowed):
            text = f"No module named {error.name!r}"  # The contest's rule is not the cause.
        hint = hint or absence or _hint(error, folder)
    except Exception:  # The exception is the bot's own, and may be broken too.
        text = hint = ""
    name = type(error).__name__
    summary = f"{name}: {text}" if text else name
    return f"{summary.rstrip('.')}.{hint}" if hint else summary


def missing_package(error: BaseException, folder: str) -> str:
    """Return the package whose absence caused the error, or ""."""
    if IN_A_BROWSER or type(error) is not ModuleNotFoundError or not isinstance(error.name, str):
        return ""
    is_a_package = error.name.isidentifier() and error.name not in sys.stdlib_module_names
    return error.name if is_a_package and not absence_hint(error, folder) else ""


def _hint(error: BaseException, folder: str) -> str:
    match error:
        case ModuleNotFoundError(name=str(name)):
            return _module_hint(error, name)
        case FileNotFoundError():
            return missing_file_hint(error, folder)
        case PermissionError() if hint := absolute_path_hint(error, folder):
            return f" In the sandbox a bot may use only its own folders.{hint}"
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
        case TypeError() if re.search("(not supported|unsupported operand).*'Space'", str(error)):
            return " A space is not a number: use its .index, .coins or .points."
        case TypeError() if re.search("(not supported|unsupported operand).*'Chip'", str(error)):
            return " A chip is not a number: use its .value."
        case TypeError() if re.fullmatch(
            "'(View|PlayerView|Chip|Space)' object is not subscriptable", str(error)
        ):
            return " Use a dot, not [], as in view.me.score or chip.value."
        case UnboundLocalError():
            return _unbound_hint(error)
        case NameError(name=str(name)):
            return _name_hint(error, name)
        case SyntaxError():
            return spoiled_file_hint(error, folder) or _syntax_hint(error.text or "", error.msg)
        case SystemExit():
            return " A bot returns its answer; it does not exit."
        case AttributeError():
            return _attribute_hint(error)
    return spoiled_file_hint(error, folder)


def _module_hint(error: ModuleNotFoundError, name: str) -> str:
    top, parent = name.partition(".")[0], name.rpartition(".")[0]
    if f"{name}.".startswith("google.colab."):
        return (
            " It exists only inside Colab, and cannot be installed. Remove the lines that use it, "
            "and put any file from Drive in the bot's folder."
        )
    if isinstance(error, PackageNotAllowed):
        return ""
    if top in OUR_PACKAGES and parent:
        folder = OUR_ROOT.joinpath(*parent.split("."))
        known = (module.name for module in iter_modules([str(folder)]))
        close = did_you_mean(name.rpartition(".")[2], known)
        return f" The arena's {parent} has no such module, and there is nothing to install.{close}"
    if IN_A_BROWSER:
        unless = "" if top in sys.stdlib_module_names else ", unless you misspelled it"
        return f" The browser's Python does not have it{unless}.{GO_ON_AT_HOME}"
    if top in sys.stdlib_module_names:
        return " This computer's Python has no such module. Check the spelling, or do without it."
    if parent:
        return " The package is there, but has no such module. Check the spelling and the version."
    return " It is not one of the bot's files, and is not installed where the arena runs."


def _unbound_hint(error: UnboundLocalError) -> str:
    *_, (frame, _) = walk_tb(error.__traceback__)
    name, function = str(error).split("'")[1], frame.f_code.co_name
    if name in frame.f_globals:
        return f" To change the {name} outside, write `global {name}` at the top of {function}()."
    return f" Give {name} a value before this line, whichever way the code goes."


def _syntax_hint(line: str, message: str) -> str:
    """Explain a line that came with pasted code, the wrong editor or keyboard, or wrong spaces."""
    if _CURLY_QUOTE.search(message) or ("unterminated" in message and _CURLY_QUOTE.search(line)):
        return (
            " That is a word processor's curly quote. Type straight quotes, \" or ', and use a "
            "code editor."
        )
    if line.lstrip().startswith("```"):
        return " The lines with ``` are not Python: delete them."
    if line.startswith("{\\rtf"):
        return " The file was saved as rich text. Save it as plain text, or use a code editor."
    if re.match(r">>> |Python 3\.\d+\.\d+ \(", line):
        return " This is a copy of Python's shell. Put only the code in a new file, without >>>."
    if re.match(r" *\xa0", line):
        return " The line starts with spaces pasted from a page. Delete them, and type new ones."
    if wide := _WIDE_SIGN.search(message):
        narrow = chr(ord(wide[0]) - ord("\uff01") + ord("!"))  # They lie in the order of ASCII.
        return f" That is a full-width sign. Switch your keyboard to English, and type {narrow}"
    if message.startswith("expected an indented block"):
        return " Start the line after a colon with four more spaces."
    if message.startswith(("unexpected indent", "unindent does not match")):
        return " Start it with as many spaces as the other lines of its block."
    return ""


def _name_hint(error: NameError, name: str) -> str:
    *_, (frame, _) = walk_tb(error.__traceback__)
    if word := _PYTHON_WORDS.get(name.lower()):
        return f" In Python it is written {word}."
    if name in ("view", "choices") and frame.f_code.co_name == "<module>":
        return (
            f" Only a function such as buy(view, choices) is given {name}, when the arena calls "
            "it. Move this line into one, or delete it."
        )
    if name in ("view", "choices"):
        return f" A function has {name} only if its `def` names it: `def buy(view, choices):`."
    if name in _USUAL_IMPORTS:
        return f" Write `{_USUAL_IMPORTS[name]}` at the top of the file."
    if name in COLORS.values() or name in BOX:
        return f' If you mean the text, put it in quotes: "{name}".'
    if hasattr(getattr(frame.f_locals.get("view"), "me", None), name):
        return f" Did you mean view.me.{name}?"
    known = (other for other in (*frame.f_locals, *frame.f_globals) if not other.startswith("_"))
    return did_you_mean(name, (other for other in known if other != name))


def _attribute_hint(error: AttributeError) -> str:
    if pickled := _NOT_IN_MAIN.match(str(error)):
        return (
            f" The pickle needs {pickled[1] or pickled[2]}. Define or import it before the "
            'pickle is loaded, outside `if __name__ == "__main__":`.'
        )
    if error.name is None:
        return ""
    owner = error.obj
    is_chips = type(owner) is tuple and all(isinstance(item, Chip) for item in owner)
    if is_chips and error.name in Chip.__slots__:
        return (
            f" This is a tuple of chips, such as a basket, and only a chip has a {error.name}: "
            f"`for chip in basket:`, then chip.{error.name}. A basket may be empty."
        )
    if type(owner) is tuple and hasattr(list, error.name):
        return " What a bot is shown is read-only; list(...) makes a copy that can change."
    if type(owner).__name__ in ("View", "PlayerView") and error.name == "risk":
        return " Did you mean view.me.explosion_chance?"  # Our own texts call that the risk.
    if type(owner).__name__ == "View" and hasattr(getattr(owner, "me", None), error.name):
        return f" Did you mean view.me.{error.name}?"
    return did_you_mean(error.name, (name for name in dir(owner) if not name.startswith("_")))
