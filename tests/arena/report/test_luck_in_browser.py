import pytest

import arena
from arena.commands.replay import replay

pytestmark = pytest.mark.slow


def test_the_pages_follow_the_ranking_and_tell_the_luck_that_the_text_tells(desk, visit):
    desk.run("cautious", "gambler")
    assert "Ranked by adjusted lead" not in visit("run/report.html").inner_text("body")
    desk.arena("report", "run", "--rank-by", "adjusted", "-o", "lead.html")
    first = arena.standings("run", "adjusted").standings[0]
    page = visit("lead.html")
    assert "Ranked by adjusted lead" in page.inner_text("body")
    assert page.inner_text("td[data-label=Lead]") == f"{first.adjusted_lead:+.2f}"
    assert page.get_attribute(".skill", "title").startswith(f"{first.adjusted_lead:.2f} ±")
    assert page.inner_text("td[data-label=Adjusted]").startswith(f"{first.adjusted_score:.1f} ±")

    page.click(".podium a")
    luck = abs(first.mean_score - first.adjusted_score)
    panel = page.locator(".panel:has(.luck)")
    assert f"it was {luck:.1f} points" in panel.inner_text()
    panel.locator("a").first.click()
    page.wait_for_selector(".replay")
    number = int(page.url.partition("#/game/")[2].split("/")[0])
    page.keyboard.press("End")
    shown = [line.lower() for line in page.locator(".luck").all_inner_texts()]
    told = [line for line in replay(desk.folder / "run", number) if "lucky" in line]
    assert len(shown) == len(told) >= 2
    assert all(any(line.endswith(one) for line in told) for one in shown)
