"""What anyone may download, to write and try a bot on their own computer."""

from io import BytesIO
from pathlib import Path
from typing import Any

import tomli_w
from flask import Blueprint, Response, abort, send_file

from arena.classroom.league import League
from arena.entries.starters import STARTER_FILE
from arena.file_tree.archives import zipped
from arena.host.our_packages import OWN_BOTS
from arena.server.members import Members
from arena.server.wheel import WHEEL, wheel
from arena.tournament.contest import Contest

USUAL_STARTER = "my_bot.py"


def download_routes(members: Members) -> Blueprint:
    routes, league = Blueprint("downloads", __name__), members.league

    @routes.get(f"/{WHEEL}")
    def package() -> Response:
        return _download(wheel(), WHEEL)

    @routes.get("/contest.toml")
    def contest_file() -> Response:
        values = tomli_w.dumps(_without_files(members.contest))
        return _download(values.encode(), league.contest_file.name)

    @routes.get("/starter")
    def starter() -> Response:
        if not members.contest.starters:
            return _download(STARTER_FILE.read_bytes(), USUAL_STARTER)
        path = Path(members.contest.starters[-1])
        if path.is_dir():
            return _download(_starter_zip(path, league), f"{path.name}.zip")
        return _download(path.read_bytes(), path.name)

    return routes


def _without_files(contest: Contest) -> dict[str, Any]:
    """A contest's values, but for those that name a file, which only the teacher has."""
    values = {key: value for key, value in contest.table.items() if key != "starter"}
    for key, bots in (("bots", contest.bots), ("against", contest.against)):
        if key in values:
            values[key] = [str(bot) for bot in bots if bot in OWN_BOTS]
    if beats := values.get("grades", {}).get("beats"):
        ours = {name: grade for name, grade in beats.items() if name in OWN_BOTS}
        values["grades"] = values["grades"] | {"beats": ours}
    return values


def _download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), "application/octet-stream", True, name)


def _starter_zip(folder: Path, league: League) -> bytes:
    if league.folder.resolve().is_relative_to(folder.resolve()):
        abort(404, "The starter's folder holds the league, so it cannot be handed out.")
    files = {}
    for file in sorted(folder.rglob("*")):
        parts = file.relative_to(folder).parts
        if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            files[file.relative_to(folder.parent).as_posix()] = file.read_bytes()
    return zipped(files.items())
