"""The write limits, each beside the same bot with the sandbox off."""

import time

import pytest

from arena.system.sandbox import available

pytestmark = pytest.mark.slow

MB = "bytes(1 << 20)"
WRITERS = {
    "one file": (f"open('big', 'wb').write({MB} * 101)", "FAULT", "100 MB at most"),
    "the total": (
        f"for n in 'abcd': open(os.path.expanduser('~/' + n), 'wb').write({MB} * 90)",
        "FORFEITS",
        "Out of disk space",
    ),
    "deleted files": (
        f"held = [tempfile.TemporaryFile() for _ in range(4)]; [f.write({MB} * 90) for f in held]",
        "FORFEITS",
        "Out of disk space",
    ),
    "many files": ("for n in range(10_001): open(str(n), 'w').close()", "FORFEITS", "10,000 files"),
}


@pytest.mark.skipif(
    not (available().landlock and available().seccomp), reason="needs Landlock and seccomp"
)
@pytest.mark.parametrize("name", WRITERS)
def test_a_write_limit_holds_in_the_sandbox(desk, name):
    action, result, says = WRITERS[name]
    source = f"""
        import os, tempfile, time
        def buy(view):
            if view.round == 1:
                {action}
                time.sleep(0.5)
            return ()
    """
    words = ["play", desk.write("bot.py", source), "--time-limit", 30, "--seed", 1, "--no-cards"]
    assert any(result in line and says in line for line in desk.arena(*words).stdout.splitlines())
    assert result not in desk.arena(*words, "--sandbox", "off").stdout


def test_the_copies_of_a_killed_run_are_removed_by_the_next_but_not_those_of_a_live_one(desk):
    temp = desk.folder / "temp"
    temp.mkdir()
    env = dict.fromkeys(("TMPDIR", "TEMP"), str(temp))
    bot = desk.write("bot.py", "def buy(view): return ()")
    with desk.start("run", bot, "house", "--games", 10**5, "--out", "long", env=env) as killed:
        deadline = time.monotonic() + 60
        while not ((desk.folder / "long/run.log").exists() and list(temp.glob("*/*/bot/bot.py"))):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        desk.arena("play", bot, env=env)
        assert list(temp.glob("*/*/bot/bot.py"))
        killed.kill()
        killed.wait()
    assert list(temp.glob("arena-*"))
    desk.arena("play", bot, env=env)
    assert not list(temp.glob("arena-*"))
