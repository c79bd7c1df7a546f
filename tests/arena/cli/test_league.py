import csv
import json
import os
import sys

import pytest
from click.testing import CliRunner

from arena.cli import main
from tests.arena.league.conftest import Term, bot


def league(*words, status=0):
    result = CliRunner().invoke(main, ["league", *words], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.mark.slow
def test_a_term_at_the_command_line(desk):
    desk.write("given/contest.toml", 'games = 2\nbots = ["base.py"]\n')
    desk.write("given/base.py", bot(3))
    desk.write("roster.csv", "name,id\nAda,1\n=Bo,2\n")
    desk.write("bot.py", bot(4))
    league("new", "L", "--contest", "given/contest.toml", "--roster", "roster.csv")
    league("new", "L", status=1)
    assert "--as WHO" in league("add", "L", "bot.py", "--trusted", status=1).output
    league("add", "L", "bot.py", "--trusted", "--as", "1")
    played = league("run", "L", "--name", "w1", "--trusted", "-j", "1", "--format", "json")
    ranks = {row["bot"]: row["rank"] for row in json.loads(played.stdout)["standings"]}
    assert set(ranks) == {"Ada", "base"}

    league("remove", "L", "Ada", "--why", "copied")
    assert "Removed from the league: copied" in league("show", "L").stdout
    league("restore", "L", "Ada")
    assert "removed  copied" in league("show", "L", "Ada").stdout
    shown = json.loads(league("show", "L", "--format", "json").stdout)
    assert shown["runs"] == ["w1"]
    assert [
        (one["id"], one["version"], one["status"], one["ranks"]) for one in shown["members"]
    ] == [
        ("1", 1, "ready", {"w1": ranks["Ada"]}),
        ("2", 0, "missing", {}),
    ]
    assert "'=Bo,2," in league("show", "L", "--format", "csv").stdout
    [row] = csv.DictReader(league("invite", "L", "Ada").stdout.splitlines())
    assert list(row) == ["name", "id", "alias", "token"]
    assert row["alias"] == shown["members"][0]["alias"]


def tokens(*words):
    rows = csv.DictReader(league("invite", "L", *words).stdout.splitlines())
    return {row["name"]: row["token"] for row in rows}


def test_inviting_a_latecomer_locks_nobody_out(desk):
    store = Term("name\nAda\nBo\n").league
    first, later = tokens("Ada"), tokens()
    assert list(later) == ["Bo"]
    assert "--all" in league("invite", "L", status=1).stderr
    old = first | later
    assert [store.member_with(token).name for token in old.values()] == ["Ada", "Bo"]
    assert list(tokens("--all")) == ["Ada", "Bo"]
    assert [store.member_with(token) for token in old.values()] == [None, None]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_tokens_change_only_once_they_are_written_and_their_file_is_private(desk):
    def sent_to(path):
        return lambda: os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT, 0o644), 1)

    store, old = Term("name\nAda\n").league, tokens()["Ada"]
    for spoil in (sent_to("/dev/full"), lambda: os.close(1)):
        said = desk.arena("league", "invite", "L", "--all", status=1, preexec_fn=spoil).stderr
        assert "The old tokens and code still work" in said
        assert store.member_with(old)
    desk.arena("league", "invite", "L", "--all", preexec_fn=sent_to("tokens.csv"))
    assert not store.member_with(old)
    assert (desk.folder / "tokens.csv").stat().st_mode & 0o777 == 0o600
