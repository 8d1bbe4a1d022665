"""One question about many puzzles at once. Each puzzle has the time limit to itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from tilepeg import _kernels
from tilepeg._errors import Limit, LimitError
from tilepeg._limits import Budget
from tilepeg.countdown import _fast
from tilepeg.countdown._expression import Postfix
from tilepeg.countdown._puzzle import Puzzle
from tilepeg.countdown._rules import Rules
from tilepeg.countdown._tally import Tally

# In place of an answer: the limit that came first.
Unknown = Limit


@dataclass(frozen=True)
class Batch:
    """Limits that can travel to another machine, where None means that machine's default."""

    time_limit: float | None = None
    memory_limit: int | None = None
    threads: int | None = None

    def budget(self) -> Budget:
        return Budget(self.time_limit, self.memory_limit, self.threads)

    def solutions(self, puzzles: list[Puzzle], rules: Rules) -> list[Postfix | Unknown | None]:
        """Each best exact expression, or None if there is none."""
        limits = self.budget().for_kernel()
        found = _kernels.countdown_solve_each(puzzles, rules._for_kernel, limits, False)
        return cast(
            list[Postfix | Unknown | None],
            _retried(puzzles, found, lambda puzzle: self._wide(puzzle, rules)),
        )

    def verdicts(self, puzzles: list[Puzzle], rules: Rules) -> list[bool | None]:
        """Whether each can be solved: None if that is unknown."""
        limits = self.budget().for_kernel()
        found = _kernels.countdown_solve_each(puzzles, rules._for_kernel, limits, True)
        answers = _retried(puzzles, found, lambda puzzle: self._wide(puzzle, rules))
        return [None if isinstance(answer, str) else bool(answer) for answer in answers]

    def chances(self, puzzles: list[Puzzle], rules: Rules) -> list[float | Unknown]:
        """The chance that random play solves each, for up to six tiles."""

        def play(some: list[Puzzle], wide: bool) -> list[float | str]:
            limits = self.budget().for_kernel()
            return _kernels.countdown_chances(some, rules._for_kernel, limits, wide)

        found = _retried(puzzles, play(puzzles, False), lambda puzzle: play([puzzle], True)[0])
        return cast(list[float | Unknown], found)

    def _wide(self, puzzle: Puzzle, rules: Rules) -> Postfix | Unknown | None:
        try:
            (postfix,) = _fast.reach(puzzle[0], [puzzle[1]], rules, Tally(self.budget()))
        except LimitError as error:
            return error.limit
        return postfix


def _retried(
    puzzles: list[Puzzle], answers: Sequence[object], wide: Callable[[Puzzle], object]
) -> Sequence[object]:
    if "overflow" not in answers:
        return answers
    return [
        wide(puzzle) if answer == "overflow" else answer
        for puzzle, answer in zip(puzzles, answers, strict=True)
    ]
