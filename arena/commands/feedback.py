"""`arena feedback`: a private page for each student of a run."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from arena.commands.report import for_the_page
from arena.commands.review.job import review_bots
from arena.course_sites.moodle import feedback_folders
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_file_name, safe_name
from arena.errors import ArenaError, UsageError
from arena.file_tree.archives import zipped
from arena.records.role import Role
from arena.report.aliases import Person, aliases_of, author_of
from arena.report.audience import Audience, end_at_a_whole_pass
from arena.report.contents import Contents
from arena.report.pages import WayBack, page_for
from arena.saving.kinds import PRIVATE_PAGE, ZIP_OF_PAGES
from arena.saving.output import Output, save
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.listener import Listener
from engine.reference import RULES_VERSION

USUAL_GAMES = 10
"""The games to review for each student: fewer than in `arena review`, as there is a whole class."""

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
        paths_by_student = list(_paths(students))
        pages = _pages(run, students, USUAL_GAMES if games is None else games, listener)
        by_student = zip(paths_by_student, pages, strict=True)
        files = ((path, page) for paths, page in by_student for path in paths)
        if is_zip:
            archive = Output(output, ZIP_OF_PAGES, is_private=True, makes_folders=True)
            archive.write([zipped(files)])
            _note_for_moodle(students, listener)
        else:
            output_at = partial(Output, is_private=True, is_our_name=True, makes_folders=True)
            outputs = {
                path: output_at(output / path, PRIVATE_PAGE) for path in chain(*paths_by_student)
            }
            save((outputs[path], [page]) for path, page in files)
    return len(students)


def feedback_page(
    run: StoredRun,
    who: Person,
    games: int = USUAL_GAMES,
    verbatim: bool = False,
    way_back: WayBack | None = None,
) -> str:
    """One person's page, with a review of up to `games` games. See `Audience.student`."""
    for student in _students(run):
        if author_of(student) == who:
            return next(_pages(run, [student], games, Listener(), verbatim, way_back))
    raise UsageError(f"{who.name} is not a student of {run.folder}.")


def _students(run: StoredRun) -> list[Student]:
    playing = (entry for entry in run.entries if entry.role is Role.STUDENT)
    return [*(entry for entry in playing if not author_of(entry).is_ours), *run.skipped]


def _pages(
    run: StoredRun,
    students: Sequence[Student],
    games: int,
    listener: Listener,
    verbatim: bool = False,
    way_back: WayBack | None = None,
) -> Iterator[str]:
    end_at_a_whole_pass(run)
    if games and run.reference["rules_version"] != RULES_VERSION:
        listener.note("The pages have no review: the run has another version of the rules.")
        games = 0
    bots = [run.names.index(student.name) for student in students if isinstance(student, Entry)]
    reviewed = review_bots(run, bots, games, listener) if games and bots else []
    reviews = {review.bot: for_the_page(review) for review in reviewed}
    contents, aliases = Contents(run), aliases_of(run)
    for student in students:
        audience = Audience.student(run, author_of(student), aliases, verbatim)
        data = contents.feedback(student, audience, reviews.get(student.name))
        data["alias"] = aliases[author_of(student)]
        yield page_for(audience, data, run.reference, "feedback.js", way_back)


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

    names = [student.name.casefold() for student in students]
    for student in students:
        name, hand_in = student.name, student.hand_in
        if folders := feedback_folders(hand_in.download_names):
            yield [unused(f"{safe_file_name(folder)}/feedback", ".html") for folder in folders]
        else:
            has_namesake = names.count(name.casefold()) > 1
            stem = f"{name}-{hand_in.id}" if has_namesake and hand_in.id else name
            yield [unused(safe_name(stem), ".html")]


def _note_for_moodle(students: Sequence[Student], listener: Listener) -> None:
    unknown = [
        student.name
        for student in students
        if not (student.hand_in.id and feedback_folders(student.hand_in.download_names))
    ]
    if len(unknown) == len(students):
        return
    listener.note(
        "Upload it to the Moodle assignment that the download came from, and check the names that "
        "Moodle lists before you confirm: it takes a group's number for a participant's."
    )
    if unknown:
        listener.note(f"Moodle has no number for {listed(unknown)}. Send these pages yourself.")
