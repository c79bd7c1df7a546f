from pathlib import Path

import pytest

import arena
from arena.cli.formats import STANDINGS
from arena.ratings.standings import PUBLIC_FIELDS
from tests.arena.commands.pages import command, data_of, json_from
from tests.arena.league.conftest import BROKEN, Term, bot, write_zip
from tests.arena.store.editing import change

pytestmark = pytest.mark.slow
SEED = 987654321
RAISES = "def should_draw(view): raise ValueError('my secret')"
CANVAS = {
    "amesada_LATE_770011_90001_bot.py": bot(3),
    "bergbo_770012_90002_bot.py": bot(3),
    "colecy_770013_90003_bot.py": RAISES,
    "dorndi_LATE_770014_90004_bot.py": BROKEN,
}
PRIVATE = [
    *("amesada", "bergbo", "colecy", "dorndi", "77001", "late", "secret", "same code"),
    *("no_such_package", "bot.py", "hideout", "rivalbot", str(SEED)),
]


def play(desk, **options):
    options = {"games": 4, "players": 2, "seed": SEED, "trusted": True, "jobs": 1} | options
    arena.run(write_zip("class.zip", CANVAS), out="hideout", on_fault="ignore", **options)


def all_that_is_said(desk, run):
    said = (desk.arena("standings", run, "--anonymous", "--format", name) for name in STANDINGS)
    return "".join(each.stdout + each.stderr for each in said).lower()


def assert_is_the_reports(run, *flags):
    command("report", run, "--anonymous", "-o", "page.html", *flags)
    page = data_of(Path("page.html").read_text(encoding="utf-8"))
    shown = json_from("standings", run, "--anonymous", *flags)
    columns = ("bot", *PUBLIC_FIELDS)
    assert shown["standings"] == [{name: row[name] for name in columns} for row in page["bots"]]
    assert shown["skipped"] == [{"name": row["bot"]} for row in page["run"]["skipped"]]
    assert shown["against"] == sorted(page["run"]["against"])
    assert shown["total_games"] == page["run"]["total_games"]
    return shown


@pytest.mark.parametrize("against", [[], ["rivalbot.py", "house"]])
def test_every_format_has_the_reports_aliases_and_nothing_private(desk, against):
    desk.write("rivalbot.py", bot(2))
    play(desk, against=against)
    said = all_that_is_said(desk, "hideout")
    assert [text for text in PRIVATE if text in said] == []
    assert_is_the_reports("hideout", "--rank-by", "adjusted")
    shown = assert_is_the_reports("hideout")
    for row in shown["standings"]:
        assert said.count(row["bot"].lower()) >= len(STANDINGS)
    assert said.count(shown["skipped"][0]["name"].lower()) == len(STANDINGS)


def test_half_a_pass_does_not_tell_who_sat_where(desk):
    play(desk)
    for table in ("games", "seats", "faults"):
        change(f"DELETE FROM {table} WHERE game > 4")(Path("hideout/run.sqlite"))
    change("DELETE FROM meta WHERE key = 'scoreboard'")(Path("hideout/run.sqlite"))
    shown = assert_is_the_reports("hideout")
    assert shown["partial"]
    assert len({row["games"] for row in shown["standings"]}) == 1


def test_a_leagues_teams_keep_their_aliases_and_hide_their_students(desk):
    term = Term(
        "name,id,team\nAda Ames,770011,Reds\nBo Berg,770012,Reds\nCy Cole,770013,Blues\n", "team"
    )
    term.add(desk.write("mine.py", bot(3)), who="Reds")
    command("league", "remove", "L", "Blues", "--why", "copied")
    term.run("w")
    said = all_that_is_said(desk, "L/runs/w")
    assert [
        text for text in ("ada ames", "cy cole", "reds", "blues", "77001", "copied") if text in said
    ] == []
    shown = assert_is_the_reports("L/runs/w")
    assert {row["bot"] for row in shown["standings"]} == {"house", term.league.member("Reds").alias}
    assert shown["skipped"] == [{"name": term.league.member("Blues").alias}]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv", "a.json"])
def test_only_the_anonymous_file_may_lie_in_a_site(desk, name):
    term = Term("name\nAda\n")
    term.add(desk.write("mine.py", bot(3)), who="Ada")
    term.run("w")
    site, standings = ("league", "site", "L", "-o", "site"), ("standings", "L/runs/w", "-o")
    command(*site)
    for _ in ("written", "replaced"):
        command(*standings, f"site/{name}", "--anonymous")
    command(*site)
    assert "is private" in command(*standings, f"site/{name}", status=1)
    command(*standings, name)
    Path(name).replace(f"site/{name}")
    assert "holds the private file" in command(*site, status=2)
