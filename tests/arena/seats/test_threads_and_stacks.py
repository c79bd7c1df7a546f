"""What a bot may do with threads and its stack, and what it is told when it goes too far."""

import sys
from pathlib import Path

import pytest

import arena
from arena.seats.stack_dumps import deep_recursion
from tests.arena.seats.test_sandbox import needs_sandbox

pytestmark = pytest.mark.slow

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux grows a stack on request")
SLOW_TO_LOAD = "import time\nwhile time.process_time() < 0.3: pass\n"


def problems(desk, source, **options):
    bot = desk.write("bot.py", source)
    return arena.check(bot, **{"games": 2, "against": "house", "time_limit": 30} | options).problems


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize(
    "top",
    [
        "from multiprocessing.pool import ThreadPool as Pool",
        "from multiprocessing.dummy import Pool",
        "def Pool(size):\n    import multiprocessing.pool as p\n    return p.ThreadPool(size)",
    ],
)
def test_a_pool_of_threads_plays(desk, top, trusted):
    source = f"{top}\ndef should_draw(view):\n    with Pool(2) as pool:\n"
    source += "        return all(pool.map(lambda most: view.me.white_total < most, [5, 6]))"
    assert problems(desk, source, trusted=trusted) == []


def test_a_pool_of_threads_may_last_for_the_game(desk):
    source = "from multiprocessing.dummy import Pool\nPOOL = Pool(2)\n"
    source += "def use_flask(view): return POOL.apply_async(bool, [0]).get()"
    assert problems(desk, source) == []


@needs_sandbox
@pytest.mark.parametrize(
    "start",
    [
        "multiprocessing.Pool(2)",
        "multiprocessing.pool.Pool(2)",
        "multiprocessing.get_context('spawn').Pool(2)",
        "futures.ProcessPoolExecutor(2).submit(abs, 1)",
        "multiprocessing.Process(target=abs, args=[1]).start()",
        "multiprocessing.Manager()",
        "multiprocessing.pool.ThreadPool(1).terminate(), multiprocessing.Lock()",
        "os.fork()",
        "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {})",
        "subprocess.run([sys.executable, '-c', ''])",
    ],
)
def test_a_bot_that_wants_processes_is_told_that_it_may_use_threads(desk, start):
    imports = "import multiprocessing.pool, os, subprocess, sys; from concurrent import futures"
    (problem,) = problems(desk, f"{imports}\ndef buy(view): {start}")
    assert problem.line == 2
    assert "may use threads, but no processes" in problem.message
    assert "link" not in problem.message


@needs_sandbox
def test_a_file_that_is_refused_in_a_pool_of_threads_is_no_process(desk):
    source = "from multiprocessing.dummy import Pool\ndef buy(view):\n"
    source += f"    with Pool(1) as pool: pool.map(open, [{str(desk.folder / 'bot.py')!r}])"
    (problem,) = problems(desk, source)
    assert "only its own folder" in problem.message
    assert "processes" not in problem.message


# Up to Python 3.11, each call through the cache takes room on the C stack: 50 MB or so in all.
DEEP = """
import functools, resource, sys, threading
sys.setrecursionlimit(10**6)
cache = functools.cache if sys.version_info < (3, 12) else lambda function: function
def depth():
    down = cache(lambda left: left and 1 + down(left - 1))
    return down(100_000)
"""
IN_A_THREAD = """
def use_flask(view):
    found = []
    thread = threading.Thread(target=lambda: found.append(depth()))
    thread.start()
    thread.join()
    return found != [100_000] and "wrong"
"""
ONCE = "\ndepth = functools.cache(depth)\n"


@ON_LINUX
@pytest.mark.parametrize("top", ["", SLOW_TO_LOAD], ids=["kept", "forked"])
@pytest.mark.parametrize(
    "limits",
    [
        "2**28, resource.RLIM_INFINITY",
        "resource.RLIM_INFINITY, resource.RLIM_INFINITY",
        "2**28, 2**28",
        "2**40, -1",
        "resource.getrlimit(resource.RLIMIT_STACK)[1], -1",
    ],
)
def test_a_raised_stack_limit_allows_a_deep_recursion(desk, top, limits):
    source = f"{top}{DEEP}{ONCE}resource.setrlimit(resource.RLIMIT_STACK, ({limits}))\n"
    assert problems(desk, source + "def use_flask(view): return depth() < 0") == []


