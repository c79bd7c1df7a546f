import os

import pytest

from arena.records.faults import Fault
from arena.seats.stack_dumps import with_stack, without_stacks

DUMP = 'Stack (most recent call first):\n  File "{}", line 7 in w\\xe4hle\n'


@pytest.mark.parametrize(
    ("folder", "printed", "file"),
    [
        (r"C:\Users\nina\temp\bot", r"C:\Users\nina\temp\bot\new\table.py", "new/table.py"),
        (r"C:\Users\Zoë\xab\bot", r"C:\Users\Zo\xeb\xab\bot\bot.py", "bot.py"),
        (r"C:\李\bot", r"C:\\u674e\bot\\u674e\U0001f986.py", "李🦆.py"),
        (r"C:\bot", r"C:\bot\lib\x64\utils.py", "lib/x64/utils.py"),
    ],
)
def test_a_crash_is_placed_in_a_windows_path(monkeypatch, folder, printed, file):
    with monkeypatch.context() as windows:
        windows.setattr(os, "sep", "\\")
        fault = with_stack(
            Fault("died", "It crashed."),
            DUMP.format(printed).encode(),
            folder,
            has_overflowed=False,
        )
    assert (fault.file, fault.line) == (file, 7)
    assert "in wähle" in fault.traceback


def test_a_windows_crash_is_not_among_the_prints():
    output = "hello\nWindows fatal exception: access violation\n\n" + DUMP.format("bot.py")
    assert without_stacks(bytearray(output.encode())) == b"hello\n"
