"""What a solver returns."""

from dataclasses import dataclass, field

from tilepeg._errors import Limit
from tilepeg.countdown._expression import Expression, infix, rpn, step_text, steps_of, value_of
from tilepeg.countdown._rules import Number


@dataclass(frozen=True)
class Solution:
    """An expression over the tiles, and how good it is.

    `proved` says that no value is closer and no fewer tiles make this one. `limit` names the
    limit that cut the search short, if one did. `value` and `expression` are None when no
    expression was found, as when the rules let none use all the tiles.
    """

    exact: bool
    value: Number | None
    expression: str | None
    tiles_used: int
    proved: bool
    limit: Limit | None = None
    _tree: Expression | None = field(default=None, repr=False, compare=False)

    @property
    def steps(self) -> tuple[str, ...]:
        """One calculation a line, such as `100 * 6 = 600`. A lone tile is its own only line."""
        if self._tree is None:
            return ()
        return tuple(map(step_text, steps_of(self._tree))) or (str(self._tree),)

    @property
    def rpn(self) -> str | None:
        return None if self._tree is None else rpn(self._tree)

    def __str__(self) -> str:
        return self.expression or "no expression"


def as_solution(
    tree: Expression | None, target: int, *, proved: bool, limit: Limit | None = None
) -> Solution:
    if tree is None:
        return Solution(False, None, None, 0, proved, limit)
    value, text = value_of(tree), infix(tree)
    # Each operator has a space on either side, and joins one more tile.
    return Solution(value == target, value, text, text.count(" ") // 2 + 1, proved, limit, tree)
