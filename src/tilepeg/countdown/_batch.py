"""One question about many puzzles at once. Each puzzle has the time limit to itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from tilepeg import _kernels
from tilepeg._errors import Limit, LimitError
from tilepeg._limits import Budget
from tilepeg.countdown import _fast
from tilepeg.countdown._expression import Postfix
from tilepeg.countdown._puzzle import Puzzle, Tiles
from tilepeg.countdown._rules import Rules
from tilepeg.countdown._tally import Tally

# Tiles, and targets to try in turn. A puzzle is a choice of one.
Choice = tuple[Tiles, *tuple[int, ...]]


@dataclass(frozen=True)
class Batch:
    """Limits that can travel to another machine, where None means that machine's default."""

    time_limit: float | None = None
    memory_limit: int | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        self.budget()

    def budget(self) -> Budget:
        return Budget(self.time_limit, self.memory_limit, self.threads)

    def solutions(self, puzzles: Sequence[Puzzle], rules: Rules) -> list[Postfix | Limit | None]:
        """Each best solution, None if there is none, or the limit that came first."""
        return cast(list[Postfix | Limit | None], self._solve(puzzles, rules, verdict_only=False))

    def plain_solutions(
        self, puzzles: Sequence[Puzzle], rules: Rules
    ) -> list[Postfix | Limit | None]:
        """The same, but without fractions or negatives wherever as few tiles can do without."""
        found: dict[Puzzle, Postfix | Limit | None] = dict.fromkeys(puzzles)
        whole = replace(rules, fractions=False)
        simpler = [replace(whole, negatives=False), whole] if rules.all_tiles else []
        for tried in dict.fromkeys([*simpler, rules]):
            # A negative tile is not legal without negatives.
            left = [
                puzzle
                for puzzle, answer in found.items()
                if not isinstance(answer, tuple) and (tried.negatives or puzzle[0][-1] >= 0)
            ]
            found.update(zip(left, self.solutions(left, tried), strict=True))
        return [found[puzzle] for puzzle in puzzles]

    def first_targets(self, choices: Sequence[Choice], rules: Rules) -> list[int | Limit | None]:
        """The first target of each choice that its tiles can make."""
        return cast(list[int | Limit | None], self._solve(choices, rules, verdict_only=True))

    def verdicts(self, puzzles: Sequence[Puzzle], rules: Rules) -> list[bool | None]:
        """Whether each can be solved: None if that is unknown."""
        found = self.first_targets(puzzles, rules)
        return [None if isinstance(each, str) else each is not None for each in found]

    def chances(self, puzzles: Sequence[Puzzle], rules: Rules) -> list[float | Limit]:
        """The chance that random play solves each, for up to six tiles."""

        def play(some: Sequence[Choice], wide: bool) -> list[float | str]:
            limits = self.budget().for_kernel()
            return _kernels.countdown_chances(list(some), rules._for_kernel, limits, wide)

        found = _retried(puzzles, play(puzzles, False), lambda puzzle: play([puzzle], True)[0])
        return cast(list[float | Limit], found)

    def _solve(
        self, choices: Sequence[Choice], rules: Rules, verdict_only: bool
    ) -> Sequence[object]:
        def wide(choice: Choice) -> object:
            tiles, *targets = choice
            found = _fast.reach(tiles, targets, rules, Tally(self.budget()))
            try:
                made = zip(found, targets, strict=True)
                return next((t if verdict_only else p for p, t in made if p), None)
            except LimitError as error:
                return error.limit

        limits = self.budget().for_kernel()
        found = _kernels.countdown_solve_each(
            list(choices), rules._for_kernel, limits, verdict_only
        )
        return _retried(choices, found, wide)


def _retried(
    choices: Sequence[Choice], answers: Sequence[object], wide: Callable[[Choice], object]
) -> Sequence[object]:
    return [
        wide(choice) if answer == "overflow" else answer
        for choice, answer in zip(choices, answers, strict=True)
    ]
