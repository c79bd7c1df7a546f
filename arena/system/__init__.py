"""All that differs between Linux, macOS and Windows."""

import os
import sys

PORTABLE_SWITCH = "QUACKS_ARENA_PORTABLE"

LINUX = sys.platform == "linux" and not os.environ.get(PORTABLE_SWITCH)
"""With the switch set, Linux takes the paths of the other systems, so that tests reach them."""

_NAMES = {"win32": "Windows", "darwin": "macOS", "linux": "Linux"}
SYSTEM_NAME = _NAMES.get(sys.platform, sys.platform)
