import json
from pathlib import Path
from unittest.mock import patch

import pytest

from arena.errors import UsageError
from arena.league import trial
from arena.records.reasons import ReasonKind
from arena.seats.probe import find_protection
from tests.arena.league.conftest import BROKEN, Term, bot, waiting_in, write_zip

pytestmark = pytest.mark.slow


@pytest.fixture
def league(desk, monkeypatch):
    monkeypatch.setattr("arena.commands.check.job.GAMES", 4)
    return Term("name\nAda\n").league


def tried(league, name, content, room=10**6):
    [ada] = league.members()
    content = content if isinstance(content, bytes) else content.encode()
    with patch.object(trial, "STORED_BYTES", room):
        version = league.receive(ada, name, content).version
        trial.try_until_points(league, (ada.number, version), sandbox="auto")
    return league.versions(ada)[-1]


def test_each_trial_has_fresh_deals_and_a_broken_bot_displaces_nothing(league):
    cell = {"cell_type": "code", "source": [bot(4)], "metadata": {}}
    first = tried(league, "a.py", bot(4))
    second = tried(league, "a.ipynb", json.dumps({"nbformat": 4, "cells": [cell]}))
    assert first.trial.adjusted_score != second.trial.adjusted_score
    assert first.trial.adjusted_score_low < first.trial.adjusted_score
    third = tried(league, "é" * 150 + ".py", BROKEN)
    assert third.status == "rejected"
    assert "upload a zip with your bot and no_such_package.py" in third.problems[0]
    assert "install" not in third.problems[0]
    assert league.histories(None)[0].version == 2


def test_what_is_not_one_bot_is_rejected_under_its_own_name(league):
    two = write_zip("two.zip", {"ann/bot.py": bot(3), "ben/bot.py": bot(4)})
    big = write_zip("big.zip", {"bot.py": bot(3) + "#" * 2000})
    for name, content, why in (
        ("two.zip", Path(two).read_bytes(), "two.zip holds 2 bots"),
        ("big.zip", Path(big).read_bytes(), "big.zip unpacks to"),
        ("bot.docx", b"PK", "bot.docx "),
    ):
        version = tried(league, name, content, room=1000)
        assert version.status == "rejected"
        assert version.problems[0].startswith(why)


def test_a_broken_contest_leaves_the_upload_waiting(league):
    league.contest_file.write_text("games = ")
    with pytest.raises(UsageError):
        tried(league, "a.py", bot(4))
    assert len(waiting_in(league)) == 1


def test_a_bot_cannot_read_the_league(league):
    if not find_protection().is_full:
        pytest.skip("there is no full sandbox here")
    store = league.folder.absolute() / "league.sqlite"
    version = tried(league, "a.py", f"open({str(store)!r}, 'rb').read()\n{bot(4)}")
    assert version.status == "rejected"
    assert "PermissionError" in version.problems[0]


def test_a_rejected_upload_has_the_kind_of_its_reason(league):
    league.contest_file.write_text('forbid = ["expert"]')
    uploads = {
        ("a.py", "1 / 0"): ReasonKind.BROKEN,
        ("a.py", BROKEN): ReasonKind.IMPORT,
        ("a.py", "from bots.expert import *"): ReasonKind.FORBIDDEN,
        ("a.py", "def shuold_draw(view): pass"): ReasonKind.NO_BOT,
        ("a.txt", bot(4)): ReasonKind.NO_BOT,
    }
    assert {upload: tried(league, *upload).reason_kind for upload in uploads} == uploads


def test_a_zip_is_one_members_work_as_in_a_download(league):
    work = write_zip("work.zip", {"mine.py": bot(3), "report.pdf": ""})
    version = tried(league, "work.zip", Path(work).read_bytes())
    assert (version.status, version.main, version.trial.games) == ("ready", "mine.py", 4)


def test_a_member_is_shown_the_moment_of_a_fault_and_no_command(league):
    source = "def should_draw(view):\n    assert view.round != 4\n    return False"
    findings = tried(league, "a.py", source).trial.findings
    assert "What it saw:\n    In round 4: " in findings
    assert "Bag:  " in findings
    assert "See it" not in findings
