"""The command that looks for copies."""

from pathlib import Path

import click

from arena.cli import options
from arena.cli.console import deliver_either, warn
from arena.cli.files import file_for
from arena.cli.formats import chosen_format

_FORMATS = ("text", "json")


@click.command()
@click.argument("folder", metavar="RUN|LEAGUE", type=click.Path(path_type=Path))
@click.option(
    "--starter",
    "starters",
    type=click.Path(path_type=Path, exists=True),
    multiple=True,
    help="More that the class was given, besides the contest's starter. Repeat it for several.",
)
@click.option(
    "--archive",
    metavar="BOT",
    multiple=True,
    help="Bots to compare with, such as last year's run or download. Repeat it for several.",
)
@options.output_file("Also write a page, with the code side by side. FILE.json takes the JSON.")
@click.option("--code-only", is_flag=True, help="Run no bot: compare only their code.")
@options.declared("sandbox")
@options.jobs
@options.format_or_ending(_FORMATS, "How to print the pairs.")
@options.quiet
def similar(
    folder: Path,
    starters: tuple[Path, ...],
    archive: tuple[str, ...],
    output: Path | None,
    code_only: bool,
    sandbox: str | None,
    jobs: int | None,
    format: str | None,
) -> None:
    """List the pairs of bots whose code or play is so alike that it is worth a look.

    Pairs that share a bot form a group. The text gives three pairs from each of the first 50
    groups. The page has all the pairs of a group with up to ten, and otherwise the likeliest. JSON
    has every pair.

    The built-in bots are always among the candidates. A bot from --archive is called `NAME
    (archive)`, and is not compared with the rest of the archive.

    JSON has `pairs`, `groups` (lists of names), `entries`, `situations`, `notes` and `caution`.

    \b
    A pair has these fields:
      bots, why              the two names, and why they are listed
      code, play             how alike they are, from 0 to 1. play is 0 if they
                             were not played, or gave no unusual answer.
      lines, marks, answers  examples of what they share
      versions, first        the versions that are most alike, and who handed in
                             first. Both may hold nulls.
    """
    from arena.cli.progress import Progress
    from arena.commands.similar.job import similar
    from arena.commands.similar.result import describe

    format = chosen_format(format, output, _FORMATS)
    page, file = output, None
    if output and format == "json" and output.suffix.lower() == ".json":
        inputs = [folder, *starters, *map(Path, archive)]
        page, file = None, file_for(output, format, is_private=True, inputs=inputs)
    result = similar(
        folder,
        starters=starters,
        archive=archive,
        page=page,
        by_play=not code_only,
        sandbox=sandbox,
        jobs=jobs,
        listener=Progress(),
    )
    deliver_either(result, describe, format, file)
    if page:
        warn(f"The page is {page}. Open it in a browser, and do not post it.")


COMMANDS = [similar]
