"""The classic solvers in plain Python, to be read in order: backtrack, bitboard, memo.

The first follows the idea of the Triangle program among Richard Gabriel's Lisp benchmarks, and the
last that of Henry Baker's note on speeding it up. To run one, pass its name to `pegs.solve` or
`pegs.solutions`; the functions here are not a stable interface.
"""
