"""`arena league roster`: reads the class list into a league, and says what changed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from arena.classroom.class_list import names_as_read, read_roster
from arena.classroom.enrolling import Change, apply_roster, teams_column
from arena.classroom.league import League
from arena.errors import UsageError
from arena.league.locks import one_at_a_time
from arena.system.shell import command
from arena.text.english import listed
from arena.tournament.listener import Listener


def read_again(
    league: League, file: Path, teams: str | None, new: bool, listener: Listener
) -> list[Change]:
    """Apply a roster. With no `teams`, the column that was named last time is used."""
    roster, earlier = read_roster(file, teams), teams_column(league)
    if teams is None and earlier:
        try:
            roster = read_roster(file, earlier)
            listener.note(f"The teams are those of the column {earlier}, as last time.")
        except UsageError:
            if roster.has_column(earlier):
                raise
            listener.note(f"{file} has no column {earlier}, so everyone stays in their team.")
    listener.note(names_as_read(roster))
    with one_at_a_time(league.folder, "add", listener):
        return apply_roster(league, roster, new)


def change_lines(league: League, changes: Sequence[Change]) -> Iterator[str]:
    for kind, name, old, new in sorted(changes, key=lambda change: change.name.casefold()):
        what = {
            "joined": f"joined, in {new}" if new else "joined",
            "left": "left: no longer on the roster",
            "returned": "is on the roster again",
            "renamed": f"renamed, from {old}",
            "moved": f"moved from {old or 'no team'} to {new or 'no team'}, and takes no bot along",
            "section": f"section changed from {old or 'none'} to {new or 'none'}",
            "unlisted": "is not on the roster, and stays. Use `league merge` or `league remove`",
        }[kind]
        yield f"{name}: {what}"
    if all(change.kind == "unlisted" for change in changes):
        yield "Nothing has changed."
    shrunk = {change.old for change in changes if change.kind in ("moved", "left")}
    teams = [member for member in league.members() if member.name in shrunk and not member.removed]
    if names := [team.name for team in teams if team.has_token]:
        yield (
            f"Whoever left {listed(names)} may still know the token. To replace it: "
            f"{command('league', 'invite', league.folder, *names)}"
        )
