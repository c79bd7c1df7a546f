"""Commands for a league."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.cli import options
from arena.cli.console import can_ask, deliver, deliver_secrets, discard, say, tell, warn
from arena.cli.files import file_for
from arena.cli.formats import STANDINGS, chosen_format
from arena.cli.people import COMMANDS as ABOUT_PEOPLE
from arena.cli.people import league_folder, open_league
from arena.errors import ArenaError, UsageError
from arena.text.english import counted, first_lines, listed, with_id
from arena.text.printable import one_line, printable

if TYPE_CHECKING:
    from arena.classroom.adding import Added
    from arena.classroom.authors import Match
    from arena.classroom.league import League
    from arena.classroom.matching import Doubt
    from arena.classroom.records import Who
    from arena.records.people import Identity

_PATH = click.Path(path_type=Path)
_RECORD_FORMATS = ("table", "json")


@click.group(cls=options.OrderedGroup)
def league() -> None:
    """Keep a class's bots and standings over many weeks.

    A LEAGUE is a folder. It is a BOT too, and stands for its members' current bots. A member is a
    student or a team.

    WHO is a student's or a team's name or id. If two students have one name, give the id. Where a
    command is about a bot, a student stands for their team.
    """


@league.command()
@league_folder
@click.option("--contest", type=_PATH, metavar="FILE", help="The settings of every run.")
@click.option("--roster", type=_PATH, metavar="CSV", help="Names and ids, such as a gradebook's.")
@options.teams
def new(folder: Path, contest: Path | None, roster: Path | None, teams: str | None) -> None:
    """Start a league in a new folder.

    The contest file is copied in, with the starter and the bots that it names. From then on, edit
    LEAGUE/contest.toml. `arena league roster --help` says what a roster may look like.
    """
    from arena.cli.progress import Progress
    from arena.league.new import new_league
    from arena.system.shell import command

    members = new_league(folder, contest, roster, teams, Progress()).members()
    say(
        f"Made the league {folder}"
        + (f", with {counted(len(members), 'member')}." if roster else ".")
    )
    tell(f"Next: {command('league', 'add', folder)} BOT...")


@league.command()
@league_folder
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option("--as", "who", metavar="WHO", help="Whose bot it is. A new name makes a member.")
@click.option("--only", metavar="NAME", help="Take only the bot of this name or id.")
@click.option("--new", is_flag=True, help="Where a match is doubtful, make a new member.")
@click.option("--newest", is_flag=True, help="Take the bots as the newest, whatever their age.")
@options.guards
@options.jobs
@options.text_or_json
@options.quiet
def add(folder: Path, bots: tuple[str, ...], format: str, **settings: Any) -> None:
    """Take in a download, a folder or a file as new versions.

    Each bot is loaded once. If its author or its age is in doubt, you are asked. With no terminal,
    that bot is refused, the others are taken, and the exit status is 1.

    docs/commands.md has the fields of --format json.
    """
    from arena.cli.progress import Progress
    from arena.league.add import add
    from arena.league.text import added_json, added_lines, how_to_settle

    opened = open_league(folder)
    added = add(
        opened, bots, listener=Progress(), ask=_ask, ask_if_newest=_ask_if_newest, **settings
    )
    if format == "json":
        deliver([added_json(added)], None)
    else:
        say("\n".join(added_lines(added, any(member.on_roster for member in opened.members()))))
    if refused := [addition for addition in added if addition.result == "refused"]:
        raise ArenaError(how_to_settle(opened, bots, refused, settings["who"] is None))


def _ask(who: "Identity", doubt: "Doubt[Who]") -> "Match":
    if not can_ask():
        return doubt
    warn(one_line(f"Who is {with_id(who.name, who.id)}? It is not certain: {doubt.why}."))
    choices: list[Match] = [doubt, *doubt.candidates, None]
    candidates = (with_id(candidate.name, candidate.id) for candidate in doubt.candidates)
    labels = ["leave it out", *candidates, "a new member"]
    for number, label in enumerate(labels):
        warn(f"  {number}  {one_line(label)}")
    try:
        return choices[
            int(click.prompt("Number", 0, type=click.IntRange(0, len(labels) - 1), err=True))
        ]
    except click.Abort:
        raise KeyboardInterrupt from None


def _ask_if_newest(doubtful: "list[Added]") -> bool:
    if not can_ask():
        return False
    warn(f"{counted(len(doubtful), 'bot')} may be older than what the league has:")
    for line in first_lines([one_line(f"{bot.name}: {bot.why}") for bot in doubtful], most=10):
        warn(f"  {line}")
    try:
        return click.confirm("Take them as the newest?", err=True)
    except click.Abort:
        raise KeyboardInterrupt from None


@league.command()
@league_folder
@click.option("--name", help="The run's name, such as week-1.  [run-N]")
@options.tournament
def run(folder: Path, name: str | None, format: str, dry_run: bool, **settings: Any) -> None:
    """Play the current bots and the contest's reference bots.

    The run is kept in LEAGUE/runs/NAME. To finish one that was cut off, give the same command
    again. If the bots or options have changed since, it starts again, and its old games move to
    runs/NAME-cut-off-1.
    """
    from arena.cli.progress import Progress
    from arena.cli.tournaments import play_and_show, show_dry_run
    from arena.league.play import bots_to_play, play

    opened = open_league(folder)
    if dry_run:
        settings["contest"] = settings["contest"] or opened.contest_file
        show_dry_run(
            bots_to_play(opened, Progress(), settings, tries_first=False), settings, format
        )
    else:
        play_and_show(partial(play, opened, name), settings, format)


@league.command()
@league_folder
@click.argument("who", required=False)
@options.format_or_ending(STANDINGS, "How to print the standings.")
@options.section
@options.output_file()
def show(
    folder: Path, who: str | None, format: str | None, section: str | None, output: Path | None
) -> None:
    """Print the members and their ranks, or one member's whole record.

    The table has the last six runs, and CSV and JSON have all. Times are in UTC, unless they show
    an offset.

    \b
    A member's status is one of these:
      ready     plays the bot that they last handed in or chose
      kept      plays an older bot, since the newest is missing or cannot count
      rejected  has no bot, since the newest cannot play
      too late  has no bot, since the newest was not accepted
      waiting   has no bot yet, but an upload is waiting for its trial
      missing   never handed in
      removed   was removed, left the roster, or is a team with no students

    JSON has `runs`, `unfinished`, `changes` (of the rules, by run), `reference_bots` and `members`.

    \b
    A member has name, id, alias, status, days_late, notes, and:
      version                 the one that plays, or 0
      ranks, adjusted_scores  by run
      movement                places gained between the last two runs, or null
      movement_is_clear       whether the two ranges of rank lie apart
      standing                their row in the newest run
      place_by_trial          their place, if they have no such row
      placed_version          the version that the row or the place is for
      students                each with name, id, team, section, removed
                              and override

    With WHO, JSON has `versions`, `hand_ins` (each with its `commit`, or ""), `events`, `played`
    and `students`. A version has `reason_kind`, `loads`, `trial`, `verdict` and `comparison`, as in
    docs/server.md.
    """
    from arena.league.record import member_record
    from arena.league.show import overview
    from arena.league.text import render

    format = chosen_format(format, output, STANDINGS if who is None else _RECORD_FORMATS)
    opened, file = open_league(folder), file_for(output, format, is_private=True)
    if who is None:
        text = render(opened, overview(opened, section), format)
    elif section is not None:
        raise UsageError("Name one member or a --section, but not both.")
    elif format in _RECORD_FORMATS:
        text = member_record(opened, opened.member(who), format)
    else:
        raise UsageError(f"One member's record has no {format} form. Use --format json.")
    deliver([printable(text)], file, for_people=format == "table")


@league.command()
@league_folder
@click.option("--output", "-o", type=_PATH, required=True, metavar="DIR", help="Where to write.")
@options.anonymous("Show aliases, or the members' names. No page has an id.  [aliases]")
def site(folder: Path, output: Path, anonymous: bool | None) -> None:
    """Write pages to post, with everyone under an alias or by name.

    DIR gets index.html, with the standings, and the newest run's report.html. A folder that holds
    private files, such as grades or tokens, is refused.
    """
    from arena.classroom.aliases import borrowed_names
    from arena.league.real_names import real_names
    from arena.league.site import write_site

    opened = open_league(folder)
    members = opened.members()
    names = real_names(members) if anonymous is False else None
    say(f"Open {write_site(opened, output, names)} in a browser. Post the whole folder.")
    if names is not None:
        warn("Whoever also sees these standings with aliases can tell who is behind each.")
        if unnamed := [member.name for member in members if member.number not in names]:
            tell(
                f"These names hold an id or an address, so their aliases are shown: "
                f"{listed(unnamed, most=8)}. `arena league rename` gives them others."
            )
    for member, note in borrowed_names(members).items():
        if member.number not in (names or {}):
            tell(one_line(f"{member.name}: {note}"))


@league.command()
@league_folder
@click.argument("who", nargs=-1, metavar="[WHO]...")
@click.option("--all", "everyone", is_flag=True, help="Replace every member's token.")
@click.option("--code", is_flag=True, help="Print a new class code, with which anyone can join.")
@click.option(
    "--places", type=click.IntRange(1, 10**6), metavar="N", help="How many the code lets in.  [500]"
)
@click.option("--revoke", is_flag=True, help="End the old tokens, or with --code only the code.")
def invite(
    folder: Path, who: tuple[str, ...], everyone: bool, code: bool, places: int | None, revoke: bool
) -> None:
    """Print new tokens as CSV, for the members who have none, or print a class code.

    The columns are name, id, alias and token. For each WHO, the new token replaces the old one, and
    ends every sign-in that used it. --revoke with no WHO ends everyone's tokens.

    A new class code replaces the old one. Whoever has already joined stays.
    """
    from arena.classroom.guests import has_code
    from arena.league.text import invitations

    if places and (revoke or not code):
        raise UsageError("--places is for a new class code. Give it with --code alone.")
    if code and (who or everyone):
        raise UsageError("A class code is for anyone, so --code takes no WHO and no --all.")
    if code and revoke:
        _close_code(open_league(folder))
        return
    if code:
        _open_code(open_league(folder), places)
        return
    if who and everyone:
        raise UsageError("Name members, or give --all, but not both.")
    opened = open_league(folder)
    members = list(dict.fromkeys(map(opened.member, who))) or [
        member for member in opened.members() if revoke or not member.removed
    ]
    if not members:
        raise ArenaError(
            f"{folder} has no members. Start it with --roster, add their bots, or give --code."
        )
    if revoke:
        opened.revoke(members)
        say(f"Revoked the tokens of {counted(len(members), 'member')}.")
        if not who and has_code(folder):
            warn("The class code is still open. To close it, add --code.")
        return
    if not (who or everyone):
        members = [member for member in members if not member.has_token]
    if not members:
        raise ArenaError(
            f"Every member of {folder} has a token, and keeps it. To replace one, name its member. "
            "To replace every token, pass --all."
        )
    with _or_nothing_changes():
        opened.invite(members, lambda tokens: deliver_secrets(invitations(members, tokens)))
    tell("Give each member their own token. It cannot be shown again.")


def _open_code(league: "League", places: int | None) -> None:
    from arena.classroom.guests import USUAL_PLACES, open_code

    places = places or USUAL_PLACES
    with _or_nothing_changes():
        open_code(league.folder, places, lambda code: deliver_secrets(f"{code}\n"))
    tell(
        f"This code lets {counted(places, 'guest')} in, at /join on the league's server. "
        "It replaces any earlier code, and cannot be shown again."
    )


def _close_code(league: "League") -> None:
    from arena.classroom.guests import close_code

    if close_code(league.folder):
        say("The class code is closed. Whoever has joined stays.")
    else:
        say(f"{league.folder} has no open class code.")


@contextmanager
def _or_nothing_changes() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        discard(sys.stdout)
        raise ArenaError(
            f"The output cannot be written: {error.strerror}. The old tokens and code still work."
        ) from None


for each in ABOUT_PEOPLE:
    league.add_command(each)

COMMANDS = [league]
