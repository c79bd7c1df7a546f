"""A class, and what its pages hold."""

import json
import re
import zipfile
import zlib
from base64 import b64decode

from click.testing import CliRunner

import arena
from arena.cli import main

STUDENTS = {
    "Ada Lovelace": 70011,
    "김민준": 70022,
    "Rich Roe": 70033,
    "Zoe O'Quinn": 70044,
    "Omar Said": 70055,
}


def class_run(folder, bots, **options):
    """Run a Moodle download. `bots` has the source for each path in it."""
    with zipfile.ZipFile(folder / "class.zip", "w") as download:
        for path, source in bots.items():
            download.writestr(path, source)
    options = {"games": 4, "seed": 1, "trusted": True, "jobs": 1} | options
    return arena.run(folder / "class.zip", out=folder / "run", **options)


def ladder():
    """A bot for each student. Each stops sooner than the one before, and scores less."""
    return {
        f"{name}_{id}_assignsubmission_file/bot.py": (
            f"def should_draw(view): return view.me.white_total < {5 - number}"
        )
        for number, (name, id) in enumerate(STUDENTS.items())
    }


def command(*words, status=0):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def json_from(*words):
    result = CliRunner().invoke(
        main, [*map(str, words), "--format", "json"], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def data_of(page):
    """A page's data, with its games unpacked."""
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    for game in data.get("games", {}).values():
        game["events"] = json.loads(zlib.decompress(b64decode(game["events"])))
    return data


def all_text(page):
    """A page with its games unpacked. Packed, their letters could spell anything."""
    return re.sub(r'"events":"[^"]*"', "", page) + json.dumps(data_of(page), ensure_ascii=False)
