"""How time and memory grow with the problem, and how time falls with threads."""

from collections.abc import Iterator
from functools import partial

from benchmarks.bulk import SOLVABLE_BY_LARGE, solvable_by_large
from benchmarks.countdown import hard_puzzles, slowest_of
from benchmarks.measure import GB, Job, Peers, Row, expect, isolated
from tilepeg import countdown, pegs

# Long enough a search for threads to matter.
TEN_TILES = (100, 75, 50, 25, 10, 9, 8, 7, 6, 5), 1_234_567_891


def tiles(_: Peers) -> Iterator[Row]:
    targets = {8: (0.5, GB), 9: (1, GB), 10: (30, 4 * GB)}
    for size in range(4, 11):
        puzzles = hard_puzzles(size, 4 if size == 10 else 8)
        ours = isolated(partial(slowest_of, puzzles))
        seconds, (chosen, target) = ours.result
        most_seconds, most_memory = targets.get(size, (None, None))
        yield Row(
            f"proved answer, slowest of {len(puzzles)} on {size} tiles",
            seconds,
            ours.memory,
            work=f"{target} from {' '.join(map(str, chosen))}",
            most_seconds=most_seconds,
            most_memory=most_memory,
        )


def _in_general_tables(size: int) -> tuple[int, ...]:
    """Negative results reach no new positive target, but take the census's other path."""
    found = countdown.census(size=size, rules=countdown.Rules(negatives=True))
    return tuple(share.solvable_count for share in found.by_large.values())


def census_sizes(_: Peers) -> Iterator[Row]:
    for size in 5, 6, 7:
        ours = isolated(partial(solvable_by_large, size, 1), 3)
        expect(ours.result, _in_general_tables(size), f"census of {size}")
        yield Row(
            f"census of {size} tiles", ours.seconds, ours.memory, f"{sum(ours.result):,} solvable"
        )


def triangles(_: Peers) -> Iterator[Row]:
    for board, start, count in (
        ("triangle15", 1, 29_760),
        ("triangle21", 1, 43_419_942_138),
        ("triangle28", 2, None),
    ):
        ours = isolated(partial(pegs.count, board, start=start, threads=1), 2)
        if count is None:
            # No figure is published, so it is summed again over the first jumps.
            jumps = pegs.hint(board, start=start).jumps
            count = sum(pegs.count(board, start=start, after=jump.text).count for jump in jumps)
        expect(ours.result.count, count, board)
        yield Row(f"count, {board}", ours.seconds, ours.memory, f"{count:,} solutions")


def threads(_: Peers) -> Iterator[Row]:
    expect(solvable_by_large(6, 2), SOLVABLE_BY_LARGE, "census")
    for job, call, repeat in (
        ("census", partial(solvable_by_large, 6), 15),
        ("ten tiles", partial(countdown.solve, *TEN_TILES, time_limit=None), 1),
        ("English survey", partial(pegs.survey, "english", finish="d4"), 3),
    ):
        one, two = (isolated(partial(call, threads=count), repeat) for count in (1, 2))
        expect(two.result, one.result, job)
        yield Row(
            f"two threads: {job}",
            two.seconds,
            two.memory,
            against="one thread",
            against_peer=False,
            other=one.seconds,
            speedup=1.7,
        )


JOBS: dict[str, Job] = {
    "tiles": tiles,
    "census-sizes": census_sizes,
    "triangles": triangles,
    "threads": threads,
}
