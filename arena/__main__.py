import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` imports from the working folder first, where a student's engine.py may lie.
    if Path.cwd() != Path(__file__).parents[1] and sys.path[0] == str(Path.cwd()):
        del sys.path[0]
    from arena.cli import main

    main(prog_name="arena")
