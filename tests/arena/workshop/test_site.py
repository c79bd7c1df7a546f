"""`arena workshop` without a browser: what it writes, what it leaves out, and what it serves."""

import re
import socket
from importlib.metadata import PathDistribution
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from arena.entries.starters import starter
from arena.lessons.course import lessons
from arena.saving.page_data import data_of
from arena.workshop import packing
from arena.workshop.bot_reference import FUNCTIONS, members_by_class
from engine import KINDS, make_view
from tests.conftest import POSIX

BOT = "def should_draw(view):\n    return view.me.white_total < 5  # {}\n"


def all_that_is_in(folder):
    """Every file's name and content, also from inside the zips."""
    found = {}
    for path in (path for path in folder.rglob("*") if path.is_file()):
        found[path.relative_to(folder).as_posix()] = content = path.read_bytes()
        if path.suffix == ".zip":
            with ZipFile(BytesIO(content)) as archive:
                found |= {f"{path.name}/{name}": archive.read(name) for name in archive.namelist()}
    return found


def test_a_site_has_the_starter_and_the_lessons_and_can_be_written_again(desk):
    assert "index.html" in desk.arena("workshop", "-o", "new/site").stdout
    before = desk.files()
    data = data_of(desk.folder / "new/site/index.html")
    assert data["starter"]["code"].encode() == starter() + b"\n"
    assert [it["solution"] for it in data["lessons"]] == [it.solution for it in lessons()]
    desk.arena("workshop", "-o", "new/site")
    assert desk.files() == before


def test_a_site_holds_nothing_of_the_teachers(desk):
    desk.write("kit/bot.py", "from tools import odds\n" + BOT.format("</script> to start"))
    desk.write("kit/tools/__init__.py", "")
    desk.write("kit/tools/odds.py", "def table(n): return open(f'tables/{n}.json')")
    desk.write("kit/solution.py", BOT.format("SECRET"))
    desk.write("kit/teacher/odds.py", "SECRET = 1")
    desk.write("kit/tables/1.json", "[]")
    desk.write("kit/roster.csv", "name\nSECRET")
    desk.write("SECRET_bot.py", BOT.format("SECRET"))
    contest = """
        starter = "kit"  # SECRET
        bots = ["house", "SECRET_bot.py"]
        [grades]
        beats = { "SECRET_bot.py" = 100 }
    """
    desk.write("contest.toml", contest)
    said = desk.arena("workshop", "--contest", "contest.toml", "-o", "site").stderr
    files = all_that_is_in(desk.folder / "site")
    ours = "packages.zip/"  # It has words such as LEAST_SECRET_SEED.
    assert [name for name, it in files.items() if b"SECRET" in it and ours not in name] == []
    assert [name for name, it in files.items() if str(desk.folder).encode() in it] == []
    assert b'against = ["house"]' in files["contest.zip/contest.toml"]
    data = data_of(desk.folder / "site/index.html")
    assert data["starter"]["helpers"] == ["tables/1.json", "tools/__init__.py", "tools/odds.py"]
    assert "does not name them: roster.csv, solution.py and teacher/odds.py" in said
    assert "stay secret: SECRET_bot.py" in said
    assert files["index.html"].count(b"</script>") == 3, "the import map, the script and the data"
    line = lessons()[-2].solution.splitlines()[-2].strip().encode()
    assert {it["solution"] for it in data["lessons"]} == {""}, "since the contest is graded"
    assert [name for name, it in files.items() if "lessons/" in name and line in it] == []


def test_a_bot_that_was_put_among_the_built_in_ones_is_not_packed(desk, monkeypatch):
    for name in ("arena/a.py", "engine/b.py", "bots/__init__.py", "bots/teachers.py"):
        desk.write(name, "")
    monkeypatch.setattr(packing, "OUR_ROOT", desk.folder)
    monkeypatch.setattr(packing, "BUILT_IN_FOLDER", desk.folder / "bots")
    monkeypatch.setattr(packing, "OWN_BOTS", ())
    names = ZipFile(BytesIO(packing.packages_zip.__wrapped__())).namelist()
    assert [name for name in names if name.startswith("bots/")] == ["bots/__init__.py"]


