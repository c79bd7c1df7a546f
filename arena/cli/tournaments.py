"""Commands that play many games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.cli import options
from arena.cli.console import deliver, deliver_either, is_quiet, tell, warn
from arena.errors import ArenaError
from arena.options import guard_flags

if TYPE_CHECKING:
    from arena.ratings.standings import Results
    from arena.tournament.field import BotSpecs


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@options.tournament
@options.out_folder()
def run(
    bots: tuple[str, ...], format: str, dry_run: bool, out: Path | None, **settings: Any
) -> None:
    """Play a tournament.

    With no BOT the built-in bots play, and one BOT alone plays against them.
    """
    from arena.commands.run.job import run

    if dry_run:
        show_dry_run(bots, settings, format)
    else:
        play_and_show(partial(run, bots, out=out), settings, format)


@click.command()
@options.run_folder
@click.option("--games", type=int, metavar="N", help="Extend the run to N games for each bot.")
@options.minutes
@options.guards
@options.jobs
@options.scheduler
@options.standings_format
@options.quiet
def resume(run: Path, format: str, **settings: Any) -> None:
    """Finish a run that was cut off, or extend one.

    If it was played with --trusted or --sandbox off, give that again.
    """
    from arena.commands.run.job import resume

    play_and_show(partial(resume, run), settings, format)


@click.command()
@click.argument("new")
@click.argument("old")
@options.against
@click.option(
    "--by",
    type=click.Choice(["points", "lead", "wins"]),
    default="points",
    help="What decides: a bot's own points, its lead over its opponents, or its wins.  [points]",
)
@click.option(
    "--margin", type=float, help="A smaller difference is none.  [0.5 points, or 0.02 wins]"
)
@click.option("--games", type=int, metavar="N", help="The most games for each version.  [5000]")
@options.game
@options.jobs
@options.scheduler
@click.option("--out", metavar="DIR", help="Keep the games as a run, for `replay` and `review`.")
@click.option(
    "--fail-if",
    type=click.Choice(["worse", "not-better"]),
    help="Exit with 1 if NEW is so. `same` and `unclear` are not worse, and not better.",
)
@click.option(
    "--format", type=click.Choice(["text", "markdown", "json"]), default="text", help="[text]"
)
def compare(new: str, old: str, fail_if: str | None, format: str, **settings: Any) -> None:
    """Say whether the bot NEW is better than the bot OLD.

    Both play the same deals against the same opponents, until the answer is clear.
    """
    from arena.cli.progress import Progress
    from arena.commands.compare.failing import why_it_fails
    from arena.commands.compare.job import compare
    from arena.commands.compare.result import as_markdown, describe

    comparison = compare(new, old, listener=Progress(), **settings)
    if format == "markdown":
        deliver([as_markdown(comparison)], None)
    else:
        deliver_either(comparison, describe, format)
    if fail_if and (why := why_it_fails(comparison, fail_if)):
        warn(f"Failed by --fail-if {fail_if}: {why}")
        raise click.exceptions.Exit(1)


def show_dry_run(bots: "BotSpecs", settings: dict[str, Any], format: str) -> None:
    from arena.cli.progress import Progress
    from arena.commands.run.dry_run import describe, dry_run

    progress = Progress()
    result = dry_run(progress, bots=bots, **settings)
    deliver_either(result, partial(describe, with_reasons=not progress.notes_are_above), format)


def play_and_show(
    tournament: Callable[..., "Results"], settings: dict[str, Any], format: str
) -> None:
    from arena.cli.progress import Progress
    from arena.commands.run.text import where_it_is
    from arena.system.shell import command

    progress, guards = Progress(), guard_flags(**settings)
    try:
        results = tournament(listener=progress, **settings)
    except KeyboardInterrupt:
        if progress.folder is None:
            raise
        _summarize(progress.folder, format, progress.notes_are_above)
        warn(f"Interrupted. To go on: {command('resume', progress.folder, *guards)}")
        raise click.exceptions.Exit(130) from None
    except ArenaError as error:
        if progress.folder is None:
            raise
        go_on = command("resume", progress.folder, *guards)
        raise ArenaError(f"{error}\nThe games so far are kept. To go on: {go_on}") from None
    assert results.folder
    _summarize(results.folder, format, progress.notes_are_above)
    tell(where_it_is(results.folder))


def _summarize(folder: Path, format: str, notes_are_above: bool) -> None:
    from arena.commands.run.text import fault_summary, standings_after_list
    from arena.commands.standings import missing_rows, render, standings

    results = standings(folder)
    is_brief = format == "table" and notes_are_above
    text = standings_after_list(results) if is_brief else render(results, format)
    deliver([text], None, for_people=format == "table")
    if format == "csv" and is_quiet():  # Nothing else would say that somebody has no row.
        for line in missing_rows(results):
            warn(line)
    for line in fault_summary(folder):
        tell(line)


COMMANDS = [run, resume, compare]
