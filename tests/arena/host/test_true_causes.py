"""A bot that git, another system or an editor has broken is told so."""

import sys
from pathlib import Path

import pytest

import arena
from arena.commands.check.job import check
from tests.arena.entries.samples import bot, write, zipped
from tests.conftest import POSIX

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 21\n"
SUBMODULES = '[submodule "a"]\n\tpath = odds\r\n[submodule "b"]\n\tpath = vendor/odds-lib\n'


def problem_of(place, **options):
    options = options or {"trusted": True}
    (problem,) = check(place, games=1, against=["house"], **options).problems
    return problem


def late(code):
    return f"def should_draw(view):\n    {code}\n"


@pytest.mark.parametrize(
    "code",
    [
        "import pickle\nwith open('policy.pkl', 'rb') as file:\n    pickle.load(file)\n" + bot(),
        "import json, pathlib\nP = pathlib.Path('policy.pkl')\n"
        + late("json.loads(P.read_text())"),
        "import zipfile\nzipfile.ZipFile('policy' + '.pkl')\n" + bot(),
        "import numpy\nnumpy.load('policy.pkl')\n" + bot(),
    ],
)
def test_a_git_lfs_pointer(desk, code):
    write({"bot.py": code, "policy.pkl": POINTER, "banner.png": POINTER}, "p")
    message = problem_of("p").message
    assert "policy.pkl is a Git LFS pointer" in message
    assert "git lfs pull" in message


def test_a_pointer_is_not_blamed_for_another_mistake(desk):
    write({"bot.py": late("return 1 / 0"), "banner.png": POINTER}, "p")
    assert problem_of("p").message == "ZeroDivisionError: division by zero"


@pytest.mark.parametrize("place", ["p", "p.zip"])
@pytest.mark.parametrize(
    ("code", "path"),
    [
        (bot(1, "odds"), "odds"),
        (late("from odds.tables import x"), "odds"),
        ("open('odds/table.json')\n" + bot(), "odds"),
        ("import sys\nsys.path.append('vendor/odds-lib')\n" + bot(1, "tables"), "vendor/odds-lib"),
    ],
)
def test_an_empty_submodule(desk, place, code, path):
    tree = {"bot.py": code, ".gitmodules": SUBMODULES, "odds/": "", "vendor/odds-lib/": ""}
    write(tree, "p")
    write({"p.zip": zipped({f"p-main/{name}": text for name, text in tree.items()})})
    problem = problem_of(place)
    assert f" {path} is a git submodule, and it is empty" in problem.message
    assert "install" not in problem.message
    assert problem.missing_package == ""


def test_a_missing_package_beside_an_empty_submodule_is_still_one(desk):
    write(
        {"bot.py": "A = 'odds'\n" + bot(1, "absent"), ".gitmodules": SUBMODULES, "odds/": ""}, "p"
    )
    assert problem_of("p").missing_package == "absent"


@POSIX
@pytest.mark.parametrize(
    ("place", "code", "link"),
    [
        ("p", bot(1, "settings"), "settings.py"),
        ("p/bot.py", bot(1, "settings"), "settings.py"),
        ("p", late("from . import settings"), "settings.py"),
        ("p", "open('w.npy')\n" + bot(), "w.npy"),
        ("p", "import numpy\nnumpy.loadtxt('data/w.txt')\n" + bot(), "data"),
    ],
)
def test_a_link_that_was_left_out(desk, place, code, link):
    write({"p/bot.py": code, "outside.py": ""})
    Path("p", link).symlink_to("../outside.py")
    problem = problem_of(place)
    assert f" {link} is a link, and links are left out" in problem.message
    assert problem.missing_package == ""


