import ctypes
import subprocess
import sys

import pytest

from arena.system import job_object


@pytest.mark.skipif(sys.maxsize < 2**32, reason="the layout of 64-bit Windows")
def test_the_limits_are_laid_out_as_windows_expects():
    basic, extended = job_object._BasicLimits, job_object._ExtendedLimits
    assert (basic.flags.offset, basic.active_processes.offset) == (2 * 8, 3 * 8 + 2 * 8)
    assert extended.process_memory.offset == 64 + 6 * 8
    assert ctypes.sizeof(extended) == 64 + 6 * 8 + 4 * 8


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_closing_the_job_ends_the_process():
    command = [sys._base_executable, "-c", "input()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as child:
        close = job_object.put_in_job(child.pid, 200)
        assert child.poll() is None
        close()
        assert child.wait(10) is not None
