"""All that differs between Linux, macOS, Windows and a browser."""

import os
import sys

PORTABLE_SWITCH = "QUACKS_ARENA_PORTABLE"

LINUX = sys.platform == "linux" and not os.environ.get(PORTABLE_SWITCH)
"""With the switch set, Linux takes the paths of the other systems, so that tests reach them."""

IN_A_BROWSER = sys.platform == "emscripten"
"""Whether this is the workshop's Python, which has no processes, threads or installed packages."""

_NAMES = {"win32": "Windows", "darwin": "macOS", "linux": "Linux"}
SYSTEM_NAME = _NAMES.get(sys.platform, sys.platform)
