"""The command that looks for copies."""

from pathlib import Path

import click

from arena.cli import options
from arena.cli.console import deliver_either, tell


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
@options.output_file("Also write a page, with the code side by side.")
@click.option("--code-only", is_flag=True, help="Run no bot: compare only their code.")
@options.declared("sandbox")
@options.jobs
@options.text_or_json
def similar(
    folder: Path,
    starters: tuple[Path, ...],
    archive: tuple[str, ...],
    output: Path | None,
    code_only: bool,
    sandbox: str | None,
    jobs: int | None,
    format: str,
) -> None:
    """List the pairs of bots whose code or play is so alike that it is worth a look."""
    from arena.cli.progress import Progress
    from arena.commands.similar.job import similar
    from arena.commands.similar.result import describe

    result = similar(
        folder,
        starters=starters,
        archive=archive,
        page=output,
        by_play=not code_only,
        sandbox=sandbox,
        jobs=jobs,
        listener=Progress(),
    )
    deliver_either(result, describe, format)
    if output:
        tell(f"The page is {output}. Open it in a browser, and do not post it.")


COMMANDS = [similar]
