"""What the league's commands print."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from tabulate import tabulate

from arena.classroom.adding import Added
from arena.classroom.database import RUNS
from arena.classroom.league import League
from arena.classroom.records import Member
from arena.league.forget import Forgotten
from arena.league.show import Overview
from arena.league.standings import Placings
from arena.ratings.table import rank_range
from arena.store import layout
from arena.system.shell import command
from arena.text.csv_writing import csv_lines
from arena.text.english import counted, listed, with_id
from arena.text.markdown import markdown_text
from arena.text.printable import one_line

_RUNS_IN_TABLE = 6
_COLUMNS = ("name", "id", "alias", "version", "status", "movement", "notes")


def added_lines(added: Sequence[Added], has_roster: bool) -> Iterator[str]:
    for addition in sorted(added, key=lambda addition: addition.name.casefold()):
        kept = f"keeps version {addition.version}" if addition.version else "has no bot"
        what = {
            "new": f"version {addition.version}",
            "unchanged": f"unchanged, version {addition.version}",
            "older": f"handed in before, or older than what is here; {kept}",
            "rejected": f"{addition.reason_kind.in_short}; {kept}. {addition.why}",
            "too late": f"came too late to count; {kept}",
            "missing": f"handed in nothing; {kept}",
            "refused": f"NOT ADDED: {addition.why}",
        }[addition.result]
        new_member = "new member, not on the roster; " if has_roster else "new member; "
        joined = new_member if addition.joined else ""
        if addition.days_late:
            how = "" if addition.has_time else "marked late with no time, so "
            what += f" ({how}{counted(addition.days_late, 'day')} late)"
        what += f" (does not play: {addition.removed})" if addition.removed else ""
        yield one_line(f"{with_id(addition.name, addition.id)}: {joined}{what}")
    counts = Counter(addition.result for addition in added)
    yield f"In all: {', '.join(f'{number} {result}' for result, number in counts.items())}."


def added_json(added: Sequence[Added]) -> str:
    """What became of each bot, for a script. docs/commands.md has the fields."""
    bots = [
        {
            "name": bot.name,
            "id": bot.id,
            "result": bot.result,
            "version": bot.version,
            "reason": bot.why,
            "reason_kind": bot.reason_kind.value if bot.result == "rejected" else None,
            "may_be_older": bot.may_be_older,
            "joined": bot.joined,
            "days_late": bot.days_late,
            "removed": bot.removed,
        }
        for bot in sorted(added, key=lambda bot: bot.name.casefold())
    ]
    ok = all(bot.result != "refused" for bot in added)
    return json.dumps({"bots": bots, "ok": ok}, indent=2) + "\n"


def how_to_settle(
    league: League, bots: Sequence[str], refused: Sequence[Added], is_one_of_several: bool = True
) -> str:
    add = command("league", "add", league.folder, *bots)
    lines = []
    if unknown := [bot for bot in refused if not bot.may_be_older]:
        names = (one_line(with_id(bot.name, bot.id)) for bot in unknown)
        lines.append(
            f"It is not certain who handed in {listed(names)}, so "
            f"{counted(len(unknown), 'bot')} stayed out. Add each with a member's name or id, "
            "or with --new in place of --as WHO as a new member:"
        )
        for bot in unknown:
            picked = ("--only", bot.id or bot.name) if is_one_of_several else ()
            only = command("league", "add", league.folder, *bots, *picked)
            lines.append(f"  {only} --as WHO")
    if older := [one_line(bot.name) for bot in refused if bot.may_be_older]:
        lines.append(
            f"What came from {listed(older, most=8)} may be older than what is here, and stayed "
            f"out. If it is, nothing is to be done. If it is the newest:\n  {add} --newest"
        )
    return "\n".join(lines)


def forgotten_lines(who: str, forgotten: Forgotten) -> Iterator[str]:
    yield f"{who} is erased from the league, its runs, logs, keys and pages."
    if runs := [run.name for run in forgotten.unresumable]:
        yield f"These runs can be verified and replayed, but not resumed: {listed(runs)}."
    if forgotten.namesakes:
        yield f"If it is the same person, forget this guest too: {listed(forgotten.namesakes)}."
    if forgotten.still_named:
        yield "These files are not ours to change, and still hold the name:"
        yield from (f"  {file}" for file in forgotten.still_named)
    yield (
        "Out of reach is all that lies outside the league's folder: gradings, finals, downloads, "
        "rosters, gradebooks, feedback, lists of tokens, the posted site, and your backups."
    )
    if forgotten.elsewhere:
        yield "These gradings were made from the league:"
        yield from (f"  {place}" for place in forgotten.elsewhere)


def render(league: League, overview: Overview, format: str) -> str:
    if format == "json":
        return json.dumps(overview.to_dict(), indent=2) + "\n"
    if format == "csv":
        rows: list[list[object]] = [[*_COLUMNS, *overview.runs, "students", "section", "days_late"]]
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
                    " | ".join(member.team),
                    member.section,
                    member.days_late,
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
                escape("" if member.team else member.id),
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
        return [str(placings.by_trial.place), "by trial", ""] if placings.by_trial else ["", "", ""]
    move = "" if movement is None else f"{movement:+}" if placings.movement_is_clear else "="
    return [str(row.rank), rank_range(row), move]


def _footnotes(league: League, overview: Overview) -> Iterator[str]:
    if overview.runs:
        *earlier, newest = overview.runs
        yield f'Rank is that in {newest}, and "Could be" is its 95% range.'
        if earlier:
            yield f"Move is the places gained since {earlier[-1]}, or = if the two ranges overlap."
        if any(member.placings.by_trial for member in overview.members):
            yield f'A place "by trial" is that of a bot which was not in {newest}.'
        yield f"Its report is {league.folder / RUNS / newest / layout.REPORT}"
    else:
        yield f"No run is finished yet. To play one: {command('league', 'run', league.folder)}"
    for name in overview.unfinished:
        yield f"{name} is not finished. If it was cut off, give the same `league run` again."
    for name, changes in overview.changes.items():
        yield f"In {name}, {listed(changes)}."
    for member in overview.members:
        if member.team:
            yield f"{member.name} is {'; '.join(member.team)}."
        if member.placings.standing and member.placings.version != member.version:
            yield f"{member.name}: the rank is for version {member.placings.version}"
        if member.days_late:
            yield f"{member.name}: {counted(member.days_late, 'day')} late"
        yield from (f"{member.name}: {note}" for note in member.notes)


def invitations(members: Sequence[Member], tokens: Sequence[str]) -> str:
    rows = [
        [member.name, member.id, member.alias, token]
        for member, token in zip(members, tokens, strict=True)
    ]
    return _csv([["name", "id", "alias", "token"], *rows])


def _csv(rows: Sequence[Sequence[object]]) -> str:
    return "".join(csv_lines(rows, (str(cell) for row in rows for cell in row)))
