"""Commands that turn a run into pages for a class."""

from pathlib import Path
from typing import Any

import click

from arena.cli import options
from arena.cli.console import say, tell
from arena.text.english import counted


@click.command()
@options.run_folder
@click.option("--top", type=click.IntRange(min=2), metavar="N", help="How many bots play.  [8]")
@click.option(
    "--without", multiple=True, metavar="NAME", help="Leave this bot out. Repeat it for several."
)
@click.option(
    "--games", type=click.IntRange(min=2), metavar="N", help="Games at each table.  [600]"
)
@options.anonymous("Use aliases, or not.  [as the run's report is; in a league, aliases]")
@options.declared("seed")
@options.guards
@options.jobs
@options.out_folder("Where the tables' runs are kept.")
@options.output_file("The page to write.", required=True)
@options.quiet
def final(run: Path, output: Path, **settings: Any) -> None:
    """Play a knockout among a run's best, and write it as a show for a projector.

    No result is printed. The page reveals them, one key press at a time. Enter or Page Down moves
    on, Backspace or Page Up goes back, and F fills the screen.

    --games may be up to 10,000, and is rounded up so that all get each seat equally often. The seed
    is printed at the end, and plays the same final again. If the run had --trusted or --sandbox
    off, give that again.
    """
    from arena.cli.progress import Progress
    from arena.commands.final.job import final

    written = final(run, output, Progress(), **settings)
    say(str(written.page))
    tell("Open it in a browser. Enter moves on, Backspace goes back, and F fills the screen.")
    tell(f"Each table is a run in {written.folder}, results and all. The seed was {written.seed}.")


@click.command()
@options.run_folder
@click.option(
    "--games",
    type=click.IntRange(min=0),
    metavar="N",
    help="Games of each bot to review, or 0 for no review.  [10]",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    required=True,
    metavar="DIR|FILE.zip",
    help="A folder for the pages, or a zip, which Moodle takes back.",
)
@click.option(
    "--gradebook",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Moodle's grading worksheet, whose numbers the pages are filed under. Teams need it.",
)
@options.jobs
def feedback(
    run: Path, games: int | None, output: Path, gradebook: Path | None, jobs: int | None
) -> None:
    """Write a private page for each student, in which all others have aliases.

    Earlier feedback pages of the same names are replaced, and other files are left alone. The
    review takes most of the time, so --games 0 is much quicker.
    """
    from arena.cli.progress import Progress
    from arena.commands.feedback.job import feedback

    pages = feedback(run, output, games, Progress(), gradebook, jobs)
    say(str(output))
    tell(f"It has {counted(pages, 'page')}. Give each student only their own.")


COMMANDS = [feedback, final]
