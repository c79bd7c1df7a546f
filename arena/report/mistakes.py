"""A bot's faults and costly decisions as its page has them, each with its moment."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from arena.records.faults import FORFEITS
from arena.report.aliases import Person
from arena.report.audience import Audience
from arena.store.reader import FaultGroup, StoredRun
from arena.story.moment_command import command_for
from arena.story.retrace import has_todays_rules, stored_turns, turn_at
from arena.story.scene import scene_of
from arena.text.english import counted

Data = dict[str, Any]

_FAULTS_SHOWN = 5


def faults_data(
    run: StoredRun, who: Person, groups: Sequence[FaultGroup], audience: Audience
) -> Data:
    mistakes = [
        {
            "says": audience.fault(who, group.fault, group.kind),
            "traceback": audience.traceback(who, group.fault),
            "how_often": group.how_often,
            "moment": _moment(run, who, group, audience),
        }
        for group in groups[:_FAULTS_SHOWN]
    ]
    return {"mistakes": mistakes, "more_mistakes": _more_mistakes(groups[_FAULTS_SHOWN:])}


def review_data(run: StoredRun, who: Person, review: Data, audience: Audience) -> Data:
    costliest = review["costliest"] if audience.shows_games else []
    return review | {
        "costliest": [_with_command(run, who, moment, audience) for moment in costliest]
    }


def _moment(run: StoredRun, who: Person, group: FaultGroup, audience: Audience) -> Data | None:
    if group.is_absence or not audience.shows_games:
        return None
    moment: Data = {"game": group.game, "seat": group.seat, "event": group.event}
    if group.kind and has_todays_rules(run):
        turn = turn_at(stored_turns(run, run.result(group.game)), group.seat, group.event)
        moment["scene"] = turn and asdict(scene_of(turn.view, turn.choice))
    return _with_command(run, who, moment, audience)


def _with_command(run: StoredRun, who: Person, moment: Data, audience: Audience) -> Data:
    # The command needs the name in the run, which can hold an id that no page may show.
    if not (audience.has_the_run and audience.name(who) == who.name):
        return moment
    return moment | {
        "see": command_for(run, moment["game"], moment["seat"], moment["event"], "RUN")
    }


def _more_mistakes(groups: Sequence[FaultGroup]) -> str:
    """A sentence that counts the faults that are not listed, or ""."""
    groups = [group for group in groups if not group.is_absence]
    if not groups:
        return ""
    faults = counted(sum(group.times for group in groups), "more fault")
    lost = sum(group.games for group in groups if group.fault.cause in FORFEITS)
    forfeits = f", which forfeited {counted(lost, 'game')}" if lost else ""
    return f"And {faults} of {counted(len(groups), 'other kind')}{forfeits}."
