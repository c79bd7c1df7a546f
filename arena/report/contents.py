"""The data that a page is drawn from."""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from arena.options import Options
from arena.ratings.standings import Results, first_place, stored_results, withdrawal_notes
from arena.records.games import Incident, Outcome, SeatResult
from arena.report.aliases import Privacy
from arena.report.profiles import Profile
from arena.report.run_summary import RunSummary
from arena.store.reader import FaultGroup, StoredRun
from arena.story.narration import Narrator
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
    privacy: Privacy,
) -> Data:
    """One game's data. Its events are compressed, and the page unpacks them when it is opened."""
    names = [privacy.name(name) for name in names]
    narrator = Narrator(reference, names)
    for event in events:
        if caption := narrator.caption(event):
            event["says"] = caption
    for seat, incident in incidents:
        fault = {"seat": seat, "says": privacy.fault(incident.fault)}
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


def stored_game_data(run: StoredRun, number: int, privacy: Privacy) -> Data:
    seats = run.result(number).seats
    names = [run.names[seat.bot] for seat in seats]
    return game_data(
        names, seats, run.events(number), run.incidents(number), run.reference, privacy
    )


def report_data(run: StoredRun, privacy: Privacy, reviews: Mapping[str, Data]) -> Data:
    """The report's data. Bots go by rank: the store's order, by name, would tell who is who."""
    results = stored_results(run)
    ranked = [run.names.index(row.bot) for row in results.standings]
    opponents = [bot for bot, entry in enumerate(run.entries) if entry.is_opponent]
    summary = RunSummary(run, ranked)
    faults: dict[int, list[FaultGroup]] = {}
    for group in run.fault_groups():
        faults.setdefault(group.bot, []).append(group)
    prints = run.first_prints()

    field = Profile(run.reference["rounds"])
    bots = []
    for bot, row in zip(ranked, results.standings, strict=True):
        field.absorb(summary.profiles[bot])
        shown = {"Its best game": summary.best.get(bot), "Its worst game": summary.worst.get(bot)}
        replays = {title: played[1] for title, played in shown.items() if played}
        if bot in faults:
            replays["Its first fault"] = faults[bot][0].game
        rivals = opponents or ranked
        bots.append(
            {
                **{name: value for name, value in asdict(row).items() if name != "id"},
                "bot": privacy.name(row.bot),
                "profile": summary.profiles[bot].means(),
                "met": [summary.met[bot][rival] for rival in rivals],
                "ahead": [summary.ahead[bot][rival] for rival in rivals],
                "tied": [summary.tied[bot][rival] for rival in rivals],
                "replays": replays,
                "mistakes": [
                    _mistake(run, one, privacy) for one in faults.get(bot, [])[:_FAULTS_SHOWN]
                ],
                "prints": privacy.text(prints.get(bot, "")),
                "review": reviews.get(row.bot),
            }
        )
    embedded = {*summary.close_games, *(game for bot in bots for game in _linked_games(bot))}
    return {
        "run": _heading(run, results, privacy),
        "bots": bots,
        "field": field.means(),
        "close_games": summary.close_games,
        "games": {number: stored_game_data(run, number, privacy) for number in sorted(embedded)},
    }


def _mistake(run: StoredRun, group: FaultGroup, privacy: Privacy) -> Data:
    return {
        "says": privacy.fault(group.fault),
        "traceback": privacy.traceback(group.fault),
        "how_often": group.how_often,
        "game": group.game,
        "moment": _first_moment(run, group),
    }


def _first_moment(run: StoredRun, group: FaultGroup) -> Data:
    """Where in its first game a group of faults began."""
    seats = run.result(group.game).seats
    place = (group.fault.cause, group.fault.file, group.fault.line)
    event, seat = min(
        (one.event, seat)
        for seat, one in run.incidents(group.game)
        if seats[seat].bot == group.bot
        and (one.fault.cause, one.fault.file, one.fault.line) == place
    )
    return {"game": group.game, "seat": seat, "event": event}


def _linked_games(bot: Data) -> set[int]:
    """The games that a bot's page links to."""
    costliest = bot["review"]["costliest"] if bot["review"] else []
    return {*bot["replays"].values(), *(one["game"] for one in (*bot["mistakes"], *costliest))}


def _heading(run: StoredRun, results: Results, privacy: Privacy) -> Data:
    rows = [replace(row, bot=privacy.name(row.bot)) for row in results.standings]
    gone = [privacy.name(name) for name in results.withdrawn_opponents]
    shown = replace(results, standings=rows, withdrawn_opponents=gone)
    skipped = (
        (privacy.name(one.name), privacy.text(one.reason, "It could not be loaded."))
        for one in results.skipped
    )
    return {
        "options": Options(**run.settings).labels(),
        "time_limit": run.settings["time_limit"],
        "total_games": results.total_games,
        "planned_games": results.planned_games,
        "against": [privacy.name(name) for name in results.against],
        "verdict": " ".join([*first_place(shown), *withdrawal_notes(shown)]),
        "skipped": sorted(skipped),
    }
