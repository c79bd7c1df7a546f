"""The data that a page is drawn from."""

import json
import zlib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from arena.analysis.profiles import Profile
from arena.analysis.standings import Results, stored_results
from arena.analysis.survey import Survey
from arena.output.fault_summary import how_often
from arena.output.narration import Narrator
from arena.output.report.disguise import Disguise
from arena.output.review import Review
from arena.output.tables import first_place
from arena.output.wording import command
from arena.seats.referee import Incident, Outcome
from arena.store.reader import FaultGroup, StoredRun
from arena.store.records import SeatResult
from engine.events import Event
from engine.reference import Reference

Data = dict[str, Any]

_FAULTS_SHOWN = 5


def game_data(
    names: Sequence[str],
    seats: Sequence[SeatResult | Outcome],
    events: list[Event],
    incidents: Sequence[tuple[int, Incident]],
    reference: Reference,
    disguise: Disguise,
) -> Data:
    """The events are deflated, and the page inflates a game when it is opened."""
    names = [disguise.name(name) for name in names]
    narrator = Narrator(reference, names)
    for event in events:
        if caption := narrator.caption(event):
            event["says"] = caption
    for seat, incident in incidents:
        fault = {"seat": seat, "says": disguise.fault(incident.fault)}
        events[incident.event - 1].setdefault("faults", []).append(fault)
    return {
        "seats": [
            {"name": name, "score": seat.score, "place": seat.place, "forfeit": seat.forfeit}
            for name, seat in zip(names, seats, strict=True)
        ],
        "events": b64encode(
            zlib.compress(json.dumps(events, separators=(",", ":")).encode())
        ).decode(),
    }


def stored_game_data(run: StoredRun, number: int, disguise: Disguise) -> Data:
    seats = run.result(number).seats
    names = [run.names[seat.bot] for seat in seats]
    return game_data(
        names, seats, run.events(number), run.incidents(number), run.reference, disguise
    )


def report_data(run: StoredRun, disguise: Disguise, reviews: Sequence[Review] = ()) -> Data:
    """Bots go by rank throughout: the store has them by name, which would tell who is who."""
    results = stored_results(run)
    ranked = [run.names.index(row.bot) for row in results.standings]
    opponents = [bot for bot, entry in enumerate(run.entries) if entry.is_opponent]
    survey = Survey(run, ranked)
    faults: dict[int, list[FaultGroup]] = {}
    for group in run.fault_groups():
        faults.setdefault(group.bot, []).append(group)
    prints = run.first_prints()
    reviewed = {review.bot: _review(review) for review in reviews}

    field = Profile(run.reference["rounds"])
    bots = []
    for bot, row in zip(ranked, results.standings, strict=True):
        field.absorb(survey.profiles[bot])
        shown = {"Its best game": survey.best.get(bot), "Its worst game": survey.worst.get(bot)}
        replays = {title: played[1] for title, played in shown.items() if played}
        if bot in faults:
            replays["Its first fault"] = faults[bot][0].game
        rivals = opponents or ranked
        bots.append(
            {
                **{name: value for name, value in asdict(row).items() if name != "id"},
                "bot": disguise.name(row.bot),
                "profile": survey.profiles[bot].means(),
                "met": [survey.met[bot][rival] for rival in rivals],
                "above": [
                    round(100 * survey.above[bot][r] / (survey.met[bot][r] or 1)) for r in rivals
                ],
                "replays": replays,
                "mistakes": [
                    _mistake(one, disguise) for one in faults.get(bot, [])[:_FAULTS_SHOWN]
                ],
                "prints": disguise.text(prints.get(bot, "")),
                "review": reviewed.get(row.bot),
            }
        )
    embedded = {*survey.close_games, *(game for bot in bots for game in bot["replays"].values())}
    return {
        "run": _heading(run, results, disguise),
        "bots": bots,
        "field": field.means(),
        "close_games": survey.close_games,
        "games": {number: stored_game_data(run, number, disguise) for number in sorted(embedded)},
    }


def _mistake(group: FaultGroup, disguise: Disguise) -> Data:
    return {
        "says": disguise.fault(group.fault),
        "traceback": disguise.traceback(group.fault),
        "how_often": how_often(group),
        "game": group.game,
    }


def _review(review: Review) -> Data:
    """Without the bot's name or the run's path, since the page may be posted."""
    costliest = [replace(one, see=command("replay", "RUN", one.game)) for one in review.costliest]
    return asdict(replace(review, bot="", costliest=costliest))


def _heading(run: StoredRun, results: Results, disguise: Disguise) -> Data:
    rows = [replace(row, bot=disguise.name(row.bot)) for row in results.standings]
    skipped = (
        (disguise.name(one.name), disguise.text(one.reason, "It could not be loaded."))
        for one in results.skipped
    )
    return {
        **{
            key: run.settings[key]
            for key in ("players", "books", "cards", "test_tubes", "time_limit")
        },
        "seed": str(results.seed),  # It is too long for a JavaScript number.
        "total_games": results.total_games,
        "planned_games": results.planned_games,
        "against": [disguise.name(name) for name in results.against],
        "verdict": " ".join(first_place(replace(results, standings=rows))),
        "skipped": sorted(skipped),
    }
