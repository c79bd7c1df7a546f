"""Builds a bot's sandbox on macOS: a Seatbelt profile that denies all that it does not name."""

import os
from collections.abc import Iterable
from pathlib import Path

# Never all of /System: the user's files are also under /System/Volumes/Data.
_SYSTEM_FILES = """
    /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /usr/lib /usr/share
    /Library/Apple/usr /private/var/db/dyld /private/var/db/oah /private/var/db/timezone
    /private/etc/localtime /dev/urandom /dev/random /dev/zero
    /opt/homebrew/Cellar /opt/homebrew/lib /usr/local/Cellar /usr/local/lib /opt/local/lib
    /nix/store
"""

# (deny default) leaves out the four operations that follow it. Sysctls go by name, because one
# of them gives the command line and environment of any process.
_RULES = """\
(version 1)
(deny default)
(deny process-info* nvram* iokit-get-properties file-map-executable)
(allow process-info* (target self))
(allow signal (target self))
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.hostname" "kern.version" "kern.argmax" "kern.maxfilesperproc"
               "kern.usrstack64" "sysctl.proc_translated"))
(allow file-read-metadata)
(allow file-read-data file-write-data (literal "/dev/null"))
"""
_READ = "file-read* file-map-executable"
_WRITE = "(allow file-write-data file-write-unlink {0})\n" + "".join(
    f"(allow file-write-create (require-all {{0}} (vnode-type {kind})))\n"
    for kind in ("REGULAR-FILE", "DIRECTORY")
)
_FILES = "(vnode-type REGULAR-FILE)"
_NO_LINKS = "(deny file-link)\n"


def profile(
    readable: Iterable[Path], writable: Iterable[Path], hidden: Iterable[Path] = ()
) -> tuple[bytes, ...]:
    """The profile's text, followed by its parameters' names and values in turn.

    Paths go in as parameters, so that none needs quoting. Seatbelt sees them with links resolved.
    """
    folders = [path.resolve() for path in writable]
    paths = [
        *folders,
        *map(Path, _SYSTEM_FILES.split()),
        *(path.resolve() for path in readable),
    ]
    text = _RULES
    parameters: list[bytes] = []
    for number, path in enumerate(paths):
        inside = f'(subpath (param "PATH_{number}"))'
        text += f"(allow {_READ} {inside})\n"
        if path in folders:
            text += _WRITE.format(inside)
        parameters += f"PATH_{number}".encode(), os.fsencode(path)
    for number, path in enumerate(hidden):  # Of two rules that match, the later holds.
        text += (
            f'(deny file-read-data (require-all (subpath (param "HIDDEN_{number}")) {_FILES}))\n'
        )
        parameters += f"HIDDEN_{number}".encode(), os.fsencode(path)
    return (text + _NO_LINKS).encode(), *parameters
