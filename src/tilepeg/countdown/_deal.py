"""A round as the television show deals it."""

import os
from dataclasses import dataclass

from tilepeg._errors import InputError
from tilepeg.countdown._puzzle import TILES_IN_A_ROUND, as_whole
from tilepeg.countdown._random import Random

LARGE_TILES = (25, 50, 75, 100)
SMALL_TILES = 2 * tuple(range(1, 11))
_TARGETS = range(101, 1000)


@dataclass(frozen=True)
class Round:
    """Six tiles, the large ones first, and a target. `seed` deals the same round again."""

    tiles: tuple[int, ...]
    target: int
    seed: int


def deal(large: int | None = None, *, seed: int | None = None) -> Round:
    """A round with 0 to 4 `large` tiles, or with six drawn from the whole pool.

    As on the show, it may have no exact solution.
    """
    if large is not None and not 0 <= as_whole(large, "large") <= len(LARGE_TILES):
        raise InputError(f"a round has from 0 to {len(LARGE_TILES)} large tiles, not {large}")
    seed = int.from_bytes(os.urandom(3)) if seed is None else as_whole(seed, "the seed")
    random = Random(seed)
    if large is None:
        tiles = random.sample(LARGE_TILES + SMALL_TILES, TILES_IN_A_ROUND)
    else:
        tiles = random.sample(LARGE_TILES, large)
        tiles += random.sample(SMALL_TILES, TILES_IN_A_ROUND - large)
    tiles.sort(key=lambda tile: tile not in LARGE_TILES)
    return Round(tuple(tiles), _TARGETS[random.below(len(_TARGETS))], seed)
