"""The `arena` command. Commands parse, call and print, and import their work only when run."""

import sys
from _thread import interrupt_main
from threading import Timer
from typing import Any

import click

from arena.cli import authors, grade, league, serving, sharing, similar, stored, tournaments, why
from arena.cli.console import discard, prepare_streams, warn
from arena.cli.options import OrderedGroup
from arena.errors import ArenaError, UsageError
from arena.system.garbage import collect_seldom
from arena.system.interrupts import terminated_as_by_ctrl_c
from arena.version import VERSION


def _repeat_lost_ctrl_c(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that arrives in a finalizer or a callback. Raise it again."""
    if issubclass(lost.exc_type, KeyboardInterrupt):
        Timer(0.05, interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)


class _Commands(OrderedGroup):
    def invoke(self, ctx: click.Context) -> Any:
        collect_seldom()
        prepare_streams()
        sys.unraisablehook = _repeat_lost_ctrl_c
        try:
            with terminated_as_by_ctrl_c():
                return super().invoke(ctx)
        except ArenaError as error:
            warn(f"Error: {error}")
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except KeyboardInterrupt:
            warn("Interrupted.")
            ctx.exit(130)
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough. Python would complain at exit.
            discard(sys.stdout)
            ctx.exit(0)
        except OSError as error:
            warn(f"Error: {error.filename or 'The output'}: {error.strerror or error}.")
            discard(sys.stdout)  # If it is full, the flush at exit would fail again.
            ctx.exit(1)


@click.group(
    cls=_Commands,
    commands=[
        *tournaments.COMMANDS,
        *authors.COMMANDS,
        *stored.COMMANDS,
        *why.COMMANDS,
        *similar.COMMANDS,
        *grade.COMMANDS,
        *sharing.COMMANDS,
        *league.COMMANDS,
        *serving.COMMANDS,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="arena")
def main() -> None:
    """Tournaments for bots that play The Quacks of Quedlinburg.

    A BOT is a built-in bot's name, a .py file, a notebook, a folder, a zip or a league. A RUN is
    the folder in which a tournament is stored. `arena COMMAND --help` explains a command.
    """
