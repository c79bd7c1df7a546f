import csv
import json

import pytest
from click.testing import CliRunner

from arena.cli import main
from tests.arena.league.conftest import bot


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
