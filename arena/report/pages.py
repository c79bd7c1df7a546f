"""Puts the template, the styles, the scripts and the data together in one file."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import NamedTuple

from arena.report.audience import Audience
from arena.report.contents import Contents, Data, stored_game_data
from arena.store.reader import StoredRun
from arena.story.luck import WHAT_LUCK_IS
from engine.reference import Reference, reference

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import [^;]*"\./(.+?)";\n', re.MULTILINE)
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class WayBack(NamedTuple):
    """A link in the masthead, to the page of a league's site or server that leads to this one."""

    address: str
    label: str


def report_page(
    run: StoredRun,
    audience: Audience,
    reviews: Mapping[str, Data],
    rank_by: str | None = None,
    way_back: WayBack | None = None,
    week: str = "",
) -> str:
    """`week` is the run's name in its league. The first page is then called after it."""
    data = Contents(run, rank_by).report(audience, reviews)
    if week:
        data["run"]["week"] = week
    return page_for(audience, data, run.reference, way_back=way_back)


def stored_game_page(run: StoredRun, number: int, audience: Audience) -> str:
    game = stored_game_data(run, number, audience)
    shown_number = 1 if audience.hides_seating else number  # The schedule would say who played.
    return page_for(audience, {"games": {shown_number: game}}, run.reference)


def played_game_page(game: Data, audience: Audience) -> str:
    return page_for(audience, {"games": {1: game}}, reference())


def page_for(
    audience: Audience,
    data: Data,
    reference: Reference,
    main: str = "main.js",
    way_back: WayBack | None = None,
) -> str:
    """A page of games, which says whom it is for and what it keeps from them."""
    about = {
        "audience": audience.kind,
        "hides_seating": audience.hides_seating,
        "anonymous": audience.is_anonymous,
    }
    return page_of(about | data, reference, main, way_back)


def page_of(data: Data, reference: Reference, main: str, way_back: WayBack | None = None) -> str:
    """A page that runs `main`, with the shared styles and any in the folder of that name."""
    folders = [_HERE / "styles", _HERE / "styles" / Path(main).stem]
    styles = [path for folder in folders for path in sorted(folder.glob("*.css"))]
    data = {**data, "reference": reference, "what_luck_is": WHAT_LUCK_IS}
    parts = {
        "style": "".join(path.read_text(encoding="utf-8") for path in styles),
        "script": _script(main),
        "data": embedded(data),
    }
    page = (_HERE / "page.html").read_text(encoding="utf-8")
    link = f'<a href="{way_back.address}">← {way_back.label}</a>' if way_back else ""
    page = Template(page).substitute(policy=security_policy(main), way_back=link)
    return re.sub(
        r"/\* (style|script) \*/|\"(data)\"(?=<)", lambda slot: parts[slot[1] or slot[2]], page
    )


def media_type(name: str) -> str:
    """The type to serve a file as. Windows may have a wrong one, so the system is not asked."""
    return _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")


def allowing(script: str) -> str:
    """The words with which a Content-Security-Policy allows this inline script."""
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


def embedded(data: Data) -> str:
    """Data as JSON for a page, in which no name can close the element."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")


def security_policy(main: str) -> str:
    """The Content-Security-Policy of a page that runs `main`: no other script, and no network."""
    others = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    return f"{others}; script-src {allowing(_script(main))}"


@cache
def _script(main: str) -> str:
    return _bundle(main, set())


def _bundle(name: str, seen: set[str]) -> str:
    """Join a module after all that it imports, in one scope: a page on disk cannot import files."""
    if name in seen:
        return ""
    seen.add(name)
    source = (_HERE / "scripts" / name).read_text(encoding="utf-8")
    needed = "".join(_bundle(other, seen) for other in _IMPORT.findall(source))
    return needed + re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)
