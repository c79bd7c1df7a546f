"""Writes the feedback pages."""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from arena.commands.feedback.next_steps import HAND_IN, Step
from arena.commands.feedback.pages import Pages, Team, pages_in_a_worker, teams_of
from arena.commands.feedback.places import moodle_folders, name_of, paths_of
from arena.commands.feedback.readers import Reader, readers_of, students_bots
from arena.commands.grade.gradebook_column import read_gradebook
from arena.errors import ArenaError, UsageError
from arena.file_tree.archives import zipped
from arena.report.aliases import Person, author_of
from arena.report.pages import WayBack
from arena.saving.kinds import PRIVATE_PAGE, ZIP_OF_PAGES
from arena.saving.output import Output, save
from arena.store.reader import StoredRun
from arena.system.process_pool import in_workers
from arena.system.shell import command
from arena.text.english import counted, listed
from arena.tournament.executors import jobs_or_default
from arena.tournament.listener import Listener

USUAL_GAMES = 10
"""The games to review for each student: fewer than in `arena review`, as there is a whole class."""


def feedback(
    folder: Path,
    output: Path,
    games: int | None,
    listener: Listener,
    gradebook: Path | None = None,
    jobs: int | None = None,
) -> int:
    """Write every student's page into a folder or a zip. Returns the number of pages.

    `gradebook` is Moodle's worksheet, which has the numbers to file the pages under.
    """
    jobs = jobs_or_default(jobs)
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
        placed = zip(readers, paths_of(readers, folders), strict=True)
        readers = [reader._replace(paths=paths) for reader, paths in placed]
        teams = teams_of(run, readers, USUAL_GAMES if games is None else games, listener)
    if run.total_games < run.planned_games:
        listener.note(
            f"{run.folder} is not finished. The pages count {run.total_games:,} of its "
            f"{counted(run.planned_games, 'game')}, and say so. To finish it first: "
            f"{command('resume', run.folder)}"
        )
    paths = [path for reader in readers for path in reader.paths]
    with closing(_files(run.folder, run.total_games, teams, jobs, listener)) as files:
        if is_zip:
            archive = Output(output, ZIP_OF_PAGES, is_private=True, makes_folders=True)
            archive.write([zipped(files)])
            _note_for_moodle(readers, folders, bool(worksheet), listener)
        else:
            output_at = partial(Output, is_private=True, is_our_name=True, makes_folders=True)
            outputs = {path: output_at(output / path, PRIVATE_PAGE) for path in paths}
            save((outputs[path], [page]) for path, page in files)
    return len(paths)


def _files(
    folder: Path, last_game: int, teams: Sequence[Team], jobs: int, listener: Listener
) -> Generator[tuple[str, str], None, None]:
    """Yield each path with its page. No worker starts until the first is wanted."""
    with (
        in_workers(partial(pages_in_a_worker, folder, last_game), teams, jobs) as drawn,
        listener.playing(0, sum(team.games for team in teams)),
    ):
        for team, pages in zip(teams, drawn, strict=True):
            listener.advanced(team.games)
            for reader, page in zip(team.readers, pages, strict=True):
                yield from ((path, page) for path in reader.paths)


def feedback_page(
    run: StoredRun,
    who: Person,
    games: int = USUAL_GAMES,
    verbatim: bool = False,
    way_back: WayBack | None = None,
    hand_in: Step = HAND_IN,
) -> str:
    """One person's page, with a review of up to `games` games. For the rest, see `Pages`."""
    for bot in students_bots(run):
        if author_of(bot) == who:
            (team,) = teams_of(run, [Reader(bot)], games, Listener())
            return Pages(run, verbatim, way_back, hand_in).of(team)[0]
    raise UsageError(f"{who.name} is not a student of {run.folder}.")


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
