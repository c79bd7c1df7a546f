"""The installed arena as a wheel. It is not on PyPI, and a member may have only the link."""

from base64 import urlsafe_b64encode
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution

from arena.errors import ArenaError
from arena.file_tree.archives import zipped
from arena.version import VERSION
from arena.workshop.packing import our_files

WHEEL = f"quacks_arena-{VERSION}-py3-none-any.whl"

_INFO = f"quacks_arena-{VERSION}.dist-info"


@cache
def wheel() -> bytes:
    files = {name: path.read_bytes() for name, path in our_files().items()}
    installed = distribution("quacks-arena")
    if installed.version != VERSION:  # Its list of what the arena needs would be the old one.
        raise ArenaError(f"The arena was installed as {installed.version}. Install it again.")
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        files[f"{_INFO}/{name}"] = (installed.read_text(name) or "").encode()
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{_INFO}/RECORD"] = "".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    return zipped(files.items(), dated=False)


def _hash(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
