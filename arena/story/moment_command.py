"""The command that leads to a fault or a decision of a stored game."""

from arena.records.decision_numbers import decision_number, why_command
from arena.store.reader import StoredRun
from arena.story.retrace import has_todays_rules
from arena.system.shell import command


def command_for(run: StoredRun, game: int, seat: int, event: int, folder: str = "") -> str:
    """`event` is how many events came before the moment. `folder` stands in for the run's own."""
    if not has_todays_rules(run):  # `why` plays the game again, which needs today's rules.
        return command("replay", folder or run.folder, game)
    names = [run.names[seat.bot] for seat in run.result(game).seats]
    decision = decision_number(run.events(game), seat, event)
    return why_command(folder or run.folder, names, game, seat, decision)
