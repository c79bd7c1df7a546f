"""The commands of a league that are about its students and teams."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli import options
from arena.cli.console import say
from arena.errors import UsageError
from arena.options import require_number
from arena.text.english import counted, with_id

if TYPE_CHECKING:
    from arena.classroom.league import League

league_folder = click.argument("folder", type=click.Path(path_type=Path), metavar="LEAGUE")
_who = click.argument("who")
_why = click.option("--why", required=True, metavar="TEXT", help="The reason. Students read it.")
_clear = click.option("--clear", is_flag=True, help="Take it back.")


def open_league(folder: Path) -> "League":
    from arena.classroom.league import League

    return League(folder)


@click.command()
@league_folder
@click.argument("file", type=click.Path(path_type=Path), metavar="CSV")
@options.teams
@click.option("--new", is_flag=True, help="Where a match is doubtful, make a new student.")
def roster(folder: Path, file: Path, teams: str | None, new: bool) -> None:
    """Read the class list again, and say who joined, left or moved.

    Give the whole class. A student who is missing has left, but nothing of theirs is deleted. One
    who joined by handing in stays. The column of teams is the same as last time, unless you name
    another.

    \b
    These headings are understood, in order of preference:
      name     First name or Name, with Last name or Surname;
               or else Full name, Student name, Name, Student, Team
      id       ID, Student ID, SID, ID number, Student number,
               OrgDefinedId, Identifier
      logins   Username, SIS Login ID, login_id, GitHub username,
               Email, Email address
      section  Section, Sections, Section name, Group, Groups

    Only the name is needed. Teams are read only from the column that --teams names, such as
    group_name for Canvas or Group for Moodle. A student whose cell there is empty, `-` or `none`
    competes alone.
    """
    from arena.cli.progress import Progress
    from arena.league.roster import change_lines, read_again

    league = open_league(folder)
    say("\n".join(change_lines(league, read_again(league, file, teams, new, Progress()))))


@click.command()
@league_folder
@_who
@click.option("--until", metavar="TIME", help="A day or a time, such as '2027-03-04 18:00'.")
@_clear
@_why
def extend(folder: Path, who: str, until: str | None, clear: bool, why: str) -> None:
    """Move the deadline for one member, also for what they have handed in already.

    TIME is in the deadline's time zone, unless it has an offset such as +09:00.
    """
    from arena.classroom import decisions
    from arena.records.lateness import as_deadline, time_text
    from arena.tournament.contest import read_contest

    if clear == (until is not None):
        raise UsageError("Give --until TIME, or --clear to take an extension back.")
    league = open_league(folder)
    member, contest = league.find(who, or_namesake=True).member, read_contest(league.contest_file)
    moment = as_deadline(until, contest.deadline.tzinfo if contest.deadline else None)
    if not (moment or clear):
        raise UsageError(f"{until} is no time. Write 2027-03-04, or '2027-03-04 18:00+09:00'.")
    decisions.extend(league, member, moment, why)
    if moment:
        instead = f", and not {time_text(member.extension.until)}" if member.extension else ""
        say(f"{member.name} has until {time_text(moment)}{instead}.")
        if contest.deadline and moment <= contest.deadline:
            say(f"That is before today's deadline, {time_text(contest.deadline)}, which stands.")
    else:
        say(f"{member.name} has no extension now.")
    history = league.history(member, contest.late)
    if history.counted:
        days = history.days_late(history.counted)
        how = f"{counted(days, 'day')} late" if days else "on time"
        say(f"Version {history.version} counts, and is {how}.")


@click.command()
@league_folder
@_who
@click.option("--grade", type=float, metavar="N", help="The grade, on the contest's scale.")
@_clear
@_why
def override(folder: Path, who: str, grade: float | None, clear: bool, why: str) -> None:
    """Set a student's or a team's grade, whatever their bot earns.

    Lateness then costs nothing. A student's own override comes before their team's, and a removed
    student does not get their team's.
    """
    from arena.classroom import decisions
    from arena.tournament.contest import HIGHEST_GRADE, read_contest

    if clear == (grade is not None):
        raise UsageError("Give --grade N, or --clear to take an override back.")
    if grade is not None:
        require_number("grade", grade, float, 0, HIGHEST_GRADE)
    league = open_league(folder)
    scale = read_contest(league.contest_file).grades
    decisions.override(league, found := league.find(who, or_namesake=True), grade, why)
    if grade is None:
        say(f"{found.name} has no override now.")
    else:
        alone = f", apart from {found.member.name}" if found.student and found.student.team else ""
        say(f"{found.name} gets {grade:.10g}{alone}. Run `arena grade` again to count it.")
        if scale and grade > scale.best:
            say(f"That is more than the contest's best grade, {scale.best:.10g}.")


@click.command()
@league_folder
@_who
@_why
def remove(folder: Path, who: str, why: str) -> None:
    """Keep a student or a team out of the runs to come. Nothing is deleted.

    Their grade is 0. If you remove one student, their team goes on without them.
    """
    from arena.classroom import decisions
    from arena.system.shell import command

    league = open_league(folder)
    decisions.remove(league, found := league.find(who), why)
    say(f"Removed {found.name}. To undo it: {command('league', 'restore', folder, found.name)}")


@click.command()
@league_folder
@_who
@click.option("--why", default="", metavar="TEXT", help="The reason, for the record.")
@click.option("--version", type=int, metavar="N", help="Go back to this version instead.")
def restore(folder: Path, who: str, why: str, version: int | None) -> None:
    """Undo a removal, or go back to an earlier version.

    With --version, that version counts even if it was not accepted before.
    """
    from arena.classroom import decisions

    league = open_league(folder)
    found = league.find(who)
    if version is None:
        decisions.restore(league, found, why)
        say(f"Restored {found.name}.")
    else:
        league.go_back(found.member, version, why)
        say(f"The bot of {found.member.name} is now version {version}.")


@click.command()
@league_folder
@_who
@click.argument("name")
def rename(folder: Path, who: str, name: str) -> None:
    """Give a student or a team another name. The old one still matches."""
    from arena.classroom import repairs

    league = open_league(folder)
    found = league.find(who)
    say(f"{found.name} is now called {repairs.rename(league, found, name)}.")


@click.command()
@league_folder
@_who
@click.argument("into")
def merge(folder: Path, who: str, into: str) -> None:
    """Join two members who are the same person or team. INTO gets WHO's ids, bots and ranks.

    They may be two students, two teams, or a team and a member that was made from its download. A
    guest can be merged into a student, but not the other way. A merge cannot be undone.

    INTO also gets WHO's tokens, and WHO's extension and override if it has none. If INTO had no
    token, it takes WHO's alias too. WHO's versions are numbered on from INTO's.
    """
    from arena.classroom import repairs
    from arena.cli.progress import Progress
    from arena.league.locks import one_at_a_time
    from arena.system.shell import command
    from arena.tournament.contest import read_contest

    league = open_league(folder)
    late = read_contest(league.contest_file).late
    with one_at_a_time(folder, "add", Progress()), one_at_a_time(folder, "lineup", Progress()):
        gone, kept = league.find(who), league.find(into)
        before = league.history(kept.member, late).version
        repairs.merge(league, gone, kept)
    say(f"Merged {' into '.join(with_id(each.name, each.id) for each in (gone, kept))}.")
    merged = league.member_by_number(kept.member.number)
    if merged is None:  # It has gone into WHO's team.
        merged, before = league.member(kept.name), 0
    if (version := league.history(merged, late).version) and before in (0, version):
        say(f"Version {version} plays.")
    elif version:
        back = command("league", "restore", folder, kept.name, "--version", before)
        say(f"Version {version} is newer, and plays in place of {before}. To go back: {back}")
    if all(each.student and each.student.on_roster for each in (gone, kept)):
        say("The roster had both. Keep only one line for them before you read it again.")


@click.command()
@league_folder
@_who
def alias(folder: Path, who: str) -> None:
    """Reset a member's alias to a new random one."""
    league = open_league(folder)
    member = league.member(who)
    say(f"The alias of {member.name} is now {league.reset_alias(member)}.")


@click.command()
@league_folder
@_who
@click.option("--yes", is_flag=True, help="Do it. It cannot be undone.")
def forget(folder: Path, who: str, yes: bool) -> None:
    """Erase a student's name, ids and code from the league and its runs.

    Reports and keys are written again, without any edits of yours, and the backup
    league.sqlite.format-1 is deleted. A team's code stays, and so does all that is outside the
    league's folder. docs/league.md lists what else stays.
    """
    from arena.cli.progress import Progress
    from arena.league.forget import forget
    from arena.league.text import forgotten_lines

    league = open_league(folder)
    found = league.find(who, or_namesake=True)
    if found.student and not yes:
        raise UsageError(
            f"This erases {with_id(found.name, found.id)} for good, with the bots that were theirs "
            "alone. To do it, add --yes. To keep the record, use `league remove`."
        )
    say(
        "\n".join(forgotten_lines(with_id(found.name, found.id), forget(league, found, Progress())))
    )


COMMANDS = [roster, extend, override, remove, restore, rename, merge, alias, forget]
