"""The checker: judges an answer, and names its first fault."""

from dataclasses import dataclass

from tilepeg._errors import InputError, quoted
from tilepeg.countdown._lenient import answer_lines
from tilepeg.countdown._puzzle import TilesLike, as_tiles, as_whole
from tilepeg.countdown._reading import Unreadable, lines_of
from tilepeg.countdown._rules import Number, Rules, as_rules
from tilepeg.countdown._working import Fault, Working

# Distance from the target, and the show's points for it.
_SCORES = ((0, 10), (5, 7), (10, 5))


@dataclass(frozen=True)
class Verdict:
    """`valid` says that the answer obeys the rules, and `exact` that it also makes the target.

    `reason` is a stable code, None for an exact answer; `message` says the same in words.
    `value` is None unless the answer is valid. `score` is the show's: 10, 7, 5 or 0.
    """

    valid: bool
    exact: bool
    value: Number | None
    reason: str | None
    message: str
    score: int


def check(
    answer: str, tiles: TilesLike, target: int, rules: Rules | str = "tv", *, lenient: bool = False
) -> Verdict:
    """Judges an expression, in infix or postfix, or lines of steps such as `100 * 6 = 600`.

    With `lenient`, it first finds the answer in a language model's output and reads its markup.
    """
    rules = as_rules(rules)
    tiles, target = as_tiles(tiles, rules), as_whole(target, "the target")
    if not isinstance(answer, str):
        raise InputError(f"the answer must be text, not {quoted(answer)}")
    try:
        value = Working(tiles, rules).replay(answer_lines(answer) if lenient else lines_of(answer))
    except Unreadable as error:
        return Verdict(False, False, None, "unreadable", str(error), 0)
    except Fault as fault:
        reason, message = fault.args
        return Verdict(False, False, None, reason, message, 0)
    if value == target:
        return Verdict(True, True, value, None, f"the answer makes {target}", 10)
    score = next((points for within, points in _SCORES if -within <= value - target <= within), 0)
    message = f"the answer makes {value}, not {target}"
    return Verdict(True, False, value, "wrong_value", message, score)
