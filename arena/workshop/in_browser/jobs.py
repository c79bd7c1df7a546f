"""The way in for worker.js. Each job is a generator, so that the page can stop it between steps."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from arena.errors import ArenaError
from arena.source.parsing import one_parser
from arena.system.garbage import collect_seldom
from arena.workshop.in_browser.by_hand import play_by_hand
from arena.workshop.in_browser.costliest import ask
from arena.workshop.in_browser.opening import open_file
from arena.workshop.in_browser.playground import Playground, Step
from arena.workshop.in_browser.trying import check, compare, watch
from arena.workshop.in_browser.watchdog import Stuck, Watchdog, seconds_for_an_answer

_Job = Callable[..., Iterator[Step]]
_JOBS: dict[str, _Job] = {
    job.__name__: job for job in (ask, check, compare, open_file, play_by_hand, watch)
}
_BOT_WITH_A_SLIP = "def should_draw(view):\n    return view.me.risk\n"


def start(contest_file: str, main: str, send: Callable[[str], None]) -> Callable[..., Any]:
    """Get ready. Returns a function that takes a job's name and arguments, and gives its steps."""
    collect_seldom()
    playground = Playground(Path(contest_file), main)

    def tell(message: Step) -> None:
        send(json.dumps(message))

    def steps(job: str, arguments: str) -> Iterator[None]:
        try:
            with suppress(Stuck), one_parser(trusted=True):  # The watchdog has told the page.
                for step in _steps_of(_JOBS[job], playground, json.loads(arguments)):
                    tell({"step": step})
                    yield
        except ArenaError as error:
            tell({"error": str(error)})

    # Whatever the first Check would have to import is imported now.
    with one_parser(trusted=True):
        next(step for step in check(playground, _BOT_WITH_A_SLIP) if step["findings"]["games"])
    Watchdog(seconds_for_an_answer(playground.settings().time_limit), tell).start()
    return steps


def _steps_of(job: _Job, playground: Playground, arguments: dict[str, Any]) -> Iterator[Step]:
    """A bot that does not load gets the findings of Check, whichever button was pressed."""
    if job in (ask, compare, watch):
        first = next(check(playground, arguments["code"]))
        if first["findings"]["reason_kind"]:
            return iter([first])
    return job(playground, **arguments)
