"""Writes the feedback pages."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from arena.commands.feedback.places import moodle_folders, name_of, paths_of
from arena.commands.feedback.readers import Reader, readers_of, students_bots
from arena.commands.grade.gradebook_column import read_gradebook
from arena.commands.report import for_the_page
from arena.commands.review.job import review_bots
from arena.entries.entry import Entry
from arena.errors import ArenaError, UsageError
from arena.file_tree.archives import zipped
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


def feedback(
    folder: Path, output: Path, games: int | None, listener: Listener, gradebook: Path | None = None
) -> int:
    """Write every student's page into a folder or a zip. Returns the number of pages.

    `gradebook` is Moodle's worksheet, which has the numbers to file the pages under.
    """
    is_zip = output.suffix.lower() == ".zip"
    if output.exists() and output.is_dir() == is_zip:
        raise ArenaError(f"{output} is in the way. Give -o a folder, or a file that ends in .zip.")
    worksheet = read_gradebook(gradebook) if gradebook else None
    if worksheet and worksheet.site != "Moodle":
        raise UsageError(
            f"{gradebook} is not Moodle's, and only Moodle takes feedback back. Drop it."
        )
    with StoredRun(folder) as run:
        if not (readers := readers_of(run, listener)):
            raise ArenaError(f"{run.folder} has only built-in bots. See its report instead.")
        folders = moodle_folders(readers, worksheet)
        paths_by_reader = paths_of(readers, folders)
        pages = _pages(run, readers, USUAL_GAMES if games is None else games, listener)
        by_reader = zip(paths_by_reader, pages, strict=True)
        files = ((path, page) for paths, page in by_reader for path in paths)
        if is_zip:
            archive = Output(output, ZIP_OF_PAGES, is_private=True, makes_folders=True)
            archive.write([zipped(files)])
            _note_for_moodle(readers, folders, bool(worksheet), listener)
        else:
            output_at = partial(Output, is_private=True, is_our_name=True, makes_folders=True)
            outputs = {
                path: output_at(output / path, PRIVATE_PAGE) for path in chain(*paths_by_reader)
            }
            save((outputs[path], [page]) for path, page in files)
    return sum(map(len, paths_by_reader))


def feedback_page(
    run: StoredRun,
    who: Person,
    games: int = USUAL_GAMES,
    verbatim: bool = False,
    way_back: WayBack | None = None,
) -> str:
    """One person's page, with a review of up to `games` games. See `Audience.student`."""
    for bot in students_bots(run):
        if author_of(bot) == who:
            return next(_pages(run, [Reader(bot)], games, Listener(), verbatim, way_back))
    raise UsageError(f"{who.name} is not a student of {run.folder}.")


def _pages(
    run: StoredRun,
    readers: Sequence[Reader],
    games: int,
    listener: Listener,
    verbatim: bool = False,
    way_back: WayBack | None = None,
) -> Iterator[str]:
    end_at_a_whole_pass(run)
    if games and run.reference["rules_version"] != RULES_VERSION:
        listener.note("The pages have no review: the run has another version of the rules.")
        games = 0
    names = dict.fromkeys(reader.bot.name for reader in readers if isinstance(reader.bot, Entry))
    bots = list(map(run.names.index, names))
    reviewed = review_bots(run, bots, games, listener) if games and bots else []
    reviews = {review.bot: for_the_page(review) for review in reviewed}
    contents, aliases = Contents(run), aliases_of(run)
    for bot, _, grade in readers:
        who = author_of(bot)
        audience = Audience.student(run, who, aliases, verbatim)
        data = contents.feedback(bot, audience, reviews.get(bot.name))
        data["alias"] = aliases.get(who, "")
        if grade:
            data["grade"] = grade._replace(reason=audience.words(who, grade.reason))._asdict()
            own = data.get("left_out") or data["bots"][data["own"]]
            own["late"] = grade.late  # An extension may have come after the games.
        yield page_for(audience, data, run.reference, "feedback.js", way_back)


def _note_for_moodle(
    readers: Sequence[Reader], folders: list[list[str]], has_worksheet: bool, listener: Listener
) -> None:
    if not (has_worksheet or any(reader.bot.hand_in.site == "Moodle" for reader in readers)):
        return
    if has_worksheet:
        listener.note("Upload it to the Moodle assignment that the worksheet came from.")
    elif any(folders):
        listener.note(
            "Upload it to the Moodle assignment that the download came from. If that was one for "
            "groups, do not: write it again with --gradebook and the assignment's worksheet."
        )
    if unknown := [
        name_of(reader) for reader, own in zip(readers, folders, strict=True) if not own
    ]:
        way_out = "" if has_worksheet else ", or give the assignment's worksheet with --gradebook"
        listener.note(
            f"There is no sure Moodle number for {listed(unknown)}, so Moodle will ignore these "
            f"pages. Send them yourself{way_out}."
        )
