"""`arena why`, whose flags `arena play --why` shares."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli import options
from arena.cli.console import deliver_either, say, tell
from arena.errors import UsageError

if TYPE_CHECKING:
    from arena.commands.why.moment import Moment

flags = options.all_of(
    click.option(
        "--with",
        "other",
        metavar="BOT",
        help="Ask this bot, such as a newer version.  [the bot that played]",
    ),
    click.option(
        "--debug",
        is_flag=True,
        help="Stop in the bot's function, in a debugger. The bot runs with no guards.",
    ),
    click.option(
        "--test",
        type=click.Path(path_type=Path, dir_okay=False),
        help="Write the moment as a pytest test. It never replaces a file.",
    ),
    click.option(
        "--seat", type=int, metavar="N", help="The bot's seat, from 0.  [its first; in play, 0]"
    ),
)


@click.command()
@options.run_folder
@click.argument("name")
@click.argument("game", type=int)
@click.argument("decision", type=int, required=False)
@flags
@options.guards
@options.text_or_json
def why(
    run: Path,
    name: str,
    game: int,
    decision: int | None,
    other: str | None,
    debug: bool,
    test: Path | None,
    seat: int | None,
    trusted: bool | None,
    sandbox: str | None,
    format: str,
) -> None:
    """Show one decision: what a bot saw, printed and answered.

    DECISION counts the bot's decisions in that game from 1, with those that it left to `house`.
    Without it, they are listed. Of many choices, the text shows the best six, the one that was
    played and the one that the bot answers now.

    The bot is isolated by default, however the run was played, and has the run's limits. The exit
    status is 0 even if it answers differently or has a fault.
    """
    from arena.commands.why.job import stored_record
    from arena.commands.why.listing import DecisionList, describe_list

    record = stored_record(run, name, game, seat, trusted, sandbox)
    if decision is not None:
        show(record.moment(decision), other, debug, test, format)
    elif other or debug or test:
        raise UsageError("--with, --debug and --test are for one decision, so give its number.")
    else:
        deliver_either(DecisionList.of(record), describe_list, format)


def show(
    moment: "Moment", other: str | None, debug: bool, test: Path | None, format: str = "text"
) -> None:
    """Print a moment and the bot's answer."""
    from arena.cli.progress import Progress
    from arena.commands.why.debugger import LeftTheDebugger
    from arena.commands.why.job import ask_again
    from arena.commands.why.pytest_file import new_test_file, test_text
    from arena.commands.why.result import answer_lines, describe, moment_lines
    from arena.system.shell import quoted

    if debug and format == "json":
        raise UsageError("A debugger talks to a person. Drop --debug, or --format json.")
    bot = other or moment.record.place
    if test and not bot:
        raise UsageError("The test needs a bot's file. Name one with --with.")
    file = test and new_test_file(test)
    if debug:
        say("\n".join(moment_lines(moment)) + "\n")
    try:
        result = ask_again(moment, other, Progress(), debug)
    except LeftTheDebugger:
        return
    if debug:
        say("\n".join(answer_lines(result)))
    else:
        deliver_either(result, describe, format)
    if file:
        file.write([test_text(moment, result, bot, file.path)])
        tell(f"\nWrote {test}. Run it: {quoted('python', test)}")
        tell(f"It tests {bot}. For another file, change BOT at its top.")


COMMANDS = [why]
