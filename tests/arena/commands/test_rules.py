import re

from arena.commands.rules import _books, _prices
from engine.reference import reference
from tests.conftest import ROOT


def test_arena_rules_shows_the_books_in_play(desk):
    sheet = desk.arena("rules", "--books", "green=3", "--no-cards").stdout
    assert re.findall(r"^  (\w+-\d):", sheet, re.MULTILINE) == [
        "green-3",
        "blue-1",
        "red-1",
        "yellow-1",
        "purple-1",
    ]
    assert "G1 6, G2 11, G4 21" in sheet
    assert "double-die" not in sheet
    assert "double-die" in desk.arena("rules").stdout


def markdown_tables(reference):
    books = [(f"`{id}`", _prices(book), book["text"]) for id, book in _books(reference)]
    cards = [(f"`{id}`", card["color"], card["text"]) for id, card in reference["cards"].items()]
    glasses = range(1, len(reference["glasses"]) + 1)
    return {
        "books": _markdown(("book", "prices", "rule"), books),
        "cards": _markdown(("card", "color", "rule"), cards),
        "glasses": _markdown(("glass", *map(str, glasses)), [("pays", *reference["glasses"])]),
    }


def _markdown(headings, rows):
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def test_the_docs_tables_are_the_engines(checked_in):
    page = ROOT / "docs" / "rules.md"
    text = page.read_text(encoding="utf-8")
    for name, table in markdown_tables(reference()).items():
        before, _, rest = text.partition(f"<!-- {name} -->")
        after = rest[rest.index(f"<!-- /{name} -->") :]
        text = f"{before}<!-- {name} -->\n{table}\n{after}"
    checked_in(page, text)
