"""Compares a run's entries with each other and with the built-in bots."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from arena.commands.similar.result import Similarities
from arena.copies.pairs import PairFinder, is_given
from arena.copies.situations import Answers, Situation, ask_all, sample_games
from arena.entries.built_in import built_in_paths
from arena.entries.entry import BUILT_IN, Entry
from arena.entries.finding import starter_entries
from arena.entries.starters import starter as usual_starter
from arena.source.parsing import one_parser
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.consent import require_consent
from arena.tournament.executors import jobs_or_default
from arena.tournament.field import gather
from arena.tournament.guards import guards_line
from arena.tournament.listener import Listener
from arena.tournament.loading import scratch_copies
from arena.tournament.settings import Settings


def similar(
    folder: Path,
    *,
    starter: Path | None = None,
    by_play: bool = True,
    sandbox: str | None = None,
    jobs: int | None = None,
    listener: Listener | None = None,
) -> Similarities:
    with StoredRun(folder) as run:
        entries = run.entries_with_files()
        starters = starter_entries(str(starter)) if starter else run.starters()
        # How bots are guarded is for this user to choose, whatever the run says.
        settings = replace(Settings(**run.settings), trusted=False, sandbox=sandbox or "auto")
    result = find_pairs(
        entries, starters or [], settings if by_play else None, jobs, listener or Listener()
    )
    if starters is None:
        result.notes.append(
            "This run does not say what the class started from. If that was not what `arena new` "
            "writes, name it with --starter."
        )
    return result


@one_parser()
def find_pairs(
    entries: Sequence[Entry],
    starters: Sequence[Entry],
    settings: Settings | None,
    jobs: int | None,
    listener: Listener,
) -> Similarities:
    """Compare the entries. With no `settings` to play under, no bot is run."""
    # The starters are run too, so they need consent as the students' bots do.
    given = [replace(starter, is_from_collection=True) for starter in starters]
    starters = [Entry("starter", "bot.py", {"bot.py": usual_starter()}), *starters]
    bots = _with_built_ins([entry for entry in entries if entry.main])
    situations: list[Situation] = []
    answers: list[Answers] = [()] * (len(bots) + len(starters))
    if settings:
        require_consent([*bots, *given], settings, listener)
        listener.note(guards_line(settings))
        games = sample_games(settings.rules)
        situations = [situation for game in games for situation in game]
        answers = _answers_of([*bots, *starters], games, settings, jobs_or_default(jobs), listener)
    pairs = PairFinder(bots, starters, situations, answers).pairs()
    notes = []
    answered = zip(bots, answers, strict=False)
    if names := [bot.name for bot, its_answers in answered if set(its_answers) == {None}]:
        notes.append(f"Compared by code only, having given no answer here: {listed(names)}.")
    if names := [entry.name for entry in entries if not entry.main]:
        notes.append(f"Not compared, because the run has no files for them: {listed(names)}.")
    return Similarities(pairs, sum(not is_given(bot) for bot in bots), len(situations), notes)


def _answers_of(
    bots: Sequence[Entry],
    games: Sequence[Sequence[Situation]],
    settings: Settings,
    jobs: int,
    listener: Listener,
) -> list[Answers]:
    answers = []
    with (
        scratch_copies(bots) as sources,
        closing(ask_all(sources, games, settings.limits, jobs)) as asked,
        listener.playing(0, len(bots) * len(games)),
    ):
        for bot_answers in asked:
            answers.append(bot_answers)
            listener.advanced(len(games))
    return answers


def _with_built_ins(entries: list[Entry]) -> list[Entry]:
    """Add the built-in bots that did not play, and put them all last."""
    playing = {entry.name for entry in entries if entry.origin == BUILT_IN}
    taken = {entry.name for entry in entries}
    others, _ = gather(built_in_paths().keys() - playing)
    named = (
        replace(bot, name=f"{bot.name} (built in)") if bot.name in taken else bot for bot in others
    )
    return sorted([*entries, *named], key=lambda entry: (is_given(entry), entry.name.casefold()))
