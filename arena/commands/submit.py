"""`arena submit`: a member's client for a league's server. It needs none of the server's extras."""

import json
import secrets
import socket
import ssl
import time
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse
from ipaddress import ip_address, ip_network
from math import inf
from typing import Any
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import HTTPErrorProcessor, ProxyHandler, Request, build_opener

from tabulate import tabulate

from arena.entries.naming import safe_file_name
from arena.errors import ArenaError, UsageError
from arena.file_tree.limits import MB
from arena.records.reasons import ReasonKind
from arena.records.trials import Verdict
from arena.text.printable import one_line

Data = dict[str, Any]

VERDICT_SECONDS = 120
"""How long `arena submit` waits for a verdict, which a busy server leaves until last."""

_TIMEOUT = 120
_PATIENCE = 60
"""Seconds for which a server may be unreachable, as in a restart, while we wait for a trial."""
_NEARBY = (
    *("0.0.0.0/32", "127.0.0.0/8", "::/127"),
    *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fc00::/7", "fe80::/10"),
)
"""This computer, and private networks. `is_private` would add ranges that are only reserved."""
_CLOSED = (BrokenPipeError, ConnectionAbortedError, ConnectionResetError, ssl.SSLEOFError)
_SEND_LESS = "Send a smaller bot, or ask your teacher whether a proxy limits the size of uploads."


class NoAnswer(ArenaError):
    """The server could not be reached."""


class _Closed(NoAnswer):
    """The other end took the connection, and closed it without an answer."""


class _NoRedirects(HTTPErrorProcessor):
    """Hands back every answer as it came, so that urllib follows no redirect."""

    def http_response(self, request: Request, response: HTTPResponse) -> HTTPResponse:
        return response

    https_response = http_response


class Server:
    def __init__(self, address: str, token: str, allow_http: bool = False) -> None:
        self._address, self._token = checked_address(address), token.strip()
        if not (self._token.isascii() and self._token.isprintable() and self._token):
            raise UsageError("That is not a token. Copy it again: it starts with quack_.")
        # A proxy could read a plain request, and may be far away.
        may_use_proxy = allow_http or self._address.startswith("https:")
        self._opener = build_opener(ProxyHandler(None if may_use_proxy else {}), _NoRedirects)

    def me(self) -> Data:
        return self._ask("me", "versions")

    def change(self, **change: object) -> Data:
        return self._ask("me", "versions", json.dumps(change).encode(), "application/json")

    def upload(self, name: str, content: bytes, commit: str = "") -> int:
        """Send a file, and return the number of its version."""
        boundary = secrets.token_hex(16)
        head = f'Content-Disposition: form-data; name="file"; filename="{safe_file_name(name)}"'
        body = f"--{boundary}\r\n{head}\r\n\r\n".encode(errors="replace")
        body += content
        if commit:
            head = 'Content-Disposition: form-data; name="commit"'
            body += f"\r\n--{boundary}\r\n{head}\r\n\r\n{commit}".encode()
        body += f"\r\n--{boundary}--\r\n".encode()
        content_type = f"multipart/form-data; boundary={boundary}"
        try:
            return int(self._ask("bots", "version", body, content_type)["version"])
        except _Closed:
            self.me()  # A refusal that comes while we still send is lost. A short request gets it.
            large = f" It may be too large. {_SEND_LESS}" if len(content) > MB else ""
            raise NoAnswer(
                f"{self._address} closed the connection during the upload.{large} "
                "To see whether it was stored, give this command with no BOT."
            ) from None

    def wait_for(self, version: int, is_due: Callable[[Data], bool], seconds: float = inf) -> Data:
        """Return what `me` does, once `is_due` no longer holds for this version, or time is up."""
        pause, last_answer = 0.3, (start := time.monotonic())
        while True:
            try:
                me, last_answer = self.me(), time.monotonic()
                if not is_due(me["versions"][version - 1]) or last_answer - start > seconds:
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
        except (OSError, HTTPException) as error:
            raise self._connection_error(error) from None
        if not 200 <= answer.status < 300:
            raise self._refusal(answer, data.get("error"))
        if expected_key not in data:
            raise ArenaError(f"{self._address} is not a league's server. Check --to.")
        return data

    def _connection_error(self, error: Exception) -> ArenaError:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, ssl.SSLCertVerificationError):
            return ArenaError(
                f"The certificate of {self._address} is not trusted: "
                f"{cause.verify_message.rstrip('.')}. Your token was not sent. Check --to and "
                "this computer's date, or tell your teacher. If the league has a certificate of "
                "its own, set SSL_CERT_FILE to the file that your teacher gives you."
            )
        if isinstance(cause, _CLOSED):
            return _Closed(f"{self._address} closed the connection. Check --to, and try again.")
        if isinstance(cause, ssl.SSLError):
            return NoAnswer(
                f"{self._address} answers, but no secure connection came about: "
                f"{cause.reason or cause}. Check --to: this name or port may have no https://."
            )
        return NoAnswer(
            f"{self._address} does not answer: {cause}. Check --to, and that the server is running."
        )

    def _refusal(self, answer: HTTPResponse, why: str | None) -> ArenaError:
        """The error for a status. `why` is the server's own sentence; a proxy gives none."""
        if 300 <= answer.status < 400 and (target := answer.headers["Location"]):
            return ArenaError(
                f"{self._address} redirects to {one_line(target)}, and nothing was sent there. "
                "If that is the league's address, give it with --to. If not, ask your teacher."
            )
        status = f"{self._address} answered {answer.status} {answer.reason}".rstrip()
        if answer.status in (502, 503, 504):
            advice = "The league's server may be down. Try again soon, or tell your teacher."
            return NoAnswer(why or f"{status}. {advice}")
        return ArenaError(
            why or f"{status}. {_SEND_LESS if answer.status == 413 else 'Check --to.'}"
        )


