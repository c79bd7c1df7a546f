"""Results as a notebook shows them."""

from collections.abc import Iterable
from html import escape

from arena.text.printable import one_line


def table_with_notes(table: str, above: Iterable[str], below: Iterable[str]) -> str:
    """An HTML table between lines of plain text. No `$` in it starts a formula."""
    heading = "".join(f"<p><b>{escape(one_line(line))}</b></p>" for line in above)
    notes = "<br>".join(escape(one_line(line)) for line in below)
    return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{table}<p>{notes}</p></div>'


def framed(page: str, title: str) -> str:
    """A whole page in a frame. Its script runs, and cannot reach the notebook."""
    # Without this, the page's links would be relative to the notebook's address.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    return (
        f'<div><iframe title="{escape(title)}" sandbox="allow-scripts" srcdoc="{escape(page)}" '
        'style="width: 100%; height: 760px; border: 0"></iframe></div>'
    )
