"""Which next steps keep the target within reach."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations

from tilepeg._errors import Limit, LimitError
from tilepeg._limits import DEFAULT_TIME_LIMIT, Budget
from tilepeg.countdown import _fast
from tilepeg.countdown._expression import (
    Expression,
    Step,
    join,
    step_text,
    steps_of,
    tiles_of,
    tree_of,
    value_of,
)
from tilepeg.countdown._puzzle import TilesLike, as_tiles, as_whole
from tilepeg.countdown._rules import Number, Rules, as_rules, breach
from tilepeg.countdown._tally import Tally


@dataclass(frozen=True)
class NextStep:
    """A legal step, and whether the target can be reached after it: None if that is unknown.

    `best` marks a step that the best solution can start with.
    """

    text: str
    solvable: bool | None
    best: bool


@dataclass(frozen=True)
class Hint:
    """Whether the target can be reached now. `limit` names the limit that left anything unknown."""

    solvable: bool | None
    steps: tuple[NextStep, ...]
    limit: Limit | None


def hint(
    tiles: TilesLike,
    target: int,
    rules: Rules | str = "tv",
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Hint:
    """Each legal next step, and whether the target can still be reached after it."""
    rules = as_rules(rules)
    numbers = Counter[Number](as_tiles(tiles, rules))
    judge = Judge(as_whole(target, "the target"), rules, Budget(time_limit, memory_limit, threads))

    solvable = judge.solvable(numbers)
    openings = {_key(step) for tree in judge.solutions for step in steps_of(tree) if _opens(step)}
    steps = list(legal_steps(numbers.elements(), rules))
    # Whatever can be made after a step could be made before it.
    verdicts = [solvable and (_key(step) in openings or None) for step in steps]
    # A first pass in short turns keeps one hard step from using up the time of the easy ones.
    for share in (1 / (2 * len(steps) + 1), 1) if solvable else ():
        judge.limit = None
        for i, step in enumerate(steps):
            if verdicts[i] is None:
                verdicts[i] = judge.solvable(after(numbers, step), share)
    best = (_key(step) in openings for step in steps)
    return Hint(solvable, tuple(map(NextStep, map(step_text, steps), verdicts, best)), judge.limit)


def legal_steps(numbers: Iterable[Number], rules: Rules) -> Iterator[Step]:
    """Each different step once, those on larger numbers first."""
    for left, right in sorted(set(permutations(numbers, 2)), reverse=True):
        for op in rules.ops:
            if (op in "+*" and left < right) or (op == "/" and right == 0):
                continue
            step = join(op, left, right)
            if not breach(rules, step.value):
                yield step


def after(numbers: Counter[Number], step: Step) -> Counter[Number]:
    return numbers - Counter([value_of(step.left), value_of(step.right)]) + Counter([step.value])


def _opens(step: Step) -> bool:
    return not isinstance(step.left, Step) and not isinstance(step.right, Step)


def _key(step: Step) -> tuple[str, frozenset[Expression], Number]:
    return step.op, frozenset((step.left, step.right)), step.value


class Judge:
    """Says whether sets of numbers can make one target, within one budget."""

    def __init__(self, target: int, rules: Rules, budget: Budget) -> None:
        self.target, self.rules, self.budget = target, rules, budget
        self.solutions: list[Expression] = []
        self.limit: Limit | None = None
        self._sufficient: list[Counter[Number]] = []

    def solvable(self, numbers: Counter[Number], share: float = 1) -> bool | None:
        """None if that takes more than this `share` of the time that is left."""
        if any(used <= numbers for used in self._sufficient):
            return True
        tiles = sorted(numbers.elements(), reverse=True)
        try:
            turn = Tally(self.budget.share(share))
            (postfix,) = _fast.reach(tiles, [self.target], self.rules, turn)
        except LimitError as error:
            self.limit = error.limit
            return None
        if postfix is None:
            return False
        self.solutions.append(tree := tree_of(postfix))
        if not self.rules.all_tiles:
            self._sufficient.append(Counter(tiles_of(tree)))
        return True
