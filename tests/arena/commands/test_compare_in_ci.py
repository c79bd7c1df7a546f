"""`--fail-if` and `--format markdown`."""

import json
from dataclasses import replace

import pytest

from arena.commands.compare.failing import why_it_fails
from arena.commands.compare.result import ComparedBot, Comparison, as_markdown
from arena.ratings.sequential import Estimate

NEW, OLD = (ComparedBot(name, 0.25, 50, 0, 0, None, 50, 0) for name in ("new", "old"))
GAP = Estimate(0, -1, 1)
UNCLEAR = Comparison("unclear", "points", 0.5, 24, 1, ["house"], NEW, OLD, GAP, GAP, GAP)
SHORT = ("--against", "house", "--players", 2, "--seed", 1, "-j", 1, "--quiet")


def failures(comparison):
    return [rule for rule in ("worse", "not-better") if why_it_fails(comparison, rule)]


@pytest.mark.parametrize(
    ("verdict", "fails"),
    [
        ("better", []),
        ("same", ["not-better"]),
        ("unclear", ["not-better"]),
        ("worse", ["worse", "not-better"]),
    ],
)
@pytest.mark.parametrize("forfeits", [0, 1])
def test_the_verdict_decides(verdict, fails, forfeits):
    assert failures(replace(UNCLEAR, verdict=verdict, new=replace(NEW, forfeits=forfeits))) == fails


@pytest.mark.slow
def test_a_failure_prints_the_result_and_one_line(desk):
    words = ("compare", "random", "investor", *SHORT, "--trusted", "--format", "json")
    failed = desk.arena(*words, "--fail-if", "worse", status=1)
    assert json.loads(failed.stdout)["verdict"] == "worse"
    assert failed.stderr == "Failed by --fail-if worse: random is worse than investor.\n"
    assert desk.arena(*words).stdout == failed.stdout
    passed = desk.arena(
        "compare", "investor", "random", *SHORT, "--trusted", "--fail-if=not-better"
    )
    assert passed.stderr == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "games", "says"), [("dies.py", 40, "withdrawn"), ("house", 2, "forfeited every game")]
)
def test_a_broken_bot_fails_though_the_verdict_is_unclear(desk, old, games, says):
    dies = desk.write("dies.py", "import os\ndef should_draw(view): os._exit(1)")
    flags = (*SHORT, "--games", games, "--fail-if", "worse", "--format", "json")
    failed = desk.arena("compare", dies, old, *flags, status=1)
    assert json.loads(failed.stdout)["verdict"] == "unclear"
    assert says in failed.stderr


@pytest.mark.slow
def test_a_bot_that_does_not_load_is_an_error(desk):
    broken = desk.write("broken.py", "def buy(view:")
    failed = desk.arena("compare", broken, "house", *SHORT, "--fail-if", "worse", status=1)
    assert (failed.stdout, "broken cannot play" in failed.stderr) == ("", True)


def test_markdown_is_short_and_a_bots_words_stay_text():
    message = "@all <img src=x>\n\n| [a](http://a.org) " + "long " * 1000
    new = replace(NEW, bot="a|b", faults=1, first_fault=message)
    text = as_markdown(replace(UNCLEAR, verdict="worse", new=new, old=replace(OLD, bot="@old")))
    verdict, table, *_, fault = text.split("\n\n")
    assert verdict == r"**a\|b is worse than `@old`, by 0.00 adjusted points a game.**"
    assert [row.replace(r"\|", "").count("|") for row in table.splitlines()] == [6] * 4
    assert r"`@all` \<img src=x\> \| `[a](http://a.org)` long" in fault
    assert len(text) < 1000
