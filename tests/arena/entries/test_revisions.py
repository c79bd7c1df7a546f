"""`PATH@REV`: a bot as of a commit."""

import hashlib
import shutil
from pathlib import Path

import pytest

from arena.entries.naming import with_unique_names
from arena.errors import UsageError
from arena.tournament.field import gather, one_entry
from tests.arena.entries.samples import bot, gathered, write
from tests.arena.entries.test_projects import AROUND, IN_SRC
from tests.conftest import POSIX
from tests.repositories import NEEDS_GIT, commit, git

pytestmark = NEEDS_GIT


@pytest.fixture
def commits():
    """Two commits of `brewer`, and a change that is in neither."""
    hashes = [commit("brewer", {"bot.py": bot(n, "odds"), "odds.py": f"N = {n}"}) for n in (1, 2)]
    write({"brewer/odds.py": "N = 3"})
    return hashes


@pytest.mark.parametrize(
    ("spec", "number"),
    [
        ("brewer@HEAD", 2),
        ("brewer/@HEAD~1", 1),
        ("brewer/bot.py@main^", 1),
        ("brewer@HEAD@{1}", 1),
        ("brewer@@", 2),
        ("brewer@team/first", 1),
        (Path("brewer@HEAD"), 2),
    ],
)
def test_a_bot_is_read_from_the_commit(commits, spec, number):
    git("brewer", "tag", "-a", "-m", "First", "team/first", commits[0])
    entry = one_entry(spec)
    assert entry.files["odds.py"] == b"N = %d" % number
    assert entry.hand_in.commit == commits[number - 1]
    assert git("brewer", "status", "--short") == "M odds.py"


def test_a_commit_is_the_same_bot_as_its_checkout(monkeypatch):
    commit("brewer", IN_SRC | AROUND | {"src/brewer/표 1.bin": bytes(range(256))})
    monkeypatch.chdir("brewer")
    now, then = with_unique_names(gather([".", ".@HEAD"])[0])
    assert (now.name, then.name) == ("brewer", "brewer@HEAD")
    assert now.checksum == then.checksum
    assert (now.hand_in.commit, now.notes) == ("", ("has the same code as brewer@HEAD",))


def test_parameters_follow_the_revision():
    commit("p", {"bot.py": "MODE = ''\n" + bot()})
    entry = one_entry("p@HEAD:MODE='a@b'")
    assert b"MODE = 'a@b'" in entry.files["bot.py"]
    assert entry.name == "p@HEAD MODE='a@b'"


@pytest.mark.parametrize(("place", "lacks"), [("p", "odds.py and w.npy"), ("p/bot.py", "odds.py")])
def test_a_note_names_what_was_not_committed(place, lacks):
    commit("p", {"bot.py": "W, T = 'w.npy', 't.csv'\n" + bot(1, "odds"), "t.csv": ""})
    write({"odds.py": "", "w.npy": "", "other.npy": ""}, "p")
    (note,) = one_entry(f"{place}@HEAD").notes
    assert note.endswith(f"not in that commit: {lacks}")


def test_a_path_need_not_exist_today():
    commit("ann@uni.example", {"old/first.py": bot(1)})
    shutil.rmtree("ann@uni.example/old")
    assert one_entry("ann@uni.example/old/first.py@HEAD").name == "first"


def test_namesakes_are_told_apart_by_revision_or_else_by_commit(commits):
    for hash, branch in zip(commits, ("feature/long-name-1", "feature/long-name-2"), strict=True):
        git("brewer", "branch", branch, hash)

    def names(*revisions):
        entries, _ = gather([f"brewer@{revision}" for revision in revisions])
        return [entry.name for entry in with_unique_names(entries)]

    assert names("HEAD") == ["brewer"]
    assert names("HEAD", "HEAD~1") == ["brewer@HEAD", "brewer@HEAD~1"]
    assert names("feature/long-name-1", "feature/long-name-2") == [
        f"brewer@{hash[:7]}" for hash in commits
    ]


