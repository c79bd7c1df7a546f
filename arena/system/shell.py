"""Commands for a user to paste."""

import os
import shlex
import subprocess


def command(*words: object) -> str:
    """An `arena` command."""
    return quoted("arena", *words)


def quoted(*words: object) -> str:
    """A command, quoted for this system's shell."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(list(map(str, words)))
