"""Compares a class's bots with each other, with an archive and with the built-in bots."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from arena.commands.similar.classes import read_archive, read_class, with_built_ins
from arena.commands.similar.page import page_of_copies
from arena.commands.similar.result import Similarities
from arena.copies.authors import Author
from arena.copies.groups import groups_of
from arena.copies.pairs import PairFinder
from arena.copies.situations import Answers, Situation, ask_all, sample_games
from arena.copies.taught import taught_bots
from arena.entries.entry import Entry
from arena.entries.finding import starter_entries
from arena.errors import UsageError
from arena.options import StrPath
from arena.saving.kinds import PRIVATE_PAGE
from arena.saving.output import Output
from arena.source.parsing import one_parser
from arena.text.english import listed
from arena.tournament.consent import require_consent
from arena.tournament.executors import jobs_or_default
from arena.tournament.guards import tell_guards
from arena.tournament.listener import Listener
from arena.tournament.loading import scratch_copies
from arena.tournament.settings import Settings


@one_parser()
def similar(
    folder: Path,
    *,
    starters: Sequence[Path] = (),
    archive: Sequence[str] = (),
    page: Path | None = None,
    by_play: bool = True,
    sandbox: str | None = None,
    jobs: int | None = None,
    listener: Listener | None = None,
) -> Similarities:
    """Compare the bots of a run or a league, and write the `page` if one is named."""
    if page and page.suffix.lower() not in (".html", ".htm", ""):
        raise UsageError(
            f"-o writes a web page, so name it {page.stem}.html. For JSON, end in .json."
        )
    inputs: list[StrPath] = [folder, *starters, *archive]
    output = Output(page, PRIVATE_PAGE, is_private=True, inputs=inputs) if page else None
    authors, its_starters, settings, notes = read_class(folder)
    archived, archive_notes = read_archive(archive)
    if its_starters is None and not starters:
        notes.append(
            "This run does not say what the class started from. If that was not what `arena new` "
            "writes, name it with --starter."
        )
    more_starters = starter_entries(starters)
    if len(more_starters) > len(starters):
        names = listed((entry.name for entry in more_starters), most=10)
        notes.append(f"The code of all these counts as given, and as nobody's own: {names}.")
    # How bots are guarded is for this user to choose, whatever the run says.
    settings = replace(settings, trusted=False, sandbox=sandbox or "auto")
    return find_pairs(
        [*authors, *archived],
        [*(its_starters or ()), *more_starters],
        settings if by_play else None,
        jobs,
        listener or Listener(),
        [*archive_notes, *notes],
        output,
    )


@one_parser()
def find_pairs(
    authors: Sequence[Author],
    starters: Sequence[Entry],
    settings: Settings | None,
    jobs: int | None,
    listener: Listener,
    notes: Sequence[str] = (),
    page: Output | None = None,
) -> Similarities:
    """Compare the authors. With no `settings` to play under, no bot is run."""
    authors = with_built_ins(authors)
    # The starters are run too, so they need consent as the students' bots do.
    given = {entry.checksum: replace(entry, is_from_collection=True) for entry in starters}
    starters = [*taught_bots(), *given.values()]
    players = [author.playing for author in authors]
    situations: list[Situation] = []
    answers: list[Answers] = [()] * (len(authors) + len(starters))
    if settings:
        require_consent([*filter(None, players), *given.values()], settings, listener)
        tell_guards(settings, listener)
        games = sample_games(settings.rules)
        situations = [situation for game in games for situation in game]
        answers = _answers_of([*players, *starters], games, settings, jobs, listener)
    answered = zip(authors, answers, strict=False)
    if names := [author.name for author, its_answers in answered if set(its_answers) == {None}]:
        notes = [f"Compared by code only, having given no answer here: {listed(names)}.", *notes]

    finder = PairFinder(authors, starters, situations, answers)
    evidence = finder.pairs()
    pairs = [found.pair for found in evidence]
    groups = [group.names for group in groups_of(pairs)]
    students = sum(author.kind == "student" for author in authors)
    result = Similarities(pairs, groups, students, len(situations), list(notes))
    if page:
        page.write([page_of_copies(result, evidence, finder.code)])
    return result


def _answers_of(
    bots: Sequence[Entry | None],
    games: Sequence[Sequence[Situation]],
    settings: Settings,
    jobs: int | None,
    listener: Listener,
) -> list[Answers]:
    """Ask each bot every situation. None stands for a bot that cannot be asked."""
    answers: list[Answers] = []
    with (
        scratch_copies(filter(None, bots)) as sources,
        closing(ask_all(sources, games, settings.limits, jobs_or_default(jobs))) as asked,
        listener.playing(0, len(sources) * len(games)),
    ):
        for bot in bots:
            answers.append(next(asked) if bot else (None,) * sum(map(len, games)))
            listener.advanced(len(games) if bot else 0)
    return answers
