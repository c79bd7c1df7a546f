"""The workshop's waits in Chromium, beside the same work in this Python.

    python -m benchmarks.workshop

It needs the `dev` extra, Chromium and npm. Each turn opens the offline site in a new browser, and
then does the same with trusted bots in a new Python process. The median of the turns counts.
"""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import time

import click
from playwright.sync_api import Page, sync_playwright
from tabulate import tabulate

from arena.lessons.course import BOSS_SEED
from arena.tournament.contest import Contest
from arena.workshop.handout import handout_of
from arena.workshop.local_server import LocalServer
from arena.workshop.site import site_of
from benchmarks.measuring import SIMPLE

BOT = SIMPLE.format(risk=0.25)
SLIP = BOT.replace("explosion_chance", "explosion_chanse")

IN_CPYTHON = f"""
import json, sys, time
import arena

def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started

arena.play, arena.compare, arena.why, arena.check("slip.py", games=1, trusted=True)
times = {{"start": time.time() - float(sys.argv[1])}}
times["slip"] = timed(lambda: arena.check("slip.py", games=1, trusted=True))
times["check"] = timed(lambda: arena.check("bot.py", trusted=True))
times["game"] = timed(lambda: arena.play(["bot.py", "house"], trusted=True).page())
options = {{"seed": "{BOSS_SEED}", "trusted": True, "jobs": 1}}
times["compare"] = timed(lambda: arena.compare("bot.py", "house", **options))
print(json.dumps(times))
"""

PRESS_AND_WAIT = """async ([button, shown]) => {
  const started = button ? performance.now() : 0;
  [...document.querySelectorAll("#tools button")].find((it) => it.textContent === button)?.click();
  do await new Promise((resolve) => setTimeout(resolve, 5));
  while (!document.querySelector(shown));
  return (performance.now() - started) / 1000;
}"""
NOTE_FREEZES = """window.longest = 0;
new PerformanceObserver((tasks) => {
  longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration / 1000));
}).observe({ type: "longtask" });"""

ROWS = {
    "editor": "until the editor can be used",
    "start": "until Python is ready",
    "slip": "Check names a misspelled attribute",
    "check": "a whole Check: 60 games",
    "game": "Watch: one game, until its replay shows",
    "compare": "Compare with `house`, until the verdict",
    "freeze": "the longest that the page does not answer",
}


def in_browser(page: Page, address: str) -> dict[str, float]:
    def wait(shown: str, button: str = "", code: str = "") -> float:
        if code:
            page.fill(".cm-content", code)
        return float(page.evaluate(PRESS_AND_WAIT, [button, shown]))

    page.add_init_script(NOTE_FREEZES)
    page.goto(f"{address}#/code")
    times = {"editor": wait(".cm-content"), "start": wait("body[data-python=ready]")}
    times["slip"] = wait(".finding", "Check", SLIP)
    wait("#pane-result:not(:has(.progress))")
    times["check"] = wait(".headline.good", "Check", BOT)
    page.select_option("#tools select", "house")
    times["game"] = wait(".replay", "Watch")
    times["compare"] = wait(".duel[data-verdict]", "Compare")
    return times | {"freeze": page.evaluate("longest")}


def in_cpython() -> dict[str, float]:
    with TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(BOT)
        Path(folder, "slip.py").write_text(SLIP)
        command = [sys.executable, "-c", IN_CPYTHON, str(time())]
        return dict(json.loads(subprocess.check_output(command, cwd=folder)))


@click.command()
@click.option("--turns", default=5)
def main(turns: int) -> None:
    site, pairs = site_of(handout_of(Contest({})), offline=True), []
    with LocalServer(site, port=0) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        for _ in range(turns):
            with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                there = in_browser(browser.new_page(), server.address)
            pairs.append((there, in_cpython()))
        server.shutdown()
    rows = []
    for name, title in ROWS.items():
        rows.append([title, f"{median(there[name] for there, _ in pairs):.2f} s"])
        if name in pairs[0][1]:
            ratio = median(there[name] / here[name] for there, here in pairs)
            rows[-1] += f"{median(here[name] for _, here in pairs):.2f} s", f"{ratio:.1f}"
    print(tabulate(rows, ["", "browser", "CPython", "ratio"], "github"))
    size = sum(len(gzip.compress(content)) for content in site.files.values())
    print(f"All the files, each with gzip: {size / 10**6:.1f} MB")


if __name__ == "__main__":
    main()
