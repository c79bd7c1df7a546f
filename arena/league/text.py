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
    for addition in sorted(added, key=lambda addition: addition.name.casefold()):
        kept = f"keeps version {addition.version}" if addition.version else "has no bot"
        what = {
            "new": f"version {addition.version}",
            "unchanged": f"unchanged, version {addition.version}",
            "older": f"handed in before, or older than what is here; {kept}",
            "rejected": f"does not load; {kept}. {addition.why}",
            "missing": f"handed in nothing; {kept}",
            "refused": f"NOT ADDED: {addition.why}",
        }[addition.result]
        new_member = "new member, not on the roster; " if has_roster else "new member; "
        joined = new_member if addition.joined else ""
        yield one_line(f"{with_id(addition.name, addition.id)}: {joined}{what}")
    counts = Counter(addition.result for addition in added)
    yield f"In all: {', '.join(f'{number} {result}' for result, number in counts.items())}."


def how_to_settle(league: League, bots: Sequence[str], refused: Sequence[Added]) -> str:
    commands = (
        command("league", "add", league.folder, *bots, "--only", bot.id or bot.name)
        for bot in refused
    )
    names = (one_line(with_id(bot.name, bot.id)) for bot in refused)
    return (
        f"It is not certain who handed in {listed(names)}, so "
        f"{counted(len(refused), 'bot')} stayed out. Add each with a member's name or id, "
        "or with --new in place of --as WHO as a new member:"
    ) + "".join(f"\n  {line} --as WHO" for line in commands)


def render(league: League, overview: Overview, format: str) -> str:
    if format == "json":
        return json.dumps(overview.to_dict(), indent=2) + "\n"
    if format == "csv":
        rows: list[list[object]] = [
            ["name", "id", "alias", "version", "status", "movement", "notes", *overview.runs]
        ]
        for member in overview.members:
            state = [
                member.name,
                member.id,
                member.placings.alias,
                member.version,
                member.status,
                member.placings.movement,
            ]
            rows.append(
                [
                    *state,
                    " | ".join(map(one_line, member.notes)),
                    *map(member.placings.ranks.get, overview.runs),
                ]
            )
        return _csv(rows)
    escape = markdown_text if format == "markdown" else one_line
    earlier = overview.runs[-_RUNS_IN_TABLE:-1]
    results = ["Rank", "Could be", "Move"] if overview.runs else []
    table = tabulate(
        [
            [
                *(_result_cells(member.placings) if overview.runs else []),
                escape(member.name),
                escape(member.id),
                escape(member.placings.alias if member.status != "reference" else ""),
                member.version or "",
                member.status,
                *(member.placings.ranks.get(run, "") for run in earlier),
            ]
            for member in overview.everyone
        ],
        headers=[*results, "Member", "ID", "Alias", "Version", "Status", *map(escape, earlier)],
        tablefmt="pipe" if format == "markdown" else "simple",
        disable_numparse=True,
    )
    notes = map(escape, _footnotes(league, overview))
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


def _footnotes(league: League, overview: Overview) -> Iterator[str]:
    if overview.runs:
        *earlier, newest = overview.runs
        since = f" Move is the places gained since {earlier[-1]}." if earlier else ""
        yield f'Rank is that in {newest}, and "Could be" is its 95% range.{since}'
        yield f"Its report is {league.folder / RUNS / newest / 'report.html'}"
    else:
        yield f"No run is finished yet. To play one: {command('league', 'run', league.folder)}"
    for name in overview.unfinished:
        yield f"{name} is not finished. If it was cut off, give the same `league run` again."
    for member in overview.members:
        yield from (f"{member.name}: {note}" for note in member.notes)


def member_record(league: League, member: Member, format: str) -> str:
    """Show all that the league knows of one member, for an appeal."""
    versions, events = league.versions(member), league.history(member)
    runs = {
        run.name: bot.version
        for run in league_runs(league)
        for bot in run.field.values()
        if bot.member == member.number
    }
    if format == "json":
        record = {
            **{name: getattr(member, name) for name in ("name", "id", "alias", "version")},
            "versions": [
                {**asdict(version), "trial": version.trial and version.trial._asdict()}
                for version in versions
            ],
            "events": [event._asdict() for event in events],
            "played": runs,
        }
        return json.dumps(record, indent=2) + "\n"
    lines = [f"{with_id(member.name, member.id)}, alias {member.alias}", ""]
    for version in versions:
        played = [run for run, number in runs.items() if number == version.version]
        state = "current" if version.version == member.version else version.status
        lines.append(f"Version {version.version} ({state}), {version.added}, from {version.origin}")
        played_in = [f"played in {listed(played)}"] if played else []
        remarks = (*version.problems, *version.notes, *played_in)
        lines += (f"  * {one_line(remark)}" for remark in remarks)
    lines.append("")
    lines += (f"{time}  {kind}  {one_line(detail)}".rstrip() for time, kind, detail in events)
    return "\n".join(lines) + "\n"


def invitations(members: Sequence[Member], tokens: Sequence[str]) -> str:
    rows = [
        [member.name, member.id, member.alias, token]
        for member, token in zip(members, tokens, strict=True)
    ]
    return _csv([["name", "id", "alias", "token"], *rows])


def _csv(rows: Sequence[Sequence[object]]) -> str:
    return "".join(csv_lines(rows, (str(cell) for row in rows for cell in row)))
