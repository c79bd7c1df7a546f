"""Puts the template, the styles, the scripts and the data together in one file."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

from arena.records.games import Outcome
from arena.report.audience import Audience
from arena.report.contents import Contents, Data, game_data, stored_game_data
from arena.store.reader import StoredRun
from arena.story.luck import WHAT_LUCK_IS
from engine import Game
from engine.reference import Reference, reference

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import [^;]*"\./(.+?)";\n', re.MULTILINE)


def report_page(
    run: StoredRun, audience: Audience, reviews: Mapping[str, Data], rank_by: str | None = None
) -> str:
    return page_for(audience, Contents(run, rank_by).report(audience, reviews), run.reference)


def stored_game_page(run: StoredRun, number: int, audience: Audience) -> str:
    game = stored_game_data(run, number, audience)
    shown_number = 1 if audience.hides_seating else number  # The schedule would say who played.
    return page_for(audience, {"games": {shown_number: game}}, run.reference)


def played_game_page(
    names: Sequence[str], game: Game, outcomes: Sequence[Outcome], only_own_bots: bool
) -> str:
    audience = Audience.of_one_game(only_own_bots)
    incidents = [(seat, one) for seat, outcome in enumerate(outcomes) for one in outcome.incidents]
    data = game_data(names, outcomes, game.events, incidents, reference(), audience)
    return page_for(audience, {"games": {1: data}}, reference())


def page_for(audience: Audience, data: Data, reference: Reference, main: str = "main.js") -> str:
    """A page of games, which says whom it is for and what it keeps from them."""
    about = {
        "audience": audience.kind,
        "hides_seating": audience.hides_seating,
        "anonymous": audience.is_anonymous,
    }
    return page_of(about | data, reference, main)


def page_of(data: Data, reference: Reference, main: str = "main.js") -> str:
    """A page that runs `main`, with the shared styles and any in the folder of that name."""
    script = _bundle(main, set())
    folders = [_HERE / "styles", _HERE / "styles" / Path(main).stem]
    styles = [path for folder in folders for path in sorted(folder.glob("*.css"))]
    data = {**data, "reference": reference, "what_luck_is": WHAT_LUCK_IS}
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    parts = {
        "style": "".join(path.read_text(encoding="utf-8") for path in styles),
        "script": script,
        "data": text.replace("<", "\\u003c"),  # So that no name can close the element.
    }
    page = (_HERE / "page.html").read_text(encoding="utf-8")
    page = Template(page).substitute(
        script_hash=b64encode(sha256(script.encode()).digest()).decode()
    )
    return re.sub(
        r"/\* (style|script) \*/|\"(data)\"(?=<)", lambda slot: parts[slot[1] or slot[2]], page
    )


def _bundle(name: str, seen: set[str]) -> str:
    """A module after all that it imports, in one scope: a page on disk cannot import files."""
    if name in seen:
        return ""
    seen.add(name)
    source = (_HERE / "scripts" / name).read_text(encoding="utf-8")
    needed = "".join(_bundle(other, seen) for other in _IMPORT.findall(source))
    return needed + re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)
