"""The best solution of a puzzle, and all of its solutions."""

from collections.abc import Iterator

from tilepeg._limits import DEFAULT_TIME_LIMIT, Budget, at_most
from tilepeg.countdown import _classic, _fast
from tilepeg.countdown._expression import Postfix, postfix_of, tile_count, value_of
from tilepeg.countdown._puzzle import TilesLike, as_tiles, as_whole
from tilepeg.countdown._rules import Rules, as_rules
from tilepeg.countdown._solution import Solution, exact_solution, inexact_solution
from tilepeg.countdown._tally import Tally


def solve(
    tiles: TilesLike,
    target: int,
    rules: Rules | str = "tv",
    *,
    method: str = "fast",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Solution:
    """The best solution: closest to the target, then fewest tiles, then smallest results.

    If the time limit (seconds) or the memory limit (bytes) comes first, this is the best that was
    seen, with `proved` false.
    """
    tally = Tally(Budget(time_limit, memory_limit, threads))
    return best_solution(tiles, target, as_rules(rules), method, tally)


def solutions(
    tiles: TilesLike,
    target: int,
    rules: Rules | str = "tv",
    *,
    limit: int | None = None,
    method: str = "fast",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Iterator[Solution]:
    """The distinct exact solutions, simplest first, up to `limit` of them.

    A classic method gives every solution that it finds instead. The iterator raises LimitError if
    a limit comes before its end; the time that the caller spends between solutions is not counted.
    """
    tally = Tally(Budget(time_limit, memory_limit, threads))
    found = all_solutions(tiles, target, as_rules(rules), method, tally, limit)
    return tally.budget.paused_between(found)


def best_solution(
    tiles: TilesLike, target: int, rules: Rules, method: str, tally: Tally
) -> Solution:
    tiles, target = as_tiles(tiles, rules), as_whole(target, "the target")
    if method == "fast":
        postfix, exact, limit = _fast.best(tiles, target, rules, tally)
    else:
        found = _classic.results(method, tiles, rules, tally)
        tree, limit = _classic.best(found, tiles, target, rules)
        postfix, exact = postfix_of(tree), value_of(tree) == target
    if postfix is None or not exact:
        return inexact_solution(postfix, limit)
    if rules.all_tiles:
        limit = None  # nothing is closer, and there is only one number of tiles
    return exact_solution(postfix, target, limit is None, limit)


def all_solutions(
    tiles: TilesLike, target: int, rules: Rules, method: str, tally: Tally, limit: int | None
) -> Iterator[Solution]:
    tiles, target = as_tiles(tiles, rules), as_whole(target, "the target")
    if method == "fast":
        found = _fast.distinct(tiles, target, rules, tally, limit)
    else:
        trees = _classic.exact(_classic.results(method, tiles, rules, tally), target)
        found = map(postfix_of, trees)
    return _as_solutions(at_most(limit, found), target)


def _as_solutions(found: Iterator[Postfix], target: int) -> Iterator[Solution]:
    fewest = 0
    for postfix in found:
        fewest = fewest or tile_count(postfix)
        yield exact_solution(postfix, target, tile_count(postfix) == fewest)
