"""The Countdown numbers game, and its relatives such as Game of 24."""

from typing import TYPE_CHECKING

from tilepeg._lazy import lazy_exports

if TYPE_CHECKING:
    from tilepeg.countdown._census import Census, Selection, Share, census
    from tilepeg.countdown._check import Verdict, check
    from tilepeg.countdown._deal import Round, deal
    from tilepeg.countdown._difficulty import difficulty
    from tilepeg.countdown._hint import Hint, NextStep, hint
    from tilepeg.countdown._rules import Rules
    from tilepeg.countdown._solution import Solution
    from tilepeg.countdown._solve import solutions, solve
    from tilepeg.countdown._targets import Target, Targets, targets
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "_census": "Census Selection Share census",
            "_check": "Verdict check",
            "_deal": "Round deal",
            "_difficulty": "difficulty",
            "_hint": "Hint NextStep hint",
            "_rules": "Rules",
            "_solution": "Solution",
            "_solve": "solutions solve",
            "_targets": "Target Targets targets",
        },
    )

__all__ = [
    "Census",
    "Hint",
    "NextStep",
    "Round",
    "Rules",
    "Selection",
    "Share",
    "Solution",
    "Target",
    "Targets",
    "Verdict",
    "census",
    "check",
    "deal",
    "difficulty",
    "hint",
    "solutions",
    "solve",
    "targets",
]
