"""What `arena submit` says when something else than a league answers, on loopback."""

import shutil
import ssl
import subprocess
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from arena.commands.submit import Server
from arena.errors import ArenaError

LARGE = bytes(20 * 2**20)


@pytest.fixture
def site(monkeypatch):
    """Start a site that gives one answer. Returns its port, and a list of what it was asked."""
    monkeypatch.setenv("no_proxy", "*")

    def start(status, body=b"", location=None, reads=True, tls=None):
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def handle(self):
                if self.rfile.peek(1).startswith(b"\x16"):  # TLS, which this port does not have.
                    self.rfile.read1()
                    self.wfile.write(b"HTTP/1.0 400 Bad Request\r\n\r\n")
                else:
                    super().handle()

            def do_GET(self):
                asked.append(self.path)
                if reads:
                    self.rfile.read(int(self.headers.get("Content-Length", 0)))
                self.send_response(status)
                if location:
                    self.send_header("Location", location)
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET

        server = servers.enter_context(HTTPServer(("127.0.0.1", 0), Handler))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.callback(server.shutdown)
        return server.server_port, asked

    with ExitStack() as servers:
        yield start


def client(port, scheme="http"):
    return Server(f"{scheme}://127.0.0.1:{port}", "quack_1")


def failure(call, *arguments):
    with pytest.raises(ArenaError) as raised:
        call(*arguments)
    return str(raised.value)


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_named_and_never_followed(site, status):
    target_port, asked_of_target = site(200)
    target = f"http://127.0.0.1:{target_port}/api/me"
    server = client(site(status, location=target)[0])
    for said in (failure(server.me), failure(server.upload, "bot.py", b"x")):
        assert f"redirects to {target}," in said
    assert asked_of_target == []


def test_a_redirect_that_cuts_a_large_upload_short_is_still_named(site):
    server = client(site(308, location="https://[broken", reads=False)[0])
    assert "redirects to https://[broken" in failure(server.upload, "bot.zip", LARGE)


def test_size_is_blamed_if_only_the_large_request_fails(site):
    server = client(site(200, b'{"versions": []}', reads=False)[0])
    assert "may be too large" in failure(server.upload, "bot.zip", LARGE)


@pytest.mark.parametrize(
    ("status", "body", "says"),
    [
        (413, b"<html>", "Send a smaller bot"),
        (413, b'{"error": "It has 26 MB."}', "It has 26 MB."),
        (502, b"", "server may be down"),
        (404, b"<html>", "404 Not Found. Check --to."),
        pytest.param(200, b"[" * 10**6, "not a league's server", id="nested"),
    ],
)
def test_each_status_gets_its_own_advice(site, status, body, says):
    assert says in failure(client(site(status, body)[0]).upload, "bot.py", b"x")


def test_https_to_a_plain_port_is_named(site):
    assert "may have no https://" in failure(client(site(200)[0], "https").me)


@pytest.mark.skipif(not shutil.which("openssl"), reason="it needs openssl to make a certificate")
def test_a_certificate_that_is_not_trusted_is_named_with_a_way_out(site, desk, monkeypatch):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out own.pem -subj /CN=league"
    subprocess.run([*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("own.pem", "key.pem")
    port, asked = site(200, b'{"versions": []}', tls=tls)
    said = failure(client(port, "https").upload, "bot.zip", LARGE)
    assert "is not trusted: self" in said
    assert "SSL_CERT_FILE" in said
    assert asked == []
    monkeypatch.setenv("SSL_CERT_FILE", "own.pem")
    assert client(port, "https").me() == {"versions": []}
