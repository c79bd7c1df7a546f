"""Options that several commands share. An option that is not given is None."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import click

from arena.cli import formats
from arena.cli.console import set_quiet
from arena.options import OPTIONS, flag


class OrderedGroup(click.Group):
    """A group whose `--help` lists its commands in the order in which they were added."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def declared(name: str, help: str = "") -> Callable[[Any], Any]:
    """The flag for an option that is declared in `arena.options`. `help` replaces its text."""
    option = OPTIONS[name]
    help = help or option.help
    if option.kind is bool:
        flags = flag(name) if option.not_in_contest else f"{flag(name)}/{flag(f'no_{name}')}"
        return click.option(flags, is_flag=True, default=None, help=help)
    kind = click.Choice(option.kind) if isinstance(option.kind, tuple) else option.kind
    return click.option(flag(name), type=kind, metavar=option.metavar, help=help)


def all_of(*flags: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """One decorator for several flags, which `--help` lists in this order."""
    return lambda command: reduce(lambda inner, decorate: decorate(inner), reversed(flags), command)


def _with_contest(names: Iterable[str]) -> Callable[[Any], Any]:
    text = "A TOML file of settings. Flags override it."
    return all_of(click.option("--contest", metavar="FILE", help=text), *map(declared, names))


rules = _with_contest(name for name, option in OPTIONS.items() if option.is_rule)

quiet = click.option(
    "--quiet",
    "-q",
    is_flag=True,
    expose_value=False,
    callback=set_quiet,
    help="Print only results, errors, warnings and questions.",
)

game = all_of(
    _with_contest(
        name for name, option in OPTIONS.items() if name != "games" and not option.only_for_runs
    ),
    quiet,
)
"""The flags that set up a game. --games is missing: its meaning and default differ by command."""

stored_rank_by = declared("rank_by", help="What the ranks follow.  [as the run was started]")

against = click.option(
    "--against",
    multiple=True,
    metavar="BOT",
    help="An opponent that fills the other seats, and is not ranked. Repeat it for several.",
)

minutes = click.option(
    "--minutes",
    type=float,
    metavar="M",
    help="Stop within about this time, loading included, when all bots have played equally "
    "often. One pass of games is always played.",
)

scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at HOST:PORT."
)

jobs = click.option(
    "--jobs",
    "-j",
    type=int,
    metavar="N",
    help="Worker processes, up to 256, or 61 on Windows. This changes no result.  "
    "[the usable cores]",
)

standings_format = click.option(
    "--format",
    type=click.Choice(formats.STANDINGS),
    default="table",
    help="How to print the standings.  [table]",
)

text_or_json = click.option(
    "--format",
    type=click.Choice(["text", "json"]),
    default="text",
    help="How to print the result.  [text]",
)

html_file = click.option(
    "--html",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write the game as a page that shows it in a browser.",
)

teams = click.option("--teams", metavar="COLUMN", help="The roster's column that has the teams.")

section = click.option("--section", metavar="NAME", help="Only the students of this section.")

run_folder = click.argument("run", type=click.Path(path_type=Path))


def output_file(
    help: str = "Write to this file.  [standard output]", required: bool = False
) -> Callable[[Any], Any]:
    file = click.Path(path_type=Path, dir_okay=False)
    return click.option("--output", "-o", type=file, required=required, help=help)


def format_or_ending(choices: Sequence[str], help: str) -> Callable[[Any], Any]:
    """`--format` for a command that has `-o`. Pass both values to `chosen_format`."""
    text = f"{help}  [by -o's ending, or {choices[0]}]".lstrip()
    return click.option("--format", type=click.Choice(choices), help=text)


def anonymous(help: str) -> Callable[[Any], Any]:
    return click.option("--anonymous/--real-names", default=None, help=help)


guards = all_of(declared("trusted"), declared("sandbox"))
"""The flags with which a user agrees to run bots with fewer guards."""

tournament = all_of(
    declared("games"),
    declared("rank_by"),
    minutes,
    against,
    game,
    jobs,
    scheduler,
    click.option(
        "--dry-run",
        is_flag=True,
        help="List the bots, try each in a few games, and say how long the run would take.",
    ),
    standings_format,
)
"""The flags that `run` and `league run` share."""


def out_folder(
    help: str = "Where to keep the run. The folder must be new or empty.",
) -> Callable[[Any], Any]:
    """The flag for where a command stores its games."""
    text = f"{help}  [a new folder under results/]".lstrip()
    return click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help=text)
