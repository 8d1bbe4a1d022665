"""The compiled solver, in terms of expression trees."""

import sys
from collections.abc import Iterator, Sequence

from tilepeg import _kernels
from tilepeg._errors import Limit, LimitError
from tilepeg.countdown._expression import Expression, join, tidy
from tilepeg.countdown._rules import OPERATORS, Number, Rules
from tilepeg.countdown._tally import Tally

_FIRST_OPERATOR_CODE = 16
_MOST_RANKED_TILES = 6


def _decode(postfix: bytes, tiles: Sequence[Number], rules: Rules) -> Expression:
    stack: list[Expression] = []
    for code in postfix:
        if code < _FIRST_OPERATOR_CODE:
            stack.append(tiles[code])
        else:
            right = stack.pop()
            stack[-1] = join(OPERATORS[code - _FIRST_OPERATOR_CODE], stack[-1], right)
    return tidy(stack[0], rules)


def _recorded(
    found: tuple[list[bytes | None], Limit | None, int, int], tally: Tally
) -> tuple[list[bytes | None], Limit | None]:
    expressions, limit, generated, valid = found
    tally.generated += generated
    tally.valid += valid
    return expressions, limit


def best(
    tiles: Sequence[Number], target: int, rules: Rules, tally: Tally
) -> tuple[Expression | None, Limit | None]:
    """The best expression, and the limit that cut the search short, if one did."""
    found = _kernels.countdown_solve(tiles, target, rules._for_kernel, tally.budget.for_kernel())
    (postfix,), limit = _recorded(found, tally)
    return (None if postfix is None else _decode(postfix, tiles, rules)), limit


def reach(
    tiles: Sequence[Number], targets: Sequence[int], rules: Rules, tally: Tally
) -> Iterator[Expression | None]:
    """For each target in turn its best exact expression, or None. Raises LimitError."""
    found = _kernels.countdown_reach(tiles, targets, rules._for_kernel, tally.budget.for_kernel())
    expressions, limit = _recorded(found, tally)
    for postfix in expressions:
        yield None if postfix is None else _decode(postfix, tiles, rules)
    if limit:
        raise LimitError(limit)


def distinct(
    tiles: Sequence[Number], target: int, rules: Rules, tally: Tally, wanted: int | None
) -> Iterator[Expression]:
    """The distinct solutions, simplest first. Raises LimitError."""
    # With many tiles that must all be used, ranking would keep the first few waiting for millions.
    unranked = rules.all_tiles and len(tiles) > _MOST_RANKED_TILES
    enough = min(wanted, sys.maxsize) if wanted and unranked else sys.maxsize
    for size in range(len(tiles) if rules.all_tiles else 1, len(tiles) + 1):
        limits = tally.budget.for_kernel()
        found = _kernels.countdown_distinct(tiles, target, rules._for_kernel, limits, size, enough)
        expressions, limit = _recorded(found, tally)
        if limit:
            raise LimitError(limit)
        for postfix in filter(None, expressions):
            tally.tick(len(postfix))
            yield _decode(postfix, tiles, rules)
