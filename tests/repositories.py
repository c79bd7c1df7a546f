"""Builds git repositories, as their authors would."""

import os
import shutil
import subprocess

import pytest

from tests.arena.entries.samples import write

NEEDS_GIT = pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
GIT_SETTINGS = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), "Author"),
    **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), "author@example.org"),
}
"""For the environment, so that nothing depends on this computer's own settings."""


def git(folder, *words):
    command = ["git", "-c", "protocol.file.allow=always", "-C", folder, *words]
    done = subprocess.run(command, env=os.environ | GIT_SETTINGS, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(folder, tree):
    """Write the files, commit all, and return the commit's hash."""
    write(tree, folder)
    git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "Change the bot")
    return git(folder, "rev-parse", "HEAD")
