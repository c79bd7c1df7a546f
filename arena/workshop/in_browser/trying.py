"""Check, Watch and Compare: the commands of those names, with what the page shows of them."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, replace

from arena.commands.check.job import check_in_steps
from arena.commands.compare.job import MOST_GAMES, Duel, duel_entries
from arena.commands.compare.result import DEFAULT_MARGINS
from arena.commands.run.playing import new_session
from arena.lessons.course import BOSS_SEED
from arena.records.faults import Fault
from arena.system.shell import command
from arena.tournament.executors import Workers
from arena.tournament.listener import Listener
from arena.workshop.in_browser.costliest import review
from arena.workshop.in_browser.playground import OWN_NAME, Playground, Rival, Step
from engine.rules import MIN_PLAYERS


def check(playground: Playground, code: str) -> Iterator[Step]:
    for result in check_in_steps(playground.bot(code), playground.contest_file, trusted=True):
        yield {"findings": asdict(result)}


def watch(playground: Playground, code: str, rival: Rival, seed: str) -> Iterator[Step]:
    others = playground.fillers((playground.settings().players or MIN_PLAYERS) - MIN_PLAYERS)
    played = playground.play([playground.bot(code), playground.rival(rival), *others], seed)
    settings, _, outcome = played.of_seat(0)
    typed = f"{rival['name']}.py" if "code" in rival else rival["name"]
    flags = replace(settings, trusted=False).as_flags()
    yield {
        "game": played.viewer_data(),
        "faults": [incident.fault._asdict() for incident in outcome.incidents],
        "command": command("play", playground.main, typed, *others, *flags),
    }


class _FirstFault(Listener):
    found: Fault | None = None

    def fault(self, bot: str, game: int, fault: Fault) -> None:
        if bot == OWN_NAME and not self.found:
            self.found = fault


def compare(playground: Playground, code: str, rival: Rival) -> Iterator[Step]:
    """The seed is fixed, so that trying again until luck helps is no way past a boss."""
    settings, listener = playground.settings(games=MOST_GAMES, seed=BOSS_SEED), _FirstFault()
    bots = playground.bot(code), playground.rival(rival)
    entries = duel_entries(*bots, (), playground.contest, settings, 1, listener)
    duel = Duel(entries, settings, "points", DEFAULT_MARGINS["points"])
    with (
        new_session(duel.field, Workers(1), listener, keep_events=False, until=duel.add) as session,
        closing(session.games()) as chunks,
    ):
        for _ in chunks:
            yield {"so_far": asdict(duel.comparison())} if duel.games else {}
    fault = listener.found
    yield {"comparison": asdict(duel.comparison()), "fault": fault and fault._asdict()}
    yield from review(playground, code)
