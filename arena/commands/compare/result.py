"""What `arena compare` found, as data and in words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tabulate import tabulate

from arena.entries.entry import Entry
from arena.ratings.adjusted import adjusted_leads, adjusted_score
from arena.ratings.scoreboard import win_shares
from arena.ratings.sequential import FEWEST_GAMES, Estimate, RunningMean
from arena.records.games import PlayedGame
from arena.records.hand_in import short_hash
from arena.text.english import counted, listed
from arena.text.markdown import markdown_text
from arena.text.notebook import table_with_notes
from arena.text.printable import one_line
from arena.tournament.withdrawals import Withdrawals

DEFAULT_MARGINS = {"points": 0.5, "lead": 0.5, "wins": 0.02}
SURPRISES = {"points": 15.0, "lead": 15.0, "wins": 1.0}

_LONGEST_FAULT_IN_MARKDOWN = 200


@dataclass(frozen=True)
class ComparedBot:
    bot: str
    win_rate: float
    mean_score: float
    faults: int
    forfeits: int
    first_fault: str | None
    adjusted_score: float
    """Mean points with the luck taken out."""
    adjusted_lead: float
    """Its adjusted points, less the mean of its opponents'."""
    withdrawn: bool = False
    """Whether it forfeited so often that it was given no more games, which ends the comparison."""
    commit: str = ""
    """The full hash, if the bot was named as `PATH@REV`."""


@dataclass(frozen=True)
class Comparison:
    verdict: str
    """The new bot is "better", "worse", "same" (within the margin) or "unclear"."""
    by: str
    margin: float
    games: int
    """How many games each of the two bots played."""
    seed: int | str
    against: list[str]
    new: ComparedBot
    old: ComparedBot
    win_rate_difference: Estimate
    points_difference: Estimate
    """The new bot's adjusted points less the old one's."""
    lead_difference: Estimate
    folder: str | None = None
    """Where the games are kept, if they are."""

    def _repr_html_(self) -> str:
        return table_with_notes(_table(self, "html"), [_in_a_sentence(self)], _footnotes(self))


class _Figures(NamedTuple):
    points: int
    adjusted: float
    lead: float
    wins: float


class _Side:
    """The totals of one of the two bots."""

    def __init__(self) -> None:
        self.waiting: dict[int, _Figures] = {}  # By deal, until both bots have played it.
        self.points = self.faults = self.forfeits = 0
        self.wins = self.adjusted = self.lead = 0.0
        self.first_fault: str | None = None


class Pairing:
    """Differences by deal between bot 0 (new) and bot 1 (old). Read it after a whole pass."""

    def __init__(self) -> None:
        self.differences = {by: RunningMean(surprise) for by, surprise in SURPRISES.items()}
        self._sides = (_Side(), _Side())
        self._withdrawals = Withdrawals()

    def add(self, game: PlayedGame) -> None:
        seat = game.bots.index(min(game.bots))  # The opponents have the higher numbers.
        side, outcome = self._sides[game.bots[seat]], game.outcomes[seat]
        result = game.result
        self._withdrawals.add(result)
        if self._withdrawals.missed(game.bots[seat], game.number):
            return
        points = 0 if outcome.forfeit else outcome.score  # A late forfeit still scored.
        adjusted, lead = adjusted_score(result.seats[seat]), adjusted_leads(result.seats)[seat]
        side.waiting[game.deal] = _Figures(points, adjusted, lead, win_shares(result)[seat])
        side.faults += outcome.faults
        side.forfeits += outcome.forfeit
        if outcome.incidents and side.first_fault is None:
            side.first_fault = str(outcome.incidents[0].fault)
        if all(game.deal in side.waiting for side in self._sides):
            self._add_pair(game.deal)

    def _add_pair(self, deal: int) -> None:
        new, old = (side.waiting.pop(deal) for side in self._sides)
        self.differences["points"].add(new.adjusted - old.adjusted)
        self.differences["lead"].add(new.lead - old.lead)
        self.differences["wins"].add(new.wins - old.wins)
        for side, figures in zip(self._sides, (new, old), strict=True):
            side.points += figures.points
            side.adjusted += figures.adjusted
            side.lead += figures.lead
            side.wins += figures.wins

    def is_over(self, by: str, margin: float) -> bool:
        """Whether the answer is clear, or no more deals can be played by both."""
        return bool(self._withdrawals.withdrawn & {0, 1}) or self._verdict(by, margin) != "unclear"

    def _verdict(self, by: str, margin: float) -> str:
        new_is_out, old_is_out = (bot in self._withdrawals.withdrawn for bot in (0, 1))
        if new_is_out != old_is_out:
            return "worse" if new_is_out else "better"
        return "unclear" if new_is_out else self.differences[by].verdict(margin)

    def comparison(
        self, entries: list[Entry], by: str, margin: float, seed: int | str
    ) -> Comparison:
        games = self.differences[by].count
        new, old = (
            ComparedBot(
                entry.name,
                side.wins / games,
                side.points / games,
                side.faults,
                side.forfeits,
                side.first_fault,
                side.adjusted / games,
                side.lead / games,
                bot in self._withdrawals.withdrawn,
                entry.hand_in.commit,
            )
            for bot, (entry, side) in enumerate(zip(entries, self._sides, strict=False))
        )
        return Comparison(
            verdict=self._verdict(by, margin),
            by=by,
            margin=margin,
            games=games,
            seed=seed,
            against=[entry.name for entry in as_shown(entries)[2:]],
            new=new,
            old=old,
            win_rate_difference=_within_one(self.differences["wins"].estimate()),
            points_difference=self.differences["points"].estimate(),
            lead_difference=self.differences["lead"].estimate(),
        )


