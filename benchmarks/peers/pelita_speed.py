"""Prints the moves a second that Pelita's bots answer from subprocesses. Start-up is left out."""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from pelita.game import play_turn, setup_game
from pelita.maze_generator import generate_maze

BOT = 'TEAM_NAME = "still"\ndef move(bot, state): return bot.position\n'

moves, seconds = 0, 0.0
with TemporaryDirectory() as folder:
    bot = Path(folder, "still.py")
    bot.write_text(BOT)
    while seconds < float(sys.argv[1]):
        maze = generate_maze(rng=Random(moves))
        state = setup_game([str(bot)] * 2, layout_dict=maze, rng=Random(1), print_result=False)
        while state["game_phase"] == "RUNNING":
            started = perf_counter()
            state = play_turn(state)
            if state["game_phase"] == "RUNNING":  # The last turn shuts the bots down.
                moves, seconds = moves + 1, seconds + perf_counter() - started
print(moves / seconds)