def _data(body: bytes) -> Data:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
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


def is_waiting(version: Data) -> bool:
    return bool(version["status"] == "waiting")


def awaits_verdict(version: Data) -> bool:
    return bool(version.get("awaits_verdict"))  # The server may be of an earlier release.


def findings(version: Data) -> str:
    if version["trial"]:
        return str(version["trial"]["findings"])
    problems = (f"\n* {problem}" for problem in version["problems"])
    return "\n".join([f"Version {version['version']} {_what_is_wrong(version)}.", *problems, ""])


def verdict_text(version: Data) -> str:
    if version.get("verdict"):
        return str(Verdict(version["verdict"], **version["comparison"]))
    return "The verdict is still to come." if awaits_verdict(version) else ""


def _what_is_wrong(version: Data) -> str:
    try:
        return ReasonKind(version.get("reason_kind")).in_short
    except ValueError:  # The server is of another release.
        return ReasonKind.UNKNOWN.in_short


def what_plays(me: Data, uploaded: int = 0) -> str:
    if not me["version"]:
        return f"You are {me['alias']}, and have no bot that plays yet."
    plays = f"Version {me['version']} plays, as {me['alias']}."
    trial = me["versions"][uploaded - 1]["trial"] if uploaded > me["version"] else None
    if trial and trial.get("forfeits"):
        forfeited = f"Version {uploaded} forfeited {trial['forfeits']} of {trial['games']} games"
        return f"{forfeited}, so it plays only if you choose it.\n{plays}"
    return plays


def versions_table(me: Data) -> str:
    rows = [
        [
            version["version"],
            version["added"],
            version["status"],
            f"{version['trial']['adjusted_score']:.1f}" if version["trial"] else "",
            len(version["problems"]),
            verdict_text(version),
        ]
        for version in me["versions"]
    ]
    headers = ["Version", "Uploaded", "Status", "Points", "Problems", "Verdict"]
    table = [tabulate(rows, headers, disable_numparse=True), ""] if rows else []
    return "\n".join([*table, *_place(me.get("standing")), what_plays(me)])


def _place(standing: Data | None) -> list[str]:
    if not standing:
        return []
    how = f"in {standing['run']}" if standing["run"] else "by its trial"
    place = f"{standing['place']} of {standing['of']}"
    return [f"Version {standing['version']} has place {place} {how}."]
