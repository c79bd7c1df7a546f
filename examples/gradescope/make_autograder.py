"""Writes autograder.zip for Gradescope."""

import sys
from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE = Path(__file__).resolve().parent
CLONE = HERE.parent.parent
ARENA = ("pyproject.toml", "README.md", "LICENSE", "arena", "bots", "engine")

sys.path.insert(0, str(CLONE))  # The arena need not be installed.

from arena.errors import ArenaError  # noqa: E402
from arena.options import Options, require_number  # noqa: E402
from arena.saving.kinds import Kind, starts_with  # noqa: E402
from arena.saving.output import Output  # noqa: E402

AUTOGRADER = Kind("an autograder", starts_with(rb"PK[\s\S]*# Gradescope runs this once\. Add"))


def add(archive: ZipFile, path: Path, name: str) -> None:
    if not path.is_dir():
        archive.write(path, name)
    elif path.name != "__pycache__":
        for child in path.iterdir():
            add(archive, child, f"{name}/{child.name}")


def autograder(contest: Path, others: list[Path], minutes: float) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in ("setup.sh", "run_autograder"):
            script = ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # An executable file.
            # Reading it as text drops the line ends of a clone made on Windows.
            archive.writestr(script, (HERE / name).read_text(encoding="utf-8"))
        add(archive, HERE / "autograde.py", "autograde.py")
        archive.writestr("seed.txt", str(Options().seed))
        archive.writestr("timeout.txt", f"{minutes:g}")
        add(archive, contest, "contest/contest.toml")
        for path in others:
            add(archive, path, f"contest/{path.relative_to(contest.parent).as_posix()}")
        for name in ARENA:
            add(archive, CLONE / name, f"quacks-arena/{name}")
    return packed.getvalue()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="the contest file, and then each file or folder that it names, such as a rung",
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=10,
        metavar="MINUTES",
        help="the autograder's timeout, as it is set on Gradescope (default: 10)",
    )
    given = parser.parse_intermixed_args()
    contest, *others = [path.absolute() for path in given.files] or [HERE / "contest.toml"]
    for path in (contest, *others):
        if not (path.exists() and path.is_relative_to(contest.parent)):
            sys.exit(f"{path} is missing, or is not in the contest file's folder.")
    try:
        require_number("timeout", given.timeout, float, 1, 24 * 60)
        file = Output(Path("autograder.zip"), AUTOGRADER, is_private=True, is_our_name=True)
        file.write([autograder(contest, others, given.timeout)])
    except ArenaError as error:
        sys.exit(str(error))
    print("Upload autograder.zip under Configure Autograder. Its seed.txt has the secret seed.")
    print(
        f"It ends within {given.timeout:g} minutes, and a bot that needs longer gets no grade. "
        "If you set another timeout on Gradescope, give it here with --timeout."
    )


if __name__ == "__main__":
    main()
