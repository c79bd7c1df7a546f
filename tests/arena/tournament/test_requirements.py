"""What a bot says that it needs, against what is installed and allowed."""

import json
import platform
from importlib.metadata import version

import pytest

import arena
from arena.tournament.field import one_entry
from arena.tournament.requirement_notes import requirement_notes
from tests.arena.entries.samples import bot, write
from tests.arena.store.editing import change
from tests.conftest import UNASKED

ABSENT = "requirements.txt names what is not installed here: absent-thing"


@pytest.mark.parametrize(
    "content",
    [
        b"numpy\nAbsent_Thing[fast]>=1  # why\n",
        "numpy\r\nabsent.thing==1\r\n".encode("utf-16"),
        b"--index-url https://example.org\nabsent-thing==1 \\\n  --hash=sha256:00\n-e .\n./local",
        b"absent-thing @ git+https://example.org/a.git#egg=a\nquacks-arena>=99",
        b"absent-thing; python_version > '3'\nother; sys_platform == 'nowhere'\n???",
        b"absent-thing\nclick>=" + b"9" * 5000,
    ],
)
def test_requirements_as_people_write_them(content):
    assert requirement_notes({"requirements.txt": content}, None) == [ABSENT]


@pytest.mark.parametrize(
    ("content", "notes"),
    [
        (b'[project]\ndependencies = ["absent-thing"]\n[dependency-groups]\ndev = ["more"]', 1),
        (b'[tool.poetry.dependencies]\npython = "^3.10"\nabsent-thing = "^1"', 1),
        (b"[project]\ndependencies = 3", 0),
        (b"[project", 0),
    ],
)
def test_pyproject(content, notes):
    expected = [ABSENT.replace("requirements.txt", "pyproject.toml")] * notes
    assert requirement_notes({"pyproject.toml": content}, None) == expected


def test_another_version_is_named():
    assert requirement_notes({"requirements.txt": b"numpy<1"}, None) == [
        f"requirements.txt asks for other versions: numpy<1 ({version('numpy')} here)"
    ]


def test_the_contests_import_names_allow_their_packages_and_what_those_need():
    files = {"requirements.txt": b"PyYAML\npytest\npluggy\nnumpy\nabsent-thing"}
    assert requirement_notes(files, {"yaml", "pytest"}) == [
        "requirements.txt names what this contest does not allow: absent-thing and numpy"
    ]


def test_the_list_goes_with_a_bot_in_src(desk):
    write({"src/bot.py": bot(), "requirements.txt": "absent-thing"}, "p")
    write({"mine.py": bot(), "requirements.txt": "absent-thing", ".gitignore": ""}, "q")
    for place in ("p", "q/mine.py"):
        assert requirement_notes(one_entry(place).requirement_files, None) == [ABSENT]


@pytest.mark.slow
def test_a_run_says_so_of_those_who_play_and_those_who_cannot(desk):
    write({"a/bot.py": bot(), "b/bot.py": bot(1, "absent_thing")})
    write({f"{name}/requirements.txt": "absent-thing" for name in "ab"})
    assert desk.run("a", "b", "house", games=2)["a"]["notes"] == [ABSENT]
    assert desk.results["skipped"][0]["notes"] == [ABSENT]
    assert one_entry("run/entries/a").notes == ()  # They are worked out anew for each run.


def test_check_and_a_league_say_so_too(desk):
    write({"bot.py": bot(), "requirements.txt": "absent-thing"}, "p")
    assert arena.check("p", games=1, against="house", trusted=True).warnings == [ABSENT]
    desk.arena("league", "new", "L")
    assert f"p: {ABSENT}." in desk.arena("league", "add", "L", "p", "--trusted").stderr


@pytest.mark.slow
def test_a_run_records_versions_and_resume_names_those_that_changed(desk):
    write({"mine.py": "def should_draw(view):\n    import yaml\n    return False"})
    desk.run("mine.py", "house", games=2)
    python = platform.python_version()
    assert desk.results["versions"] == {"Python": python, "pyyaml": version("PyYAML")}
    assert "changed" not in desk.arena("resume", "run", "--games", 4, *UNASKED).stderr
    then = json.dumps({"Python": "3.9.1", "pyyaml": "0.1", "numpy": version("numpy"), "gone": "2"})
    change(f"UPDATE meta SET value = '{then}' WHERE key = 'versions'")(
        desk.folder / "run/run.sqlite"
    )
    said = desk.arena("resume", "run", "--games", 6, "--quiet", *UNASKED).stderr
    assert (
        f"changed: Python was 3.9.1, and is {python}; pyyaml was 0.1, and is {version('PyYAML')}; "
        "gone was 2, and is not installed."
    ) in said