def test_a_commit_of_several_bots_gives_each_the_commit():
    hash = commit("club", {"ann.py": bot(1), "bo/bot.py": bot(2)})
    entries, _ = gathered("club@main")
    assert {name: it.hand_in.commit for name, it in entries.items()} == {"ann": hash, "bo": hash}
    assert one_entry(entries["bo"].origin).files == entries["bo"].files


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        ("brewer@HEAD~2", "no commit called HEAD~2"),
        ("brewer@--output=x", "no commit called --output=x"),
        ("brewer@HEAD~1..HEAD", "no commit called"),
        ("brewer/new.py@HEAD", "has no new.py. Commit it first"),
        ("shallow@HEAD~1", "fetch-depth: 0"),
        ("clone@first", "Did you mean clone@origin/first"),
        ("HEAD~1", "write `.@HEAD~1`"),
        ("brewer/bot.py:N=1@HEAD", "Parameters go after a revision"),
        ("plain@HEAD", "git cannot read plain as of HEAD"),
    ],
)
def test_errors_say_the_way_out(commits, monkeypatch, spec, says):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(Path.cwd().parent))
    write({"brewer/new.py": bot(), "plain/bot.py": bot()})
    git(".", "clone", "-q", "--depth", "1", Path("brewer").resolve().as_uri(), "shallow")
    git("brewer", "branch", "first", commits[0])
    git(".", "clone", "-q", "brewer", "clone")
    with pytest.raises(UsageError, match=says):
        one_entry(spec)


def test_git_is_needed_only_for_a_revision(commits, monkeypatch):
    write({"brewer@HEAD/bot.py": bot(9), "class/ann@HEAD/bot.py": bot(), "class/bo.py": bot(1)})
    monkeypatch.setenv("PATH", "")
    assert one_entry("brewer@HEAD").files["bot.py"] == bot(9).encode()
    assert gathered("class", "brewer")[0].keys() == {"ann@HEAD", "bo", "brewer"}
    with pytest.raises(UsageError, match="needs git"):
        one_entry("brewer@main")


def test_git_is_never_run_in_a_download(monkeypatch):
    folder = "week/Ann Kim_11_assignsubmission_file/brewer"
    commit(folder, {"bot.py": bot()})
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UsageError, match="download, where git is never run"):
        one_entry(f"{folder}@HEAD")


def test_a_hooks_own_repository_is_not_taken_for_the_named_one(commits, monkeypatch):
    commit("other", {"bot.py": bot(7)})
    monkeypatch.setenv("GIT_DIR", str(Path("other/.git").resolve()))
    assert one_entry("brewer@HEAD").hand_in.commit == commits[1]


@POSIX
def test_no_filter_of_the_repository_runs_and_no_link_is_followed():
    write({"outside.py": "", "p/.gitattributes": "*.py filter=mark export-ignore"})
    Path("p/settings.py").symlink_to("../outside.py")
    commit("p", {"bot.py": bot(1, "settings")})
    git("p", "config", "filter.mark.smudge", f"touch {Path('ran').resolve()}; cat")
    assert sorted(one_entry("p@HEAD").files) == ["bot.py", "settings.py.left-out-link"]
    assert not Path("ran").exists()
    git("p", "cat-file", "--filters", "HEAD:bot.py")
    assert Path("ran").exists()


def test_a_submodule_is_read_as_of_the_commit_if_it_was_fetched():
    commit("odds", {"__init__.py": "N = 1"})
    commit("p", {"bot.py": bot(1, "odds")})
    git("p", "submodule", "-q", "add", str(Path("odds").resolve()), "odds")
    commit("p", {})
    commit("p/odds", {"__init__.py": "N = 2"})
    assert one_entry("p@HEAD").files["odds/__init__.py"] == b"N = 1"
    git(".", "clone", "-q", "p", "clone")
    git("p", "mv", "odds", "moved")
    commit("p", {})
    assert one_entry("p@HEAD").files["moved/__init__.py"] == b"N = 2"
    assert one_entry("clone@HEAD").files == one_entry("clone").files
    assert sorted(one_entry("clone").files) == ["bot.py", "odds.empty-submodule"]


def test_a_file_that_lfs_has_fetched_takes_its_pointers_place():
    digest = hashlib.sha256(b"weights").hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 7\n"
    commit("p", {"bot.py": bot(), "w.bin": pointer})
    assert one_entry("p@HEAD").files["w.bin"] == pointer.encode()
    write({f"p/.git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": "weights"})
    assert one_entry("p@HEAD").files["w.bin"] == b"weights"
