"""Commands for someone who is writing a bot."""

import sys
from typing import Any

import click

from arena.cli import options
from arena.cli.console import say, tell
from arena.printable import printable


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@options.game
def play(bots: tuple[str, ...], **given: Any) -> None:
    """Play one game, and tell it move by move.

    The bots sit in the order given, and `house` fills any empty seat.
    """
    from arena.api import playing
    from arena.api.guards import guards_line
    from arena.tournament.settings import Settings

    settings = Settings.of(**given)
    tell(guards_line(settings))
    terminal = sys.stdout
    playing.play(bots, settings, lambda line: print(printable(line), file=terminal))
    say(f"\nSeed {settings.seed}")


@click.command("bots")
def list_bots() -> None:
    """List the built-in bots."""
    from arena.entries.built_in import built_in_summaries

    summaries = built_in_summaries()
    for name, summary in summaries.items():
        say(f"{name:{max(map(len, summaries))}}  {summary}")


@click.command()
@options.books
def rules(**given: Any) -> None:
    """Print the books, prices and cards in play."""
    from arena.output.rule_sheet import rule_sheet
    from arena.tournament.settings import Settings
    from engine.reference import reference

    for line in rule_sheet(Settings.of(**given).rules, reference()):
        say(line)


COMMANDS = [play, list_bots, rules]
