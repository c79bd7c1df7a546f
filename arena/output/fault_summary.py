"""A run's faults, grouped so that each mistake is told once."""

from collections.abc import Iterator

from arena.host.faults import FORFEITS
from arena.output.wording import command, counted
from arena.printable import one_line
from arena.store import layout
from arena.store.reader import FaultGroup, StoredRun

_GROUPS_FOR_A_BOT = 3


def fault_summary(run: StoredRun) -> Iterator[str]:
    by_bot: dict[int, list[FaultGroup]] = {}
    for group in run.fault_groups():
        by_bot.setdefault(group.bot, []).append(group)
    if by_bot:
        yield "Faults:"
    for bot, groups in by_bot.items():
        groups.sort(key=lambda group: group.fault.cause not in FORFEITS)
        for group in groups[:_GROUPS_FOR_A_BOT]:
            yield f"  {run.names[bot]}: {one_line(str(group.fault))}"
            yield f"      {how_often(group)}. See it: {command('replay', run.folder, group.game)}"
        if len(groups) > _GROUPS_FOR_A_BOT:
            yield f"  {run.names[bot]}: {len(groups) - _GROUPS_FOR_A_BOT} more in its log"
    if by_bot:
        yield f"Each bot's faults and prints are in {run.folder / layout.BOT_LOGS}"


def how_often(group: FaultGroup) -> str:
    if group.fault.cause in FORFEITS:
        return f"Forfeited {counted(group.games, 'game')}"
    return f"{counted(group.times, 'time')} in {counted(group.games, 'game')}"
