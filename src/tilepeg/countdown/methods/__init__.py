"""The classic solvers in plain Python, to be read in order: brute, fused, pruned, memo.

The first three follow the ideas of Graham Hutton's "The countdown problem". To run one, pass its
name to `countdown.solve` or `countdown.solutions`; the functions here are not a stable interface.
"""
