"""What a file's name says about it."""

import re
from pathlib import PurePosixPath, PureWindowsPath

BOT_FILE = "bot.py"
MAIN_MARKER = ".main"
"""The file that names the main file in a run's copy of a bot, so that the copy is the same bot."""
GIT_MODULES = ".gitmodules"

_IGNORED = {
    *("__macosx", "__pycache__", "node_modules", "site-packages", "venv"),
    *("thumbs.db", "desktop.ini"),
}
ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
"""A folder that holds one of these is an installed Python, whatever it is called."""

_PYTHON = re.compile(r"(.+?)(\.pyw?( ?\(\d+\))?)+(\.txt)?", re.IGNORECASE | re.DOTALL)
_NOTEBOOK = re.compile(r"(.+)\.ipynb(\.txt|\.json)?", re.IGNORECASE | re.DOTALL)
_COPY = re.compile(r"( ?\(\d+\)| - Copy| copy( \d+)?| - 복사본)+$")
_TEST = re.compile(r"(.*/)?(tests?/.*|(tests?|conftest|test_[^/]*|[^/]*_tests?)\.py)", re.I)
_SUPPORT_FILE = re.compile(
    r"(readme|licen[cs]e|requirements|makefile)\b.*|(__init__|conftest|setup)\.py"
    r"|.*\.(md|csv|tsv|xlsx|json|toml|ya?ml|ini|cfg|lock|log|typed)",
    re.IGNORECASE,
)

_DOCUMENTS = (".doc", ".docx", ".hwp", ".hwpx", ".odt", ".pages", ".pdf", ".pptx", ".rtf")
_ARCHIVES = (".7z", ".alz", ".bz2", ".egg", ".gz", ".rar", ".tar", ".tgz", ".xz")
_ADVICE = {
    **dict.fromkeys(_DOCUMENTS, "is a document. Hand in the code as a plain .py file."),
    **dict.fromkeys(
        _ARCHIVES, "is an archive that is not a zip. Hand in a .zip, or the .py file itself."
    ),
    **dict.fromkeys(
        (".heic", ".jpeg", ".jpg", ".png"), "is a picture. Hand in the code as a .py file."
    ),
    **dict.fromkeys(
        (".c", ".cpp", ".java", ".js"), "is not Python. Hand in the bot as a .py file."
    ),
    **dict.fromkeys((".exe", ".pyc"), "is compiled. Hand in the source as a .py file."),
}


def is_ignored(name: str) -> bool:
    hidden = name.startswith((".", "~$")) and name not in (MAIN_MARKER, GIT_MODULES)
    return hidden or name.lower() in _IGNORED or name.endswith(".egg-info")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def notebook_stem(name: str) -> str:
    """Return a notebook's name without its ending. Empty for any other file."""
    match = _NOTEBOOK.fullmatch(name)
    return match[1] if match else ""


def python_stem(name: str) -> str:
    """Return a Python file's name without its endings. Empty for any other file.

    >>> python_stem("Bot.PY"), python_stem("bot.py.txt"), python_stem("bot.txt")
    ('Bot', 'bot', '')
    """
    match = _PYTHON.fullmatch(name)
    return match[1] if match else ""


def code_stem(name: str) -> str:
    """Return a Python file's or a notebook's name without its endings. Empty for any other."""
    return python_stem(name) or notebook_stem(name)


def original_name(name: str) -> str:
    """Undo what an editor, a browser or a file manager did to a file's name.

    >>> original_name("Bot (1).PY.txt"), original_name("table (2).json")
    ('bot.py', 'table.json')
    """
    stem, suffix = python_stem(name), ".py"
    if not stem:
        stem, suffix = PurePosixPath(name).stem, PurePosixPath(name).suffix
    name = (_COPY.sub("", stem).strip() or stem) + suffix
    return BOT_FILE if name.lower() == BOT_FILE else name


def is_bot_file(path: str) -> bool:
    return PurePosixPath(path).name == BOT_FILE


def is_named_like_a_test(path: str) -> bool:
    return bool(_TEST.fullmatch(path))


def is_a_tests_folder(name: str) -> bool:
    return name.lower() in ("test", "tests")


def is_in_a_tests_folder(path: str) -> bool:
    return any(map(is_a_tests_folder, PurePosixPath(path).parts[:-1]))


def is_support_file(name: str) -> bool:
    """Whether this is a README, a table or the like, which is never a submission."""
    return bool(_SUPPORT_FILE.fullmatch(name)) and not notebook_stem(name)


def wrong_kind_advice(name: str) -> str:
    """Say why this kind of file cannot be a bot, in words that follow its name, or return ""."""
    return _ADVICE.get(PurePosixPath(name).suffix.lower(), "")


def is_document_or_archive(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in (*_DOCUMENTS, *_ARCHIVES)


def might_hold_code(name: str) -> bool:
    """Whether a student may have put code in such a file, even a PDF or a picture."""
    return bool(code_stem(name) or is_zip(name) or wrong_kind_advice(name))


def leads_outside(path: str) -> bool:
    r"""Whether a stored path would lead out of its folder, on any system.

    >>> [leads_outside(path) for path in ("a/b.py", "a/../../b.py", r"..\b.py", "/b.py", "C:b.py")]
    [False, True, True, True, True]
    """
    steps = PureWindowsPath(path)
    return bool(steps.anchor) or ".." in steps.parts
