"""Running totals and TrueSkill ratings, fed one game at a time in the order of their numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from trueskill import MU, SIGMA, Rating, TrueSkill

from arena.entries.entry import Entry
from arena.ratings.adjusted import adjusted_leads, adjusted_score
from arena.records.games import GameResult, SeatResult
from arena.seats.retries import Retries
from arena.store.reader import StoredRun
from arena.tournament.methods import TODAYS_METHODS, Luck, Methods, Rated
from arena.tournament.withdrawals import Withdrawals

# A bot does not change during a run, so its skill does not drift: tau is 0.
_TRUESKILL = TrueSkill(tau=0, draw_probability=0.01)

# The opponents of --against keep this rating, or one student's games would affect another's.
_FIXED_RATING = Rating(MU, 0.001)


@dataclass
class Score:
    mu: float = MU
    sigma: float = SIGMA
    games: int = 0
    wins: float = 0.0
    points: int = 0
    places: int = 0
    faults: int = 0
    forfeits: int = 0
    seconds: float = 0.0
    adjusted: float = 0.0
    adjusted_squares: float = 0.0
    lead: float = 0.0
    lead_squares: float = 0.0


def win_shares(game: GameResult) -> list[float]:
    """Each seat's share of the win. If all forfeit, nobody wins."""
    winners = sum(seat.place == 1 for seat in game.seats)
    return [1 / winners if seat.place == 1 else 0.0 for seat in game.seats]


class Scoreboard:
    def __init__(
        self, entries: Sequence[Entry], rated: bool = True, methods: Methods = TODAYS_METHODS
    ) -> None:
        self.methods = methods
        self.withdrawals = Withdrawals(rule=methods.withdrawal)
        self.retries = Retries()
        self.has_luck = methods.luck is not Luck.UNMEASURED
        self._rated = rated
        self.entries = entries
        self.games = 0
        self.scores = [Score() for _ in entries]
        self.digests = [""] * len(entries)
        """For each bot, a hash of the deals that it finished, with its place and points in each."""

    @staticmethod
    def of(run: StoredRun) -> "Scoreboard":
        """A stored run's scoreboard. Only the games since it was last saved need rating now."""
        board = Scoreboard(run.entries, methods=Methods.of(run))
        saved = run.meta.get("scoreboard")
        if saved and saved["games"] <= run.total_games:
            board.games = saved["games"]
            board.scores = [Score(*fields) for fields in saved["scores"]]
            board.retries = Retries(saved.get("retries"))
            if "withdrawals" in saved:
                board.withdrawals.restore(saved["withdrawals"])
            else:  # The first release did not save them.
                for game in run.results(last=board.games):
                    board.withdrawals.add(game)
            if "digests" in saved:
                board.digests = list(saved["digests"])
            else:  # Formats 1 and 2 did not save them.
                for game in run.results(last=board.games):
                    board._digest(board._counted(game))
        for game in run.results(first=board.games + 1):
            board.add(game)
        return board

    def saved(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "scores": [list(vars(score).values()) for score in self.scores],
            "withdrawals": self.withdrawals.saved(),
            "retries": self.retries.saved(),
            "digests": list(self.digests),
        }

    def counts(self, seat: SeatResult, game: GameResult) -> bool:
        """Whether a seat's result counts. Only an old run counts a withdrawn bot's empty seat."""
        return self.methods.rating is Rated.ALL_SEATS or not self.withdrawals.missed(
            seat.bot, game.number
        )

    def add(self, game: GameResult) -> None:
        self.games += 1
        self.withdrawals.add(game)
        self.retries.add(game.retries)
        game = self._counted(game)
        self._digest(game)
        contested = len(game.seats) > 1  # To beat only empty seats shows nothing.
        for seat, share in zip(game.seats, win_shares(game), strict=True):
            score = self.scores[seat.bot]
            score.faults += seat.faults
            score.forfeits += seat.forfeit
            if contested:
                score.games += 1
                score.wins += share
                score.points += seat.score
                score.places += seat.place
                score.seconds += seat.seconds
        if contested and self.has_luck:
            for seat, lead in zip(game.seats, adjusted_leads(game.seats), strict=True):
                score, points = self.scores[seat.bot], adjusted_score(seat)
                score.adjusted += points
                score.adjusted_squares += points * points
                score.lead += lead
                score.lead_squares += lead * lead
        if self._rated and contested:
            self._rate(game)

    def _counted(self, game: GameResult) -> GameResult:
        return game._replace(seats=tuple(seat for seat in game.seats if self.counts(seat, game)))

    def _digest(self, game: GameResult) -> None:
        """Add a game to the digests. A forfeit adds nothing: its points are not the bot's doing."""
        for seat in game.seats:
            if len(game.seats) > 1 and not seat.forfeit:
                results = f"{self.digests[seat.bot]} {game.deal} {seat.place} {seat.score}"
                self.digests[seat.bot] = sha256(results.encode()).hexdigest()[:16]

    def _rate(self, game: GameResult) -> None:
        scores = [
            None if self.entries[seat.bot].is_opponent else self.scores[seat.bot]
            for seat in game.seats
        ]
        before = [(Rating(score.mu, score.sigma) if score else _FIXED_RATING,) for score in scores]
        try:
            after = _TRUESKILL.rate(before, [seat.place for seat in game.seats])
        except FloatingPointError:
            return  # The result was so certain that it has nothing to teach.
        for score, (rating,) in zip(scores, after, strict=True):
            if score:
                score.mu, score.sigma = rating.mu, rating.sigma
