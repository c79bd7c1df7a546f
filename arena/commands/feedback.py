"""`arena feedback`: a private page for each student of a run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from arena.commands.report import for_the_page
from arena.commands.review.job import review_bots
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_file_name, safe_name
from arena.entries.sites.moodle import feedback_folders
from arena.errors import ArenaError, UsageError
from arena.report.aliases import Person, aliases_of, author_of
from arena.report.contents import Contents
from arena.report.pages import page_of
from arena.report.privacy import Privacy
from arena.saving import save
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.listener import Listener
from engine.reference import RULES_VERSION

USUAL_GAMES = 10
"""Reviewed for each student: fewer than `arena review` takes, since there is a whole class."""

Student = Entry | Skipped


def feedback(folder: Path, output: Path, games: int | None, listener: Listener) -> int:
    """Write every student's page into a folder or a zip. Returns the number of students."""
    is_zip = output.suffix.lower() == ".zip"
    if output.exists() and output.is_dir() == is_zip:
        raise ArenaError(f"{output} is in the way. Give -o a folder, or a file that ends in .zip.")
    with StoredRun(folder) as run:
        students = _students(run)
        if not students:
            raise ArenaError(f"{run.folder} has only built-in bots. See its report instead.")
        (output.parent if is_zip else output).mkdir(parents=True, exist_ok=True)
        pages = _pages(run, students, USUAL_GAMES if games is None else games, listener)
        files = (
            (path, page)
            for paths, page in zip(_paths(students), pages, strict=True)
            for path in paths
        )
        if is_zip:
            _save_zip(files, output)
            _note_for_moodle(students, listener)
        else:
            for path, page in files:
                (output / path).parent.mkdir(exist_ok=True)
                save([page], output / path)
    return len(students)


def feedback_page(
    run: StoredRun,
    who: Person,
    games: int = USUAL_GAMES,
    aliases: Mapping[Person, str] | None = None,
    verbatim: bool = False,
) -> str:
    """One person's page, with a review of up to `games` games. `verbatim` is `Privacy`'s."""
    for student in _students(run):
        if _person(student) == who:
            return next(_pages(run, [student], games, Listener(), aliases, verbatim))
    raise UsageError(f"{who.name} is not a student of {run.folder}.")


def _students(run: StoredRun) -> list[Student]:
    playing = [
        one
        for one in run.entries
        if not (one.is_opponent or one.is_reference or author_of(one).is_ours)
    ]
    return [*playing, *run.skipped]


def _person(student: Student) -> Person:
    return Person(student.name, student.id)


def _pages(
    run: StoredRun,
    students: Sequence[Student],
    games: int,
    listener: Listener,
    aliases: Mapping[Person, str] | None = None,
    verbatim: bool = False,
) -> Iterator[str]:
    if games and run.reference["rules_version"] != RULES_VERSION:
        listener.note("The pages have no review: the run has another version of the rules.")
        games = 0
    bots = [run.names.index(one.name) for one in students if isinstance(one, Entry)]
    reviewed = review_bots(run, bots, games, listener) if games and bots else []
    reviews = {one.bot: for_the_page(one) for one in reviewed}
    contents, aliases = Contents(run), aliases or aliases_of(run)
    for student in students:
        privacy = Privacy(run, aliases, reader=_person(student), verbatim=verbatim)
        data = contents.feedback(student, privacy, reviews.get(student.name))
        yield page_of(data | {"alias": aliases[_person(student)]}, run.reference, "feedback.js")


def _paths(students: Sequence[Student]) -> Iterator[list[str]]:
    """Where each student's page goes. A Moodle team has a folder for each member."""
    taken: set[str] = set()

    def unused(stem: str, ending: str) -> str:
        path, number = stem + ending, 1
        while path.casefold() in taken:
            number += 1
            path = f"{stem}-{number}{ending}"
        taken.add(path.casefold())
        return path

    names = [one.name.casefold() for one in students]
    for one in students:
        if folders := feedback_folders(one.download_names):
            yield [unused(f"{safe_file_name(folder)}/feedback", ".html") for folder in folders]
        else:
            has_namesake = names.count(one.name.casefold()) > 1
            stem = f"{one.name}-{one.id}" if has_namesake and one.id else one.name
            yield [unused(safe_name(stem), ".html")]


def _save_zip(files: Iterable[tuple[str, str]], output: Path) -> None:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path, page in files:
            archive.writestr(path, page)
    save([packed.getvalue()], output)


def _note_for_moodle(students: Sequence[Student], listener: Listener) -> None:
    unknown = [
        one.name for one in students if not (one.id and feedback_folders(one.download_names))
    ]
    if len(unknown) == len(students):
        return
    listener.note(
        "Upload it to the Moodle assignment that the download came from, and check the names that "
        "Moodle lists before you confirm: it takes a group's number for a participant's."
    )
    if unknown:
        listener.note(f"Moodle has no number for {listed(unknown)}. Send these pages yourself.")
