"""Peg solitaire, on any square or triangular board of up to 64 holes."""

from tilepeg.pegs._board import Board
from tilepeg.pegs._catalogue import boards
from tilepeg.pegs._check import Verdict, check
from tilepeg.pegs._count import Count, Level, Survey, count, survey
from tilepeg.pegs._hint import Hint, Mistake, NextJump, hint
from tilepeg.pegs._problem import board
from tilepeg.pegs._reading import read_board
from tilepeg.pegs._solution import Solution
from tilepeg.pegs._solve import solutions, solve

__all__ = [
    "Board",
    "Count",
    "Hint",
    "Level",
    "Mistake",
    "NextJump",
    "Solution",
    "Survey",
    "Verdict",
    "board",
    "boards",
    "check",
    "count",
    "hint",
    "read_board",
    "solutions",
    "solve",
    "survey",
]
