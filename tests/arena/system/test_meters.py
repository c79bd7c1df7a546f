"""Other systems' habits, played by a stand-in for psutil's process."""

import time
from types import SimpleNamespace

import psutil
import pytest

from arena.system import meters


@pytest.fixture
def process(monkeypatch):
    stand_in = SimpleNamespace(memory_info=lambda: SimpleNamespace(rss=7))
    monkeypatch.setattr(psutil, "Process", lambda pid=None: stand_in)
    monkeypatch.setattr(meters, "LINUX", False)
    meters._cpu_scale.cache_clear()
    yield stand_in
    meters._cpu_scale.cache_clear()


@pytest.mark.parametrize("undercount", [1, 125 / 3])
def test_cpu_time_is_in_seconds_on_either_kind_of_mac(monkeypatch, process, undercount):
    monkeypatch.setattr(meters, "_CPU_STEP", 0.0)
    process.cpu_times = lambda: (time.process_time() / undercount, 0.0)
    meter = meters.open_meter(1)
    meter.cpu()
    process.cpu_times = lambda: (2 / undercount, 1 / undercount)
    assert meter.cpu() == pytest.approx(3, rel=0.02)


def test_windows_counts_threads_once_a_second(monkeypatch, process):
    monkeypatch.setattr(meters, "_COUNT_THREADS_EVERY", 1.0)
    clock = iter([10.0, 10.5, 10.9, 11.0])
    monkeypatch.setattr(meters, "time", SimpleNamespace(monotonic=clock.__next__))
    process.num_threads = iter([2, 70]).__next__
    meter = meters.open_meter(1)
    assert [meter.size() for _ in range(4)] == [(7, 2), (7, 2), (7, 2), (7, 70)]
