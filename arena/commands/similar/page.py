"""The teacher's page of copies: the groups, and each pair's code side by side."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice

from arena.commands.similar.result import ABOUT_FIRST, Similarities, headline
from arena.copies.authors import Work
from arena.copies.by_code import CodeComparison
from arena.copies.fingerprints import compared_files
from arena.copies.groups import groups_of
from arena.copies.pairs import Evidence
from arena.report.contents import Data
from arena.report.pages import page_of
from arena.text.line_ends import source_lines
from arena.text.printable import printable
from engine.reference import reference

_ALL_PAIRS_UP_TO = 10
"""A group with more pairs shows only those that are needed to join it."""
_MOST_LINES, _LONGEST_LINE = 2000, 300


def page_of_copies(result: Similarities, evidence: Sequence[Evidence], code: CodeComparison) -> str:
    by_names = {tuple(found.pair.bots): found for found in evidence}
    sources: dict[bytes, int] = {}  # Each is in the page once, however many pairs show it.

    def side(name: str, work: Work, other: Work, earliest: Work) -> Data:
        shared = code.shared_places(work, other)
        files = []
        for path in compared_files(work.entry):
            same_code, personal = (
                sorted(line for file, line in places if file == path) for places in shared
            )
            if same_code or personal or path == work.entry.main:
                source = sources.setdefault(work.entry.files[path], len(sources))
                files.append({"path": path, "source": source, "code": same_code, "marks": personal})
        return {
            "name": name,
            "version": work.version,
            "loads": work.loads,
            "first_version": earliest.version,
            "when": earliest.when,
            "files": files,
        }

    def shown(found: Evidence) -> Data:
        sides = map(side, found.pair.bots, found.works, found.works[::-1], found.earliest)
        return asdict(found.pair) | {
            "lines": [],
            "sides": list(sides),
            "classmates": found.are_classmates,
        }

    groups = [
        {
            "names": names,
            "all_pairs": len(pairs),
            "pairs": [
                shown(by_names[tuple(pair.bots)])
                for pair in (pairs if len(pairs) <= _ALL_PAIRS_UP_TO else links)
            ],
        }
        for names, pairs, links in groups_of(result.pairs)
    ]
    data = {
        "audience": "teacher",
        "headline": headline(result),
        "caution": result.caution,
        "about_first": ABOUT_FIRST,
        "notes": result.notes,
        "groups": groups,
        "sources": list(map(_lines, sources)),
    }
    return page_of(data, reference(), "similar.js")


def _lines(source: bytes) -> Data:
    lines = source_lines(source.decode("utf-8-sig", "replace").rstrip())
    shown = (line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines)
    texts = [printable(line.expandtabs(4)) for line in islice(shown, _MOST_LINES)]
    return {"lines": texts, "more": len(lines) - len(texts)}
