"""Reads a run's games once, for the report. Memory grows with the bots, not with the games."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, permutations
from operator import itemgetter

from arena.ratings.scoreboard import Scoreboard
from arena.records.games import GameResult
from arena.report.profiles import Profile
from arena.store.reader import StoredRun

CLOSE_GAMES = 3
_LEADERS = 3


class RunSummary:
    """Profiles, head-to-head counts and notable games. Lists go by the bots' numbers."""

    def __init__(self, run: StoredRun, ranked: Sequence[int]) -> None:
        bots = range(len(run.entries))
        self.profiles = [Profile(run.reference["rounds"]) for _ in bots]
        self.opposition = [Profile(run.reference["rounds"]) for _ in bots]
        """How the fixed opponents played in each bot's own games."""
        self.met = [Counter[int]() for _ in bots]
        """The games that two bots shared. Only those that met take memory."""
        self.seats_met = [Counter[int]() for _ in bots]
        """The second bot's seats in those games. A fixed opponent can have several in one."""
        self.ahead = [Counter[int]() for _ in bots]
        """How many of those seats the first bot finished above."""
        self.tied = [Counter[int]() for _ in bots]
        self.best: dict[int, tuple[int, int]] = {}
        self.worst: dict[int, tuple[int, int]] = {}
        """Each bot's best and worst score, with its game. Forfeits show no play, so are neither."""
        self.luck = [0.0] * len(bots)
        self.measured = [0] * len(bots)
        """How many games each bot's `luck` sums. A forfeit is not luck, and is not among them."""
        self._ranks = {bot: position for position, bot in enumerate(ranked)}
        self._closest: dict[tuple[int, ...], tuple[bool, int, int, int]] = {}
        """The closest games, by deal and scores: equal bots given one deal play the same game."""
        board = Scoreboard.of(run)
        self.scores = board.scores
        deals = 0
        for game in run.results():
            tallies = zip(game.seats, run.tallies(game.number), strict=True)
            counted = [(seat, tally) for seat, tally in tallies if board.counts(seat, game)]
            if len(counted) < 2:
                continue  # The standings do not count a game of one bot alone.
            deals = max(deals, game.deal)
            opponents = [(seat, tally) for seat, tally in counted if seat.bot not in self._ranks]
            for seat, tally in counted:
                if seat.bot in self._ranks:
                    self.profiles[seat.bot].add_game([(seat, tally)], board.has_luck)
                    if opponents:
                        self.opposition[seat.bot].add_game(opponents, board.has_luck)
            self._compare(game._replace(seats=tuple(seat for seat, _ in counted)))
        self.others = _others(self.profiles, Profile(run.reference["rounds"]), deals)
        """For each bot, all the ranked bots but itself."""

    def _compare(self, game: GameResult) -> None:
        for bot, rival in permutations({seat.bot for seat in game.seats}, 2):
            self.met[bot][rival] += 1
        for seat, other in permutations(game.seats, 2):
            self.seats_met[seat.bot][other.bot] += 1
            self.ahead[seat.bot][other.bot] += seat.place < other.place
            self.tied[seat.bot][other.bot] += seat.place == other.place
        for seat in game.seats:
            if not seat.forfeit:
                self.luck[seat.bot] += sum(seat.luck)
                self.measured[seat.bot] += bool(seat.luck)
                played = (seat.score, game.number)
                self.best[seat.bot] = max(self.best.get(seat.bot, played), played)
                self.worst[seat.bot] = min(self.worst.get(seat.bot, played), played)
        by_place = sorted(game.seats, key=lambda seat: seat.place)
        finishers = [seat for seat in by_place if not seat.forfeit]
        entries = [seat for seat in finishers if seat.bot in self._ranks]
        opponents = [seat for seat in finishers if seat.bot not in self._ranks]
        # Against fixed opponents, the contest is between the entry and the best of them.
        rivals = [*entries[:1], *opponents[:1]] if opponents else entries[:2]
        if len(rivals) == 2:
            ranks = [self._ranks.get(seat.bot, 0) for seat in rivals]
            gap = abs(rivals[0].score - rivals[1].score)
            # The least dull game has only leaders, then the smallest gap, then the best ranks.
            dullness = (max(ranks) >= _LEADERS, gap, sum(ranks), game.number)
            same_game = (game.deal, *(seat.score for seat in game.seats))
            self._closest[same_game] = min(dullness, self._closest.get(same_game, dullness))
            self._closest = dict(sorted(self._closest.items(), key=itemgetter(1))[:CLOSE_GAMES])

    @property
    def close_games(self) -> list[int]:
        """The games in which the fewest points lay between a leader and its rival."""
        return [number for *_, number in self._closest.values()]


def _others(profiles: Sequence[Profile], empty: Profile, deals: int) -> list[Profile]:
    """For each profile, the sum of those before it and those after it."""
    before = accumulate(profiles[:-1], initial=empty)
    after = list(accumulate(reversed(profiles[1:]), initial=empty))
    sums = [first + last for first, last in zip(before, reversed(after), strict=True)]
    for others in sums:
        others.games = min(others.games, deals)  # Bots that play one deal share much of its luck.
    return sums
