"""The data that a page is drawn from."""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from math import comb
from operator import itemgetter
from typing import Any

from arena.entries.entry import Entry, Skipped
from arena.options import Options
from arena.ratings.adjusted import mean_and_margin
from arena.ratings.medals import medalists
from arena.ratings.scoreboard import Score
from arena.ratings.standings import (
    PUBLIC_FIELDS,
    Results,
    Standing,
    first_place,
    stored_results,
    withdrawal_notes,
)
from arena.records.decision_numbers import decision_number
from arena.records.games import Incident, Outcome, Printed, SeatResult
from arena.report.aliases import Person, author_of
from arena.report.audience import Audience
from arena.report.contrasts import Baseline, what_stands_out
from arena.report.mistakes import faults_data, review_data
from arena.report.profiles import Profile
from arena.report.run_summary import RunSummary
from arena.store.packing import compact_json
from arena.store.reader import StoredRun
from arena.story.narration import Narrator
from arena.text.printable import printable
from engine.events import Event
from engine.reference import Reference

Data = dict[str, Any]


def game_data(
    names: Sequence[str],
    seats: Sequence[SeatResult | Outcome],
    events: list[Event],
    incidents: Sequence[tuple[int, Incident]],
    reference: Reference,
    audience: Audience,
    prints: Sequence[Printed] = (),
) -> Data:
    """One game's data. Its events are compressed, and the page unpacks them when it is opened."""
    people = [audience.person(name) for name in names]
    names = [audience.name_at_table(who, seat) for seat, who in enumerate(people)]
    narrator = Narrator(reference, names)
    for event in events:
        if caption := narrator.caption(event):
            event["says"] = caption
    for seat, incident in incidents:
        fault = {"seat": seat, "says": audience.fault(people[seat], incident.fault, incident.kind)}
        events[incident.event - 1].setdefault("faults", []).append(fault)
    for seat, before, text in prints:
        if says := audience.words(people[seat], printable(text).rstrip()):
            printed = {
                "seat": seat,
                "says": says,
                "decision": decision_number(events, seat, before),
            }
            events[before - 1].setdefault("prints", []).append(printed)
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
        "events": b64encode(zlib.compress(compact_json(events).encode())).decode(),
    }


def stored_game_data(run: StoredRun, number: int, audience: Audience) -> Data:
    seats = run.result(number).seats
    names = [run.names[seat.bot] for seat in seats]
    return game_data(
        names, seats, run.events(number), run.incidents(number), run.reference, audience
    )


class Contents:
    """A run's figures, worked out once for any number of pages."""

    def __init__(self, run: StoredRun, rank_by: str | None = None) -> None:
        self._run = run
        self._results = stored_results(run, rank_by)
        self._standing_of = {row.bot: row for row in self._results.standings}
        self._summary = RunSummary(run, [run.numbers[name] for name in self._standing_of])
        self._faults = run.fault_groups()
        self._prints = run.first_prints()

    def report(self, audience: Audience, reviews: Mapping[str, Data]) -> Data:
        run, summary = self._run, self._summary
        rows = _in_order(self._results.standings, audience)
        ranked = [run.numbers[row.bot] for row in rows]
        rivals = run.opponents or ranked
        meetings = {
            summary.seats_met[bot][rival] for bot in ranked for rival in rivals if bot != rival
        }
        if audience.hides_seating and len(meetings) > 1:
            rivals = []  # Who met whom how often follows from where they sat.
        medals = medalists(rows, self._results.partial)
        bots = [
            {
                **self._bot(row, rows[0], audience, reviews.get(row.bot)),
                "has_medal": row in medals,
                **self._head_to_head(bot, rivals),
            }
            for bot, row in zip(ranked, rows, strict=True)
        ]
        close_games = summary.close_games if audience.shows_games else []
        embedded = {*close_games, *(game for bot in bots for game in _linked_games(bot))}
        return {
            "run": _heading(run, self._results, audience),
            "bots": bots,
            "close_games": close_games,
            "games": self._games(embedded, audience),
        }

    def feedback(
        self, reader: Entry | Skipped, audience: Audience, review: Data | None
    ) -> tuple[Data, Data]:
        """One person's feedback, and the part of it that is about their own bot.

        Of the others it has only their number, and the leader's play.
        """
        if isinstance(reader, Skipped):
            left_out = _left_out(reader, audience)
            return {"left_out": left_out, "games": {}}, left_out
        standings, own = self._results.standings, self._standing_of[reader.name]
        first = _in_order(takewhile(lambda row: row.rank == 1, standings), audience)[0]
        # The page only counts the other rows, so they stay empty. That keeps it small.
        bots: list[Data] = [{}] * len(standings)
        bots[0] = {
            "bot": _shown_name(first.bot, audience),
            "profile": self._summary.profiles[self._run.numbers[first.bot]].means(),
        }
        own_index = 0 if own is first else 1
        bots[own_index] = self._bot(own, first, audience, review)
        return {
            "run": _facts(self._run, self._results, audience),
            "bots": bots,
            "own": own_index,
            "games": self._games(_linked_games(bots[own_index]), audience),
        }, bots[own_index]

    def _games(self, numbers: set[int], audience: Audience) -> dict[int, Data]:
        return {number: stored_game_data(self._run, number, audience) for number in sorted(numbers)}

    def _head_to_head(self, bot: int, rivals: Sequence[int]) -> Data:
        summary = self._summary
        met, seats, ahead, tied = (
            [counts[bot][rival] for rival in rivals]
            for counts in (summary.met, summary.seats_met, summary.ahead, summary.tied)
        )
        # With 500 bots these rows are much of the file, so an equal one is not written twice.
        seats_met = None if seats == met else seats
        return {"met": met, "seats_met": seats_met, "ahead": ahead, "tied": tied}

    def _baseline(self, row: Standing, first: Standing, audience: Audience) -> Baseline:
        """The fixed opponents, or else the bot in first place, or for that one all the others."""
        summary, results, bot = self._summary, self._results, self._run.numbers[row.bot]
        bots = len(results.standings)
        if results.against:
            opponent, *more = results.against
            name = "the opponents on average" if more else _shown_name(opponent, audience)
            return Baseline(name, summary.opposition[bot], pairs=bots)
        pairs = comb(bots, 2)  # By luck, any bot could have come first and been the baseline.
        if row.rank > 1:
            name = "the leader" if results.partial else "the winner"
            return Baseline(name, summary.profiles[self._run.numbers[first.bot]], pairs)
        name = "the others on average" if bots > 2 else "the other bot"
        return Baseline(name, summary.others[bot], pairs)

    def _bot(self, row: Standing, first: Standing, audience: Audience, review: Data | None) -> Data:
        summary, bot, who = self._summary, self._run.numbers[row.bot], audience.person(row.bot)
        games = {"Its best game": summary.best.get(bot), "Its worst game": summary.worst.get(bot)}
        replays = {title: played[1] for title, played in games.items() if played}
        if not audience.shows_games:
            replays = {}
        luck = _luck(summary.luck[bot], summary.measured[bot], replays)
        groups = self._faults.get(bot, [])
        if groups and audience.shows_games:
            replays["Its first fault"] = min(group.game for group in groups)
        profile, baseline = summary.profiles[bot], self._baseline(row, first, audience)
        return {
            **{name: getattr(row, name) for name in PUBLIC_FIELDS},
            **_identity(who, row.notes, row.late, audience),
            "luck": luck,
            "lead_margin": None if row.adjusted_lead is None else _lead_margin(summary.scores[bot]),
            "profile": profile.means() | {"bought": profile.purchases()},
            "others": _means_if_played(summary.others[bot]),
            "opposition": _means_if_played(summary.opposition[bot]),
            "stands_out": what_stands_out(row, profile, baseline, self._run.reference),
            "replays": replays,
            **faults_data(self._run, who, groups, audience),
            "prints": audience.words(who, self._prints.get(bot, "")),
            "review": review and review_data(self._run, who, review, audience),
        }


