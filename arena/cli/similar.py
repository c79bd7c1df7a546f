"""The command that looks for copies."""

from pathlib import Path

import click

from arena.cli import options
from arena.cli.console import deliver_either


@click.command()
@options.run_folder
@click.option(
    "--starter",
    type=click.Path(path_type=Path, exists=True),
    help="What the class was given.  [the run's starter]",
)
@click.option("--code-only", is_flag=True, help="Run no bot: compare only their code.")
@options.declared("sandbox")
@options.jobs
@options.text_or_json
def similar(
    run: Path,
    starter: Path | None,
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
        run, starter=starter, by_play=not code_only, sandbox=sandbox, jobs=jobs, listener=Progress()
    )
    deliver_either(result, describe, format)


COMMANDS = [similar]
