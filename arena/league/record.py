"""`arena league show LEAGUE WHO`: all that the league knows of one member, for an appeal."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from arena.classroom.history import History, StoredHandIn
from arena.classroom.league import League
from arena.classroom.records import Member, Version
from arena.classroom.runs import league_runs
from arena.league.show import student_data
from arena.records.lateness import time_text
from arena.text.english import counted, listed, with_id
from arena.text.printable import one_line
from arena.tournament.contest import read_contest


def member_record(league: League, member: Member, format: str) -> str:
    history = league.history(member, read_contest(league.contest_file).late)
    versions, events = league.versions(member), league.events(member)
    runs = {
        run.name: bot.version
        for run in league_runs(league)
        for bot in run.field.values()
        if bot.member == member.number
    }
    if format == "json":
        record = {
            **{name: getattr(member, name) for name in ("name", "id", "alias")},
            "version": history.version,
            "versions": list(map(_version_data, versions)),
            "events": [event._asdict() for event in events],
            "played": runs,
            "students": list(map(student_data, member.enrolled)),
            "hand_ins": [_hand_in_data(history, stored) for stored in history.hand_ins],
        }
        return json.dumps(record, indent=2) + "\n"
    lines = [f"{with_id(member.name, member.id)}, alias {member.alias}", ""]
    for version in versions:
        played = [run for run, number in runs.items() if number == version.version]
        state = "current" if version.version == history.version else version.status
        lines.append(f"Version {version.version} ({state}), {version.added}, from {version.origin}")
        played_in = [f"played in {listed(played)}"] if played else []
        came = _how_it_came(history, version.version)
        tried = (*version.problems, *version.notes, *_how_it_did(version))
        remarks = (*dict.fromkeys(came), *tried, *played_in)
        lines += (f"  * {one_line(remark)}" for remark in remarks)
    lines.append("")
    if member.is_team:
        students = (with_id(student.name, student.id) for student in member.enrolled)
        lines += [f"Students: {'; '.join(students) or 'none'}", ""]
    lines += (f"{time}  {kind}  {one_line(detail)}".rstrip() for time, kind, detail in events)
    return "\n".join(lines) + "\n"


def _version_data(version: Version) -> dict[str, Any]:
    stored = {key: value for key, value in asdict(version).items() if key != "stage"}
    return stored | version.trial_data()


def _how_it_did(version: Version) -> Iterator[str]:
    if trial := version.trial:
        forfeits = f", and forfeited {trial.forfeits}" if trial.forfeits else ""
        games = counted(trial.games, "game")
        yield f"had {trial.adjusted_score:.1f} points in a trial of {games}{forfeits}"
    if version.verdict:
        yield str(version.verdict)


def _hand_in_data(history: History, stored: StoredHandIn) -> dict[str, Any]:
    return {
        "version": stored.version,
        "route": stored.route,
        "site": stored.hand_in.site,
        "time": stored.hand_in.time,
        "commit": stored.hand_in.commit,
        "added": stored.added.isoformat(),
        "deadline": stored.deadline and stored.deadline.isoformat(),
        "days_late": history.days_late(stored),
        "accepted": history.is_accepted(stored),
    }


def _how_it_came(history: History, version: int) -> Iterator[str]:
    """Say when a version was handed in, and by which deadline it was judged."""
    for stored in history.hand_ins:
        if stored.version != version or stored.route == "chosen":
            continue
        commit = stored.hand_in.commit
        days, moment = history.days_late(stored), stored.moment
        mark = "marked late" if stored.hand_in.late else ""
        facts = [
            f"handed in on {stored.hand_in.site}" if stored.hand_in.site else "handed in",
            commit and f"commit {commit}",
            time_text(moment) if moment else mark,
            f"due {time_text(stored.deadline)}" if stored.deadline else "",
            f"{counted(days, 'day')} late" if days else "on time",
            "" if history.is_accepted(stored) else "not accepted",
        ]
        yield ", ".join(filter(None, facts))
