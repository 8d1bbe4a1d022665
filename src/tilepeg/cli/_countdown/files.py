"""The commands that read a file of puzzles: `label`, `audit` and `grade`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from tilepeg._limits import DEFAULT_TIME_LIMIT
from tilepeg.cli._cluster import executor_at, scheduler_option
from tilepeg.cli._countdown.arguments import file_rules_options, rules_line, take_rules
from tilepeg.cli._options import json_option, limit_options, stacked, take_limits
from tilepeg.cli._output import Status, counted, print_json, table
from tilepeg.cli._progress import progress
from tilepeg.countdown import Rules

_ROWS_SHOWN = 10

column_options = stacked(
    click.option("--tiles-column", metavar="NAME", help="[default: nums, numbers or tiles]"),
    click.option("--target-column", metavar="NAME", help="[default: target]"),
    click.option("--target-last", is_flag=True, help="The target is the last number of the tiles."),
)
_file_options = stacked(
    click.argument("path", type=Path, metavar="FILE"),
    column_options,
    click.option("--target", type=int, metavar="N", help="One target for every row."),
    click.option(
        "--keep-going", is_flag=True, help="Mark and count bad rows, instead of stopping."
    ),
    file_rules_options,
)
_prefix_option = click.option(
    "--prefix", default="", metavar="TEXT", help="Put this before the name of each new column."
)
FORMATS = "Files may be CSV, TSV, JSON, JSON Lines or Parquet, as their names end."


def report(result: Any, lines: Sequence[str], rules: Rules, as_json: bool) -> Status:
    if as_json:
        print_json({**asdict(result), "rules": rules.name})
        return Status.YES
    notes = {
        "undecided": "undecided at a limit: raise --time-limit or --memory-limit",
        "bad_rows": "could not be read as a puzzle",
    }
    counts = {note: getattr(result, key, 0) for key, note in notes.items()}
    troubles = [f"{counted(count, 'row')} {note}." for note, count in counts.items() if count]
    print(*lines, *troubles, rules_line(rules), sep="\n")
    return Status.YES


@click.command(short_help="Add a solution and a difficulty to each row of a file.", epilog=FORMATS)
@click.option("-o", "--output", type=Path, required=True, metavar="FILE", help="The file to write.")
@_prefix_option
@_file_options
@scheduler_option
@limit_options("30 for each puzzle")
@json_option
def label(scheduler: str | None, as_json: bool, **options: Any) -> Status:
    """Copy a file of puzzles, adding whether each is solvable, a solution and its difficulty.

    \b
    Examples:
      tilepeg countdown label train.parquet -o labelled.parquet
      tilepeg countdown label 24.csv --tiles-column Puzzles --target 24 -o labelled.csv
    """
    from tilepeg import datasets

    rules, limits = take_rules(options, "rational"), take_limits(options, DEFAULT_TIME_LIMIT)
    with executor_at(scheduler) as executor, progress("Labelling", "rows"):
        done = datasets.label(rules=rules, executor=executor, **limits, **options)
    wrote = f"Wrote {counted(done.rows, 'row')} to {options['output']}"
    return report(done, [f"{wrote}: {done.solvable_count:,} solvable."], rules, as_json)


@click.command(short_help="Find unsolvable, repeated and leaked puzzles.", epilog=FORMATS)
@click.option("--against", type=Path, metavar="FILE", help="Look for puzzles that this also has.")
@click.option("--against-tiles-column", metavar="NAME", help="If that file's columns differ.")
@click.option("--against-target-column", metavar="NAME", help="Likewise.")
@click.option("--against-target-last", is_flag=True, help="Likewise.")
@_file_options
@limit_options("30 for each puzzle")
@json_option
def audit(as_json: bool, **options: Any) -> Status:
    """Find a file's unsolvable and repeated puzzles, its leaks, and its spread of difficulty.

    \b
    Example:
      tilepeg countdown audit test.parquet --against train.parquet
    """
    from tilepeg import datasets

    rules, limits = take_rules(options, "rational"), take_limits(options, DEFAULT_TIME_LIMIT)
    theirs = {
        key: options.pop(f"against_{key}")
        for key in ("tiles_column", "target_column", "target_last")
    }
    options["against_columns"] = theirs if any(theirs.values()) else None
    with progress("Auditing", "rows"):
        done = datasets.audit(rules=rules, **limits, **options)
    lines = [
        f"{counted(done.rows, 'row')}, {done.solvable_count:,} solvable.",
        _listed("Unsolvable", done.unsolvable_rows),
        _listed("Repeats of an earlier row", done.duplicate_rows),
    ]
    if options["against"]:
        lines.append(_listed(f"Also in {options['against']}", done.leaked_rows))
    if done.difficulty:
        low, lower, median, upper, high = done.difficulty.values()
        bands = ", ".join(f"{count:,} {band}" for band, count in done.by_difficulty.items())
        lines.append(f"Difficulty: {low} to {high}, quartiles {lower}, {median}, {upper}; {bands}.")
    return report(done, lines, rules, as_json)


def _listed(what: str, rows: Sequence[int]) -> str:
    if not rows:
        return f"{what}: none."
    shown = ", ".join(map(str, rows[:_ROWS_SHOWN])) + ", ..." * (len(rows) > _ROWS_SHOWN)
    return f"{what}: {len(rows):,} (row{'s' * (len(rows) > 1)} {shown})."


@click.command(short_help="Check a column of answers.", epilog=FORMATS)
@click.option("--answer-column", required=True, metavar="NAME", help="The column of answers.")
@click.option("--lenient", is_flag=True, help="Find each answer in a language model's output.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write each row's verdict.")
@_prefix_option
@_file_options
@json_option
def grade(as_json: bool, **options: Any) -> Status:
    """Check a column of answers, and count each kind of fault.

    \b
    Example:
      tilepeg countdown grade outputs.jsonl --answer-column completion --lenient -o graded.csv
    """
    from tilepeg import datasets

    rules = take_rules(options, "rational")
    with progress("Grading", "rows"):
        done = datasets.grade(rules=rules, **options)
    share = "" if done.accuracy is None else f" ({done.accuracy:.2%})"
    lines = [f"Right: {done.correct:,} of {done.rows - done.bad_rows:,}{share}."]
    if done.by_reason:
        lines += table(["Fault", "Rows"], list(done.by_reason.items()))
    if "unreadable" in done.by_reason and not options["lenient"]:
        lines.append("For a language model's output, use --lenient.")
    return report(done, lines, rules, as_json)
