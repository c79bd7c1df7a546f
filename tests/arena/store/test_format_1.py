"""A run of the first release. It is never made again: every later release must open it whole."""

import json
import shutil
from pathlib import Path

import pytest

from engine.reference import RULES_VERSION
from tests.conftest import UNASKED


@pytest.fixture
def kept(desk):
    """Unpacks the run, and returns what its own release printed of it."""
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), desk.folder)
    return lambda name: (desk.folder / name).read_text(encoding="utf-8")


@pytest.mark.slow
def test_every_game_and_row_is_as_it_was(desk, kept):
    assert desk.export() == kept("games.jsonl")
    assert desk.arena("export", "run", "--format", "csv").stdout == kept("games.csv")
    now = json.loads(desk.arena("standings", "run", "--format", "json").stdout)
    then = json.loads(kept("standings.json"))
    skipped = [{**one, "notes": [], "late": False} for one in then["skipped"]]
    assert (now["seed"], now["total_games"], now["skipped"]) == (1, 6, skipped)
    for row, old in zip(now["standings"], then["standings"], strict=True):
        assert old.items() <= row.items()


@pytest.mark.slow
def test_its_faults_and_prints_still_show(desk, kept):
    told = "".join(desk.arena("replay", "run", game).stdout for game in range(1, 7))
    assert "ZeroDivisionError" in told
    assert "exited with status 1" in told
    desk.arena("report", "run", "--private")
    assert "thinking of rubies" in kept("run/report-private.html")


@pytest.mark.skipif(RULES_VERSION != 1, reason="it was played under version 1 of the rules")
@pytest.mark.slow
def test_it_verifies_and_goes_on(desk, kept):
    desk.arena("resume", "run", "--games", 8, *UNASKED)
    assert "12 games" in desk.arena("verify", "run").stdout
    assert desk.export().startswith(kept("games.jsonl"))
