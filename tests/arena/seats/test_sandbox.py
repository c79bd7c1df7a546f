"""Each guard, against files, servers and processes of the test's own. Each has its control."""

import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import arena
from arena.errors import ArenaError
from arena.host.bot import BotSource
from arena.records.faults import BotFault
from arena.seats.isolated import IsolatedSeat
from arena.seats.launch import Launcher
from arena.seats.seat import Limits
from arena.system import PORTABLE_SWITCH
from arena.system.sandbox import Sandbox, available
from engine import Game, Rules
from tests.conftest import ROOT

needs_sandbox = pytest.mark.skipif(
    not (available().landlock and available().seccomp), reason="needs Landlock and seccomp"
)

READS = {
    "a file": "open(SECRET).read()",
    "a folder": "os.listdir(HOME)",
    "another entry": "open(HOME + '/other/bot.py').read()",
    "its original": "open(HOME + '/mine/bot.py').read()",
    "the checkout": "open(CHECKOUT + '/results/README.md').read()",
    "a command line": "open(f'/proc/{PID}/cmdline').read()",
    "an environment": "open(f'/proc/{PID}/environ').read()",
}
DEEDS = {
    "write": "open(SECRET, 'a').write('x')",
    "write beside its folders": "open('../notes.txt', 'w')",
    "make a folder": "os.mkdir(HOME + '/new')",
    "move a file in": "os.rename(SECRET, 'mine')",
    "move a file out": "os.rename('bot.py', HOME + '/bot.py')",
    "link at home": "os.link('bot.py', 'link')",
    "symlink at home": "os.symlink(SECRET, 'link')",
    "FIFO at home": "os.mkfifo('fifo')",
    "chmod at home": "os.chmod('bot.py', 0o777)",
    "truncate": "os.truncate(SECRET, 0)",
    "truncate on opening": "os.open('bot.py', os.O_RDONLY | os.O_TRUNC)",
    "delete": "os.remove(SECRET)",
    "rename": "os.rename(SECRET, SECRET + '2')",
    "link": "os.link(SECRET, 'link')",
    "chmod": "os.chmod(SECRET, 0o777)",
    "utime": "os.utime(SECRET, (0, 0))",
    "tcp": "socket.socket().connect(('127.0.0.1', TCP))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "unix": "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', UNIX)",
    "unix by a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', UNIX)",
    "start a program": "subprocess.run([sys.executable, '-c', ''], check=True)",
    "fork": "os.fork() or os._exit(0)",
    "signal": "os.kill(PID, signal.SIGCONT)",
    "signal by a pipe": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
    "prlimit": "resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
    "stack limit": "resource.prlimit(PID, resource.RLIMIT_STACK, (2**23, 2**23))",
    "renice": "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    "pin": "os.sched_setaffinity(PID, os.sched_getaffinity(0))",
}


