"""Draws the feedback pages of one bot at a time, so that workers can share a class."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arena.classroom.runs import todays_field
from arena.commands.feedback.next_steps import (
    HAND_IN,
    Explanation,
    Step,
    explain,
    explain_faults,
    explain_slips,
)
from arena.commands.feedback.occasion import occasion_of
from arena.commands.feedback.readers import Reader
from arena.commands.report import for_the_page
from arena.commands.review.job import Sample, review_sample, samples_of
from arena.entries.entry import Entry
from arena.records.reasons import ReasonKind
from arena.report.aliases import aliases_of, author_of
from arena.report.audience import Audience, end_at_a_whole_pass
from arena.report.contents import Contents, Data
from arena.report.pages import WayBack, page_for
from arena.source.lint.linter import Level, find_slips
from arena.source.parsing import one_parser
from arena.store.reader import StoredRun
from arena.story.retrace import has_todays_rules
from arena.system.process_pool import stop_if_unwanted
from arena.tournament.listener import Listener

_MOST_SLIPS = 5


class Team(NamedTuple):
    """The readers of one bot, who share its review."""

    readers: list[Reader]
    sample: Sample | None
    slips: list[str]
    """The warnings that `arena check` gives from reading the bot."""

    @property
    def games(self) -> int:
        return len(self.sample.game_seats) if self.sample else 0


def teams_of(
    run: StoredRun, readers: Sequence[Reader], games: int, listener: Listener
) -> list[Team]:
    """Group the readers by bot, and choose up to `games` games of each to review."""
    end_at_a_whole_pass(run)
    if games and not has_todays_rules(run):
        listener.note("The pages have no review: the run has another version of the rules.")
        games = 0
    by_name: dict[str, list[Reader]] = {}
    for reader in readers:
        by_name.setdefault(reader.bot.name, []).append(reader)
    playing = dict.fromkeys(reader.bot.name for reader in readers if isinstance(reader.bot, Entry))
    bots = [run.numbers[name] for name in playing]
    samples = samples_of(run, bots, games) if games and bots else []
    sample_of = {run.names[sample.bot]: sample for sample in samples}
    with one_parser():
        slips = {run.names[bot]: _slips(run.with_files(bot)) for bot in bots}
    return [
        Team(readers, sample_of.get(name), slips.get(name, [])) for name, readers in by_name.items()
    ]


def _slips(entry: Entry) -> list[str]:
    return list(map(str, find_slips(entry.files, entry.main, Level.DOUBT)[:_MOST_SLIPS]))


class _Stoppable(Listener):
    """Ends a worker's review after any game, if the command has been stopped."""

    def advanced(self, games: int) -> None:
        stop_if_unwanted()


class Pages:
    """Draws a run's feedback pages.

    `verbatim` is as in `Audience.student`, and `hand_in` as in `explain`.
    """

    def __init__(
        self,
        run: StoredRun,
        verbatim: bool = False,
        way_back: WayBack | None = None,
        hand_in: Step = HAND_IN,
    ) -> None:
        self._run, self._verbatim, self._way_back = run, verbatim, way_back
        self._hand_in, self._occasion = hand_in, occasion_of(run)
        self._contents, self._aliases = Contents(run), aliases_of(run)
        self._field = todays_field(run.folder)

    def of(self, team: Team) -> list[str]:
        """Each reader's page."""
        sample = team.sample
        review = for_the_page(review_sample(self._run, sample, _Stoppable())) if sample else None
        return [self._page(reader, review, team.slips) for reader in team.readers]

    def _page(self, reader: Reader, review: Data | None, slips: Sequence[str]) -> str:
        run, who = self._run, author_of(reader.bot)
        audience = Audience.student(run, who, self._aliases, self._verbatim)
        data, own = self._contents.feedback(reader.bot, audience, review)
        data["alias"] = self._aliases.get(who, "")
        played = self._field.get(reader.bot.name) or reader.bot.hand_in.in_league
        version = played.version if played else 0
        data["occasion"] = {
            "names": [audience.words(who, name) for name in self._occasion.names],
            "date": self._occasion.date,
            "version": version,
            "games": run.total_games,
            "planned_games": run.planned_games,
        }
        if grade := reader.grade:
            data["grade"] = grade._replace(reason=audience.words(who, grade.reason))._asdict()
            own["late"] = grade.late  # An extension may have come after the games.
        if reason := reader.reason:
            older = reader.older_version
            explanation = explain(reason, self._hand_in, has_older_bot=older > 0)
            explanation = explanation._replace(details=audience.words(who, explanation.details))
            data["explanation"] = _explanation_data(explanation, older and version)
            # The page does not say the same thing twice.
            said_already = audience.notes(who, [reason.as_note(older)])
            own["notes"] = [note for note in own["notes"] if note not in said_already]
            if reason.kind is ReasonKind.TOO_LATE and not older:
                own["late"] = False
        elif own.get("mistakes"):
            data["explanation"] = _explanation_data(explain_faults(self._hand_in), 0)
        elif slips:
            said = audience.words(who, "\n".join(slips))
            data["explanation"] = _explanation_data(explain_slips(said, self._hand_in), 0)
        return page_for(audience, data, run.reference, "feedback.js", self._way_back)


def _explanation_data(explanation: Explanation, older_version: int) -> Data:
    steps = [step._asdict() for step in explanation.steps]
    return explanation._asdict() | {"steps": steps, "older_version": older_version}


def pages_in_a_worker(folder: Path, last_game: int, team: Team) -> list[str]:
    return _pages_of_this_worker(folder, last_game).of(team)


@cache
def _pages_of_this_worker(folder: Path, last_game: int) -> Pages:
    """Open the run once. It stays open until the worker ends."""
    run = StoredRun(folder, known_sound=True)
    if run.total_games > last_game:  # It ends in half a pass, or is still being played.
        run.end_at(last_game)
    return Pages(run)
