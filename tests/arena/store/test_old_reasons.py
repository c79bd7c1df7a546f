"""Runs of formats 1 and 2 have a reason only in words, and a date only in their log."""

import shutil
from pathlib import Path

import pytest

from arena.records.reasons import ReasonKind
from arena.store.old_formats import meta_as_today
from tests.arena.commands.pages import command, data_of


@pytest.mark.parametrize(
    ("reason", "kind"),
    [
        ("Never handed in a bot.", ReasonKind.MISSING),
        ("Removed from the league: bot.py, line 1: copied", ReasonKind.REMOVED),
        ("bot.py, line 3: SyntaxError: expected ':'", ReasonKind.BROKEN),
        ("bot.py, line 1: ModuleNotFoundError: No module named 'x'.", ReasonKind.IMPORT),
        ("bot.pdf is a document.", ReasonKind.UNKNOWN),
    ],
)
def test_an_old_reason_gets_its_kind_and_keeps_its_words(reason, kind):
    meta = meta_as_today({"methods": {}, "skipped": [{"name": "ada", "reason": reason}]}, 2)
    assert [(bot["kind"], bot["reason"]) for bot in meta["skipped"]] == [(kind, reason)]


@pytest.mark.slow
def test_an_old_runs_feedback_has_its_date_and_a_next_step(desk):
    shutil.unpack_archive(Path(__file__).with_name("format_2.zip"), desk.folder)
    desk.write("run/run.log", "2026-03-04 09:05:00 INFO started\n")
    command("feedback", "run", "-o", "pages", "--games", 0, "-j", 1)
    pages = [data_of(page.read_text(encoding="utf-8")) for page in Path("pages").iterdir()]
    assert {page["occasion"]["date"] for page in pages} == {"4 March 2026"}
    (left_out,) = (page for page in pages if "left_out" in page)
    assert left_out["explanation"]["details"] == left_out["left_out"]["reason"]
    assert left_out["explanation"]["steps"]
