from pathlib import Path

import pytest

from arena.errors import ArenaError, UsageError
from arena.league.site import write_site
from tests.arena.commands.pages import all_text, command, data_of
from tests.arena.league.conftest import BROKEN, bot, moodle
from tests.arena.report.conftest import browser, visit  # noqa: F401


@pytest.fixture
def site(term):
    term.add(
        moodle({"Ada Ames_770011": bot(1), "Bo Berg_770012": bot(4), "Cy Cole_770013": BROKEN})
    )
    term.add(moodle({"Di Dorn_770014": bot(3)}), only="Di Dorn")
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
def test_a_site_is_written_again_beside_other_files_but_not_over_a_home_page(desk, term, site):
    desk.write("site/syllabus.html", "<p>Week 1</p>")
    desk.write("site/package.json", '{\n  "name": "course"\n}')
    command("report", "L/runs/one", "--anonymous", "-o", "site/week-1.html")
    write_site(term.league, Path("site"))
    desk.write("home/index.html", "<p>Welcome</p>")
    before = desk.files()
    with pytest.raises(ArenaError, match="not this command's own"):
        write_site(term.league, Path("home"))
    assert desk.files() == before


@pytest.mark.slow
def test_a_folder_with_a_private_file_of_ours_is_refused(desk, term, site):
    desk.write("tokens/a.csv", desk.arena("league", "invite", "L").stdout)
    desk.write("key/a.csv", b"alias,bot,id\r\nOwl,Ada,1\r\n")
    desk.write("grades/upload.csv", "Identifier,Full name,Grade\nParticipant 1,Ada,70\n")
    folders = ["tokens", "key", "grades", "L/runs/one"]
    for name, words in {
        "deep/pages": "feedback L/runs/one --games 0",
        "a.zip": "feedback L/runs/one --games 0",
        "a.html": "report L/runs/one --private",
        "a.csv": "standings L/runs/one --format csv",
        "a.txt": "league show L",
        "b.txt": "league show L 770011",
        "b.json": "league show L 770011 --format json",
        "b.html": "report L/runs/one",
    }.items():
        folders.append(f"folder-{len(folders)}")
        Path(folders[-1]).mkdir()
        command(*words.split(), "-o", f"{folders[-1]}/{name}")
    for folder in folders:
        with pytest.raises(UsageError, match="holds the private file"):
            write_site(term.league, Path(folder))


@pytest.mark.slow
def test_a_leagues_final_has_the_sites_aliases_unless_real_names_are_asked_for(site):
    final = ("final", "L/runs/one", "-o", "final.html", "--games", 2, "--trusted", "-j", 1)
    command(*final)
    page = Path("final.html").read_text(encoding="utf-8")
    assert "Big Cauldron" in data_of(page)["finalists"]
    assert "Ada Ames" not in all_text(page)
    command(*final, "--real-names")
    assert "Ada Ames" in data_of(Path("final.html").read_text(encoding="utf-8"))["finalists"]


@pytest.mark.slow
def test_the_site_plots_each_course_and_leads_to_the_report(site, visit):  # noqa: F811
    page = visit(site)
    assert page.inner_text(".lead").startswith("After &amp; two.")
    assert page.locator(".courses circle").count() == 4 * 2
    page.click("td >> text=Big Cauldron")
    page.wait_for_selector("h1:has-text('Big Cauldron')")
    page.click("text=← Standings")
    page.click(".courses a:has-text('Big Cauldron') svg")
    page.wait_for_selector("h1:has-text('Big Cauldron')")
    page.click(".brand")
    assert "&amp; two" in page.inner_text("h1")
