"""Choose which of a student's files is the bot."""

from collections.abc import Sequence

from arena.entries.entry import Entry, Skipped
from arena.entries.projects import is_in_a_side_folder, without_importers
from arena.entries.starters import UNTOUCHED, is_untouched
from arena.entries.submission import Submission
from arena.file_tree.names import (
    BOT_FILE,
    code_stem,
    is_bot_file,
    is_ignored,
    is_in_a_tests_folder,
    is_named_like_a_test,
    wrong_kind_advice,
)
from arena.source.imports import Files, answering_files, imported_by, unimported, with_imports
from arena.source.lint.linter import advice_for_no_answers
from arena.source.outline import outline
from arena.text.english import listed

_MOST_NAMED = 8
IS_A_TEST = f"is a test, by its name and its functions. If it is the bot, name it {BOT_FILE}."


def why_never_a_bot(name: str) -> str:
    """Say why no file of this name is a bot, in words that follow the name, or return ""."""
    if not code_stem(name):
        return wrong_kind_advice(name) or "is not a Python file. Hand in the bot as a .py file."
    return f"is hidden, so a contest ignores it. Name it {BOT_FILE}." if is_ignored(name) else ""


def why_only_if_named(entry: Entry) -> str:
    """Say why a bot that loads would not be found among other files, or return "".

    A named file is loaded to see whether it answers. A folder's files are only read.
    """
    if not entry.main or is_bot_file(entry.main) or entry.main in answering_files(entry.files):
        return ""
    return (
        f"In a folder or a zip, {entry.main} would not be found as a bot. "
        f"If its functions are made as it runs, name the file {BOT_FILE}."
    )


def choose_main_files(bots: Sequence[Submission | Skipped]) -> list[Entry | Skipped]:
    return [_choose(bot) if isinstance(bot, Submission) else bot for bot in bots]


def _choose(submission: Submission) -> Entry | Skipped:
    files = submission.files
    if not submission.main:
        bots = _without_tests(answering_files(files), files)
        written = {path for path in bots if not is_untouched(path, files)} or bots
        # A bot.py that seems to answer nothing is still the bot: loading it explains the problem.
        silent = _without_tests(set(filter(is_bot_file, files)), files) - bots
        central = _without_side_files(written | silent, submission)
        candidates = unimported(written & central, files) or sorted(central)
        if not candidates:
            return submission.skipped(why_no_bot(submission))
        main = _preferred(candidates, files)
        if not main:
            return submission.skipped(
                f"{listed(candidates, _MOST_NAMED)} could each be the bot. "
                f"Name one of them {BOT_FILE} and put it at the top, or hand in only one."
            )
        if not is_bot_file(main) and (link := next(filter(is_bot_file, submission.gaps), "")):
            return submission.skipped(submission.gaps[link].explain(link))
        submission.main = main
        if others := [path for path in candidates if path != main]:
            submission.notes.append(f"took {main}, not {listed(others, _MOST_NAMED)}")
        if unused := sorted(bots - written - imported_by(main, files)):
            submission.notes.append(
                f"took {main}, not the untouched starter {listed(unused, _MOST_NAMED)}"
            )
    needed = with_imports(submission.main, files)
    if not submission.is_stored and (why := _why_unreadable(needed, files)):
        return submission.skipped(why)
    if is_untouched(submission.main, files):
        submission.notes.append(UNTOUCHED)
    return submission.as_entry()


def _why_unreadable(paths: Sequence[str], files: Files) -> str:
    """Explain the first of these files that is too much to parse. Empty if none is."""
    for path in paths:
        if cause := outline(files[path]).unreadable:
            return (
                f"{path} cannot be read: {cause}. Make it smaller: "
                "put large tables in a data file, such as JSON, and load that."
            )
    return ""


def is_test(path: str, source: bytes) -> bool:
    """Whether a file is a test by both name and content. A test.py may be someone's bot."""
    has_tests = any(name.startswith("test") for name in outline(source).functions)
    return has_tests and is_named_like_a_test(path)


def _without_tests(bots: set[str], files: Files) -> set[str]:
    """Drop the tests and their helpers. A test.py or a test/bot.py counts if nothing else does."""
    sources = [path for path in files if path.endswith(".py")]
    tests = {path for path in sources if is_test(path, files[path])}
    bots = bots - tests
    if tests and not all(map(is_in_a_tests_folder, sources)):
        bots = {path for path in bots if is_bot_file(path) or not is_in_a_tests_folder(path)}
    return {path for path in bots if not is_named_like_a_test(path)} or bots


def _without_side_files(bots: set[str], submission: Submission) -> set[str]:
    """In a project, drop the files that only import the bot, and those in side folders.

    A bot.py in a side folder stays if the project has none elsewhere.
    """
    if (top := submission.project) is None:
        return bots
    bots = without_importers(bots, submission.files)
    central = {path for path in bots if not is_in_a_side_folder(path.removeprefix(top))}
    if not any(map(is_bot_file, central)):
        central |= set(filter(is_bot_file, bots))
    return central or bots


def _preferred(paths: list[str], files: Files) -> str:
    """Pick the topmost bot.py, or one of equal files. Empty if there is no clear choice."""
    paths = [path for path in paths if is_bot_file(path)] or paths
    if is_bot_file(paths[0]):
        least_depth = min(path.count("/") for path in paths)
        paths = [path for path in paths if path.count("/") == least_depth]
    return min(paths, key=len) if len({files[path] for path in paths}) == 1 else ""


def why_no_bot(submission: Submission) -> str:
    """Explain why a submission holds no bot, and what to hand in."""
    files = submission.files
    sentences = submission.problems[:_MOST_NAMED]
    wrong_kinds = [f"{path} {why}" for path in files if (why := wrong_kind_advice(path))]
    sentences += wrong_kinds[:_MOST_NAMED]
    sources = sorted(path for path in files if path.endswith(".py"))
    if sources and all(is_test(path, files[path]) for path in sources):
        sentences.append(f"{sources[0]} {IS_A_TEST}")
    elif sources:
        advice = advice_for_no_answers({path: files[path] for path in sources})
        no_answer = f"No function in {listed(sources, _MOST_NAMED)} answers a decision. {advice}"
        sentences.append(_why_unreadable(sources, files) or no_answer)
    elif not wrong_kinds:
        if files and not sentences:
            sentences.append(f"There is no Python file, only {listed(sorted(files), _MOST_NAMED)}.")
        elif not sentences:
            sentences.append(f"{submission.origin} is empty.")
        if not submission.problems or files:
            sentences.append("Hand in the bot as a .py file.")
    return " ".join(sentences)
