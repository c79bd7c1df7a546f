"""Commands that play many games."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.cli import options
from arena.cli.console import deliver, deliver_either, is_one_screen, tell
from arena.errors import ArenaError
from arena.options import guard_flags

if TYPE_CHECKING:
    from arena.ratings.standings import Results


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
    "--by", type=click.Choice(["points", "wins"]), default="points", help="What decides.  [points]"
)
@click.option(
    "--margin", type=float, help="A smaller difference is none.  [0.5 points, or 0.02 wins]"
)
@click.option("--games", type=int, metavar="N", help="The most games for each version.  [5000]")
@options.game
@options.jobs
@options.scheduler
@click.option("--out", metavar="DIR", help="Keep the games as a run, for `replay` and `review`.")
@options.text_or_json
def compare(new: str, old: str, format: str, **settings: Any) -> None:
    """Say whether the bot NEW is better than the bot OLD.

    Both play the same deals against the same opponents, until the answer is clear.
    """
    from arena.cli.progress import Progress
    from arena.commands.compare.job import compare
    from arena.commands.compare.result import describe

    deliver_either(compare(new, old, listener=Progress(), **settings), describe, format)


def show_dry_run(bots: Sequence[str | Path], settings: dict[str, Any], format: str) -> None:
    from arena.cli.progress import Progress
    from arena.commands.run.dry_run import describe, dry_run

    result = dry_run(Progress(), bots=bots, **settings)
    deliver_either(result, partial(describe, with_reasons=not is_one_screen()), format)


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
        _summarize(progress.folder, format, progress.has_listed_entries)
        tell(f"Interrupted. To go on: {command('resume', progress.folder, *guards)}")
        raise click.exceptions.Exit(130) from None
    except ArenaError as error:
        if progress.folder is None:
            raise
        go_on = command("resume", progress.folder, *guards)
        raise ArenaError(f"{error}\nThe games so far are kept. To go on: {go_on}") from None
    assert results.folder
    _summarize(results.folder, format, progress.has_listed_entries)
    tell(where_it_is(results.folder))


def _summarize(folder: Path, format: str, has_listed_entries: bool) -> None:
    from arena.commands.run.text import fault_summary, standings_after_list
    from arena.commands.standings import render, standings

    results = standings(folder)
    is_brief = format == "table" and has_listed_entries and is_one_screen()
    text = standings_after_list(results) if is_brief else render(results, format)
    deliver([text], None, for_people=format == "table")
    for line in fault_summary(folder):
        tell(line)


COMMANDS = [run, resume, compare]
