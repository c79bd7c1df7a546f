"""Runs of releases 2 and 3. They are never made again: every later release must open them whole."""

import json
import shutil
from pathlib import Path

import pytest

import arena
from arena.commands.export import export
from arena.commands.standings import render
from arena.store.reader import StoredRun
from engine.reference import RULES_VERSION


@pytest.fixture(params=["format_2.zip", "format_3.zip"])
def kept(desk, request):
    """Unpacks the run, and returns what its own release printed of it."""
    shutil.unpack_archive(Path(__file__).with_name(request.param), desk.folder)
    return lambda name: (desk.folder / name).read_text(encoding="utf-8")


def test_every_game_and_row_is_as_it_was(kept):
    assert "".join(export(Path("run"), "jsonl")) == kept("games.jsonl")
    now = json.loads(render(arena.standings("run"), "json"))
    then = json.loads(kept("standings.json"))
    assert now["rank_by"] == "adjusted"
    for part in ("standings", "skipped"):
        for row, old in zip(now[part], then[part], strict=True):
            assert old.items() <= row.items()
    first = next(row for row in now["standings"] if row["bot"] == "first")
    assert (first["id"], first["late"]) == ("11", True)


@pytest.mark.slow
@pytest.mark.skipif(RULES_VERSION != 1, reason="it was played under version 1 of the rules")
def test_it_goes_on_verifies_and_is_reviewed(desk, kept):
    guarded = {"sandbox": "available", "jobs": 1, "on_fault": "ignore"}
    assert arena.resume("run", games=9, **guarded).total_games == 9
    assert "9 games" in desk.arena("verify", "run").stdout
    assert desk.export().startswith(kept("games.jsonl"))
    assert arena.review("run", "second", games=2).advice[0].kind == "buy"
    assert "thinking of rubies" not in kept("run/report.html")
    desk.arena("report", "run", "--private")
    assert "thinking of rubies" in kept("run/report-private.html")


@pytest.mark.parametrize("kept", ["format_3.zip"], indirect=True)
def test_what_format_3_added_is_read(kept):
    with StoredRun("run") as run:
        assert (run.format, run.started.year) == (3, 2027)
        assert [starter.main for starter in run.starters()] == ["starter.py"]
        assert [(bot.name, bot.kind) for bot in run.skipped] == [("third", "import")]
        (unloadable,) = run.unloadable()
        assert b"no_such_package" in unloadable.files[unloadable.main]