def _within_one(gap: Estimate) -> Estimate:
    """Two win rates cannot differ by more than 100%, however few the games are."""
    return replace(gap, low=max(gap.low, -1.0), high=min(gap.high, 1.0))


def as_shown(entries: list[Entry]) -> list[Entry]:
    """The two versions and then the opponents, under the names that the reader gave.

    A bot that is named twice needs a second name, such as `expert-2`, only in the stored games.
    """

    def as_first_named(opponent: Entry) -> Entry:
        code = opponent.origin, opponent.checksum, opponent.factory
        first = next(bot for bot in entries if (bot.origin, bot.checksum, bot.factory) == code)
        return replace(first, role=opponent.role)

    return [*entries[:2], *map(as_first_named, entries[2:])]


def describe(comparison: Comparison) -> str:
    table = _table(comparison, "simple")
    return "\n".join([_in_a_sentence(comparison), "", table, "", *_footnotes(comparison)]) + "\n"


def as_markdown(comparison: Comparison) -> str:
    """The result as a comment on a pull request."""
    brief = replace(
        comparison, new=_with_short_fault(comparison.new), old=_with_short_fault(comparison.old)
    )
    verdict = f"**{markdown_text(_in_a_sentence(brief))}**"
    notes = map(markdown_text, _footnotes(brief))
    return "\n\n".join([verdict, _table(brief, "pipe", markdown_text), *notes]) + "\n"


def _with_short_fault(side: ComparedBot) -> ComparedBot:
    if len(fault := side.first_fault or "") <= _LONGEST_FAULT_IN_MARKDOWN:
        return side
    return replace(side, first_fault=f"{fault[:_LONGEST_FAULT_IN_MARKDOWN]}…")


def _in_a_sentence(comparison: Comparison) -> str:
    new, old = comparison.new, comparison.old
    if comparison.by == "wins":
        measure = f"{abs(comparison.win_rate_difference.value):.1%} of win rate"
        margin = f"{comparison.margin:.1%} of win rate"
    else:
        gap, unit = {
            "points": (comparison.points_difference, "adjusted points"),
            "lead": (comparison.lead_difference, "points of lead"),
        }[comparison.by]
        measure, margin = f"{abs(gap.value):.2f} {unit} a game", f"{comparison.margin:g} {unit}"
    verdict = {
        "better": f"{new.bot} is better than {old.bot}, by {measure}.",
        "worse": f"{new.bot} is worse than {old.bot}, by {measure}.",
        "same": f"No difference: {new.bot} and {old.bot} are within {margin} of each other.",
        "unclear": f"Not clear yet: raise --games, or --margin (now {margin}).",
    }[comparison.verdict]
    if comparison.games < FEWEST_GAMES:
        verdict = f"Not clear yet: a verdict needs at least {FEWEST_GAMES} games. Raise --games."
    if new.withdrawn and old.withdrawn:
        verdict = "No answer: both forfeited so often that they were withdrawn. Fix them first."
    elif new.withdrawn or old.withdrawn:
        gone = new if new.withdrawn else old
        verdict = (
            f"{new.bot} is {comparison.verdict} than {old.bot}: "
            f"{gone.bot} forfeited so often that it was withdrawn."
        )
    return verdict


def _table(comparison: Comparison, style: str, escape: Callable[[str], str] = one_line) -> str:
    """The verdict's figure comes first. Plain points are left out: luck can turn them round."""
    new, old = comparison.new, comparison.old
    scores, leads = (new.adjusted_score, old.adjusted_score), (new.adjusted_lead, old.adjusted_lead)
    points = _row("Adjusted points", *scores, comparison.points_difference, ".2f")
    lead = _row("Adjusted lead", *leads, comparison.lead_difference, ".2f")
    wins = _row("Wins", new.win_rate, old.win_rate, comparison.win_rate_difference, ".1%")
    rows = {"points": [points, wins], "lead": [lead, points, wins], "wins": [wins, points]}
    return tabulate(
        rows[comparison.by],
        headers=["", escape(new.bot), escape(old.bot), "Difference", "Could be (95%)"],
        tablefmt=style,
        disable_numparse=True,
        colalign=("left", "right", "right", "right", "right"),
    )


def _row(title: str, new: float, old: float, difference: Estimate, form: str) -> list[str]:
    could_be = f"{difference.low:+{form}} to {difference.high:+{form}}"
    return [title, f"{new:{form}}", f"{old:{form}}", f"{difference.value:+{form}}", could_be]


def _footnotes(comparison: Comparison) -> list[str]:
    games = counted(comparison.games, "game")
    lines = [
        "The verdict rests on the first row. Adjusted points have the luck taken out.",
        f"{games} each against {listed(comparison.against)}, seed {comparison.seed}.",
    ]
    if comparison.by == "lead":
        lines.insert(1, "The lead is a bot's adjusted points minus the mean of its opponents.")
    sides = (comparison.new, comparison.old)
    if commits := [
        f"{side.bot} is commit {short_hash(side.commit)}" for side in sides if side.commit
    ]:
        lines.append(f"{listed(commits)}.")
    lines += (
        f"{side.bot} had {counted(side.faults, 'fault')} and {counted(side.forfeits, 'forfeit')}. "
        f"The first: {one_line(side.first_fault)}"
        for side in sides
        if side.first_fault
    )
    if comparison.folder:
        lines.append(f"The games are in {comparison.folder}.")
    return lines