@pytest.mark.parametrize(
    ("file", "start", "built_for"),
    [
        ("fast.cp311-win_amd64.pyd", b"MZ", "Windows"),
        ("fast.cpython-311-darwin.so", b"\xcf\xfa\xed\xfe", "macOS"),
        ("fast.abi3.so", b"\xcf\xfa\xed\xfe", "macOS"),
        ("fast.cpython-38-x86_64-linux-gnu.so", b"\x7fELF", "Python 3.8"),
        ("fast.cpython-{}{}-sparc-linux-gnu.so", b"\x7fELF", "another kind of computer"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="the files are foreign only to Linux")
def test_an_extension_for_another_system(desk, file, start, built_for):
    file = file.format(*sys.version_info)
    write({"bot.py": bot(1, "fast"), file: start}, "p")
    problem = problem_of("p")
    assert f"{file} was built for {built_for}," in problem.message
    assert problem.missing_package == ""


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (
            late("\n<<<<<<< HEAD\n    return 1\n=======\n    return 0\n>>>>>>> main"),
            "Line 3 of bot.py is",
        ),
        ("<<<<<<< HEAD\nA = 1\n=======\nA = 2\n>>>>>>> main\n" + bot(), "unfinished merge"),
        ("A = [\n<<<<<<< HEAD\n1,\n=======\n2,\n>>>>>>> main\n]\n" + bot(), "unfinished merge"),
        (late("print(\u201cdrawing\u201d)"), "Type straight quotes"),
        (late("print('drawing\u2019)"), "Type straight quotes"),
    ],
)
def test_a_merge_and_a_word_processor(desk, source, says):
    write({"bot.py": source})
    assert says in problem_of("bot.py").message


@pytest.mark.parametrize(
    ("name", "code"),
    [("w.json", "import json\njson.load(open('w.json'))\n" + bot()), ("bot.ipynb", "")],
)
def test_a_merge_in_data_or_a_notebook(desk, name, code):
    merged = "[\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> main\n]"
    write({name: merged} | ({"bot.py": code} if code else {}), "p")
    assert f"Line 2 of {name} is left from an unfinished merge" in problem_of("p").message


@POSIX
def test_no_other_bot_plays_for_a_bot_py_that_is_a_link(desk):
    write({"old/v3.py": bot(3), "baseline.py": bot(1), ".gitignore": ""}, "p")
    Path("p/bot.py").symlink_to("old/v3.py")
    assert problem_of("p").message.startswith("bot.py is a link")


def test_a_named_file_is_told_that_it_brings_no_data(desk):
    write({"bot.py": "open('r.txt')\n" + bot(), "r.txt": ""})
    assert "No data file came with the bot" in problem_of("bot.py").message


def test_curly_quotes_in_a_sound_string_are_not_blamed(desk):
    write({"bot.py": late("print('it\u2019s' 3)")})
    assert "quotes" not in problem_of("bot.py").message


@POSIX
@pytest.mark.slow
def test_a_run_advises_no_installing_and_its_copy_keeps_the_cause(desk):
    tree = {
        "sub/bot.py": bot(1, "odds"),
        "sub/.gitmodules": SUBMODULES,
        "sub/odds/": "",
        "link/bot.py": late("import settings"),
        "pointer/policy.pkl": POINTER,
        "pointer/bot.py": "import pickle\npickle.load(open('policy.pkl', 'rb'))\n" + bot(),
    }
    write(tree)
    Path("link/settings.py").symlink_to("../sub/bot.py")
    rows = desk.run("sub", "link", "pointer", "house", "--packages", "none", games=2)
    assert "submodule" in desk.skipped["sub"]
    assert "LFS" in desk.skipped["pointer"]
    assert "is a link" in rows["link"]["first_fault"]
    assert "nstall" not in desk.last.stderr
    assert "allows" not in desk.last.stderr
    assert "is a link" in problem_of("run/entries/link").message


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("def should_draw(view)\uff1a\n    return True", "keyboard to English, and type :"),
        ("def should_draw(view):\nreturn True", "after a colon with four more spaces"),
        ("def should_draw(view):\n  x = 1\n    return True", "as many spaces as the other"),
        ("def should_draw(view):\n    x = 1\n  return True", "as many spaces as the other"),
    ],
)
def test_a_wrong_keyboard_or_indent_gets_a_plain_hint(desk, source, hint):
    assert hint in arena.check(desk.write("bot.py", source), trusted=True).problems[0].message
