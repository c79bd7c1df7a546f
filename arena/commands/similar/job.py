"""Compares a run's entries with each other and with the built-in bots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from arena.commands.similar.by_code import CodeComparison
from arena.commands.similar.by_play import PlayComparison, PlayMatch
from arena.commands.similar.result import Line, Pair, Similarities
from arena.commands.similar.situations import Answers, Situation, ask_all, sample_games
from arena.entries.built_in import built_in_paths
from arena.entries.built_in_copies import BuiltIns
from arena.entries.entry import BUILT_IN, Entry
from arena.entries.fingerprints import Place, pieces_in
from arena.entries.gather import gather, starter_entries
from arena.entries.parsing import one_parser
from arena.entries.starters import starter as usual_starter
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.consent import require_consent
from arena.tournament.executors import jobs_or_default
from arena.tournament.guards import guards_line
from arena.tournament.listener import Listener
from arena.tournament.settings import Settings

_EXAMPLES = 3
_LONGEST_LINE = 100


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
    given = [replace(starter, is_from_collection=True) for starter in starters]  # They run too.
    starters = [Entry("starter", "bot.py", {"bot.py": usual_starter()}), *starters]
    bots = _with_built_ins([entry for entry in entries if entry.main])
    situations: list[Situation] = []
    answers: list[Answers] = [()] * (len(bots) + len(starters))
    if settings:
        require_consent([*bots, *given], settings, listener)
        listener.note(guards_line(settings))
        games = sample_games(settings.rules)
        situations = [situation for game in games for situation in game]
        answers = ask_all([*bots, *starters], games, settings, jobs_or_default(jobs), listener)
    pairs = _Comparison(bots, starters, situations, answers).pairs()
    notes = []
    silent = (bot.name for bot, own in zip(bots, answers, strict=False) if set(own) == {None})
    if names := list(silent):
        notes.append(f"Compared by code only, having given no answer here: {listed(names)}.")
    if names := [entry.name for entry in entries if not entry.main]:
        notes.append(f"Not compared, because the run has no files for them: {listed(names)}.")
    return Similarities(pairs, sum(not _is_given(bot) for bot in bots), len(situations), notes)


def _with_built_ins(entries: list[Entry]) -> list[Entry]:
    """Add the built-in bots that did not play, and put them all last."""
    playing = {entry.name for entry in entries if entry.origin == BUILT_IN}
    taken = {entry.name for entry in entries}
    others, _ = gather(built_in_paths().keys() - playing)
    named = (replace(o, name=f"{o.name} (built in)") if o.name in taken else o for o in others)
    return sorted([*entries, *named], key=lambda entry: (_is_given(entry), entry.name.casefold()))


def _is_given(entry: Entry) -> bool:
    return entry.origin == BUILT_IN or entry.is_opponent or entry.is_reference


class _Comparison:
    def __init__(
        self,
        bots: list[Entry],
        starters: Sequence[Entry],
        situations: list[Situation],
        answers: list[Answers],
    ) -> None:
        """`answers` holds the bots' and then the starters'."""
        given = [code for one in starters for path, code in one.files.items() if path[-3:] == ".py"]
        self._bots, self._situations, self._answers = bots, situations, answers
        self._code = CodeComparison(bots, pieces_in(given))
        self._play = PlayComparison(situations, answers[: len(bots)], answers[len(bots) :])
        built_ins = BuiltIns(given)
        allowed = {name for one in starters for name in built_ins.imported_by(one)}
        self._imports = [set(built_ins.imported_by(bot)) - allowed for bot in bots]
        self._copies = [dict(built_ins.copied_in(bot)) for bot in bots]

    def pairs(self) -> list[Pair]:
        found = (
            self._pair(one, other)
            for one, other in combinations(range(len(self._bots)), 2)
            if not _is_given(self._bots[one])
        )
        return sorted(
            filter(None, found), key=lambda p: (-max(p.code, p.play), -min(p.code, p.play))
        )

    def _pair(self, one: int, other: int) -> Pair | None:
        code, play = self._code.match(one, other), self._play.match(one, other)
        first, second = self._bots[one], self._bots[other]
        built_in = second.name.partition(" ")[0] if second.origin == BUILT_IN else ""
        reasons, lines, answers = [], [], []
        if built_in in self._imports[one]:
            reasons.append(f"{first.name} imports the built-in bot {built_in}.")
        if code.is_telling or built_in in self._copies[one]:
            reasons.append(
                f"{code.share:.0%} of the smaller one's code is in the other, apart from names, "
                "layout, order and the starter."
            )
            lines = [
                [_line(first, here), _line(second, there)]
                for here, there in self._code.lines(one, other)[:_EXAMPLES]
            ]
        if play.is_telling:
            reasons.append(_same_play(play))
            answers = list(self._examples(one, other))[:_EXAMPLES]
        if not reasons:
            return None
        shares = round(code.share, 3), round(play.share, 3)
        return Pair([first.name, second.name], *shares, " ".join(reasons), lines, answers)

    def _examples(self, one: int, other: int) -> Iterator[str]:
        """Describe a shared answer for each kind of decision that has one."""
        numbers = self._play.unexplained(one, other)
        rarest = {self._situations[number].decision.kind: number for number in reversed(numbers)}
        for number in sorted(rarest.values(), key=numbers.index):
            view, decision = self._situations[number]
            index = self._answers[one][number]
            assert index is not None
            choice = decision.choices[index]
            detail = f"with {len(decision.choices)} choices"
            if decision.kind in ("should_draw", "use_flask"):
                detail = f"at a {view.me.explosion_chance:.0%} chance of exploding"
            elif decision.kind == "buy":
                choice = " ".join(chip.code for chip in choice) or "nothing"
            count = sum(own[number] == index for own in self._answers[: len(self._bots)])
            yield (
                f"{decision.kind} in round {view.round}, {detail}: both say {choice}, "
                f"as {count - 2} of the other {len(self._bots) - 2} bots do."
            )


def _same_play(play: PlayMatch) -> str:
    return (
        f"They agree in {play.same} of the {play.unusual} situations in which either answers "
        "unlike most of the class."
    )


def _line(entry: Entry, place: Place) -> Line:
    text = b"".join(entry.files[place.file].splitlines()[place.line - 1 : place.line])
    return Line(entry.name, *place, text.decode(errors="replace").strip()[:_LONGEST_LINE])
