"""Commands that play many games."""

from pathlib import Path
from typing import Any

import click

from arena.cli import options
from arena.cli.console import deliver, tell


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option("--games", type=int, metavar="N", help="Games for each bot, rounded up.  [1000]")
@options.game
@options.jobs
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="[a new folder under results/]"
)
@options.standings_format
def run(bots: tuple[str, ...], format: str, **settings: Any) -> None:
    """Play a tournament.

    With no BOT the built-in bots play, and one BOT alone plays against them.
    """
    from arena.api import running
    from arena.cli.progress import Progress

    results = running.run(bots, listener=Progress(), **settings)
    assert results.folder
    _sum_up(results.folder, format)


def _sum_up(folder: Path, format: str) -> None:
    from arena.analysis.standings import stored_results
    from arena.output.fault_summary import fault_summary
    from arena.output.tables import render
    from arena.store.reader import StoredRun

    with StoredRun(folder) as stored:
        deliver([render(stored_results(stored), format)], None, for_people=format == "table")
        for line in fault_summary(stored):
            tell(line)
    tell(f"The run is in {folder}")


COMMANDS = [run]