def test_a_licence_that_is_listed_but_was_not_installed_is_passed_over(desk, monkeypatch):
    desk.write("six.egg-info/SOURCES.txt", "LICENSE\nCOPYING\n")
    desk.write("COPYING", "")
    old_install = PathDistribution(desk.folder / "six.egg-info")
    monkeypatch.setattr(packing, "distribution", lambda _: old_install)
    names = ZipFile(BytesIO(packing.packages_zip.__wrapped__())).namelist()
    assert [name for name in names if name.startswith("licences/six/")] == ["licences/six/COPYING"]


def test_a_starter_of_several_bots_is_refused_and_none_is_guessed(desk):
    for name in ("kit/solution.py", "kit/starter.py"):
        desk.write(name, BOT.format(name))
    desk.write("contest.toml", 'starter = "kit"')
    said = desk.arena("workshop", "--contest", "contest.toml", "-o", "site", status=2).stderr
    assert "holds several bots: solution and starter" in said


def test_a_starter_without_a_bot_is_refused(desk):
    desk.write("kit/notes.txt", "To do")
    desk.write("contest.toml", 'starter = "kit"')
    said = desk.arena("workshop", "--contest", "contest.toml", "-o", "site", status=2).stderr
    assert "kit holds no bot" in said


def test_a_starter_that_imports_a_reference_bot_is_refused(desk):
    desk.write("baseline.py", BOT.format("the teacher's"))
    desk.write(
        "start.py", "import baseline\ndef should_draw(view): return baseline.should_draw(view)"
    )
    desk.write("contest.toml", 'starter = "start.py"\nbots = ["baseline.py"]')
    said = desk.arena("workshop", "--contest", "contest.toml", "-o", "site", status=2).stderr
    assert "uses baseline.py, which is the contest's bot" in said
    assert not (desk.folder / "site").exists()


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("index.html", "<h1>My page</h1>", "is not this command's own"),
        ("starter.zip", "my own", "is not this command's own"),
        ("tokens.csv", "name,id,alias,token\n", "must not be posted"),
        ("baseline.py", BOT, "would be posted with"),
        ("old/solution.py", BOT, "would be posted with"),
    ],
)
def test_a_folder_with_something_to_lose_or_to_hide_is_left_alone(desk, name, content, said):
    desk.write(f"site/{name}", content)
    desk.write("contest.toml", 'bots = ["site/baseline.py"]' * (name == "baseline.py"))
    before = desk.files()
    with desk.start("workshop", "--contest", "contest.toml", "-o", "site") as process:
        assert said in process.communicate()[1]
    assert desk.files() == before


def test_a_site_is_not_written_into_the_starter_and_a_package_that_it_needs_is_named(desk):
    desk.write("kit/bot.py", f"import json, numpy, odds\nfrom engine import View\n{BOT}")
    desk.write("kit/odds.py", "")
    words = ("workshop", "--contest", desk.write("contest.toml", 'starter = "kit"'), "-o")
    assert "lies in the contest's kit" in desk.arena(*words, "kit/site", status=2).stderr
    assert "imports numpy, which the browser" in desk.arena(*words, "site").stderr


def test_a_private_file_is_not_written_into_a_workshop(desk):
    desk.arena("workshop", "-o", "site")
    desk.run("house", "random", "--trusted")
    said = desk.arena("standings", "run", "-o", "site/standings.csv", status=1).stderr
    assert "is a site that gets posted" in said


@POSIX
def test_without_a_folder_it_serves_on_loopback_and_opens_a_browser(desk):
    with desk.start("workshop", "--port", 0, env={"BROWSER": "echo opened %s"}) as process:
        address = re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0]
        with urlopen(address) as page, urlopen(f"{address}workshop/scripts/main.js?1") as script:
            assert b"<title>Workshop" in page.read()
            assert script.headers["Content-Type"].startswith("text/javascript")
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{address}../pyproject.toml")
        assert process.stdout.readline() == f"opened {address}\n"


def test_a_port_that_is_taken_is_named(desk):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = desk.arena("workshop", "--port", port, status=1).stderr
    assert f"cannot listen on port {port}" in said


def test_the_reference_explains_all_that_a_bot_can_see_and_decide():
    view, classes = make_view(pot="O1"), members_by_class()
    assert tuple(FUNCTIONS) == KINDS
    for thing, inherited in (
        (view, object),
        (view.me, object),
        (view.me.space, tuple),
        (view.me.pot[0], str),
    ):
        public = {name for name in dir(thing) if not name.startswith("_")}
        own = (public - {*dir(inherited), "from_code"}) | (
            {"index"} if inherited is tuple else set()
        )
        explained = {it.name for it in classes[type(thing).__name__] if it.meaning}
        assert explained == own
