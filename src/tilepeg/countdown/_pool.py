"""A pool of tiles, from which selections are drawn without putting any back."""

from collections import Counter
from collections.abc import Mapping

from tilepeg._errors import InputError
from tilepeg.countdown._puzzle import TilesLike, legal_tiles
from tilepeg.countdown._rules import Rules

LARGE_TILES = (25, 50, 75, 100)
SMALL_TILES = 2 * tuple(range(1, 11))
TELEVISION_POOL = LARGE_TILES + SMALL_TILES
# The ways to draw eight of them still fit in 64 bits.
LARGEST_POOL = 500


def as_pool(pool: TilesLike, size: int, rules: Rules) -> Counter[int]:
    """How many there are of each tile, the largest first."""
    tiles = legal_tiles(pool, rules)
    if not size <= len(tiles) <= LARGEST_POOL:
        raise InputError(f"the pool must have from {size} to {LARGEST_POOL} tiles")
    return Counter(sorted(tiles, reverse=True))


def count_selections(copies: Mapping[int, int], size: int) -> int:
    ways = [1] + [0] * size
    for most in copies.values():
        ways = [sum(ways[max(0, taken - most) : taken + 1]) for taken in range(size + 1)]
    return ways[size]
