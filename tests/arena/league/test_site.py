from pathlib import Path

import pytest

from arena.errors import UsageError
from arena.league.site import write_site
from tests.arena.league.conftest import BROKEN, bot, moodle
from tests.arena.report.conftest import browser, visit  # noqa: F401


@pytest.fixture
def site(term):
    term.add(
        moodle({"Ada Ames_770011": bot(1), "Bo Berg_770012": bot(4), "Cy Cole_770013": BROKEN})
    )
    term.run("one")
    term.run("&amp; two")
    term.league.choose_alias(term.league.member("Ada Ames"), "Big Cauldron")
    return write_site(term.league, Path("site"))


@pytest.mark.slow
def test_the_site_has_todays_aliases_and_nothing_private(term, site):
    assert sorted(path.name for path in site.parent.iterdir()) == ["index.html", "report.html"]
    for page in site.parent.iterdir():
        text = page.read_text(encoding="utf-8")
        assert "Big Cauldron" in text
        for private in ("Ada Ames", "Bo Berg", "Cy Cole", "770011", "no_such_package"):
            assert private not in text
    with pytest.raises(UsageError, match="must not be posted"):
        write_site(term.league, Path())


@pytest.mark.slow
def test_the_site_plots_each_course_and_leads_to_the_report(site, visit):  # noqa: F811
    page = visit(site)
    assert page.inner_text(".lead").startswith("After &amp; two.")
    assert page.locator(".courses circle").count() == 3 * 2
    page.click("td >> text=Big Cauldron")
    page.wait_for_selector("h1:has-text('Big Cauldron')")
