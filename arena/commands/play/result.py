"""One played game, as data, in words and as the replay viewer."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arena.entries.entry import Entry
from arena.entries.finding import are_the_users_own
from arena.records.games import Outcome, Printed
from arena.report.audience import Audience
from arena.report.contents import Data, game_data
from arena.report.pages import played_game_page
from arena.text.notebook import framed
from arena.tournament.settings import Settings
from engine import Game
from engine.events import Event
from engine.reference import reference


@dataclass(frozen=True)
class Played:
    """One played game. Each list but `events` has an item for each seat."""

    bots: list[str]
    seed: int | str
    scores: list[int]
    places: list[int]
    """Each seat's place. A seat that forfeited comes last."""
    faults: list[int]
    events: list[Event] = field(repr=False)
    text: str = field(repr=False)
    """The game move by move, with the bots' prints and faults."""
    _game: Game = field(repr=False, compare=False)
    _outcomes: Sequence[Outcome] = field(repr=False, compare=False)
    _entries: Sequence[Entry] = field(repr=False, compare=False)
    _settings: Settings = field(repr=False, compare=False)
    _prints: Sequence[Printed] = field(repr=False, compare=False)

    def page(self) -> str:
        """The replay viewer for this game, as one HTML file's text."""
        return played_game_page(self.viewer_data(), self._audience)

    @property
    def _audience(self) -> Audience:
        return Audience.of_one_game(are_the_users_own(self._entries))

    def viewer_data(self) -> Data:
        """What the replay viewer draws this game from."""
        # `game_data` writes into the events, so it gets new ones and not `self.events`.
        outcomes, events = self._outcomes, self._game.events
        incidents = [
            (seat, incident)
            for seat, outcome in enumerate(outcomes)
            for incident in outcome.incidents
        ]
        return game_data(
            self.bots, outcomes, events, incidents, reference(), self._audience, self._prints
        )

    def of_seat(self, seat: int) -> tuple[Settings, Entry, Outcome]:
        """What `play --why` needs to ask a seat's bot again."""
        return self._settings, self._entries[seat], self._outcomes[seat]

    def _repr_html_(self) -> str:
        return framed(self.page(), "Replay of the game")
