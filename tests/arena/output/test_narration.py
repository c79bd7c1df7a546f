import re

import pytest

from arena.output.rule_sheet import markdown_tables
from engine.events import FIELDS
from engine.reference import reference
from tests.conftest import ROOT

PLAYTHROUGHS = {
    "set-1": "investor gardener --seed 1",
    "set-2-test-tubes": "gambler cautious --books 2 --test-tubes --seed 2",
    "mixed-no-cards": "random gardener house --books random --no-cards --seed 3",
}


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_playthrough(desk, checked_in, name):
    told = desk.arena("play", *PLAYTHROUGHS[name].split()).stdout
    checked_in(ROOT / "tests" / "playthroughs" / f"{name}.txt", told)


def test_a_replay_tells_what_play_told(desk):
    desk.run("cautious", "gambler")
    replayed = desk.arena("replay", "run", 1).stdout.splitlines()
    played = desk.arena("play", "cautious", "gambler", "--seed", 1).stdout.splitlines()
    assert replayed[1:] == played[:-2]


def test_a_replay_shows_what_a_faulty_bot_saw_and_answered(desk):
    desk.run(desk.write("odd.py", "def should_draw(view): return 'perhaps'"), "house")
    assert "arena replay run 1" in desk.last.stderr
    told = desk.arena("replay", "run", 1).stdout
    assert re.search(
        r"FAULT in should_draw.*odd.py, line 1.*'perhaps'.*\n.*it saw: pot \[\w\d\]", told
    )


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


def test_the_docs_tables_are_the_engines(checked_in):
    page = ROOT / "docs" / "rules.md"
    text = page.read_text(encoding="utf-8")
    for name, table in markdown_tables(reference()).items():
        before, _, rest = text.partition(f"<!-- {name} -->")
        after = rest[rest.index(f"<!-- /{name} -->") :]
        text = f"{before}<!-- {name} -->\n{table}\n{after}"
    checked_in(page, text)


def test_the_docs_list_every_event_with_its_fields():
    page = (ROOT / "docs" / "logs.md").read_text(encoding="utf-8")
    for kind, fields in FIELDS.items():
        assert f"| `{kind}` | {', '.join(f'`{field}`' for field in fields)} |" in page
