"""Starts the server. This process has one thread: the web and each job get a process each."""

import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from arena.classroom.league import League
from arena.commands.run.in_league import catch_up
from arena.commands.run.job import Request
from arena.errors import ArenaError
from arena.seats.launch import PACKAGES
from arena.server.dispatcher import Dispatcher
from arena.server.processes import Job, log, start_logging
from arena.system.locks import locked
from arena.system.sandbox import refuse_if_readable
from arena.tournament.cluster import import_dask
from arena.tournament.guards import guards_line
from arena.workshop.pinned_files import offline_copy

_STEP_SECONDS = 0.1


def serve(
    folder: Path, host: str, port: int, offline: bool, tell: Callable[[str], None], **options: Any
) -> None:
    """Serve a league until Ctrl-C. `options` are those of each run."""
    if not all(map(find_spec, ("flask", "flask_wtf", "limits", "tomli_w", "waitress"))):
        raise ArenaError(
            'The server needs the extra `server`. In the arena\'s folder: pip install ".[server]"'
        )
    if options.get("scheduler"):
        import_dask()  # So that the teacher learns now if it is missing.
    league = League(folder.absolute())
    options["sandbox"] = options.get("sandbox") or "required"
    settings = Request.of(contest=league.contest_file, **options).settings
    if settings.sandbox == "required" and not settings.protection.is_full:
        raise ArenaError(
            f"The server runs other people's code, and the full sandbox does not hold here. "
            f"{guards_line(settings)} Use Linux (on Windows, WSL 2), or if you trust every "
            "member with this computer, pass --sandbox available or --sandbox off."
        )
    if settings.protection.guards.reading:
        refuse_if_readable(folder, PACKAGES, "Move the league to another folder.")
    if offline:
        offline_copy()  # So that the teacher learns now if it cannot be had.
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(folder / ".serve.lock", timeout=2))
        except TimeoutError:
            raise ArenaError(f"{folder} is being served already. Stop that server first.") from None
        catch_up(league)
        listener = stack.enter_context(_listen(host, port))
        start_logging()
        web = Job(_answer_requests, league, listener, offline)
        stack.callback(web.end)
        dispatcher = stack.enter_context(closing(Dispatcher(league, options)))
        url_host = f"[{host}]" if ":" in host else host
        tell(guards_line(settings))
        tell(f"Serving {folder} at http://{url_host}:{listener.getsockname()[1]}/ until Ctrl-C.")
        _dispatch(dispatcher, web)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise ArenaError(
            f"The server cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another --port or --host."
        ) from None


def _dispatch(dispatcher: Dispatcher, web: Job) -> None:
    reported = ""
    while web.status is None:
        try:
            dispatcher.step()
        except (ArenaError, OSError) as error:  # Such as a contest file that is half edited.
            if str(error) != reported:
                reported = str(error)
                log.error("%s Work goes on when that is fixed.", reported)
            time.sleep(_STEP_SECONDS)
        dispatcher.trials.wait(_STEP_SECONDS)
    raise ArenaError(f"The web process ended with status {web.status}. Start the server again.")


def _answer_requests(league: League, listener: socket.socket, offline: bool) -> None:
    from arena.server.app import answer_requests

    answer_requests(league, listener, offline)
