"""The census, puzzle files and the checker."""

import re
import runpy
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import MB, Job, Peers, Row, expect, isolated, timed
from tilepeg import countdown

SOLVABLE_BY_LARGE = (1_966_573, 4_971_884, 3_195_793, 693_971, 43_765)


def solvable_by_large(size: int, threads: int) -> tuple[int, ...]:
    found = countdown.census(size=size, threads=threads)
    return tuple(share.solvable_count for share in found.by_large.values())


def census(peers: Peers) -> Iterator[Row]:
    ours, peer = isolated(partial(solvable_by_large, 6, 1), 5), peers.run("randomdude")
    expect(ours.result, SOLVABLE_BY_LARGE, "census")
    if peer:
        expect(set(SOLVABLE_BY_LARGE) - {*map(int, re.findall(r"\d+", peer.result))}, set(), "peer")
    yield Row(
        "the television census",
        ours.seconds,
        ours.memory,
        work="11,918,700 problems",
        against="randomdude999",
        other=peer and peer.seconds,
        speedup=30,
        most_memory=100 * MB,
    )


def files(_: Peers) -> Iterator[Row]:
    from tilepeg import datasets

    with TemporaryDirectory() as folder:
        puzzles, out = Path(folder, "puzzles.csv"), Path(folder, "out.parquet")
        ours = isolated(partial(datasets.generate, puzzles, 100_000, seed=1, threads=1), 2)
        expect(datasets.grade(puzzles, "solution").correct, 100_000, "right solutions")
        expect(datasets.audit(puzzles).duplicates, 0, "duplicates")
        yield Row("generate 100,000 puzzles", ours.seconds, ours.memory, most_seconds=5)

        # Solvable rows are the slow ones, since they have a solution and a difficulty.
        header, *rows = puzzles.read_text().splitlines(keepends=True)
        for copies in 1, 10:
            puzzles.write_text(header + "".join(rows) * copies)
            count = copies * len(rows)
            ours = isolated(partial(datasets.label, puzzles, out, prefix="new_", threads=1))
            expect(ours.result.solvable_count, count, "solvable rows")
            yield Row(f"label {count:,} rows", ours.seconds, ours.memory, most_seconds=6 * copies)
            graded = isolated(
                partial(datasets.grade, out, "new_solution", Path(folder, "graded.csv"))
            )
            expect(graded.result.correct, count, "right solutions")
            yield Row(f"grade {count:,} rows", graded.seconds, graded.memory)


def check(peers: Peers) -> Iterator[Row]:
    random = Random(1)
    draws = ((random.choices(range(1, 101), k=4), random.randint(1, 100)) for _ in range(10_000))
    solved = ((countdown.solve(*puzzle, "whole"), *puzzle) for puzzle in draws)
    answers = [(str(found), tiles, target) for found, tiles, target in solved if found.exact]
    ours = timed(lambda: sum(countdown.check(*each, "rational").exact for each in answers), 20)
    expect(ours.result, len(answers), "right answers")
    other = None
    if path := peers.commands["tinyzero"]:
        peer = runpy.run_path(path)
        validate, evaluate = peer["validate_equation"], peer["evaluate_equation"]
        theirs = timed(
            lambda: sum(
                validate(text, tiles) and abs(evaluate(text) - target) < 1e-5
                for text, tiles, target in answers
            ),
            20,
        )
        expect(theirs.result, len(answers), "TinyZero's right answers")
        other = theirs.seconds / len(answers)
    mean = ours.seconds / len(answers)
    yield Row("check a four-tile answer", mean, against="TinyZero", other=other, speedup=1)


JOBS: dict[str, Job] = {"census": census, "files": files, "check": check}
