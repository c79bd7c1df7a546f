"""The probe says what held, and not what was hoped for."""

import pickle

import pytest

from arena.errors import ArenaError
from arena.seats import probe
from arena.seats.launch import Launcher
from arena.seats.probe import Guards, Protection, find_protection, guards_in
from arena.system import sandbox
from arena.system.sandbox import Sandbox, candidates
from arena.tournament.guards import guards_line, require_guards
from arena.tournament.settings import Settings

BOTH = Sandbox(landlock=True, seccomp=True)
needs_linux = pytest.mark.skipif(BOTH not in candidates(), reason="needs Landlock and seccomp")


@pytest.fixture(autouse=True)
def forget_protection():
    find_protection.cache_clear()
    yield
    find_protection.cache_clear()


def is_refused_when_required():
    try:
        require_guards(Settings(sandbox="required"))
    except ArenaError:
        return True
    return False


def test_without_a_sandbox_every_attempt_gets_through():
    assert guards_in(Sandbox()) == Guards(False, False, False, False)


@pytest.mark.skipif(not candidates(), reason="needs a sandbox")
def test_this_systems_own_sandbox_starts_and_holds():
    strongest = candidates()[0]
    closed = strongest.seatbelt or strongest.seccomp
    expected = Guards(strongest.seatbelt or strongest.landlock, closed, closed, True)
    assert find_protection() == Protection(strongest, expected)


@needs_linux
def test_a_guard_that_starts_but_does_not_hold_is_not_claimed(monkeypatch):
    monkeypatch.setattr(sandbox, "seccomp_program", lambda *_: b"")
    assert find_protection().guards[:2] == (True, True)
    assert not find_protection().guards.programs
    assert "starting programs" in guards_line(Settings()).partition("NOT from")[2]
    assert is_refused_when_required()


@needs_linux
def test_a_sandbox_that_denies_a_bot_its_own_files_falls_back_and_says_so(monkeypatch):
    ruleset = sandbox.landlock_ruleset
    monkeypatch.setattr(sandbox, "landlock_ruleset", lambda own, *rest: ruleset(own[1:], *rest))
    assert find_protection()[:2] == (Sandbox(seccomp=True), Guards(False, True, True, True))
    line = guards_line(Settings())
    assert "NOT from reading your files. The sandbox could not start in full" in line
    assert is_refused_when_required()


@needs_linux
@pytest.mark.parametrize("foreign", [Sandbox(seatbelt=True), Sandbox(job_object=True)])
def test_a_sandbox_that_cannot_start_leaves_none_and_says_so(monkeypatch, foreign):
    monkeypatch.setattr(probe, "candidates", lambda: [foreign])
    assert Settings().limits.sandbox == Sandbox()
    assert "NO sandbox" in guards_line(Settings())
    assert "could not start" in guards_line(Settings())
    assert is_refused_when_required()


@needs_linux
def test_it_runs_once_and_workers_get_its_result(monkeypatch):
    started, launch = [], Launcher.launch
    monkeypatch.setattr(Launcher, "launch", lambda *given: started.append(1) or launch(*given))
    assert not is_refused_when_required()
    sent = pickle.dumps(Settings())
    find_protection.cache_clear()
    assert pickle.loads(sent).limits.sandbox == BOTH
    assert Settings(sandbox="off").limits.sandbox == Sandbox()
    assert len(started) == 1
