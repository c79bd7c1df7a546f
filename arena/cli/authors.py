"""Commands for someone who is writing a bot."""

from pathlib import Path
from typing import Any

import click

from arena.cli import options
from arena.cli.console import deliver, deliver_either, say, tell
from arena.errors import ArenaError


@click.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a first bot, NAME.py, that already plays."""
    from importlib.resources import files

    from arena.output.wording import command

    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    try:
        with path.open("xb") as file:
            file.write((files("arena.entries") / "starter.py.txt").read_bytes())
    except FileExistsError:
        raise ArenaError(f"{path} exists already, and is left alone. Pick another name.") from None
    say(f"Wrote {path}. Open it in your editor, and try it:")
    say(f"  {command('play', path, 'house')}\n  {command('check', path)}")


@click.command()
@click.argument("bot")
@options.against
@click.option("--games", type=int, metavar="N", help="Games to try it in.  [60]")
@options.game
@options.text_or_json
def check(bot: str, format: str, **given: Any) -> None:
    """Try a bot as a tournament will, and say what is wrong.

    The exit status is 1 if anything is.
    """
    from arena.api import checking
    from arena.cli.progress import Progress
    from arena.output.checkup_text import describe

    checkup = checking.check(bot, listener=Progress(), **given)
    deliver_either(checkup, describe, format)
    if not checkup.ok:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@options.game
@options.html_file
def play(bots: tuple[str, ...], contest: str | None, html: Path | None, **given: Any) -> None:
    """Play one game, and tell it move by move.

    The bots sit in the order given, and `house` fills any empty seat. `human` is you.
    """
    from arena.api import playing
    from arena.api.contest import read_contest
    from arena.api.guards import guards_line
    from arena.cli.keyboard import KeyboardSeat

    agreed = read_contest(contest)
    settings = agreed.settings(**given)
    tell(guards_line(settings))
    names, game, outcomes = playing.play(bots, agreed.opponents, settings, KeyboardSeat)
    say(f"\nSeed {settings.seed}")
    if html:
        from arena.output.report.pages import played_game_page

        deliver([played_game_page(names, game, outcomes)], html)
        tell(f"Open {html} in a browser.")


@click.command("bots")
def list_bots() -> None:
    """List the built-in bots."""
    from arena.entries.built_in import built_in_summaries

    summaries = built_in_summaries()
    for name, summary in summaries.items():
        say(f"{name:{max(map(len, summaries))}}  {summary}")


@click.command()
@options.books
def rules(contest: str | None, **given: Any) -> None:
    """Print the books, prices and cards in play."""
    from arena.api.contest import read_contest
    from arena.output.rule_sheet import rule_sheet
    from engine.reference import reference

    for line in rule_sheet(read_contest(contest).settings(**given).rules, reference()):
        say(line)


COMMANDS = [new, check, play, list_bots, rules]
