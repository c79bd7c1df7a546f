"""Takes a form only if it has its token, and was sent from one of the server's own pages."""

from urllib.parse import urlsplit

from flask import Blueprint, Flask, request
from flask_wtf.csrf import CSRFError, CSRFProtect, validate_csrf
from werkzeug.exceptions import BadRequest
from wtforms import ValidationError


def protect_forms(app: Flask, exempt: Blueprint) -> None:
    # Flask-WTF's own check of the sender needs the Host header, which a proxy may replace.
    app.config.update(WTF_CSRF_SSL_STRICT=False, WTF_CSRF_TIME_LIMIT=None)
    CSRFProtect(app).exempt(exempt)

    @app.before_request
    def check_sender() -> None:
        is_a_form = request.method in app.config["WTF_CSRF_METHODS"]
        if is_a_form and request.endpoint and request.blueprint != exempt.name:
            _require_own_page()
        elif token := request.headers.get("X-CSRFToken"):
            _require_same_sign_in(token)


def _require_same_sign_in(token: str) -> None:
    """Refuse to update a page that was opened before somebody signed in or out."""
    try:
        validate_csrf(token)
    except ValidationError:
        raise CSRFError from None


def _require_own_page() -> None:
    # The browser sets this header by the address that its user sees, and no page can change it.
    if site := request.headers.get("Sec-Fetch-Site"):
        if site != "same-origin":
            raise BadRequest(
                "This form did not come from the league's own page, so nothing was changed. "
                "Open that page, and repeat it there."
            )
    elif request.is_secure and not _is_our_address(request.referrer or ""):
        raise BadRequest(
            "The server cannot tell that this form came from its own page, so nothing was changed. "
            "Use a newer browser, or ask your teacher to have the proxy keep the Host header."
        )


def _is_our_address(address: str) -> bool:
    try:
        return urlsplit(address)[:2] == ("https", request.host)
    except ValueError:
        return False