@ON_LINUX
@pytest.mark.parametrize("size", [2**27, 2**30, 2**32])
def test_a_thread_with_a_large_stack_allows_a_deep_recursion(desk, size):
    assert problems(desk, f"{DEEP}{ONCE}threading.stack_size({size}){IN_A_THREAD}") == []


@ON_LINUX
def test_every_game_starts_with_the_usual_stacks_and_none_passes_the_memory_limit(desk):
    source = """
        import resource, threading
        assert resource.getrlimit(resource.RLIMIT_STACK)[0] < 300 << 20
        assert threading.stack_size(2**24) == 0
        resource.setrlimit(resource.RLIMIT_STACK, (-1, -1))
        assert resource.getrlimit(resource.RLIMIT_STACK) == (300 << 20, 300 << 20)
        def use_flask(view): return False
    """
    result = arena.check(desk.write("bot.py", source), games=3, against="house", memory=300)
    assert (result.problems, result.warnings) == ([], [])


@ON_LINUX
def test_threads_whose_stacks_fill_the_memory_are_told_so(desk):
    source = "import threading, time\nthreading.stack_size(2**28)\n"
    source += "for _ in range(8): threading.Thread(target=time.sleep, args=[60]).start()\n"
    (problem,) = problems(desk, source + "def buy(view): pass")
    assert "stack counts towards --memory" in problem.message


@needs_sandbox
def test_no_other_limit_can_be_set(desk):
    source = "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (99, 99))\ndef buy(v): 0"
    (problem,) = problems(desk, source)
    assert problem.line == 2


BOTTOMLESS = """
import functools, sys, threading
sys.setrecursionlimit(10**6)
@functools.cache
def worth(chips):
    return 1 + sum(worth(chips + more) for more in [1])
"""


@pytest.mark.parametrize(
    "source",
    [
        BOTTOMLESS + "def buy(view): worth(0)",
        BOTTOMLESS + "worth(0)\ndef buy(view): pass",
        SLOW_TO_LOAD + BOTTOMLESS + "def buy(view): worth(0)",
        pytest.param(
            BOTTOMLESS + "from concurrent.futures import ThreadPoolExecutor as Pool\n"
            "def buy(view): Pool(1).submit(worth, 0).result()",
            marks=ON_LINUX,
        ),
        "def worth(chips): return worth(chips + 1)\ndef buy(view): worth(0)",
    ],
    ids=["in a game", "on loading", "in a fork", "in a thread", "at Python's limit"],
)
def test_an_overflow_names_the_function_that_recursed(desk, source):
    (problem,) = problems(desk, source)
    assert "Its recursion in worth() overflowed the stack" in problem.message
    assert problem.traceback.splitlines()[-1] == problem.message
    assert ", in worth" in problem.traceback


def test_a_crash_as_a_call_begins_is_a_recursion_too():
    frames = [
        f'  File "{Path("bot", "a.py")}", line {line} in worth\n' for line in ["???"] + [6] * 99
    ]
    output = f"Stack (most recent call first):\n{''.join(frames)}  ...\n"
    assert deep_recursion(output.encode(), "bot") == "worth()"


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="Python prevents the crash")
def test_a_crash_is_placed_at_the_call_that_repeats(desk):
    source = "import functools, sys\nsys.setrecursionlimit(10**6)\ndef buy(view): worth(0)\n"
    source += "@functools.cache\ndef worth(chips): return step() + worth(chips + 1)\n"
    (problem,) = problems(desk, source + "def step(): return sorted([1], key=lambda x: x)[0]")
    assert problem.line == 5


def test_a_recursion_that_fills_the_memory_is_named(desk):
    source = "import sys\nsys.setrecursionlimit(10**9)\n"
    source += "def worth(chips): return worth(bytes(300_000))\ndef buy(view): worth(b'')"
    (problem,) = problems(desk, source, memory=100)
    assert "Out of memory" in problem.message
    assert "recursion of worth()" in problem.message


@pytest.mark.parametrize(("top", "depth"), [("", 200), ("sys.setrecursionlimit(10**6)", 20)])
def test_another_crash_is_no_overflow(desk, top, depth):
    source = f"import faulthandler, sys\n{top}\ndef buy(view): down({depth})\n"
    source += "def down(left): return down(left - 1) if left else faulthandler._sigsegv()"
    (problem,) = problems(desk, source)
    assert "Its process" in problem.message
    assert "overflowed" not in problem.message
