"""Who plays in a league's next run, and whether that differs enough from the last to be due."""

from collections.abc import Sequence
from datetime import datetime, timezone
from math import inf

from arena.classroom.history import History
from arena.classroom.league import League
from arena.classroom.runs import PlayedVersion, league_runs
from arena.classroom.trials import points_of
from arena.tournament.contest import Contest, read_contest
from arena.tournament.field import each_as_handed_in
from arena.tournament.settings import MOST_BOTS


def places_by_trial(places: int) -> int:
    """How many of a run's places go to challengers: versions that were not in the last run."""
    return max(1, places // 5)


def places_in(contest: Contest, against: Sequence[str] = ()) -> int:
    """How many members a run takes, beside the contest's bots or those that it is `against`."""
    references = sum(map(len, each_as_handed_in(against or contest.opponents)))
    return max(1, min(contest.top, MOST_BOTS - references))


class Lineup:
    """The members who have a bot, split into those who play next and those who sit out."""

    def __init__(self, league: League, contest: Contest, places: int) -> None:
        self._contest = contest
        self._everyone = [history for history in league.histories(contest.late) if history.plays]
        self._points = points_of(league, self._everyone)
        self._last: dict[int, int] = {}
        """The version of each member in the last run."""
        self._ranks: dict[int, int] = {}
        for run in league_runs(league, newest=1):
            self._last = {bot.member: bot.version for bot in run.field.values() if bot.version}
            rows = (row for row in run.standings if row["bot"] in run.field)
            self._ranks = {run.field[row["bot"]].member: row["rank"] for row in rows}
        in_order = self._in_order(places)
        self.playing, self.sitting_out = in_order[:places], in_order[places:]

    @property
    def without_points(self) -> list[PlayedVersion]:
        """The versions that need a trial before it is fair to say who sits out."""
        unknown = (h for h in self._everyone if self._points[h.member.number] == (None, None))
        return list(map(_version_of, unknown)) if self.sitting_out else []

    @property
    def is_due(self) -> bool:
        """Whether a run could show something new. After the deadline, only timely work counts."""
        contest = self._contest
        if len(self.playing) < (1 if contest.opponents else 2):
            return False  # A lone bot has nobody to play.
        news = list(filter(self._is_news, self.playing))
        if contest.is_open(datetime.now(timezone.utc)):
            has_left = self._last.keys() - {history.member.number for history in self._everyone}
            return bool(news or has_left) or len(self.playing) != len(self._last)
        return any(
            contest.is_open(history.counted.reached_us, history.member.extension)
            for history in news
            if history.counted
        )

    def _in_order(self, places: int) -> list[History]:
        """Order the members: the last run's best, the challengers, its other bots, and the rest."""
        ranked = [history for history in self._everyone if history.member.number in self._ranks]
        ranked.sort(key=lambda history: self._ranks[history.member.number])
        kept = ranked[: places - places_by_trial(places)]
        challengers = sorted(filter(self._was_not_in, self._everyone), key=self._most_points_first)
        in_order = [*kept, *challengers, *ranked, *self._everyone]
        each_once = {history.member.number: history for history in in_order}  # At its first place.
        return list(each_once.values())

    def _most_points_first(self, history: History) -> float:
        """A run's points replace the trial's, so a lucky trial wins a place only once."""
        by_trial, in_a_run = self._points[history.member.number]
        points = by_trial if in_a_run is None else in_a_run
        return inf if points is None else -points

    def _was_not_in(self, history: History) -> bool:
        return self._last.get(history.member.number) != history.version

    def _is_news(self, history: History) -> bool:
        """Whether a version is a reason for a run. One that only gets another turn is not."""
        number = history.member.number
        takes_its_turn = number not in self._last and self._points[number].in_a_run is not None
        return self._was_not_in(history) and not (self.sitting_out and takes_its_turn)


def run_is_due(league: League) -> bool:
    contest = read_contest(league.contest_file)
    return Lineup(league, contest, places_in(contest)).is_due


def _version_of(history: History) -> PlayedVersion:
    return PlayedVersion(history.member.number, history.version)
