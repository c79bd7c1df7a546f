"""Commands for the web: a league's server, a member's upload, and the workshop."""

import os
from pathlib import Path
from typing import Any

import click

from arena.cli import options
from arena.cli.console import say, tell, warn
from arena.errors import UsageError

_TOKEN = "QUACKS_ARENA_TOKEN"


@click.command()
@click.option("--contest", metavar="FILE", help="Use this contest's rules and starter.")
@click.option(
    "--output",
    "-o",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a static site here, and serve nothing.",
)
@click.option(
    "--offline", is_flag=True, help="Copy Python and the editor in, so that it needs no internet."
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port.  [8765]")
def workshop(contest: str | None, folder: Path | None, offline: bool, port: int | None) -> None:
    """Learn the game and write a bot in a browser, with nothing installed there.

    Without -o, this serves the page on 127.0.0.1 and opens a browser. If the port is taken, it
    takes a free one. A browser stores work by address, so your earlier work does not show on
    another port.

    Add #/play, #/code or #/lesson/3 to the address to link to the game, the editor or a lesson.
    """
    from arena.tournament.contest import read_contest
    from arena.workshop.handout import handout_of
    from arena.workshop.local_server import serve_locally
    from arena.workshop.site import INDEX, site_of, write_site

    if folder and port is not None:
        raise UsageError("-o writes a site and serves nothing, so it takes no --port.")
    handout = write_site(folder, contest, offline) if folder else handout_of(read_contest(contest))
    for note in handout.notes:
        tell(note)
    if folder:
        say(f"Wrote {folder / INDEX}. Put that whole folder on a web host.")
    else:
        serve_locally(site_of(handout, offline), port, warn)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="LEAGUE")
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets other computers in.  [127.0.0.1]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="0 takes a free one.  [8000]",
)
@click.option(
    "--sandbox",
    type=click.Choice(["required", "available", "off"]),
    help="`available` starts even if a guard is missing; `off` has none.  [required]",
)
@click.option("--games", type=int, metavar="N", help="For each bot in a run.  [the contest's]")
@click.option("--minutes", type=float, metavar="M", help="For a run.  [the contest's, or 5]")
@options.jobs
@options.scheduler
@click.option(
    "--offline", is_flag=True, help="Serve the workshop's Python and editor too, not from a CDN."
)
def serve(folder: Path, host: str, port: int, offline: bool, **settings: Any) -> None:
    """Put a league on the web, where members upload their bots.

    It starts only if the full sandbox holds. With another --sandbox, a member's bot may be able to
    read the league and your files.

    --jobs is the number of a run's workers, and also of the trials at one time, of which there are
    at least two. Changes to LEAGUE/contest.toml hold from the next run on. Built pages are kept in
    LEAGUE/pages.
    """
    from arena.server.serve import serve

    serve(folder, host, port, offline, tell, **settings)


@click.command()
@click.argument("bot", required=False)
@click.option("--to", "address", required=True, metavar="URL", help="The league's address.")
@click.option("--alias", metavar="NAME", help="Choose the name that others see.")
@click.option("--version", type=int, metavar="N", help="Go back to this version.")
@click.option("--allow-http", is_flag=True, help="Send your token unencrypted over the internet.")
def submit(
    bot: str | None, address: str, alias: str | None, version: int | None, allow_http: bool
) -> None:
    """Upload a bot to a league, and print its trial and its verdict.

    Your token comes from QUACKS_ARENA_TOKEN, or you are asked for it. With no BOT, this lists your
    versions. It waits up to 2 minutes for the verdict, and exits with 1 if the trial finds a
    problem. A folder is sent as a zip, without what git ignores.

    Over http://, the token goes only to this computer or a private network, unless you give
    --allow-http. A redirect is never followed. If the server's certificate is not from a public
    authority, set SSL_CERT_FILE to a copy of it.
    """
    from arena.cli.progress import Progress
    from arena.commands import submit as job
    from arena.commands.upload import packed

    if bot is not None and version is not None:
        raise UsageError("Give a BOT to upload, or --version to go back, but not both.")
    address = job.checked_address(address)
    if not allow_http:
        job.require_safe_for_a_token(address)
    file = None if bot is None else packed(bot, Progress())
    server = job.Server(address, os.environ.get(_TOKEN) or _ask_for_token(), allow_http)
    if alias is not None:
        server.change(alias=alias)
    if file is None:
        say(job.versions_table(server.me() if version is None else server.change(version=version)))
        return
    number = server.upload(*file)
    tell(f"Version {number} is stored. Waiting for its trial, which Ctrl-C does not stop.")
    me = server.wait_for(number, job.is_waiting)
    say(job.findings(me["versions"][number - 1]))
    if job.awaits_verdict(me["versions"][number - 1]):
        tell("Waiting for the verdict against the version before.")
        me = server.wait_for(number, job.awaits_verdict, job.VERDICT_SECONDS)
    if verdict := job.verdict_text(me["versions"][number - 1]):
        say(verdict)
    say(job.what_plays(me, number))
    if me["versions"][number - 1]["problems"]:
        raise click.exceptions.Exit(1)


def _ask_for_token() -> str:
    try:
        return str(click.prompt("Your token (it stays hidden)", hide_input=True, err=True))
    except click.Abort:
        raise UsageError(f"No token was given. Type it, or set {_TOKEN}.") from None


COMMANDS = [workshop, serve, submit]
