import ast
import sys
import unicodedata
from pathlib import Path

import pytest

from arena.entries.file_names import LONGEST_PATH
from arena.text.decoding import decode_text
from tests.arena.entries.samples import bot, contents, gathered, write, zipped

KOREAN, WESTERN = '"""안전하면 뽑는다"""\n', '"""Don\u2019t be naïve, Müller"""\n'


@pytest.mark.parametrize(
    ("text", "encoding", "changed"),
    [
        (KOREAN, "utf-8-sig", False),
        ("# coding: cp949\r\n" + KOREAN, "cp949", False),
        *((KOREAN, name, True) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949")),
        (KOREAN, "utf-32-be", True),
        (WESTERN, "cp1252", True),
        ('"""don\u2019t"""\n', "cp1252", True),
        ("# coding: utf-8\n" + KOREAN, "cp949", True),
        ("# coding: cp949\n" + KOREAN, "utf-16", True),
        *((f"# coding: {name}\n" + KOREAN, "utf-8", True) for name in ("ascii", "ansi", "utf-16")),
    ],
)
@pytest.mark.slow
def test_source_is_read_as_it_was_meant(text, encoding, changed):
    raw = (text + bot(imports="odds")).encode(encoding)
    write({"mine.py": raw, "odds.py": raw})
    entry = gathered("mine.py")[0]["mine"]
    for name in ("mine.py", "odds.py"):
        assert ast.get_docstring(ast.parse(entry.files[name])) == text.split('"""')[1]
        assert (entry.files[name] != raw) == changed
    assert len(entry.notes) == 2 * changed


@pytest.mark.parametrize("name", ["Bot.PY", "bot.py.txt", "bot (1).py", "bot.py.py"])
@pytest.mark.slow
def test_odd_file_names(name):
    write({name: bot(imports="odds"), "Odds (2).PY": ""}, "ann")
    for spec in ("ann", f"ann/{name}"):
        (entry,) = gathered(spec)[0].values()
        assert (entry.main, sorted(entry.files)) == ("bot.py", ["bot.py", "odds.py"])
        assert set(entry.notes) == {f"took {name} as bot.py", "took Odds (2).PY as odds.py"}


@pytest.mark.parametrize(
    ("name", "raw"),
    [
        ("이서연", "이서연".encode("cp949")),
        ("이서연", "이서연".encode()),
        ("이서연", unicodedata.normalize("NFD", "이서연").encode()),
        ("오솔", "오솔".encode("cp949")),
        ("山田太郎", "山田太郎".encode("cp932")),
        ("José", "José".encode("cp437")),
        ("Müller", "Müller".encode("cp437")),
        ("Größe", "Größe".encode("cp437")),
    ],
)
@pytest.mark.slow
def test_names_in_a_zip_without_the_utf8_flag(name, raw):
    blank = "x" * len(raw)
    archive = zipped({f"{blank}/bot.py": bot(1), "bo.py": bot(2)})
    write({"class.zip": archive.replace(blank.encode(), raw)})
    assert gathered("class.zip")[0].keys() == {name, "bo"}


def test_one_zip_may_hold_names_in_utf8_and_in_a_code_page():
    archive = zipped({"xxxxxx.py": bot(1), "yyyyyy.py": bot(2)})
    archive = archive.replace(b"xxxxxx", "이서연".encode("cp949"))
    write({"class.zip": archive.replace(b"yyyyyy", "한결".encode())})
    assert gathered("class.zip")[0].keys() == {"이서연", "한결"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
def test_a_stray_zero_does_not_change_the_encoding(encoding):
    text = "안전하면 뽑는다" * 9 + "\0 끝"
    assert decode_text(text.encode(encoding)) == text


def test_source_and_names_in_utf8_do_not_import_the_detector(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    write({"class.zip": zipped({"이서연.py": KOREAN + bot(1), "bo.py": bot(2)})})
    assert gathered("class.zip")[0].keys() == {"이서연", "bo"}


def test_every_system_can_store_the_files():
    odd = ["../../up.txt", "/root.txt", "C:\\drive.txt", "nul.txt", "a:b?", "dot./x", "A.txt"]
    odd += ["a.txt", "data", "data/x", "Data/y", "가" * 200, "/".join(["d" * 40] * 9)]
    write({"ann.zip": zipped({"bot.py": bot(), **{name: name for name in odd}})})
    entry = gathered("ann.zip")[0]["ann"]
    entry.write_to(Path("copy"))
    assert len({path.casefold() for path in entry.files}) == len(odd) + 1
    assert {"up.txt", "root.txt", "drive.txt", "_nul.txt", "a_b_", "dot/x"} <= entry.files.keys()
    assert all(len(path.encode()) <= LONGEST_PATH for path in entry.files)
    assert gathered("copy")[0]["copy"].files == entry.files


def test_links_are_not_followed():
    write({"secret.py": bot(), "class/ann/bot.py": bot(1, "odds"), "class/cy.py": bot(2)})
    try:
        for link in ("class/ann/odds.py", "class/bo.py"):
            Path(link).symlink_to(Path("secret.py").resolve())
    except OSError:
        pytest.skip("this account may not make links")
    entries, skipped = gathered("class")
    assert contents(entries) == {"ann": ["bot.py", "odds.py.left-out-link"], "cy": ["cy.py"]}
    assert entries["ann"].files["odds.py.left-out-link"] == b""
    assert entries["ann"].notes == ("left out odds.py, which is a link",)
    assert "is a link" in skipped["bo"]
    assert contents(gathered("class/ann/bot.py")[0]) == {"bot": contents(entries)["ann"]}
