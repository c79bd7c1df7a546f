"""Serves a workshop to this computer alone."""

import os
import webbrowser
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from urllib.parse import unquote, urlsplit

from arena.errors import ArenaError
from arena.workshop.site import INDEX, Site, content_type

USUAL_PORT = 8765
"""A browser keeps a student's work by address, so the port must be the same each time."""


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # There it would share a port that is in use.
    request_queue_size = 64
    site: Site

    def handle_error(self, *_: Any) -> None:
        """Say nothing of a browser that has closed its connection."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path).removeprefix("/") or INDEX
        if (content := self.server.site.files.get(name)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", content_type(name))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        """Keep the terminal quiet."""


def serve_locally(site: Site, port: int | None, tell: Callable[[str], None]) -> None:
    """Serve the site and open it in a browser, until Ctrl-C."""
    with _listening(port, tell) as server:
        server.site = site
        address = f"http://127.0.0.1:{server.server_port}/"
        tell(f"The workshop is at {address} until Ctrl-C.")
        # A browser in the terminal would hold the server up.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _listening(port: int | None, tell: Callable[[str], None]) -> _Server:
    try:
        return _Server(("127.0.0.1", USUAL_PORT if port is None else port), _Handler)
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
    return _listening(0, tell)