def _in_order(rows: Iterable[Standing], audience: Audience) -> list[Standing]:
    """Sort by rank. Ties go by the shown names, since the real ones would tell who is who."""
    return sorted(rows, key=lambda row: (row.rank, _shown_name(row.bot, audience)))


def _means_if_played(profile: Profile) -> Data | None:
    return profile.means() if profile.games else None


def _luck(total: float, games: int, examples: Mapping[str, int]) -> Data | None:
    if not games:
        return None
    return {"mean": round(total / games, 4), "games": games, "examples": dict(examples)}


def _lead_margin(score: Score) -> float:
    """Half the width of the 95% range of a bot's adjusted lead."""
    return mean_and_margin(score.lead, score.lead_squares, score.games)[1]


def _shown_name(name: str, audience: Audience) -> str:
    return audience.name(audience.person(name))


def _identity(who: Person, notes: Sequence[str], late: bool | None, audience: Audience) -> Data:
    return {
        "bot": audience.name(who),
        "notes": audience.notes(who, notes),
        "late": audience.late(who, late),
    }


def _linked_games(bot: Data) -> set[int]:
    """The games that a bot's page links to."""
    costliest = bot["review"]["costliest"] if bot["review"] else []
    faults = [mistake["moment"] for mistake in bot["mistakes"] if mistake["moment"]]
    return {*bot["replays"].values(), *(moment["game"] for moment in (*faults, *costliest))}


def _left_out(bot: Skipped, audience: Audience) -> Data:
    who = author_of(bot)
    reason = audience.words(who, bot.reason)
    return {**_identity(who, bot.notes, bot.late, audience), "reason": reason}


def _facts(run: StoredRun, results: Results, audience: Audience) -> Data:
    return {
        "time_limit": run.settings["time_limit"],
        "total_games": results.total_games,
        "planned_games": results.planned_games,
        "against": [_shown_name(name, audience) for name in results.against],
        "rank_by": results.rank_by,
    }


def _heading(run: StoredRun, results: Results, audience: Audience) -> Data:
    rows = [replace(row, bot=_shown_name(row.bot, audience)) for row in results.standings]
    withdrawn = [_shown_name(name, audience) for name in results.withdrawn_opponents]
    renamed = replace(results, standings=rows, withdrawn_opponents=withdrawn)
    skipped = (_left_out(bot, audience) for bot in results.skipped)
    return {
        "options": Options(**run.settings).labels(audience.shows_seed),
        **_facts(run, results, audience),
        "verdict": " ".join([*first_place(renamed), *withdrawal_notes(renamed)]),
        "skipped": sorted(skipped, key=itemgetter("bot")),
    }
