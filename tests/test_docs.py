"""The docs' commands and code, run as a reader would run them."""

import re
import shlex
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from arena.lessons.course import lessons
from tests.conftest import ROOT, UNASKED


def blocks(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(r"(?:<!-- ([^\n]+?) -->\n)?```(\w+)\n(.*?)```", text, re.DOTALL)


def commands(page):
    """Yields each `arena` command's words. On the way, it saves each block that a comment names."""
    for name, language, code in blocks(page):
        if name:
            name, _, backup = name.partition(", after ")
            if backup:
                shutil.copy(name, backup)
            Path(name).write_text(code, encoding="utf-8")
        for line in code.splitlines() if language == "sh" else ():
            program, *words = shlex.split(line, comments=True)
            if program == "arena":
                yield words


def follow(desk, page, games=None):
    """Returns all that each kind of command said."""
    said = defaultdict(str)
    for command, *words in commands(page):
        if games and command in ("run", "resume", "check", "grade"):
            words += ["--games", games]
        if command in ("grade", "why"):
            words += UNASKED
        if command in ("run", "compare") and "--seed" not in words:
            words += ["--seed", 1]
        said[command] += desk.arena(command, *words).stdout
    return said


@pytest.mark.slow
def test_the_tutorial_leads_to_a_bot_that_beats_the_bosses(desk):
    said = follow(desk, "docs/tutorial.md")
    for lesson in lessons():
        is_beaten = f"my_bot is better than {lesson.boss}" in said["compare"]
        assert is_beaten == bool(lesson.solution), lesson.boss
    assert "First place is settled: my_bot" in said["run"]
    assert "my_bot is better than old_bot" in said["compare"]
    assert "See it: arena why results" in said["review"]
    assert "<- played" in said["why"]


@pytest.mark.slow
def test_the_readmes_bot_and_commands(desk):
    (source,) = (code for _, language, code in blocks("README.md") if language == "python")
    desk.write("my_bot.py", source)
    follow(desk, "README.md", games=6)
    assert len((desk.folder / "games.jsonl").read_text().splitlines()) == 6


@pytest.mark.slow
def test_the_commands_for_one_decision(desk):
    desk.arena("new", "my_bot")
    assert "decision 12 of" in follow(desk, "docs/why.md")["why"]
    assert "def test_" in (desk.folder / "test_moment.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["docs/bots.md", "docs/python.md"])
@pytest.mark.slow
def test_the_references_code_runs(desk, page):
    for number, (_, language, code) in enumerate(blocks(page)):
        if language != "python":
            continue
        script = desk.write(f"block_{number}.py", code.replace("games=200", "games=4"))
        if "def test_" in code:
            assert "1 passed" in desk.arena(script, python=("-m", "pytest")).stdout
        elif re.search(r"^def \w+\(view", code, re.MULTILINE):
            desk.arena("check", script, "--games", 2, "--against", "house")
        else:
            assert desk.arena(python=[script]).stdout


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(
            r"\]\((?!https://)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
                ]
