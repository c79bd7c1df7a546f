"""Commands that read a stored run."""

from pathlib import Path

import click

from arena.cli import options
from arena.cli.console import deliver, deliver_either, say, tell
from arena.cli.files import file_for
from arena.cli.formats import STANDINGS, chosen_format
from arena.errors import UsageError

_EXPORTS = ("jsonl", "csv")

_games_to_review = click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many games of a bot to review. They are picked from the whole run, the same ones "
    "each time.  [200]",
)


@click.command()
@options.run_folder
@options.format_or_ending(STANDINGS, "How to print the standings.")
@options.stored_rank_by
@options.anonymous("Use the report's aliases, and show nothing private.  [real names]")
@options.output_file()
def standings(
    run: Path, format: str | None, rank_by: str | None, anonymous: bool | None, output: Path | None
) -> None:
    """Print a run's standings."""
    from arena.commands.anonymous_standings import anonymous_standings, render_anonymous
    from arena.commands.standings import missing_rows, render, standings

    format = chosen_format(format, output, STANDINGS)
    file = file_for(output, format, is_private=not anonymous)
    results = (anonymous_standings if anonymous else standings)(run, rank_by)
    text = (render_anonymous if anonymous else render)(results, format)
    deliver([text], file, for_people=format == "table")
    if format == "csv":
        for line in missing_rows(results):
            tell(line)


@click.command()
@options.run_folder
@options.format_or_ending(_EXPORTS, "A line for each game, or a row for each seat.")
@click.option(
    "--table",
    type=click.Choice(["rounds", "decisions"]),
    help="CSV with a row for each seat's round, or for each decision.",
)
@click.option(
    "--bot", metavar="NAME", help="Only the games that this bot played, with all their seats."
)
@options.output_file()
def export(
    run: Path, format: str | None, table: str | None, bot: str | None, output: Path | None
) -> None:
    """Write out a run's games, as JSON lines or as CSV."""
    from arena.commands.export import export

    format = chosen_format(format, output, ["csv"] if table else _EXPORTS)
    deliver(export(run, format, bot, table), file_for(output, format))


@click.command()
@options.run_folder
@click.argument("game", type=int)
@options.html_file
@options.anonymous("On the page, swap names for aliases, or not.  [as the page is now]")
def replay(run: Path, game: int, html: Path | None, anonymous: bool | None) -> None:
    """Tell one game of a run, move by move.

    At each fault, it shows what the bot saw and what it answered.
    """
    from arena.cli.progress import Progress
    from arena.commands.replay import replay, write_replay

    if page := file_for(html, "html"):
        write_replay(run, game, page, anonymous, Progress())
        tell(f"Open {html} in a browser.")
    elif anonymous:
        raise UsageError("--anonymous is for the page, so it needs --html FILE.")
    else:
        say("\n".join(replay(run, game)))


@click.command()
@options.run_folder
@options.anonymous("Swap names for aliases, or put them back.  [as the page is now]")
@click.option(
    "--private", is_flag=True, help="Write the teacher's page, with prints, lateness and all notes."
)
@click.option(
    "--review",
    multiple=True,
    metavar="NAME",
    help="Put this bot's review on its page. Repeat it for several, or say `all`.",
)
@_games_to_review
@options.stored_rank_by
@options.output_file("[report.html or report-private.html, in the run's folder]")
@options.quiet
def report(
    run: Path,
    anonymous: bool | None,
    private: bool,
    review: tuple[str, ...],
    games: int | None,
    rank_by: str | None,
    output: Path | None,
) -> None:
    """Write a run's report again.

    The report is one HTML file that works offline.
    """
    from arena.cli.progress import Progress
    from arena.commands.report import report

    say(str(report(run, output, anonymous, review, games, Progress(), rank_by, private)))


@click.command()
@options.run_folder
@click.argument("name")
@_games_to_review
@options.text_or_json
@options.quiet
def review(run: Path, name: str, games: int | None, format: str) -> None:
    """Show where a bot loses points, by the expert's estimate.

    It names up to three habits, the points lost by kind of decision and by round, and five of
    the costliest decisions, with at most two of one habit. It leaves out a decision that loses
    under 0.5 points, and a habit that loses under 0.25 points a game without its two costliest
    decisions. None of the bot's code is run.
    """
    from arena.cli.progress import Progress
    from arena.commands.review.job import review
    from arena.commands.review.result import describe

    deliver_either(review(run, name, games, Progress()), describe, format)


@click.command()
@click.argument("folder", metavar="RUN|LEAGUE", type=click.Path(path_type=Path))
@options.jobs
@options.text_or_json
@options.quiet
def verify(folder: Path, jobs: int | None, format: str) -> None:
    """Check a run or a league for damage and edits.

    Every stored choice is played through the engine again. The events, results, seating and
    ratings must follow from the seed, and the bots' files must match their checksums.

    For a league, it checks each run, finished or not, and that the league's standings follow from
    the games. A run that is missing or unreadable is a problem. Other folders in `runs`, such as
    NAME-cut-off-1, are not checked.

    The exit status is 1 if anything is wrong.
    """
    from arena.classroom.database import is_league
    from arena.cli.progress import Progress
    from arena.commands.verify import Verification, verify
    from arena.league.verify import LeagueVerification, verify_league

    is_json = format == "json"
    as_found = (lambda _: None) if is_json else say
    found: Verification | LeagueVerification
    if is_league(folder):
        found = verify_league(folder, jobs, Progress(), as_found)
    else:
        found = verify(folder, jobs, Progress(), as_found, errors_are_problems=is_json)
    deliver_either(found, lambda found: f"{found.verdict}\n", format)
    if not found.ok:
        raise click.exceptions.Exit(1)


COMMANDS = [standings, export, replay, report, review, verify]
