import shutil

import pytest


@pytest.fixture(scope="session")
def npm(request):
    """Tests that fetch the pinned files run only when asked for, since that needs the network."""
    if not request.config.getoption("--need-browser"):
        pytest.skip("it fetches Pyodide with npm, so it needs --need-browser")
    assert shutil.which("npm"), "the workshop's tests need npm"
