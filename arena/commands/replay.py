"""`arena replay`: one stored game, as text or as a page."""

from collections.abc import Iterator
from pathlib import Path

from arena.commands.key import keep_key
from arena.commands.report import is_anonymous, why_seats_tell
from arena.report.aliases import aliases_of
from arena.report.audience import Audience
from arena.report.pages import stored_game_page
from arena.saving.output import Output
from arena.store.reader import StoredRun
from arena.story.moment_command import command_for
from arena.story.narration import Narrator
from arena.tournament.listener import Listener


def replay(folder: Path, number: int) -> Iterator[str]:
    with StoredRun(folder) as run:
        game, incidents, events = run.result(number), run.incidents(number), run.events(number)
        sees = [command_for(run, number, seat, incident.event) for seat, incident in incidents]
    narrator = Narrator(run.reference, [run.names[seat.bot] for seat in game.seats])
    yield f"Game {number} (deal {game.deal})"
    for events_told, event in enumerate(events, start=1):
        yield from narrator.tell(event)
        for (seat, incident), see in zip(incidents, sees, strict=True):
            if incident.event == events_told:
                yield from narrator.fault(seat, incident.fault, incident.kind, incident.count, see)
    yield from narrator.result(game.seats)


def write_replay(
    folder: Path, number: int, page: Output, anonymous: bool | None, listener: Listener
) -> None:
    with StoredRun(folder) as run:
        if anonymous is None:
            anonymous = is_anonymous(run, page.path)
        aliases = aliases_of(run) if anonymous else None
        audience = Audience.everyone(run, aliases)
        page.write([stored_game_page(run, number, audience)])
        if audience.hides_seating:
            listener.note(f"The page numbers its players. {why_seats_tell(run)}")
        elif aliases is not None:
            keep_key(run.folder, aliases, listener)
