"""When a request began. Waitress reads a whole upload before the application hears of it."""

from datetime import datetime, timezone
from time import time
from typing import Any

from flask import request
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from arena.server import limits


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self.headers["ARENA_BEGAN"] = str(time())  # type: ignore[index]


class _Channel(HTTPChannel):
    parser_class = _Parser


def note_first_bytes(server: Any) -> None:
    """Have a server put the time into a header of each request, in place of any that was sent."""
    server.channel_class = _Channel


def request_began() -> datetime:
    """When this request's headers came, but no longer ago than the grace."""
    now = time()
    began = request.headers.get("Arena-Began", now, type=float)
    return datetime.fromtimestamp(max(now - limits.GRACE_SECONDS, min(now, began)), timezone.utc)
