import builtins
import io
import os

import pytest

import arena
from arena.system import LINUX
from arena.system.cores import pinned_to_a_core
from arena.tournament.executors import jobs_or_default

pytestmark = pytest.mark.skipif(not LINUX, reason="only Linux has quotas and pinning")
CPU_MAX = "/sys/fs/cgroup/cpu.max"


@pytest.mark.parametrize(
    ("quota", "jobs"),
    [("50000 100000", 1), ("200000 100000", 2), ("250000 100000", 3), ("max 100000", 16)],
)
def test_the_default_jobs_follow_a_containers_quota(monkeypatch, quota, jobs):
    exists, usual_open = os.path.exists, open
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 16)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)))
    monkeypatch.setattr(os.path, "exists", lambda path: path == CPU_MAX or exists(path))
    monkeypatch.setattr(
        builtins,
        "open",
        lambda path, *a, **k: io.StringIO(quota) if path == CPU_MAX else usual_open(path, *a, **k),
    )
    assert jobs_or_default(None) == jobs
    assert jobs_or_default(5) == 5


def test_a_variable_that_is_no_number_gives_a_message(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "")
    with pytest.raises(arena.ArenaError, match="Unset LOKY_MAX_CPU_COUNT"):
        jobs_or_default(None)


def scheduling():
    return os.sched_getaffinity(0), os.sched_getscheduler(0)


def test_pinning_ends_with_its_block_even_after_an_error():
    usual = scheduling()

    def fail_while_pinned():
        with pinned_to_a_core():
            raise ValueError(len(os.sched_getaffinity(0)))

    with pytest.raises(ValueError, match=r"^1$"):
        fail_while_pinned()
    assert scheduling() == usual


@pytest.mark.slow
def test_a_checked_bot_has_one_core_and_the_caller_gets_its_own_back(desk):
    usual = scheduling()
    source = "import os\ndef should_draw(view): raise ValueError(len(os.sched_getaffinity(0)))"
    (problem,) = arena.check(desk.write("mine.py", source), games=1).problems
    assert "ValueError: 1" in problem.message
    assert scheduling() == usual
