"""What a run says after its games: the standings, what went wrong, and where it all is."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from arena.commands.standings import render
from arena.ratings.standings import Results
from arena.report.aliases import is_league_run
from arena.store import layout
from arena.store.reader import FaultGroup, StoredRun
from arena.story.moment_command import command_for
from arena.system.shell import command
from arena.text.english import listed
from arena.text.printable import one_line


def standings_after_list(results: Results) -> str:
    """The standings for a reader who has seen `entry_list`, with only a pointer to its notes."""
    rows = [replace(row, notes=[]) for row in results.standings]
    text = render(replace(results, standings=rows, skipped=[]), "table")
    if noted := [one_line(row.bot) for row in results.standings if row.notes]:
        text += f"See the notes above on {listed(noted)}.\n"
    if left_out := [one_line(bot.name) for bot in results.skipped]:
        text += f"Left out, for the reasons above: {listed(left_out)}.\n"
    return text


_GROUPS_FOR_A_BOT = 3


def fault_summary(folder: Path) -> Iterator[str]:
    """A run's faults, grouped so that each mistake is told once."""
    with StoredRun(folder) as run:
        if not (by_bot := run.fault_groups()):
            return
        yield "Faults:"
        for bot, groups in by_bot.items():
            for group in groups[:_GROUPS_FOR_A_BOT]:
                yield f"  {run.names[bot]}: {one_line(str(group.fault))}"
                yield f"      {group.how_often}.{_see_it(run, group)}"
            if len(groups) > _GROUPS_FOR_A_BOT:
                yield f"  {run.names[bot]}: {len(groups) - _GROUPS_FOR_A_BOT} more in its log"
    yield f"Each bot's faults and prints are in {run.folder / layout.BOT_LOGS}"


def _see_it(run: StoredRun, group: FaultGroup) -> str:
    if group.is_absence:
        return ""
    return f" See it: {command_for(run, group.game, group.seat, group.event)}"


def where_it_is(folder: Path) -> str:
    text = f"The run is in {folder}. Open {folder / layout.REPORT} in a browser."
    with StoredRun(folder, known_sound=True) as run:
        if run.only_own_bots:
            return text
        to_post = "To post, use `arena league site`." if is_league_run(run) else "It can be posted."
    private = command("report", folder, "--private")
    return f"{text}\n{to_post} For your own page, with prints and notes: {private}"
