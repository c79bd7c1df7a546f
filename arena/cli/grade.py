"""The command that gives grades."""

from pathlib import Path
from typing import Any

import click

from arena.cli import options
from arena.cli.console import deliver, tell, warn
from arena.cli.files import file_for, paths_read
from arena.cli.formats import chosen_format
from arena.errors import UsageError
from arena.options import guard_flags, guards_among, require_number

_FORMATS = ("table", "csv", "json", "gradescope")


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option(
    "--gradebook",
    type=click.Path(path_type=Path, dir_okay=False),
    help="A Canvas export or a Moodle grading worksheet. A filled copy is written.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column, if it has several.")
@click.option("--overwrite", is_flag=True, help="Replace numbers that the gradebook has already.")
@click.option(
    "--out-of", type=float, metavar="N", help="Scale: the grade that gets the column's maximum."
)
@click.option(
    "--roster",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="CSV",
    help="The class list, so that each student gets a grade. A league has its own.",
)
@options.teams
@options.section
@options.format_or_ending(_FORMATS, "How to print the grades.")
@options.output_file(
    "Write to this file. With --gradebook it is the filled copy (NAME-graded.csv)."
)
@click.option("--games", type=int, metavar="N", help="Games for each student, rounded up.  [384]")
@options.against
@options.game
@options.jobs
@options.scheduler
@options.out_folder("Where to keep the games.")
def grade(
    bots: tuple[str, ...],
    gradebook: Path | None,
    column: str | None,
    overwrite: bool,
    out_of: float | None,
    roster: Path | None,
    teams: str | None,
    format: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Grade each student by the [grades] of the --contest file.

    Name a download, a league or bots. Name the run that this command kept to read its grades again,
    to finish it, or with --games to play more.

    The number of games is rounded up to a multiple of the seats times the opponents. It comes from
    --games or from `games` under [grades]. The contest's own `games`, `minutes` and `rank_by` are
    ignored.

    A gradebook may use commas, semicolons, tabs or `|`. Its filled copy is in UTF-8, as the site
    imports it. If you have edited NAME-graded.csv, the copy goes to NAME-graded-2.csv.

    \b
    --format json has these fields:
      seed, games, against  how the games were played
      scale                 the contest's plays and beats
      folder                the kept run, or null if no bot could play
      section               the only section that was graded, or null
      play_more             the command for close calls, or null
      warnings              sentences for the teacher
      grades                a row for each student

    \b
    A row has name, id, team, section, late, days_late, notes, and:
      grade, reason   the number, or null if it is held back, and why
      earned          the grade before any late cost or override
      beat, close     the rungs beaten, and those that are close calls
      adjusted_score  the bot's mean adjusted points
      plays           whether it earned `plays`
      forfeits        the games that it forfeited
      gaps            for each rung: rung, the lead's mean, low and high,
                      and same, which is true if it was 0 in every game

    CSV has the same rows, without plays, forfeits and gaps. With no league or roster, each row is a
    bot's, and a team's id holds all its students' ids.

    --format gradescope reads BOT as one student's submission, and writes an autograder's
    results.json, with a leaderboard of `Adjusted points` and `Grade`. In an autograder of your own,
    send a SIGTERM before the timeout. The command then writes a result with no grade, and exits
    with 130.
    """
    from arena.classroom.class_list import names_as_read, read_roster
    from arena.classroom.league import League
    from arena.cli.progress import Progress
    from arena.commands.grade import gradescope, job, text
    from arena.commands.grade.gradebook import Gradebook
    from arena.commands.grade.unfinished import why_unfinished
    from arena.entries.entry import SubmissionPath
    from arena.league.trial import try_waiting
    from arena.saving.editable import EditableTable
    from arena.saving.kinds import copy_of
    from arena.saving.output import Output
    from arena.system.shell import command
    from arena.text.english import counted
    from arena.text.printable import one_line
    from arena.tournament.field import league_at

    # With a gradebook, -o names its filled copy, and the grades are printed.
    format = chosen_format(format, None if gradebook else output, _FORMATS)
    contest, autograding = settings["contest"], format == "gradescope"
    if contest is None:
        raise UsageError("Grades follow the contest file's [grades]. Name it with --contest FILE.")
    if not gradebook and (column is not None or overwrite or out_of is not None):
        raise UsageError("--column, --overwrite and --out-of are for a --gradebook. Name one.")
    if teams is not None and not roster:
        raise UsageError("--teams names a column of the roster, so it needs --roster.")
    if out_of is not None:
        require_number("out-of", out_of, float, 0.01, 10**6)
    if autograding and (gradebook or roster or settings["section"]):
        raise UsageError("Gradescope keeps its own class and grades. Drop --format, or the others.")
    if autograding and len(bots) > 1:
        raise UsageError("Gradescope takes one submission. Name its folder alone.")

    # All that can be refused is refused before the games, which take a while.
    inputs = paths_read([*bots, *settings["against"]], contest) + ([roster] if roster else [])
    grades = job.grades_of(contest)
    sheet = gradebook and Gradebook(gradebook, column, grades.best, out_of, overwrite)
    class_list = read_roster(roster, teams) if roster else None
    copy: Output | EditableTable | None = None
    if gradebook and output:
        copy = Output(output, copy_of(gradebook), is_private=True, inputs=[gradebook, *inputs])
    elif gradebook:
        copy = EditableTable(gradebook.with_stem(f"{gradebook.stem}-graded"))
    file = (
        None if gradebook else file_for(output, format, is_private=not autograding, inputs=inputs)
    )

    progress, guards = Progress(), guards_among(settings)
    if autograding:
        bots = (submission := SubmissionPath(bots[0]),)
        gradescope.warn_if_unguarded(contest, progress, **guards)
    if class_list:
        tell(names_as_read(class_list))
    for league in filter(None, map(league_at, bots)):
        try_waiting(League(league), grades.late, progress, **guards)
    try:
        grading, graded = job.grade(bots, roster=class_list, listener=progress, **settings)
    except KeyboardInterrupt:
        if autograding:
            deliver([gradescope.no_grade_json(why_unfinished(progress.folder))], file)
            raise
        if progress.folder is None:
            raise
        go_on = command("grade", progress.folder, "--contest", contest, *guard_flags(**settings))
        warn(f"Interrupted. To go on: {go_on}")
        raise click.exceptions.Exit(130) from None

    if grading.folder:
        tell(f"The games are in {grading.folder}. Grade that folder to get these grades again.")
    if sheet and copy:
        grading, filled = sheet.fill(grading, graded)
        written = copy.write([sheet.to_bytes()])
        if written != copy.path:
            warn(f"{copy.path} may have been edited by hand, and is left alone. Use {written}.")
        tell(f"Filled {counted(filled, 'cell')} of {sheet.column} in {written}.")
    if autograding:
        for name in ("games", "jobs", "scheduler", "out", "section"):
            del settings[name]
        findings = gradescope.checked(submission, listener=progress, **settings)
        show_seed = settings["seed"] is None
        result = gradescope.results_json(submission, grading, findings, show_seed)
    else:
        result = text.render(grading, format, progress.notes_are_above and not file)
    deliver([result], file, for_people=format == "table")
    # An autograder's log may be shown to the student, and the footnotes have the seed.
    if not autograding and (file or format != "table"):
        for line in text.footnotes(grading):
            tell(line)
    for warning in grading.warnings:
        warn(one_line(warning))


COMMANDS = [grade]
