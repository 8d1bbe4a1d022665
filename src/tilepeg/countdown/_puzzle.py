"""Tiles and targets: read from text, checked, and put in the one order that the solvers use."""

import re
from collections.abc import Iterable
from operator import index
from typing import SupportsIndex

from tilepeg._errors import InputError, quoted
from tilepeg.countdown._rules import Rules, breach

Tiles = tuple[int, ...]
# Tiles, largest first, and a target.
Puzzle = tuple[Tiles, int]
# Numbers, or text such as "25, 50, 75".
TilesLike = Iterable[SupportsIndex] | str

TILES_IN_A_ROUND = 6
MOST_TILES = 16
MOST_DIGITS = 30
_TOO_LARGE = 10**MOST_DIGITS


def read_numbers(text: str) -> list[int]:
    """The whole numbers in text such as `25 50`, `25,50` or `[25, 50]`."""
    return [read_number(word) for word in re.findall(r"[^\s,;\[\](){}]+", text)]


def read_number(word: str) -> int:
    digits = word[1:] if word.startswith(("-", "−")) else word
    if not (digits.isascii() and digits.isdigit()):
        raise InputError(f"{quoted(word)} is not a whole number")
    if len(digits) > MOST_DIGITS:
        raise InputError(f"{quoted(word)} is too large: the limit is {MOST_DIGITS} digits")
    if len(digits) > 1 and digits.startswith("0"):
        # Most likely the tail of 1,000, which must not be taken for two tiles.
        raise InputError(f"{quoted(word)} starts with 0: write numbers without commas inside")
    return int(digits) if digits == word else -int(digits)


def as_whole(value: SupportsIndex, what: str) -> int:
    try:
        if isinstance(value, bool):
            raise TypeError
        number = index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {quoted(value)}") from None
    if not -_TOO_LARGE < number < _TOO_LARGE:
        raise InputError(f"{what} is too large: the limit is {MOST_DIGITS} digits")
    return number


def as_tiles(tiles: TilesLike, rules: Rules) -> Tiles:
    """Legal tiles, largest first, so that the order they came in never matters."""
    numbers = legal_tiles(tiles, rules)
    if not 1 <= len(numbers) <= MOST_TILES:
        raise InputError(f"a puzzle has from 1 to {MOST_TILES} tiles, not {len(numbers)}")
    numbers.sort(reverse=True)
    return tuple(numbers)


def legal_tiles(tiles: TilesLike, rules: Rules) -> list[int]:
    if isinstance(tiles, str):
        tiles = read_numbers(tiles)
    try:
        return [
            tile if type(tile) is int and 0 < tile < _TOO_LARGE else _as_tile(tile, rules)
            for tile in tiles
        ]
    except TypeError:
        raise InputError(f"the tiles must be a list of numbers, not {quoted(tiles)}") from None


def _as_tile(value: SupportsIndex, rules: Rules) -> int:
    tile = as_whole(value, "a tile")
    if fault := breach(rules, tile):
        switch = "zero" if fault == "zero" else "negatives"
        raise InputError(f"{tile} cannot be a tile under {rules.name} rules: it needs --{switch}")
    return tile
