"""`arena submit`: a member's client for a league's server. It needs none of the server's extras."""

import json
import secrets
import socket
import time
from http.client import HTTPException
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from tabulate import tabulate

from arena.entries.entry import Skipped
from arena.entries.naming import safe_file_name
from arena.errors import ArenaError, UsageError
from arena.file_tree.archives import zipped
from arena.file_tree.names import MAIN_MARKER
from arena.text.english import listed
from arena.tournament.field import as_handed_in
from arena.tournament.listener import Listener

Data = dict[str, Any]

_TIMEOUT = 120
_PATIENCE = 60
"""Seconds for which a server may be unreachable, as in a restart, while we wait for a trial."""
_NEARBY = (
    *("0.0.0.0/32", "127.0.0.0/8", "::/127"),
    *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fc00::/7", "fe80::/10"),
)
"""This computer, and private networks. `is_private` would add ranges that are only reserved."""


class NoAnswer(ArenaError):
    """The server could not be reached."""


class Server:
    def __init__(self, address: str, token: str, allow_http: bool = False) -> None:
        self._address, self._token = checked_address(address), token.strip()
        if not (self._token.isascii() and self._token.isprintable() and self._token):
            raise UsageError("That is not a token. Copy it again: it starts with quack_.")
        # A proxy could read a plain request, and may be far away.
        may_use_proxy = allow_http or self._address.startswith("https:")
        self._opener = build_opener(ProxyHandler(None if may_use_proxy else {}))

    def me(self) -> Data:
        return self._ask("me", "versions")

    def change(self, **change: object) -> Data:
        return self._ask("me", "versions", json.dumps(change).encode(), "application/json")

    def upload(self, name: str, content: bytes) -> int:
        """Send a file, and return the number of its version."""
        boundary = secrets.token_hex(16)
        head = f'Content-Disposition: form-data; name="file"; filename="{safe_file_name(name)}"'
        body = f"--{boundary}\r\n{head}\r\n\r\n".encode(errors="replace")
        body += content + f"\r\n--{boundary}--\r\n".encode()
        content_type = f"multipart/form-data; boundary={boundary}"
        return int(self._ask("bots", "version", body, content_type)["version"])

    def wait_for(self, version: int) -> Data:
        """Return what `me` does, once this version has had its trial."""
        pause, last_answer = 0.3, time.monotonic()
        while True:
            try:
                me, last_answer = self.me(), time.monotonic()
                if me["versions"][version - 1]["status"] != "waiting":
                    return me
            except NoAnswer as error:
                if time.monotonic() - last_answer > _PATIENCE:
                    raise NoAnswer(
                        f"{error} Version {version} is stored, and will be tried."
                    ) from None
            time.sleep(pause := min(3, pause * 1.1))

    def _ask(
        self, route: str, expected_key: str, body: bytes | None = None, content_type: str = ""
    ) -> Data:
        headers = {"Content-Type": content_type} if content_type else {}
        request = Request(f"{self._address}/api/{route}", body, headers)
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with self._opener.open(request, timeout=_TIMEOUT) as answer:
                data = _data(answer.read())
                is_moved = answer.url != request.full_url
        except HTTPError as error:
            with error:
                why = _data(error.read()).get("error")
            status = f"{self._address} answered {error.code} {error.reason}."
            failure = NoAnswer if error.code in (502, 503, 504) else ArenaError
            raise failure(why or f"{status} Check --to, and the size of the bot.") from None
        except (OSError, HTTPException) as error:
            large = " The upload may be too large." if len(body or b"") > 2**20 else ""
            raise NoAnswer(
                f"{self._address} does not answer: {getattr(error, 'reason', error)}.{large} "
                "Check --to, and that the server is running."
            ) from None
        if is_moved or expected_key not in data:
            raise ArenaError(f"{self._address} is not a league's server. Check --to.")
        return data


def _data(body: bytes) -> Data:
    try:
        data = json.loads(body)
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}


def checked_address(address: str) -> str:
    """Return a server's address without the page, which may have been copied from a browser."""
    try:
        parts = urlsplit(address.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise UsageError(f"--to takes an address such as https://quacks.example.org, not {address}.")


def require_safe_for_a_token(address: str) -> None:
    """Refuse plain HTTP, unless it leads only to this computer or a private network."""
    parts = urlsplit(address)
    if parts.scheme == "https":
        return
    try:
        hosts = [ip_address(place[4][0]) for place in socket.getaddrinfo(parts.hostname, None)]
        why = "is not on a private network"
    except (OSError, UnicodeError):
        hosts, why = [], "cannot be found"
    if not (hosts and all(any(host in ip_network(net) for net in _NEARBY) for host in hosts)):
        raise UsageError(
            f"{parts.hostname} {why}, and with http:// others could read your token, so nothing "
            "was sent. Check --to, and use https://. If the league has none, pass --allow-http."
        )


def packed(bot: str, listener: Listener) -> tuple[str, bytes]:
    """Return a file's name and content. A folder, or a file that needs others, becomes a zip."""
    path = Path(bot).expanduser()
    entry, *others = as_handed_in(bot)
    if others:
        raise UsageError(f"{bot} holds {len(others) + 1} bots. Name one of them.")
    if isinstance(entry, Skipped):
        if not path.is_file():
            raise ArenaError(f"{bot} was not sent. {entry.reason}")
        return path.name, path.read_bytes()
    if path.is_file() and (len(entry.files) == 1 or path.suffix.lower() == ".zip"):
        return path.name, path.read_bytes()
    listener.note(f"Sending {listed(sorted(entry.files))}.")
    files = {**entry.files, MAIN_MARKER: entry.main.encode()}
    return f"{entry.name}.zip", zipped(files.items())


def findings(me: Data, number: int) -> str:
    version = me["versions"][number - 1]
    if version["trial"]:
        lines = [version["trial"]["findings"]]
    else:
        problems = (f"\n* {problem}" for problem in version["problems"])
        lines = [f"Version {number} does not load.", *problems, ""]
    return "\n".join([*lines, _what_plays(me)])


def _what_plays(me: Data) -> str:
    if not me["version"]:
        return f"You are {me['alias']}, and have no bot that plays yet."
    return f"Version {me['version']} plays, as {me['alias']}."


def versions_table(me: Data) -> str:
    rows = [
        [
            version["version"],
            version["added"],
            version["status"],
            f"{version['trial']['adjusted_score']:.1f}" if version["trial"] else "",
            len(version["problems"]),
        ]
        for version in me["versions"]
    ]
    headers = ["Version", "Uploaded", "Status", "Points", "Problems"]
    table = [tabulate(rows, headers, disable_numparse=True), ""] if rows else []
    return "\n".join([*table, _what_plays(me)])
