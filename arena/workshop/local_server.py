"""Serves a workshop to this computer alone."""

import os
import webbrowser
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from urllib.parse import unquote, urlsplit

from arena.errors import ArenaError
from arena.report.pages import media_type
from arena.workshop.site import INDEX, Site

USUAL_PORT = 8765
"""A browser keeps a student's work by address, so the port must be the same each time."""


class LocalServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # There it would share a port that is in use.
    request_queue_size = 64

    def __init__(self, site: Site, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.site, self.address = site, f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, *_: Any) -> None:
        """Say nothing of a browser that has closed its connection."""


class _Handler(BaseHTTPRequestHandler):
    server: LocalServer

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path).removeprefix("/") or INDEX
        if (content := self.server.site.files.get(name)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        kind = media_type(name)
        charset = "; charset=utf-8" if kind.startswith("text/") else ""
        self.send_header("Content-Type", kind + charset)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        """Keep the terminal quiet."""


def serve_locally(site: Site, port: int | None, tell: Callable[[str], None]) -> None:
    """Serve the site and open it in a browser, until Ctrl-C."""
    with _listening(site, port, tell) as server:
        tell(f"The workshop is at {server.address} until Ctrl-C.")
        # A browser in the terminal would hold the server up.
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


def _listening(site: Site, port: int | None, tell: Callable[[str], None]) -> LocalServer:
    try:
        return LocalServer(site, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            raise ArenaError(
                f"The workshop cannot listen on port {port}: {error.strerror}. "
                "Choose another --port."
            ) from None
    tell(
        f"The usual port, {USUAL_PORT}, is taken, so this is another. A browser keeps your work "
        "by address: press Save before you stop."
    )
    return _listening(site, 0, tell)
