"""Commands for someone who is writing a bot."""

import sys
from pathlib import Path
from typing import Any

import click

from arena.cli import options, why
from arena.cli.console import deliver_either, say, tell
from arena.cli.files import file_for, paths_read
from arena.errors import UsageError


@click.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a first bot, NAME.py, that already plays.

    It never overwrites a file. The name cannot start with a dot.
    """
    from arena.commands.new import new
    from arena.system.shell import command

    path = new(name)
    say(f"Wrote {path}. Open it in your editor, and try it:")
    say(f"  {command('play', path, 'house')}\n  {command('check', path)}")


@click.command()
@click.argument("bot")
@options.against
@click.option("--games", type=int, metavar="N", help="Games to try it in.  [60]")
@click.option(
    "--profile",
    is_flag=True,
    help="Also show which functions its time goes to. This plays up to 10 games again under "
    "cProfile, starts none after 5 seconds, and stops an isolated bot at five times its time "
    "limit. Top-level code is left out. Times are by the wall clock and include the profiler's "
    "own, and those of threads overlap, so read the shares.",
)
@options.game
@options.text_or_json
def check(bot: str, format: str, **given: Any) -> None:
    """Try a bot as a tournament will, and say what is wrong.

    The bot plays the built-in bots, with a fixed seed unless you give one. A slow bot gets 20
    seconds, and at least 8 games. If one of its functions was never called, more games are steered
    to that decision, under any books. Three games are then played again, to see that they go the
    same way.

    You are also warned of code that runs but is probably a mistake, such as `chip == "white"`,
    `view.round == 1 or 2`, a function that is defined twice, or one that gave the same answer
    every time, 30 times or more.

    The exit status is 1 if there is a problem. A warning leaves it 0.
    """
    from arena.cli.progress import Progress
    from arena.commands.check.job import check
    from arena.commands.check.result import describe

    result = check(bot, listener=Progress(), **given)
    deliver_either(result, describe, format)
    if not result.ok:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@options.game
@options.html_file
@click.option(
    "--why", "decision", type=int, metavar="N", help="Show only this decision, as `arena why` does."
)
@why.flags
def play(
    bots: tuple[str, ...],
    html: Path | None,
    decision: int | None,
    other: str | None,
    debug: bool,
    test: Path | None,
    seat: int | None,
    **given: Any,
) -> None:
    """Play one game, and tell it move by move.

    The bots sit in the order given, and `house` fills any empty seat. `human` is you. The bots'
    prints are shown with the moves. With --trusted, breakpoint() works in a bot.
    """
    from arena.cli.progress import Progress
    from arena.commands.play.job import HUMAN, play_and_tell

    if decision is None and (other or debug or test or seat is not None):
        raise UsageError("--with, --debug, --test and --seat are for one decision, so add --why N.")
    if decision is not None and (HUMAN in bots or given["seed"] is None):
        raise UsageError(f"--why plays a game again, so it needs its --seed, and no {HUMAN}.")
    page = html and file_for(html, "html", inputs=paths_read(bots, given["contest"]))
    screen = sys.stdout if decision is None else None
    played = play_and_tell(bots, Progress(), screen, **given)
    if decision is None:
        say(f"\nSeed {played.seed}")
    else:
        from arena.commands.why.job import played_record

        why.show(played_record(played, seat or 0).moment(decision), other, debug, test)
    if page:
        page.write([played.page()])
        tell(f"Open {html} in a browser.")


@click.command("bots")
def list_bots() -> None:
    """List the built-in bots."""
    from tabulate import tabulate

    from arena.entries.built_in import built_in_summaries

    say(tabulate(built_in_summaries().items(), tablefmt="plain"))


@click.command()
@options.rules
def rules(contest: str | None, **given: Any) -> None:
    """Print the books, prices and cards in play."""
    from arena.commands.rules import describe, rule_sheet
    from arena.tournament.contest import read_contest

    say(describe(rule_sheet(read_contest(contest).settings(**given).rules)))


COMMANDS = [new, check, play, list_bots, rules]
