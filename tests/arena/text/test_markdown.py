import re

import markdown_it
import pytest

from arena.text.markdown import markdown_text

PARSER = markdown_it.MarkdownIt().enable(["table", "strikethrough"])

TEXTS = [
    *("[a](b)", "![a](b)", "<b>a</b>", "<!-- a", "&amp;", "*a* _b_ __c__ ~~d~~", "$a$", "a_b_c"),
    *("a|b", "a\\|b", "a\\", "`a`", "```", "`@a`", "@a`@b", "@a|@b", "@a\\", "``@a"),
    *("@all", "(@org/team)", "a@b.org", "http://a.org/*b*", "WWW.a.org", "#12", "GH-12", ":ok:"),
    *("# a", "#", "- a", "+ a", "---", "1. a", "12) a", "> a", "[a]: b"),
]


def shown(inline):
    """The text that a reader sees, and the part of it in which a site looks for links."""
    assert {token.type for token in inline.children} <= {"text", "code_inline"}
    prose = " ".join(token.content for token in inline.children if token.type == "text")
    return "".join(token.content for token in inline.children), prose


@pytest.mark.parametrize("text", TEXTS)
def test_a_paragraph_and_a_cell_show_the_very_text_and_link_nothing(text):
    escaped = markdown_text(text)
    opening, paragraph, _ = PARSER.parse(escaped)
    assert opening.type == "paragraph_open"
    table = PARSER.parse(f"| {escaped} | next |\n|--|--|")
    cell, neighbor = (token for token in table if token.type == "inline")
    assert neighbor.content == "next"
    for whole, prose in map(shown, (paragraph, cell)):
        assert whole == text
        assert not re.search(r"(?i)@|//|www|#\d|gh-|:ok:", prose)


@pytest.mark.parametrize("text", ["my_bot", "-1.5", "1.5 points", "bot.py:12: oh", "at 23:59:00"])
def test_plain_text_stays_as_it_is(text):
    assert markdown_text(text) == text
