"""A bot's costliest decisions, as `arena review` finds them and `arena why` shows them.

Nothing is kept here between jobs. The page holds each moment, so it outlasts a restart of Python.
"""

from collections.abc import Iterator
from dataclasses import asdict

from arena.commands.check.job import check_in_steps
from arena.commands.review.advice import what_it_cost
from arena.commands.review.judge import Judgment
from arena.commands.review.losses import Losses
from arena.commands.review.result import habits_of
from arena.commands.why.job import ask_again, played_record
from arena.commands.why.moment import SeatRecord
from arena.commands.why.result import Why, is_good, verdict_line
from arena.entries.entry import Entry
from arena.lessons.course import BOSS_SEED
from arena.story.retrace import indices_of, turns_by_index
from arena.story.scene import scene_of
from arena.tournament.listener import Listener
from arena.workshop.in_browser.playground import OWN_NAME, Playground, Step
from engine import KINDS, Game

_GAMES = 20
_MOST_OF_HOUSE = 2


def review(playground: Playground, code: str) -> Iterator[Step]:
    bots = [playground.bot(code), *playground.fillers(playground.settings().rules.players - 1)]
    losses, games = Losses(), {}
    for number in range(1, _GAMES + 1):
        played = playground.play(bots, f"{BOSS_SEED}-{number}")
        record = played_record(played, 0)
        *_, outcome = played.of_seat(0)
        if not outcome.forfeit:
            faults = [incident for incident in record.incidents if incident.kind]
            losses.add_game(number, record.turns, faults)
            games[number] = played, record
        yield {"reviewed": number / _GAMES}
    costliest, loaded = [], next(check_in_steps(bots[0], playground.contest_file, trusted=True))
    for judgment in _to_show(losses, loaded.answers):
        (played, record), turn = games[judgment.game], judgment.turn
        choices = indices_of(record.all_turns)
        costliest.append(
            {
                "says": what_it_cost(judgment),
                "scene": asdict(scene_of(turn.view, turn.choice, judgment.appraisal.estimates)),
                "event": turn.event,
                "game": played.viewer_data(),
                "moment": {"seed": played.seed, "choices": choices, "decision": turn.number},
            }
        )
    habits = list(map(asdict, habits_of(losses)))
    yield {"review": {"games": losses.games, "habits": habits, "costliest": costliest}}


def _to_show(losses: Losses, answered: list[str]) -> list[Judgment]:
    """The costliest decisions. Those left to `house` come last: a beginner has no code for them."""
    left_to_house = losses.costliest(set(KINDS).difference(answered))
    return losses.costliest(answered) + left_to_house[:_MOST_OF_HOUSE]


def ask(
    playground: Playground, code: str, seed: str, choices: list[str], decision: int
) -> Iterator[Step]:
    """Ask the editor's bot a decision of the game that these `choices` give."""
    settings = playground.settings(seed=seed)
    record = SeatRecord(
        entry=Entry(OWN_NAME),
        place="",
        caveat="",
        is_users_own=True,
        seat=0,
        settings=settings,
        game=1,
        deal=1,
        all_turns=turns_by_index(Game(settings.rules, settings.deal_seed(1)), choices),
        incidents=(),
    )
    why = ask_again(record.moment(decision), playground.bot(code), Listener())
    yield {"answer": _answer_data(why)}


def _answer_data(why: Why) -> Step:
    return {
        "printed": why.printed,
        "fault": why.fault and why.fault._asdict(),
        "says": None if why.fault else verdict_line(why),
        "is_good": is_good(why),
        "differences": len(why.differences),
    }
