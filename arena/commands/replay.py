"""`arena replay`: one stored game, as text or as a page."""

from collections.abc import Iterator
from pathlib import Path

from arena.report.pages import stored_game_page
from arena.store.reader import StoredRun
from arena.story.narration import Narrator


def replay(folder: Path, number: int) -> Iterator[str]:
    with StoredRun(folder) as run:
        game, incidents, events = run.result(number), run.incidents(number), run.events(number)
    narrator = Narrator(run.reference, [run.names[seat.bot] for seat in game.seats])
    yield f"Game {number} (deal {game.deal})"
    for told, event in enumerate(events, start=1):
        yield from narrator.tell(event)
        for seat, incident in incidents:
            if incident.event == told:
                yield from narrator.fault(seat, incident.fault, incident.kind, incident.count)
    yield from narrator.result(game.seats)


def replay_page(folder: Path, number: int) -> str:
    with StoredRun(folder) as run:
        return stored_game_page(run, number)
