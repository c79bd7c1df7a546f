import re

import pytest

from engine.events import FIELDS
from tests.conftest import ROOT

PLAYTHROUGHS = {
    "set-1": "investor gardener --seed 1",
    "set-2-test-tubes": "gambler cautious --books 2 --test-tubes --seed 2",
    "mixed-no-cards": "random gardener house --books random --no-cards --seed 3",
}


@pytest.mark.parametrize("name", PLAYTHROUGHS)
@pytest.mark.slow
def test_playthrough(desk, checked_in, name):
    told = desk.arena("play", *PLAYTHROUGHS[name].split()).stdout
    checked_in(ROOT / "tests" / "playthroughs" / f"{name}.txt", told)


@pytest.mark.slow
def test_a_replay_tells_what_play_told(desk):
    desk.run("cautious", "gambler")
    replayed = desk.arena("replay", "run", 1).stdout.splitlines()
    played = desk.arena("play", "cautious", "gambler", "--seed", 1).stdout.splitlines()
    assert replayed[1:] == played[:-2]


@pytest.mark.slow
def test_a_replay_shows_what_a_faulty_bot_saw_and_answered(desk):
    desk.run(desk.write("odd.py", "def should_draw(view): return 'perhaps'"), "house")
    assert "See it: arena why run odd 1 " in desk.last.stderr
    told = desk.arena("replay", "run", 1).stdout
    assert re.search(
        r"FAULT in should_draw.*odd.py, line 1.*'perhaps'.*\n.*it saw: pot \[\w\d\]", told
    )


def test_the_docs_list_every_event_with_its_fields():
    page = (ROOT / "docs" / "logs.md").read_text(encoding="utf-8")
    for kind, fields in FIELDS.items():
        assert f"| `{kind}` | {', '.join(f'`{field}`' for field in fields)} |" in page
