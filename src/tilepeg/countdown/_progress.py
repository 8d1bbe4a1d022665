"""Whether each step of some working keeps the target within reach."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tilepeg._limits import Budget
from tilepeg.countdown._hint import Judge
from tilepeg.countdown._lenient import step_lines
from tilepeg.countdown._puzzle import Tiles
from tilepeg.countdown._reading import Unreadable
from tilepeg.countdown._rules import Rules
from tilepeg.countdown._working import Fault, Working

# A trainer must never wait long on one completion. Up to eight tiles take far less.
_SECONDS = 5.0


def judged_steps(output: str, tiles: Tiles, target: int, rules: Rules) -> Iterator[bool]:
    """The steps are played in order. After one that is illegal or loses, none is good."""
    working, judge = Working(tiles, rules), Judge(target, rules, Budget(_SECONDS, None, 1))
    is_good = True
    for line in islice(step_lines(output), len(tiles) - 1):
        if is_good:
            before = len(working.available)
            try:
                working.step(line)
            except (Fault, Unreadable):
                is_good = False
            else:
                left = Counter(working.available)
                is_good = left.total() < before and bool(judge.solvable(left))
        yield is_good
