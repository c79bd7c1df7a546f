"""The data that a page is drawn from."""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from operator import itemgetter
from typing import Any

from arena.entries.entry import Entry, Skipped
from arena.options import Options
from arena.ratings.adjusted import mean_and_margin
from arena.ratings.scoreboard import Score
from arena.ratings.standings import Results, Standing, first_place, stored_results, withdrawal_notes
from arena.records.faults import FORFEITS
from arena.records.games import Incident, Outcome, SeatResult
from arena.report.aliases import Person
from arena.report.privacy import Privacy
from arena.report.profiles import Profile
from arena.report.run_summary import RunSummary
from arena.store.reader import FaultGroup, StoredRun
from arena.story.narration import Narrator
from arena.text.english import counted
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
    people = [privacy.person(name) for name in names]
    names = [privacy.name(who) for who in people]
    narrator = Narrator(reference, names)
    for event in events:
        if caption := narrator.caption(event):
            event["says"] = caption
    for seat, incident in incidents:
        fault = {"seat": seat, "says": privacy.fault(people[seat], incident.fault, incident.kind)}
        events[incident.event - 1].setdefault("faults", []).append(fault)
    stories = [narrator.luck(number, seat) for number, seat in enumerate(seats)]
    return {
        "seats": [
            {
                "name": name,
                "score": seat.score,
                "place": seat.place,
                "forfeit": seat.forfeit,
                "luck": story._asdict() if story else None,
            }
            for name, seat, story in zip(names, seats, stories, strict=True)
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


class Contents:
    """A run's figures, worked out once for any number of pages."""

    def __init__(self, run: StoredRun, rank_by: str | None = None) -> None:
        self._run = run
        self._results = stored_results(run, rank_by)
        self._summary = RunSummary(
            run, [run.names.index(row.bot) for row in self._results.standings]
        )
        self._faults = run.fault_groups()
        self._prints = run.first_prints()
        field = Profile(run.reference["rounds"])
        for row in self._results.standings:
            field.absorb(self._summary.profiles[run.names.index(row.bot)])
        self._field = field.means()

    def report(self, privacy: Privacy, reviews: Mapping[str, Data]) -> Data:
        """The report's data."""
        run, summary = self._run, self._summary
        rows = self._rows(privacy)
        ranked = [run.names.index(row.bot) for row in rows]
        rivals = [bot for bot, entry in enumerate(run.entries) if entry.is_opponent] or ranked
        bots = [
            {
                **self._bot(row, privacy, reviews.get(row.bot)),
                "met": [summary.met[bot][rival] for rival in rivals],
                "ahead": [summary.ahead[bot][rival] for rival in rivals],
                "tied": [summary.tied[bot][rival] for rival in rivals],
            }
            for bot, row in zip(ranked, rows, strict=True)
        ]
        embedded = {*summary.close_games, *(game for bot in bots for game in _linked_games(bot))}
        return {
            "anonymous": privacy.is_anonymous,
            "run": _heading(run, self._results, privacy),
            "bots": bots,
            "field": self._field,
            "close_games": summary.close_games,
            "games": self._games(embedded, privacy),
        }

    def feedback(self, reader: Entry | Skipped, privacy: Privacy, review: Data | None) -> Data:
        """One person's data. Of the others it has only ranks, and how the first one plays."""
        if isinstance(reader, Skipped):
            return {"left_out": _left_out(reader, privacy), "games": {}}
        rows = self._rows(privacy)
        bots = [
            {"bot": _shown_name(row.bot, privacy), "rank": row.rank, "games": row.games}
            for row in rows
        ]
        bots[0]["profile"] = self._summary.profiles[self._run.names.index(rows[0].bot)].means()
        own = [row.bot for row in rows].index(reader.name)
        bots[own] = self._bot(rows[own], privacy, review)
        return {
            "run": _facts(self._run, self._results, privacy),
            "bots": bots,
            "own": own,
            "field": self._field,
            "games": self._games(_linked_games(bots[own]), privacy),
        }

    def _rows(self, privacy: Privacy) -> list[Standing]:
        """The standings. The store's order, by name, would tell who is who, and is not kept."""
        return sorted(
            self._results.standings, key=lambda row: (row.rank, _shown_name(row.bot, privacy))
        )

    def _games(self, numbers: set[int], privacy: Privacy) -> dict[int, Data]:
        return {number: stored_game_data(self._run, number, privacy) for number in sorted(numbers)}

    def _bot(self, row: Standing, privacy: Privacy, review: Data | None) -> Data:
        summary, bot, who = self._summary, self._run.names.index(row.bot), privacy.person(row.bot)
        shown = {"Its best game": summary.best.get(bot), "Its worst game": summary.worst.get(bot)}
        replays = {title: played[1] for title, played in shown.items() if played}
        luck = _luck(summary.luck[bot], summary.measured[bot], replays)
        groups = self._faults.get(bot, [])
        if groups:
            replays["Its first fault"] = min(group.game for group in groups)
        opposition = summary.opposition[bot]
        return {
            **{
                name: value
                for name, value in asdict(row).items()
                if name not in ("id", "first_fault")
            },
            **_identity(who, row.notes, row.late, privacy),
            "luck": luck,
            "lead_margin": None if row.adjusted_lead is None else _lead_margin(summary.scores[bot]),
            "profile": summary.profiles[bot].means(),
            "opposition": opposition.means() if opposition.games else None,
            "replays": replays,
            "mistakes": [_mistake(who, one, privacy) for one in groups[:_FAULTS_SHOWN]],
            "more_mistakes": _more_mistakes(groups[_FAULTS_SHOWN:]),
            "prints": privacy.text(who, self._prints.get(bot, "")),
            "review": review,
        }


def _luck(total: float, games: int, examples: Mapping[str, int]) -> Data | None:
    if not games:
        return None
    return {"mean": round(total / games, 4), "games": games, "examples": dict(examples)}


def _lead_margin(score: Score) -> float:
    """Half the width of the 95% range of a bot's adjusted lead."""
    return mean_and_margin(score.lead, score.lead_squares, score.games)[1]


def _shown_name(name: str, privacy: Privacy) -> str:
    return privacy.name(privacy.person(name))


def _identity(who: Person, notes: Sequence[str], late: bool | None, privacy: Privacy) -> Data:
    shown = privacy.shows(who)
    return {
        "bot": privacy.name(who),
        "notes": [privacy.text(who, note) for note in notes if shown and not privacy.is_verbatim],
        "late": late if shown else None,
    }


def _mistake(who: Person, group: FaultGroup, privacy: Privacy) -> Data:
    return {
        "says": privacy.fault(who, group.fault, group.kind),
        "traceback": privacy.traceback(who, group.fault),
        "how_often": group.how_often,
        "game": group.game,
        "moment": {"game": group.game, "seat": group.seat, "event": group.event},
    }


def _more_mistakes(groups: Sequence[FaultGroup]) -> str:
    """A sentence that counts the faults that are not listed, or ""."""
    groups = [group for group in groups if not group.is_absence]
    if not groups:
        return ""
    faults = counted(sum(group.times for group in groups), "more fault")
    lost = sum(group.games for group in groups if group.fault.cause in FORFEITS)
    forfeits = f", which forfeited {counted(lost, 'game')}" if lost else ""
    return f"And {faults} of {counted(len(groups), 'other kind')}{forfeits}."


def _linked_games(bot: Data) -> set[int]:
    """The games that a bot's page links to."""
    costliest = bot["review"]["costliest"] if bot["review"] else []
    return {*bot["replays"].values(), *(one["game"] for one in (*bot["mistakes"], *costliest))}


def _left_out(one: Skipped, privacy: Privacy) -> Data:
    who = Person(one.name, one.id)
    reason = privacy.text(who, one.reason, "It could not be loaded.")
    return {**_identity(who, one.notes, one.late, privacy), "reason": reason}


def _facts(run: StoredRun, results: Results, privacy: Privacy) -> Data:
    return {
        "time_limit": run.settings["time_limit"],
        "total_games": results.total_games,
        "planned_games": results.planned_games,
        "against": [_shown_name(name, privacy) for name in results.against],
        "rank_by": results.rank_by,
    }


def _heading(run: StoredRun, results: Results, privacy: Privacy) -> Data:
    rows = [replace(row, bot=_shown_name(row.bot, privacy)) for row in results.standings]
    gone = [_shown_name(name, privacy) for name in results.withdrawn_opponents]
    shown = replace(results, standings=rows, withdrawn_opponents=gone)
    skipped = (_left_out(one, privacy) for one in results.skipped)
    return {
        "options": Options(**run.settings).labels(),
        **_facts(run, results, privacy),
        "verdict": " ".join([*first_place(shown), *withdrawal_notes(shown)]),
        "skipped": sorted(skipped, key=itemgetter("bot")),
    }
