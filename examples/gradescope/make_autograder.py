"""Writes autograder.zip for Gradescope: python make_autograder.py [CONTEST.toml] [FILE...]

Each FILE is a file or folder that the contest file names, such as a starter or a rung.
"""

import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE = Path(__file__).resolve().parent
CLONE = HERE.parent.parent
ARENA = ("pyproject.toml", "README.md", "LICENSE", "arena", "bots", "engine")


def add(archive: ZipFile, path: Path, name: str) -> None:
    if not path.is_dir():
        archive.write(path, name)
    elif path.name != "__pycache__":
        for child in path.iterdir():
            add(archive, child, f"{name}/{child.name}")


def main() -> None:
    contest, *others = [Path(word).absolute() for word in sys.argv[1:]] or [HERE / "contest.toml"]
    for path in (contest, *others):
        if not (path.exists() and path.is_relative_to(contest.parent)):
            sys.exit(f"{path} is missing, or is not in the contest file's folder.")
    with ZipFile("autograder.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in ("setup.sh", "run_autograder"):
            script = ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # An executable file.
            # Reading it as text drops the line ends of a clone made on Windows.
            archive.writestr(script, (HERE / name).read_text(encoding="utf-8"))
        add(archive, contest, "contest/contest.toml")
        for path in others:
            add(archive, path, f"contest/{path.relative_to(contest.parent).as_posix()}")
        for name in ARENA:
            add(archive, CLONE / name, f"quacks-arena/{name}")
    print("Upload autograder.zip under Configure Autograder.")


if __name__ == "__main__":
    main()
