"""The checker: replays an answer with exact arithmetic and names its first fault."""

import re
from dataclasses import dataclass
from fractions import Fraction

from tilepeg._errors import InputError, quoted
from tilepeg.countdown._expression import join, step_text
from tilepeg.countdown._puzzle import MOST_TILES, Tiles, TilesLike, as_tiles, as_whole
from tilepeg.countdown._reading import LEADING_MINUS, Token, Unreadable, lines_of, read
from tilepeg.countdown._rules import Number, Rules, as_rules, breach, calculate

# Distance from the target, and the show's points for it.
_SCORES = ((0, 10), (5, 7), (10, 5))
# An expression after "=" uses no tiles, so only this keeps its numbers from growing without end.
_LONGEST_CLAIM = 4 * MOST_TILES
_BREACHES = {"fraction": "fractions", "negative": "negative numbers", "zero": "zero"}
_TIGHT_FRACTION = re.compile(r"(?:(?<![^(\[{= ])-|(?<![0-9/]))([0-9]{1,99})/([0-9]{1,99})(?![0-9])")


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


class _Fault(Exception):
    """Its arguments are a reason and a message."""


def check(answer: str, tiles: TilesLike, target: int, rules: Rules | str = "tv") -> Verdict:
    """Judges an expression, in infix or postfix, or lines of steps such as `100 * 6 = 600`."""
    rules = as_rules(rules)
    tiles, target = as_tiles(tiles, rules), as_whole(target, "the target")
    if not isinstance(answer, str):
        raise InputError(f"the answer must be text, not {quoted(answer)}")
    try:
        value = _Working(tiles, rules).replay(lines_of(answer))
    except Unreadable as error:
        return Verdict(False, False, None, "unreadable", str(error), 0)
    except _Fault as fault:
        reason, message = fault.args
        return Verdict(False, False, None, reason, message, 0)
    if value == target:
        return Verdict(True, True, value, None, f"the answer makes {target}", 10)
    score = next((points for within, points in _SCORES if -within <= value - target <= within), 0)
    message = f"the answer makes {value}, not {target}"
    return Verdict(True, False, value, "wrong_value", message, score)


class _Working:
    """The numbers on the table: a step takes its operands away and puts its result there."""

    def __init__(self, tiles: Tiles, rules: Rules) -> None:
        self.rules = rules
        self.available: list[Number] = list(tiles)
        self.used: set[Number] = set()
        # Each p/q that names an earlier result: in lowest terms, or as its step wrote it.
        self.spellings: set[tuple[Token, ...]] = set()

    def replay(self, lines: list[str]) -> Number:
        if not lines:
            raise Unreadable("the answer is empty")
        if len(lines) > 2 * MOST_TILES:
            raise Unreadable(f"{len(lines):,} steps are more than any tiles allow")
        if not all("=" in line for line in lines[:-1]):
            raise Unreadable("each step but the last needs its result, as in 100 * 6 = 600")
        for line in lines:
            if self.spellings:
                line = _TIGHT_FRACTION.sub(self.bracketed, line)
            value = self.step([read(side) for side in line.split("=")])
        if self.rules.all_tiles and len(self.available) > 1:
            left_out = ", ".join(map(str, self.available[:-1]))
            raise _Fault("tile_unused", f"every tile must be used; left over: {left_out}")
        return value

    def bracketed(self, fraction: re.Match[str]) -> str:
        """In `8 / 1/3`, an earlier result of 1/3 is one number."""
        known = (int(fraction[1]), int(fraction[2]), "/") in self.spellings
        if not known:
            return fraction[0]
        before = fraction.string[: fraction.start()].rstrip()
        subtracts = fraction[0].startswith("-") and (before[-1:].isdigit() or before.endswith(")"))
        return f"-({fraction[0][1:]})" if subtracts else f"({fraction[0]})"

    def step(self, sides: list[list[Token]]) -> Number:
        # In `24 = 3 * 8` the working comes second.
        first = 1 if len(sides) > 1 and len(sides[0]) == 1 else 0
        value = self.work_out(self.take_numbers(sides.pop(first)))
        for side in sides:
            if (claim := _claimed(side)) != value:
                advice = "; start a new step after each result" if len(sides) > 1 else ""
                raise _Fault("wrong_step", f"a step makes {value}, not {_shown(claim)}{advice}")
        self.available.append(value)
        if value.denominator != 1:
            self.spellings |= {(abs(value.numerator), value.denominator, "/"), *map(tuple, sides)}
        return value

    def take_numbers(self, postfix: list[Token]) -> list[Number | str]:
        """The same postfix, with its numbers taken off the table."""
        taken: list[Number | str] = []
        place = 0
        while place < len(postfix):
            token: Number | str = postfix[place]
            if not isinstance(token, str):
                if self.rules.fractions and (earlier := self.fraction_at(postfix, place)):
                    token, place = earlier, place + 2
                self.take(token)
            taken.append(token)
            place += 1
        return taken

    def fraction_at(self, postfix: list[Token], place: int) -> Fraction | None:
        """The earlier result that a `p/q` here stands for, unless it is a new division."""
        match postfix[place : place + 3]:
            case [int(top), int(bottom), "/"] if (abs(top), bottom, "/") in self.spellings or (
                top,
                bottom,
                "/",
            ) in self.spellings:
                fraction = Fraction(top, bottom)
                if fraction in self.available:
                    can_divide = top in self.available and bottom in self.available
                    is_whole_step = len(postfix) == 3
                    if not can_divide or (fraction.denominator == bottom and not is_whole_step):
                        return fraction
        return None

    def take(self, number: Number) -> None:
        if number in self.available:
            self.available.remove(number)
            self.used.add(number)
        elif number in self.used:
            raise _Fault("tile_reused", f"{number} is used more times than it is there")
        elif number < 0:
            raise Unreadable(LEADING_MINUS)
        else:
            raise _Fault("tile_unknown", f"{_shown(number)} is not a tile or an earlier result")

    def work_out(self, postfix: list[Number | str]) -> Number:
        stack: list[Number] = []
        for token in postfix:
            if not isinstance(token, str):
                stack.append(token)
                continue
            right, left = stack.pop(), stack.pop()
            if token not in self.rules.ops:
                raise _Fault("operator_forbidden", f"the rules do not allow {token}")
            stack.append(_result(token, left, right))
            if reason := breach(self.rules, stack[-1]):
                step = step_text(join(token, left, right))
                raise _Fault(reason, f"the rules forbid {_BREACHES[reason]}, but {step}")
        return stack[0]


def _result(op: str, left: Number, right: Number) -> Number:
    if op == "/" and right == 0:
        raise _Fault("division_by_zero", f"{_shown(left)} is divided by zero")
    return calculate(op, left, right)


def _claimed(postfix: list[Token]) -> Number:
    if len(postfix) > _LONGEST_CLAIM:
        raise Unreadable("a step's result is longer than any tiles allow")
    stack: list[Number] = []
    for token in postfix:
        if isinstance(token, int):
            stack.append(token)
        else:
            right = stack.pop()
            stack[-1] = _result(token, stack[-1], right)
    return stack[0]


def _shown(number: Number) -> str:
    top = quoted(number.numerator)
    return top if number.denominator == 1 else f"{top}/{quoted(number.denominator)}"
