"""What the league's commands print."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from tabulate import tabulate

from arena.classroom.adding import Added
from arena.classroom.database import RUNS
from arena.classroom.league import League
from arena.classroom.records import Member
from arena.classroom.runs import league_runs
from arena.commands.standings import markdown_text
from arena.league.show import Overview
from arena.league.standings import Placings
from arena.system.shell import command
from arena.text.csv_writing import csv_lines
from arena.text.english import counted, listed, with_id
from arena.text.printable import one_line

_RUNS_IN_TABLE = 6


def added_lines(added: Sequence[Added], has_roster: bool) -> Iterator[str]:
    for one in sorted(added, key=lambda one: one.name.casefold()):
        kept = f"keeps version {one.version}" if one.version else "has no bot"
        what = {
            "new": f"version {one.version}",
            "unchanged": f"unchanged, version {one.version}",
            "older": f"handed in before, or older than what is here; {kept}",
            "rejected": f"does not load; {kept}. {one.why}",
            "missing": f"handed in nothing; {kept}",
            "refused": f"NOT ADDED: {one.why}",
        }[one.result]
        joined = "new member, not on the roster; " if has_roster else "new member; "
        yield one_line(f"{with_id(one.name, one.id)}: {joined * one.joined}{what}")
    counts = Counter(one.result for one in added)
    yield f"In all: {', '.join(f'{number} {result}' for result, number in counts.items())}."


def how_to_settle(league: League, bots: Sequence[str], refused: Sequence[Added]) -> str:
    starts = (
        command("league", "add", league.folder, *bots, "--only", one.id or one.name)
        for one in refused
    )
    names = (one_line(with_id(one.name, one.id)) for one in refused)
    return (
        f"It is not certain who handed in {listed(names)}, so "
        f"{counted(len(refused), 'bot')} stayed out. Add each with a member's name or id, "
        "or with --new in place of --as WHO as a new member:"
    ) + "".join(f"\n  {start} --as WHO" for start in starts)


def render(league: League, view: Overview, format: str) -> str:
    if format == "json":
        return json.dumps(view.to_dict(), indent=2) + "\n"
    if format == "csv":
        rows: list[list[object]] = [
            ["name", "id", "alias", "version", "status", "movement", "notes", *view.runs]
        ]
        for one in view.members:
            state = [
                one.name,
                one.id,
                one.placings.alias,
                one.version,
                one.status,
                one.placings.movement,
            ]
            rows.append(
                [
                    *state,
                    " | ".join(map(one_line, one.notes)),
                    *map(one.placings.ranks.get, view.runs),
                ]
            )
        return _csv(rows)
    escape = markdown_text if format == "markdown" else one_line
    earlier = view.runs[-_RUNS_IN_TABLE:-1]
    results = ["Rank", "Could be", "Move"] if view.runs else []
    table = tabulate(
        [
            [
                *(_result_cells(one.placings) if view.runs else []),
                *map(
                    escape,
                    (one.name, one.id, one.placings.alias if one.status != "reference" else ""),
                ),
                one.version or "",
                one.status,
                *(one.placings.ranks.get(run, "") for run in earlier),
            ]
            for one in view.everyone
        ],
        headers=[*results, "Member", "ID", "Alias", "Version", "Status", *map(escape, earlier)],
        tablefmt="pipe" if format == "markdown" else "simple",
        disable_numparse=True,
    )
    notes = map(escape, _footnotes(league, view))
    return (
        "\n\n".join([table, *notes]) if format == "markdown" else "\n".join([table, "", *notes])
    ) + "\n"


def _result_cells(placings: Placings) -> list[str]:
    row, movement = placings.standing, placings.movement
    if row is None:
        return ["", "", ""]
    span = f"{row.rank_low}-{row.rank_high}" if row.rank_low != row.rank_high else str(row.rank)
    move = "" if movement is None else f"{movement:+}" if movement else "="
    return [str(row.rank), span, move]


def _footnotes(league: League, view: Overview) -> Iterator[str]:
    if view.runs:
        newest = view.runs[-1]
        since = f" Move is the places gained since {view.runs[-2]}." if view.runs[1:] else ""
        yield f'Rank is that in {newest}, and "Could be" is its 95% range.{since}'
        yield f"Its report is {league.folder / RUNS / newest / 'report.html'}"
    else:
        yield f"No run is finished yet. To play one: {command('league', 'run', league.folder)}"
    for name in view.unfinished:
        yield f"{name} is not finished. If it was cut off, give the same `league run` again."
    for one in view.members:
        yield from (f"{one.name}: {note}" for note in one.notes)


def member_record(league: League, member: Member, format: str) -> str:
    """Show all that the league knows of one member, for an appeal."""
    versions, events = league.versions(member), league.history(member)
    runs = {
        run.name: one.version
        for run in league_runs(league)
        for one in run.field.values()
        if one.member == member.number
    }
    if format == "json":
        record = {
            **{name: getattr(member, name) for name in ("name", "id", "alias", "version")},
            "versions": [{**asdict(v), "trial": v.trial and v.trial._asdict()} for v in versions],
            "events": [one._asdict() for one in events],
            "played": runs,
        }
        return json.dumps(record, indent=2) + "\n"
    lines = [f"{with_id(member.name, member.id)}, alias {member.alias}", ""]
    for one in versions:
        played = [run for run, version in runs.items() if version == one.version]
        state = "current" if one.version == member.version else one.status
        lines.append(f"Version {one.version} ({state}), {one.added}, from {one.origin}")
        remarks = (*one.problems, *one.notes, *[f"played in {listed(played)}"] * bool(played))
        lines += (f"  * {one_line(remark)}" for remark in remarks)
    lines += ["", *(f"{one.time}  {one.kind}  {one_line(one.detail)}".rstrip() for one in events)]
    return "\n".join(lines) + "\n"


def invitations(members: Sequence[Member], tokens: Sequence[str]) -> str:
    rows = [
        [one.name, one.id, one.alias, token] for one, token in zip(members, tokens, strict=True)
    ]
    return _csv([["name", "id", "alias", "token"], *rows])


def _csv(rows: Sequence[Sequence[object]]) -> str:
    return "".join(csv_lines(rows, (str(cell) for row in rows for cell in row)))
