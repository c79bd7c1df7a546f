"""Where `arena submit` will send a token. No test here opens a connection."""

import socket
from urllib.request import HTTPHandler

import pytest

from arena.commands import submit
from tests.arena.commands.pages import command


@pytest.fixture
def sent(monkeypatch):
    """The routes that were asked for. A name's addresses come from a table."""
    names = {"lab": ["10.1.2.3"], "both": ["10.1.2.3", "203.0.113.7"], "far": ["203.0.113.7"]}
    routes = []

    def look_up(host, _):
        if host == "lost":
            raise socket.gaierror
        return [(0, 0, 0, "", (address, 0)) for address in names.get(host, [host])]

    def ask(_, route, *more):
        routes.append(route)
        return {"alias": "Owl", "version": 0, "versions": []}

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(submit.Server, "_ask", ask)
    monkeypatch.setenv("QUACKS_ARENA_TOKEN", "quack_1")
    return routes


@pytest.mark.parametrize("host", ["far", "both", "lost", "203.0.113.7", "[2001:db8::1]"])
def test_plain_http_to_a_public_address_needs_the_flag(sent, host):
    assert "--allow-http" in command("submit", "--to", f"http://{host}:8000", status=2)
    assert sent == []
    command("submit", "--to", f"http://{host}:8000", "--allow-http")
    command("submit", "--to", f"https://{host}")
    assert sent == ["me", "me"]


@pytest.mark.parametrize("host", ["127.0.0.1", "[::1]", "192.168.1.9", "[fd00::1]", "lab"])
def test_this_computer_and_a_private_network_need_none(sent, host):
    command("submit", "--to", f"http://{host}:8000")
    assert sent == ["me"]


@pytest.mark.parametrize(("allow_http", "host"), [(False, "10.1.2.3"), (True, "proxy:3128")])
def test_plain_http_goes_through_a_proxy_only_with_the_flag(monkeypatch, allow_http, host):
    def refuse(_, request):
        raise OSError(f"it went to {request.host}")

    monkeypatch.setattr(HTTPHandler, "http_open", refuse)
    monkeypatch.setenv("http_proxy", "http://proxy:3128")
    monkeypatch.setenv("no_proxy", "nothing")
    with pytest.raises(submit.NoAnswer, match=f"it went to {host}"):
        submit.Server("http://10.1.2.3", "quack_1", allow_http).me()
