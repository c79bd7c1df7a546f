import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from subprocess import PIPE

import pytest

from arena.system import channels


@pytest.mark.parametrize("polled", {channels.LINUX, False})
def test_requests_larger_than_the_pipe_arrive_whole_and_in_order(monkeypatch, polled):
    monkeypatch.setattr(channels, "LINUX", polled)
    requests = [b"a" * 300_000, b"b", b"c" * 100_000]
    code = (
        "import hashlib, os, sys\n"
        "os.write(1, hashlib.sha256(sys.stdin.buffer.read(400_001)).hexdigest().encode())"
    )
    child = subprocess.Popen([sys.executable, "-c", code], 0, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    with closing(channels.open_channel(child, print)) as channel:
        for request in requests:
            channel.write(request)
        answer = next(filter(None, (channel.receive(0.1) for _ in range(300))), None)
    child.wait()
    assert answer == sha256(b"".join(requests)).hexdigest().encode()
