"""Each bot's own log: what it printed, and its faults."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.records.decision_numbers import decision_number, why_command
from arena.records.games import PlayedGame
from arena.store import layout
from arena.store.packing import EventPacker
from arena.system.modes import PRIVATE_FILE, PRIVATE_FOLDER
from arena.text.printable import printable
from engine.reference import reference

PRINTS_CAP = 500_000
LOG_CAP = 1_000_000
"""The most bytes in a log. Prints stop sooner, so that they cannot crowd the faults out."""


class BotLogs:
    def __init__(self, folder: Path, names: Sequence[str], retries: Sequence[int]) -> None:
        """`retries` has the number of games that a retry has saved for each bot so far."""
        self._names = names
        self._paths = [folder / layout.BOT_LOGS / f"{name}.log" for name in names]
        self._sizes = [path.stat().st_size if path.exists() else 0 for path in self._paths]
        self._retries = list(retries)
        self._logged: set[tuple[int, tuple[str, str, int]]] = set()

    def add(self, game: PlayedGame) -> None:
        for seat, (bot, outcome) in enumerate(zip(game.bots, game.outcomes, strict=True)):
            if outcome.printed:
                text = f"Game {game.number} printed:\n{outcome.printed.rstrip()}\n"
                self._write(bot, text, PRINTS_CAP, "prints")
            if outcome.retried:
                self._retries[bot] += not outcome.forfeit
                how = "in vain" if outcome.forfeit else f"retry {self._retries[bot]}"
                text = (
                    f"Game {game.number}: tried again in a new process ({how}), "
                    f"after: {outcome.retried}\n"
                )
                self._write(bot, text, LOG_CAP, "faults")
            for incident in outcome.incidents:
                fault = incident.fault
                if fault.cause == "withdrawn" or self._sizes[bot] >= LOG_CAP:
                    continue
                times = f" ({incident.count} times)" if incident.count > 1 else ""
                text = f"Game {game.number}, round {incident.round}{times}: {fault}\n"
                if (bot, fault.mistake) not in self._logged:
                    self._logged.add((bot, fault.mistake))
                    why = self._why(game, seat, incident.event)
                    text += f"{fault.traceback}\n" if fault.traceback else ""
                    text += f"See it, with the run's folder for RUN: {why}\n"
                self._write(bot, text, LOG_CAP, "faults")

    def _why(self, game: PlayedGame, seat: int, event: int) -> str:
        """The command that shows a decision. It has no path, as a student may get the log."""
        decision = decision_number(EventPacker(reference()).unpack(game.events), seat, event)
        names = [self._names[bot] for bot in game.bots]
        return why_command("RUN", names, game.number, seat, decision)

    def _write(self, bot: int, text: str, cap: int, what: str) -> None:
        room = cap - self._sizes[bot]
        if room <= 0:
            return
        data = printable(text).encode()
        if len(data) >= room:
            whole_letters = data[:room].decode(errors="ignore")
            data = f"{whole_letters}\n[The log is full: later {what} are left out.]\n".encode()
        self._sizes[bot] += len(data)
        with suppress(OSError):  # If the disk is full, the store reports it.
            self._paths[bot].parent.mkdir(PRIVATE_FOLDER, exist_ok=True)
            self._paths[bot].touch(PRIVATE_FILE)
            with self._paths[bot].open("ab") as file:
                file.write(data)
