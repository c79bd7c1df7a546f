"""Options that several commands share. One that is not given is None."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]


def _all_of(*options: Any) -> Decorator[Any]:
    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


books = _all_of(
    click.option("--contest", metavar="FILE", help="A TOML file of settings. Flags override it."),
    click.option("--books", metavar="SPEC", help="1, 2, 3, 4, random, or green=2,blue=4,...  [1]"),
    click.option("--cards/--no-cards", default=None, help="Play with the fortune cards.  [yes]"),
    click.option(
        "--test-tubes/--no-test-tubes", default=None, help="Use the pots' other side.  [no]"
    ),
)

game = _all_of(
    click.option("--players", type=int, metavar="N", help="Seats at a table, 2 to 4."),
    books,
    click.option("--seed", metavar="S", help="A number or a word.  [128 random bits]"),
    click.option(
        "--time-limit", type=float, metavar="S", help="CPU seconds for a bot in a game.  [1]"
    ),
    click.option("--memory", type=int, metavar="MB", help="Memory for one bot.  [1024]"),
    click.option(
        "--sandbox",
        type=click.Choice(["auto", "required", "off"]),
        help="`required` refuses to run without every guard.  [auto]",
    ),
    click.option(
        "--trusted", is_flag=True, default=None, help="Do not isolate the bots: fastest, unguarded."
    ),
)

against = click.option(
    "--against", multiple=True, metavar="BOT", help="A fixed opponent. Repeat it for several."
)

minutes = click.option(
    "--minutes", type=float, metavar="M", help="Stop sooner, after the last whole pass that fits."
)

scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")

jobs = click.option("--jobs", "-j", type=int, metavar="N", help="Worker processes.  [all cores]")

standings_format = click.option(
    "--format",
    type=click.Choice(["table", "markdown", "csv", "json"]),
    default="table",
    help="How to print the standings.  [table]",
)

text_or_json = click.option(
    "--format", type=click.Choice(["text", "json"]), default="text", help="[text]"
)

output_file = click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write to this file.  [standard output]",
)

html_file = click.option(
    "--html",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write the game as a page that shows it in a browser.",
)

run_folder = click.argument("run", type=click.Path(path_type=Path))
