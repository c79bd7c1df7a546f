"""Commands that read a stored run."""

from pathlib import Path

import click

from arena.cli import options
from arena.cli.console import deliver, deliver_either, say, tell

_PROBLEMS_SHOWN = 100

_games_to_review = click.option(
    "--games", type=click.IntRange(min=1), metavar="N", help="Games of a bot to review.  [200]"
)


@click.command()
@options.run_folder
@options.standings_format
@options.output_file
def standings(run: Path, format: str, output: Path | None) -> None:
    """Print a run's standings."""
    from arena.analysis.standings import stored_results
    from arena.output.tables import render
    from arena.store.reader import StoredRun

    with StoredRun(run) as stored:
        deliver([render(stored_results(stored), format)], output, for_people=format == "table")
        for one in stored.skipped if format == "csv" else ():
            tell(f"No row for {one.name}{f' ({one.id})' if one.id else ''}, who was left out.")


@click.command()
@options.run_folder
@click.option(
    "--format",
    type=click.Choice(["jsonl", "csv"]),
    help="A line for each game, or a row for each seat.  [by -o's ending, or jsonl]",
)
@click.option("--bot", metavar="NAME", help="Only the games that this bot played.")
@options.output_file
def export(run: Path, format: str | None, bot: str | None, output: Path | None) -> None:
    """Write out a run's games."""
    from arena.output import exports
    from arena.store.reader import StoredRun

    format = format or ("csv" if output and output.suffix.lower() == ".csv" else "jsonl")
    with StoredRun(run) as stored:
        deliver(exports.export(stored, format, bot), output)


@click.command()
@options.run_folder
@click.argument("game", type=int)
@options.html_file
def replay(run: Path, game: int, html: Path | None) -> None:
    """Tell one game of a run, move by move."""
    from arena.output.narration import narrate_stored
    from arena.output.report.pages import stored_game_page
    from arena.store.reader import StoredRun

    with StoredRun(run) as stored:
        if html:
            deliver([stored_game_page(stored, game)], html)
            tell(f"Open {html} in a browser.")
        else:
            for line in narrate_stored(stored, game):
                say(line)


@click.command()
@options.run_folder
@click.option("--anonymous", is_flag=True, help="Swap names for aliases, and write the key.")
@click.option(
    "--review",
    "names",
    multiple=True,
    metavar="NAME",
    help="Put this bot's review on its page. Repeat it for several, or say `all`.",
)
@_games_to_review
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path, dir_okay=False),
    help="[report.html in the run's folder]",
)
def report(
    run: Path, anonymous: bool, names: tuple[str, ...], games: int | None, output: Path | None
) -> None:
    """Write a run's report again: one HTML file that works offline."""
    from arena.api import reviewing
    from arena.cli.progress import Progress
    from arena.output.report.disguise import Disguise, key_beside
    from arena.output.report.pages import report_page
    from arena.store import layout
    from arena.store.reader import StoredRun

    if games and not names:
        raise click.UsageError("--games says how much to review, so it needs --review.")
    with StoredRun(run) as stored:
        bots = reviewing.bots_with_pages(stored, names)
        reviews = reviewing.review(stored, bots, games, Progress()) if bots else []
        page = output or stored.folder / layout.REPORT
        disguise = Disguise.aliases(stored) if anonymous else Disguise.none(stored)
        deliver([report_page(stored, disguise, reviews)], page)
        say(str(page))
        if anonymous:
            key = key_beside(page)
            deliver(disguise.key(), key)
            tell(f"Who is who is in {key}. Keep that file to yourself.")


@click.command()
@options.run_folder
@click.argument("name")
@_games_to_review
@options.text_or_json
def review(run: Path, name: str, games: int | None, format: str) -> None:
    """Show where a bot loses points, by the expert's estimate."""
    from arena.api import reviewing
    from arena.cli.progress import Progress
    from arena.output.review_text import describe
    from arena.store.reader import StoredRun

    with StoredRun(run) as stored:
        (found,) = reviewing.review(stored, [stored.bot_named(name)], games, Progress())
    deliver_either(found, describe, format)


@click.command()
@options.run_folder
@options.jobs
def verify(run: Path, jobs: int | None) -> None:
    """Check a run's games, results and bots against its seed and checksums."""
    from arena.api.running import standings
    from arena.api.verifying import problems_in
    from arena.cli.progress import Progress
    from arena.output.wording import counted

    problems = 0
    for problems, problem in enumerate(problems_in(run, jobs, Progress()), start=1):
        if problems <= _PROBLEMS_SHOWN:
            say(problem)
    if problems:
        say(f"FAILED: {counted(problems, 'problem')} in {run}.")
        raise click.exceptions.Exit(1)
    results = standings(run)
    so_far = f" (of {results.planned_games:,} planned)" if results.partial else ""
    say(f"Verified: {counted(results.total_games, 'game')}{so_far}, the standings and the bots.")


COMMANDS = [standings, export, replay, report, review, verify]
