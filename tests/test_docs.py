"""The docs' commands and code, run as a reader would run them."""

import csv
import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.cli import main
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
    """Returns what each command said."""
    said = {}
    for command, *words in commands(page):
        if games and command in ("run", "resume", "check", "grade"):
            words += ["--games", games]
        if command == "grade":
            words += UNASKED
        if command in ("run", "compare"):
            words += ["--seed", 1]
        said[command] = desk.arena(command, *words).stdout
    return said


@pytest.mark.slow
def test_the_tutorial_leads_to_a_bot_that_beats_house(desk):
    said = follow(desk, "docs/tutorial.md")
    assert "First place is settled: my_bot" in said["run"]
    assert "my_bot is better than old_bot" in said["compare"]


def moodle_download(name, bots):
    with zipfile.ZipFile(name, "w") as download:
        for student, source in bots.items():
            download.writestr(f"{student}_assignsubmission_file/bot.py", source)


@pytest.mark.slow
def test_the_guide_leads_through_an_afternoon_and_a_term(desk):
    bot = "def should_draw(view): return view.me.explosion_chance < {}".format
    first = {"Jane Doe_11": bot(0.2), "김민준_12": bot(0.3)}
    moodle_download("submissions.zip", first)
    moodle_download("week1.zip", first)
    moodle_download("week2.zip", {"Jane Doe_21": bot(0.25), "김민준_22": "import bots.expert"})
    desk.write("roster.csv", "Name\nJane Doe\n김민준\nAl Birch\n")
    sheet = "Identifier,Full name,Grade\nParticipant 21,Jane Doe,\nParticipant 22,김민준,\n"
    desk.write("gradebook.csv", sheet)
    cheap = dict.fromkeys(("run", "resume", "check", "league run", "final"), "--games 2") | {
        "feedback": "--games 0",
        "similar": "--code-only",
        "grade term": "--games 2 --seed 5 --format json",
        "grade grading/entries/Jane Doe": "--games 2 --format json",
    }
    said = {}
    for words in commands("docs/contest.md"):
        start = " ".join(words[:2])
        extra = cheap.get(start) or cheap.get(words[0], "")
        words = [word.replace("SEED", "5") for word in words]
        if {"run", "resume", "add", "grade", "final"} & {*words[:2]}:
            words += UNASKED
        result = CliRunner().invoke(main, [*words, *extra.split()], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        said[start] = result.stdout

    table = Path("standings.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbf")
    assert re.search(r",김민준,.*,12\b", table.decode())
    assert ",gardener," in table.decode()

    def grades(output):
        return {row["name"]: row for row in json.loads(output)["grades"]}

    graded = grades(said["grade term"])
    assert set(graded) == {"Jane Doe", "김민준", "Al Birch"}
    assert graded["Al Birch"]["grade"] == 0
    assert "does not allow the built-in bot expert" in str(graded["김민준"]["notes"])
    with Path("upload.csv").open(encoding="utf-8-sig", newline="") as upload:
        filled = {row["Full name"]: float(row["Grade"]) for row in csv.DictReader(upload)}
    assert filled == {name: graded[name]["grade"] for name in ("Jane Doe", "김민준")}
    assert "Verified" in said["verify grading"]
    assert "Version 2" in said["league show"]
    (appealed,) = grades(said["grade grading/entries/Jane Doe"]).values()
    assert appealed["gaps"] == graded["Jane Doe"]["gaps"]
    for page in ("site/index.html", "to_post.html"):
        assert "Jane" not in Path(page).read_text(encoding="utf-8")
    assert Path("final.html").exists()


@pytest.mark.slow
def test_the_readmes_bot_and_commands(desk):
    (source,) = (code for _, language, code in blocks("README.md") if language == "python")
    desk.write("my_bot.py", source)
    follow(desk, "README.md", games=6)
    assert len((desk.folder / "games.jsonl").read_text().splitlines()) == 6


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
