import ast
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from arena import ArenaError
from arena.file_tree import limits
from arena.host.our_packages import OWN_BOTS
from arena.source import parsing
from arena.source.lint.linter import Level, find_slips
from arena.source.parsing import Unreadable, in_parser, one_parser
from arena.tournament.field import gather
from tests.arena.entries.samples import write
from tests.processes import is_running

BOT = "def should_draw(view):\n    return False\n"
TABLE = f"TABLE = [{'0,' * 500_000}]\n"
BRANCHES = (
    "def should_draw(view):\n    if view.round == 0:\n        return True\n"
    + "".join(f"    elif view.round == {n}:\n        return False\n" for n in range(1, 1101))
    + "    return 'white' in view.me.bag\n"
)


def depth(source):
    def below(node):
        return 1 + max(map(below, ast.iter_child_nodes(node)), default=0)

    return below(ast.parse(source))


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os._exit(1)
    return "survived"


@pytest.mark.slow
def test_a_long_chain_of_branches_is_read_and_linted():
    write({"work/ann.py": BRANCHES})
    (entry,), skipped = gather("work")
    assert not skipped
    assert [slip.line for slip in find_slips(entry.files, entry.main, Level.PROBLEM)] == [
        3 + 2 * 1100 + 1
    ]


def test_a_function_may_recurse_as_deep_as_the_tree():
    assert in_parser(depth, BRANCHES) > 1100


@pytest.mark.slow
def test_a_long_chain_of_branches_plays_from_a_script_without_a_main_guard():
    script = (
        "import arena\nprint('started')\n"
        "results = arena.run(['ann.py', 'house'], games=2, jobs=1, out='out')\n"
        "print(results.total_games > 0, len(results.skipped))\n"
    )
    write({"ann.py": BRANCHES, "script.py": script})
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["started", "True", "0"]


@pytest.mark.slow
def test_a_table_over_the_limit_stops_only_those_who_need_it(monkeypatch):
    monkeypatch.setattr(parsing, "PARSE_BYTES", 60 * limits.MB)
    write(
        {
            "work/ann.py": TABLE + BOT,
            "work/ben/bot.py": "import table\n" + BOT,
            "work/ben/table.py": TABLE,
            "work/cat/bot.py": BOT,
            "work/cat/unused.py": TABLE,
            "work/dan.py": BOT,
        }
    )
    entries, skipped = gather("work")
    assert sorted(entry.name for entry in entries) == ["cat", "dan"]
    reasons = {bot.name: bot.reason for bot in skipped}
    assert reasons.keys() == {"ann", "ben"}
    assert reasons["ann"].startswith("ann.py cannot be read")
    assert reasons["ben"].startswith("table.py cannot be read")
    assert all("60 MB of memory" in why and "data file" in why for why in reasons.values())


@pytest.mark.slow
def test_a_codec_that_takes_too_long_stops_only_its_student(monkeypatch):
    monkeypatch.setattr(parsing, "PARSE_SECONDS", 2)
    write({"work/ann.py": "# coding: punycode -" + "a" * 5_000_000, "work/ben.py": BOT})
    (entry,), (left_out,) = gather("work")
    assert (entry.name, left_out.name) == ("ben", "ann")
    assert "2 seconds" in left_out.reason


@pytest.mark.slow
def test_a_crash_counts_only_if_it_happens_again(tmp_path):
    with one_parser():
        assert in_parser(die_once, str(tmp_path / "died")) == "survived"
        with pytest.raises(Unreadable, match="crashes"):
            in_parser(os._exit, 1)
        assert in_parser(len, "abc") == 3


def test_a_huge_result_stays_out_of_the_main_process(monkeypatch):
    monkeypatch.setattr(parsing, "PARSE_RESULT_BYTES", limits.MB)
    with pytest.raises(Unreadable, match="over 1 MB"):
        in_parser(bytes, 2 * limits.MB)


def test_each_thread_has_a_process_that_ends_with_the_call():
    with ThreadPoolExecutor(2) as pool:
        pids = list(pool.map(in_parser, [os.getpid] * 2))
    assert len({os.getpid(), *pids}) == 3
    assert not any(map(psutil.pid_exists, pids))


def test_a_file_named_like_a_library_is_not_run(monkeypatch):
    write({"ast.py": "raise SystemExit"})
    monkeypatch.syspath_prepend(Path.cwd())
    assert in_parser(ast.literal_eval, "7") == 7


def test_our_own_bots_are_read_without_a_process(monkeypatch):
    monkeypatch.setattr(parsing, "_BOOTSTRAP", "pass")
    assert [entry.name for entry in gather(OWN_BOTS)[0]] == list(OWN_BOTS)


def test_a_parser_that_cannot_start_blames_no_student(monkeypatch):
    monkeypatch.setattr(parsing, "_BOOTSTRAP", "pass")
    write({"ann.py": BOT})
    with pytest.raises(ArenaError, match="could not be started"):
        gather("ann.py")


@pytest.mark.slow
def test_each_source_is_parsed_once_however_large_the_class(monkeypatch):
    calls, ask = [], parsing._Parser._ask
    monkeypatch.setattr(
        parsing._Parser, "_ask", lambda self, call: calls.append(call) or ask(self, call)
    )
    write({f"work/s{n}.py": f"N = {n}\n{BOT}" for n in range(300)})
    assert len(gather("work")[0]) == 300
    assert len(calls) == len(set(calls)) >= 300


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("portable", ["", "1"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_its_parent(name, portable):
    script = (
        "import os, signal\nfrom arena.source import parsing\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "parsing.PARSE_SECONDS = 1\nwith parsing.one_parser():\n"
        "    print(parsing.in_parser(os.getpid), flush=True)\n"
        "    parsing.in_parser(sum, range(10**12))\n"  # Like ast.parse, it never lets a thread in.
    )
    environment = {**os.environ, "QUACKS_ARENA_PORTABLE": portable}
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment
    ) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        time.sleep(0.2)
        parent.send_signal(getattr(signal, name))
    deadline = time.monotonic() + 20
    while is_running(child) and time.monotonic() < deadline:
        time.sleep(0.05)
    survived = is_running(child)
    if survived:
        child.kill()
    assert not survived
