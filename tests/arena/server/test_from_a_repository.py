"""docs/repositories.md, followed in a shell: from `arena new` to a hand-in, and both recipes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from arena.seats.probe import find_protection
from tests.arena.server.conftest import bot
from tests.conftest import POSIX
from tests.repositories import GIT_SETTINGS, NEEDS_GIT, commit, git
from tests.test_docs import blocks

pytestmark = [NEEDS_GIT, POSIX, pytest.mark.slow]

BLOCKS = blocks("docs/repositories.md")
FILES = {name: code for name, _, code in BLOCKS if name}
FIRST_COMMIT, SECOND_COMMIT, HAND_IN, NEW_LADDER = (
    code for _, kind, code in BLOCKS if kind == "sh"
)


def shell(script, folder, status=0, **variables):
    arena = f'arena() {{ "{sys.executable}" -m arena "$@"; }}\n'
    done = subprocess.run(
        ["sh", "-e", "-c", arena + script],
        cwd=folder,
        env=os.environ | GIT_SETTINGS | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stderr
    return done


def pull_request(status):
    """Run the workflow's `arena` steps in a fresh clone, and return the job's summary."""
    clone = Path(f"job-{status}").resolve()
    git(".", "clone", "-q", "brewer", clone)
    steps = yaml.safe_load(FILES["bot.yml"])["jobs"]["compare"]["steps"]
    script = "\n".join(step["run"] for step in steps if step.get("run", "").startswith("arena"))
    summary = Path(f"summary-{status}.md").resolve()
    shell(script, clone, status, GITHUB_BASE_REF="base", GITHUB_STEP_SUMMARY=str(summary))
    return summary.read_text(encoding="utf-8")


def test_from_a_new_repository_to_a_hand_in(desk, club, serving):
    Path("brewer").mkdir()
    shell(FIRST_COMMIT, "brewer")
    first = git("brewer", "rev-parse", "HEAD")
    desk.write("brewer/bot.py", FILES["bot.py"])
    said = shell(SECOND_COMMIT, "brewer").stdout
    second = git("brewer", "rev-parse", "HEAD")
    assert "brewer is ready" in said
    assert "brewer is better than brewer@HEAD~1" in said
    assert f"brewer@HEAD~1 is commit {first[:7]}" in said

    git("brewer", "branch", "base", first)
    assert pull_request(status=0).startswith("**job-0 is better than")

    with serving() as server:
        hand_in = HAND_IN.replace("https://quacks.example.org", server.url)
        said = shell(hand_in, "brewer", QUACKS_ARENA_TOKEN=club.ada_token).stdout
    assert "Version 1 plays" in said
    record = json.loads(
        desk.arena("league", "show", "L", "Ada Lovelace", "--format", "json").stdout
    )
    assert [hand_in["commit"] for hand_in in record["hand_ins"]] == [second]

    git("brewer", "branch", "-f", "base", second)
    commit("brewer", {"bot.py": bot(limit=0)})
    assert " is worse than " in pull_request(status=1)


@pytest.mark.skipif(not find_protection().is_full, reason="the recipe needs the full sandbox")
def test_a_nightly_ladder(desk):
    (members,) = (code for _, kind, code in BLOCKS if kind == "csv")
    members = re.sub(r"https://example\.org/(\w+)/.*", rf"{desk.folder.as_uri()}/\1", members)
    desk.write("members.csv", members)
    desk.write("contest.toml", "games = 4")
    ann = commit("ann", {"src/brewer/__init__.py": "", "src/brewer/bot.py": bot(3)})
    bo = commit("bo", {"bot.py": bot(4)})
    shell(NEW_LADDER.strip() + " --contest contest.toml", ".")

    def night(number):
        said = shell(FILES["nightly.sh"], ".").stderr
        run = desk.arena("standings", f"ladder/runs/run-{number}", "--format", "json").stdout
        return {row["bot"]: row["commit"] for row in json.loads(run)["standings"]}, said

    assert night(1)[0] == {"ann": ann, "bo": bo}

    # A broken commit, a revert, a newcomer and a lost repository, in a file as Excel saves it.
    commit("ann", {"src/brewer/bot.py": "def should_draw(view)"})
    commit("bo", {"bot.py": bot(5)})
    more = f'{members}cy,{desk.folder.as_uri()}/cy\n"Lee, Di",{desk.folder.as_uri()}/di\n\n'
    desk.write("members.csv", more.replace("\n", "\r\n").encode("utf-8-sig"))
    di = commit("di", {"bot.py": bot(2), "baseline.py": bot(1)})
    commits, said = night(2)
    assert (commits["ann"], commits["Lee, Di"], "cy" in commits) == (ann, di, False)
    assert re.findall("Nothing was taken from (.*)[.]", said) == ["cy"]
    reverted = commit("bo", {"bot.py": bot(4)})
    assert night(3)[0]["bo"] == reverted

    assert "Verified: 3 runs" in desk.arena("verify", "ladder").stdout
    assert bo in desk.arena("league", "show", "ladder", "bo").stdout
    pages = "".join(page.read_text(encoding="utf-8") for page in Path("site").iterdir())
    assert '"ann"' in pages
    assert ann not in pages


def test_a_class_is_not_taken_for_one_authors(desk):
    commit("class", {"ann/bot.py": bot(1), "bo.py": bot(2)})
    desk.arena("league", "new", "L")
    said = desk.arena("league", "add", "L", "class@HEAD", "--as", "Cy", status=2).stderr
    assert "these are 2 bots: bo and ann. Add --only" in said