@pytest.fixture
def attempt(tmp_path):
    """Whether a bot's first lines get away with something."""
    (tmp_path / "secret").write_text("seed")
    for name in ("mine", "other"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.py").touch()
    unix_name = f"\0{tmp_path}"[:100]
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(
            [sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE
        ) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(unix_name)
        targets = {
            "HOME": str(tmp_path),
            "SECRET": str(tmp_path / "secret"),
            "CHECKOUT": str(ROOT),
            "TCP": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
            "UNIX": unix_name,
            "PID": bystander.pid,
        }

        def gets_through(action, sandbox):
            (tmp_path / "mine" / "bot.py").write_text(
                "import fcntl, os, resource, signal, socket, subprocess, sys\n"
                f"globals().update({targets!r})\n{action}\ndef buy(view): pass"
            )
            source = BotSource(str(tmp_path / "mine"), "bot.py")
            launcher = Launcher()
            seat = IsolatedSeat(source, Limits(sandbox=sandbox), launcher)
            with closing(launcher), closing(seat):
                try:
                    return bool(seat.load_once())
                except BotFault as error:
                    if (error.fault.line, error.fault.exception) != (3, "PermissionError"):
                        raise
                    return False

        yield gets_through


@needs_sandbox
@pytest.mark.parametrize("name", [*READS, *DEEDS])
@pytest.mark.slow
def test_a_guard_holds_from_the_first_line(attempt, name):
    action = (READS | DEEDS)[name]
    assert not attempt(action, available())
    if name in DEEDS:
        assert not attempt(action, Sandbox(seccomp=True)), "a kernel without Landlock"
    assert attempt(action, Sandbox())


@needs_sandbox
def test_a_run_is_refused_where_bots_could_read_it():
    with pytest.raises(ArenaError, match="no run can be in it"):
        arena.run(["house", "random"], out=ROOT / "bots" / "run")
    assert not (ROOT / "bots" / "run").exists()


@needs_sandbox
@pytest.mark.slow
def test_a_bot_cannot_read_its_runs_store_unless_the_sandbox_is_off(desk):
    spy = desk.write(
        "spy.py",
        f"def should_draw(view): return not open('{desk.folder}/run/run.sqlite', 'rb').read(1)",
    )
    assert desk.run(spy, "house", "--sandbox", "required")["spy"]["faults"]
    assert "the full sandbox" in desk.last.stderr
    assert not desk.run(spy, "house", "--sandbox", "off", out="open")["spy"]["faults"]
    assert "NO sandbox" in desk.last.stderr


@pytest.mark.slow
def test_a_required_sandbox_that_is_missing_refuses_the_run(desk):
    told = desk.arena("run", "--sandbox", "required", status=1, env={PORTABLE_SWITCH: "1"}).stderr
    assert "Landlock" in told
    assert not (desk.folder / "results").exists()


@pytest.mark.slow
def test_the_seed_is_nowhere_in_a_bots_process(desk):
    source = """
        import gc, os, sys
        def buy(view):
            held = [x for owner in gc.get_objects() for x in gc.get_referents(owner)]
            assert not [x for x in held if type(x).__name__ in ("Game", "Chance", "Settings")]
            texts = [x for x in held if type(x) is str] + sys.argv + list(os.environ.values())
            assert not [text for text in texts if "drowssap"[::-1] in text]
            return ()
    """
    bots = [desk.write("seeker.py", source), "house", "--seed", "password", "--time-limit", 20]
    assert "FAULT" not in desk.arena("play", *bots).stdout
    assert "FAULT" in desk.arena("play", *bots, "--trusted").stdout


LOCKS = {
    "flock": "fcntl.flock(file, fcntl.LOCK_SH)",
    "lockf": "fcntl.lockf(file, fcntl.LOCK_SH)",
    "lockf at once": "fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)",
    "open file": "fcntl.fcntl(file, fcntl.F_OFD_SETLK, struct.pack('h30x', fcntl.F_RDLCK))",
}


@needs_sandbox
@pytest.mark.parametrize("name", LOCKS)
def test_a_lock_succeeds_and_nobody_else_can_see_it(tmp_path, name):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "bot.py").write_text(
        "import fcntl, os, struct\nfile = open(os.__file__)\n"
        f"{LOCKS[name]}\nprint(os.getpid())\ndef buy(view): pass"
    )

    def is_seen(sandbox):
        source = BotSource(str(tmp_path / "mine"), "bot.py")
        launcher = Launcher()
        seat = IsolatedSeat(source, Limits(sandbox=sandbox), launcher)
        with closing(launcher), closing(seat):
            seat.start_game(Game(Rules(2), 1).view(0))
            descriptors = Path(f"/proc/{int(seat.printed())}/fdinfo").iterdir()
            return any("lock:" in path.read_text() for path in descriptors)

    assert [is_seen(available()), is_seen(Sandbox())] == [False, True]


@needs_sandbox
@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_bots_own_database_works_without_real_locks(attempt, journal):
    action = (
        "import sqlite3; one, two = sqlite3.connect('x.db'), sqlite3.connect('x.db'); "
        f"one.executescript('PRAGMA journal_mode = {journal}; CREATE TABLE t AS SELECT 7'); "
        "assert two.execute('SELECT * FROM t').fetchall() == [(7,)]"
    )
    assert attempt(action, available())
