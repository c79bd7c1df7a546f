"""`league site --real-names`."""

import shutil
from pathlib import Path

import pytest

from tests.arena.commands.pages import all_text, command, data_of
from tests.arena.league.conftest import BROKEN, Term, bot
from tests.arena.report.conftest import browser, visit  # noqa: F401

pytestmark = pytest.mark.slow
SITE = ("league", "site", "L", "-o", "site")
ROSTER = """\
name,id,email,team
Kim Lee,770011,one@uni.edu,
Kim Lee,770012,two@uni.edu,
Ada Ames,770013,ada@uni.edu,Reds
Bo Berg,770014,bo@uni.edu,Reds
Cy Cole,770015,cy@uni.edu,
"""
RAISES = "def should_draw(view):\n    print('my secret')\n    raise ValueError('my secret')"


@pytest.fixture
def term(desk):
    term = Term(ROSTER, "team")
    term.add(desk.write("one@uni.edu.py", RAISES), who="770011")
    for who, source in {"770012": bot(2), "Reds": bot(4), "Cy Cole": BROKEN}.items():
        term.add(desk.write("mine.py", source), who=who)
    return term


def text_of_site():
    index, report = (
        Path("site", f"{name}.html").read_text("utf-8") for name in ("index", "report")
    )
    return index + all_text(report)


def report():
    return data_of(Path("site/report.html").read_text(encoding="utf-8"))


def test_it_has_todays_names_and_nothing_private(term):
    term.run("w")
    command("league", "rename", "L", "Reds", "Greens")
    command(*SITE, "--real-names")
    assert {row["bot"] for row in report()["bots"]} == {
        "Kim Lee (1)",
        "Kim Lee (2)",
        "Greens",
        "house",
    }
    assert report()["games"]
    aliases = [member.alias for member in term.league.members()]
    private = ("77001", "uni.edu", "my secret", "no_such_package", "Ada Ames", *aliases)
    assert [text for text in private if text in text_of_site()] == []


@pytest.mark.parametrize("name", ["di@uni.edu", "s2027123", "Cy 770015"])
def test_a_name_that_holds_an_id_or_an_address_stays_an_alias(desk, term, name):
    term.add(desk.write("mine.py", bot(3)), who="Cy Cole")
    command("league", "rename", "L", "Cy Cole", name)
    term.run("w")
    assert f"their aliases are shown: {name}." in command(*SITE, "--real-names")
    assert name not in text_of_site()
    assert term.league.member(name).alias in [row["bot"] for row in report()["bots"]]
    assert report()["hides_seating"]


def test_a_member_is_told_from_a_reference_bot_of_the_same_name(desk, term):
    desk.write("L/contest.toml", 'games = 2\nbots = ["base.py"]')
    desk.write("L/base.py", bot(1))
    term.run("w")
    command("league", "rename", "L", "Reds", "base")
    command(*SITE, "--real-names")
    assert {"base", "base (member)"} <= {row["bot"] for row in report()["bots"]}


def test_a_login_is_no_name(desk):
    term = Term()
    term.add({f"Quacks_{who}_attempt_2027-01-01-10-00-00_bot.py": bot(3) for who in ("jdoe", "rr")})
    term.run("w")
    command(*SITE, "--real-names")
    aliases = {member.alias for member in term.league.members()}
    assert {row["bot"] for row in report()["bots"]} == {"house", *aliases}


def test_it_is_written_again_and_goes_back_to_aliases_unless_asked(term):
    term.run("w")
    for _ in ("written", "replaced"):
        command(*SITE, "--real-names")
    command(*SITE)
    assert "Kim Lee" not in text_of_site()


def test_no_page_with_real_names_stays_beside_aliases(term):
    term.run("w")
    Path("site").mkdir()
    command("league", "site", "L", "-o", "site/club", "--real-names")
    assert "holds the private file" in command(*SITE, status=2)
    command(*SITE, "--real-names")
    shutil.rmtree("site/club")
    shutil.rmtree("L/runs/w")
    assert "report.html" in command(*SITE, status=2)


@pytest.mark.parametrize("words", ["report L/runs/w --private", "standings L/runs/w"])
def test_a_private_file_is_refused_with_real_names_too(term, words):
    term.run("w")
    Path("site").mkdir()
    command(*words.split(), "-o", "site/a.html")
    assert "holds the private file" in command(*SITE, "--real-names", status=2)


def test_a_row_leads_to_its_page_in_the_report(term, visit):  # noqa: F811
    term.run("w")
    command(*SITE, "--real-names")
    page = visit(Path("site/index.html"))
    page.click("td >> text=Kim Lee (2)")
    page.wait_for_selector("h1:has-text('Kim Lee')")
    assert "Kim Lee (2)" in page.inner_text("h1")
