"""What `arena submit` sends of a repository."""

import io
import zipfile
from pathlib import Path

import pytest

from arena.commands.upload import packed
from arena.errors import ArenaError
from arena.file_tree import limits
from arena.tournament.listener import Listener
from tests.arena.entries.samples import bot, write
from tests.repositories import NEEDS_GIT, commit, git


class Notes(Listener):
    def __init__(self):
        self.notes = []

    def note(self, text):
        self.notes.append(text)


def sent(spec):
    """The paths in the zip, and the note on what was left out."""
    listener = Notes()
    content = packed(spec, listener).content
    paths = set(zipfile.ZipFile(io.BytesIO(content)).namelist()) - {".main"}
    return paths, "".join(note for note in listener.notes if note.startswith("Left out"))


@NEEDS_GIT
@pytest.mark.parametrize(
    "patterns",
    [
        "*.log\n!keep.log",
        "/a.log\nd/",
        "d/*\n!d/keep.log",
        "d\n!d/keep.log",
        "*\n!*/\n!*.py\n!*.txt",
        "d/**/a.*\n!\n[\n# a.log",
        "d/**",
        "e/\n!d/",
        "/*\n!/bot.py\n!/d/\na.log/",
        "e/\r\n*.txt  \r\n",
    ],
)
def test_the_patterns_mean_what_they_mean_to_git(patterns):
    names = [f"{at}{name}" for at in ("", "d/", "d/e/") for name in ("a.log", "keep.log", "a.txt")]
    inner = {"p/.gitignore": patterns, "p/d/e/.gitignore": "!a.txt\nkeep.log", "p/bot.py": bot()}
    commit("top", inner | {f"p/{name}": "" for name in names} | {".gitignore": "/p/d/a.txt"})
    tracked = git("top/p", "ls-files").splitlines()
    assert sent("top/p")[0] == {path for path in tracked if not path.endswith(".gitignore")}


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("", []),
        ("import settings", ["settings.py", "ckpt/best.npy"]),
        ("from lib.odds import x", ["lib/__init__.py", "lib/odds.py"]),
        ("load(Path(__file__).parent / 'ckpt' / 'last.npy')", ["ckpt/last.npy"]),
        ("glob('ckpt/*.npy')", ["ckpt/best.npy", "ckpt/last.npy"]),
        ("glob('*.txt'), open('data/token.txt'), {'model': 1}.get('ckpt')", []),
        ("if __name__ == '__main__':\n import settings\n open('token.txt')", []),
        ("load('model')", ["model/config", "model/parts/1.bin"]),
        ("import fast", ["fast.cpython-311-x86_64-linux-gnu.so"]),
    ],
)
def test_what_the_code_imports_or_names_is_sent_all_the_same(code, needed):
    ignored = {
        "settings.py": "W = 'ckpt/best.npy'",
        "token.txt": "",
        "old_bot.py": bot(2),
        **dict.fromkeys(("lib/__init__.py", "lib/odds.py", "lib/other.py"), ""),
        **dict.fromkeys(("ckpt/best.npy", "ckpt/last.npy", "ckpt/games.csv"), ""),
        **dict.fromkeys(("model/config", "model/parts/1.bin", "build/settings.py"), ""),
        "fast.cpython-311-x86_64-linux-gnu.so": "",
    }
    kept = {"bot.py": f"{code}\n{bot()}", "train.py": "open('ckpt/games.csv')"}
    write(ignored | kept | {".gitignore": "\n".join(p.split("/")[0] for p in ignored)}, "p")
    paths, note = sent("p")
    assert paths == {*kept, *needed}
    assert "token.txt" in note
    assert ("settings.py" in note) == ("settings.py" not in needed)


def test_ignored_files_that_are_sent_are_named():
    write({"bot.py": "glob('w')\n" + bot(), "w/1.npy": "", "2.npy": "", ".gitignore": "*.npy"})
    packed(".", listener := Notes())
    assert listener.notes[:2] == [
        "Left out, as .gitignore says: 2.npy.",
        "Ignored, but the code asks for it: w/1.npy.",
    ]


def test_the_repositorys_own_list_counts_too():
    write({"bot.py": bot(), "a.txt": "", "b.txt": ""})
    write({".git/info/exclude": "*.txt", ".gitignore": "!b.txt"})
    assert sent(".")[0] == {"bot.py", "b.txt"}


def test_a_projects_requirements_go_to_the_server():
    write({"src/bot.py": bot(), "requirements.txt": "numpy"})
    assert sent(".")[0] == {"bot.py", "requirements.txt"}


def test_ignored_files_do_not_count_towards_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "ENTRY_FILES", 5)
    write({f"wandb/{n}.json": "" for n in range(9)} | {"bot.py": bot(), ".gitignore": "wandb/"})
    assert sent(".") == ({"bot.py"}, "Left out, as .gitignore says: wandb/.")


def test_a_named_files_package_loses_its_secrets():
    package = {"odds/__init__.py": "", "odds/key.pem": "", "other.pem": ""}
    write(package | {"mine.py": bot(1, "odds"), ".gitignore": "*.pem\nmine.py"})
    paths, note = sent("mine.py")
    assert paths == {"mine.py", "odds/__init__.py"}
    assert note == "Left out, as .gitignore says: odds/key.pem."


def test_a_named_folder_is_sent_even_if_it_is_ignored():
    write({".git/HEAD": "", ".gitignore": "work/\n*.txt", "work/bot.py": bot(), "work/a.txt": ""})
    assert sent("work") == ({"bot.py", "a.txt"}, "")


def test_a_bot_that_is_ignored_itself_is_explained():
    write({".gitignore": "*.py", "bot.py": bot()}, "p")
    with pytest.raises(ArenaError, match=r"\.gitignore says: bot\.py"):
        packed("p", Listener())
    assert packed("p/bot.py", Listener()) == ("bot.py", Path("p/bot.py").read_bytes(), "")
