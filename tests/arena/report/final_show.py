"""Finals of any size with made-up results, and a presenter who walks through them."""

import random

import arena
from arena.commands.final.bracket import bracket_of
from arena.report.audience import Audience
from arena.report.contents import stored_game_data
from arena.report.pages import page_of
from arena.store.reader import StoredRun
from engine.reference import reference

PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 750}
GAMES = 600

# A step is fitted to the screen in its first frame, which is over when the second begins.
_DRAWN = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def games_by_seats(folder):
    """The data of a real game for each size of table."""
    games = {}
    for seats in (2, 3, 4):
        bots = ["house", "cautious", "gardener", "random"][:seats]
        options = {"players": seats, "games": 1, "seed": 1, "trusted": True, "jobs": 1}
        with StoredRun(arena.run(bots, out=folder / str(seats), **options).folder) as run:
            games[seats] = stored_game_data(run, 1, Audience.of_a_final(run, None))
    return games


def made_up_final(names, seats, games, upsets_from=None):
    """A final's page. The better seed always wins, until table `upsets_from`: then the worse."""
    bracket = bracket_of(len(names), seats)
    tables, replays = [], {}

    def who(slot):
        return slot.place if slot.table is None else tables[slot.table]["order"][slot.place]

    for index, table in enumerate(bracket.tables):
        seeds = sorted(map(who, table.slots))
        is_upset = upsets_from is not None and index >= upsets_from
        order = seeds[::-1] if is_upset else seeds
        series = {
            "slots": [slot._asdict() | {"seed": who(slot)} for slot in table.slots],
            "seeds": seeds,
            "order": order,
            "stars": [[order[::-1].index(seed) for seed in seeds]] * GAMES,
            "close": [is_upset] * (len(seeds) - 1),
            "featured": 1,
        }
        tables.append(table._asdict() | series)
        game = games[len(seeds)]
        seated = random.Random(index).sample(seeds, len(seeds))
        named = [seat | {"name": names[seated[n]]} for n, seat in enumerate(game["seats"])]
        replays[index + 1] = game | {"seats": named}
    podium = list(map(who, bracket.podium))
    data = {"finalists": names, "tables": tables, "podium": podium, "games": replays}
    return page_of(data, _with_the_longest_card(reference()), "final.js").encode()


def _with_the_longest_card(texts):
    longest = max(texts["cards"].values(), key=lambda card: len(card["text"]))
    return texts | {"cards": dict.fromkeys(texts["cards"], longest)}


def step_of(page):
    return int(page.get_attribute("[data-step]", "data-step"))


def kind_of(page):
    return page.get_attribute("[data-step]", "data-kind")


def wait_for_step(page, number):
    page.wait_for_selector(f'[data-step="{number}"]')
    page.evaluate(_DRAWN)


def walk(page, screen=PROJECTOR):
    """Press Enter to the end, and yield each screen's kind. A game yields its start and its end."""
    page.set_viewport_size(screen)
    page.emulate_media(reduced_motion="reduce")  # Confetti is slow to draw without a GPU.
    number = step_of(page)
    while True:
        wait_for_step(page, number)
        kind = kind_of(page)
        if kind == "game":
            page.keyboard.press("Home")
            yield "game-start"
        if kind in ("game", "race"):
            page.keyboard.press("Enter")
        yield kind
        if page.is_disabled(".masthead nav button:last-child"):
            return
        page.keyboard.press("Enter")
        number += 1
