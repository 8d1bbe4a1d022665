"""An answer's steps, replayed with exact arithmetic on the numbers that are left."""

import re
from fractions import Fraction

from tilepeg._errors import quoted
from tilepeg.countdown._expression import Postfix, join, step_text
from tilepeg.countdown._puzzle import MOST_TILES, Tiles
from tilepeg.countdown._reading import LEADING_MINUS, Token, Unreadable, read
from tilepeg.countdown._rules import Number, Rules, breach, calculate

# An expression after "=" uses no tiles, so only this keeps its numbers from growing without end.
_LONGEST_CLAIM = 4 * MOST_TILES
_BREACHES = {"fraction": "fractions", "negative": "negative numbers", "zero": "zero"}
# p/q without spaces, and with its sign if it opens a bracket or a side.
_TIGHT_FRACTION = re.compile(
    r"(?:(?:(?<![^(\[{=])|(?<=[-+*/=] ))-|(?<![0-9/]))([0-9]{1,99})/([0-9]{1,99})(?![0-9])"
)


class Fault(Exception):
    """Its arguments are a reason and a message."""


class Working:
    """The numbers on the table: a step takes its operands away and puts its result there."""

    def __init__(self, tiles: Tiles, rules: Rules) -> None:
        self.rules = rules
        self.available: list[Number] = list(tiles)
        self.seen = self.available.copy()
        # Each p/q that names an earlier result: in lowest terms, or as its step wrote it.
        self.spellings: set[tuple[Token, ...]] = set()

    def replay(self, lines: list[str]) -> Number:
        if not lines:
            raise Unreadable("the answer is empty")
        if len(lines) > 2 * MOST_TILES:
            raise Unreadable(f"{len(lines):,} steps are more than any tiles allow")
        if len(lines) > 1 and not all("=" in line for line in lines[:-1]):
            raise Unreadable("each step but the last needs its result, as in 100 * 6 = 600")
        for line in lines:
            value = self.step(line)
        if self.rules.all_tiles and len(self.available) > 1:
            left_out = ", ".join(map(str, self.available[:-1]))
            raise Fault("tile_unused", f"every tile must be used; left over: {left_out}")
        return value

    def bracketed(self, fraction: re.Match[str]) -> str:
        """In `8 / 1/3`, an earlier result of 1/3 is one number."""
        known = (int(fraction[1]), int(fraction[2]), "/") in self.spellings
        return f"({fraction[0]})" if known else fraction[0]

    def step(self, line: str) -> Number:
        if self.spellings:
            line = _TIGHT_FRACTION.sub(self.bracketed, line)
        sides = [*map(read, line.split("="))]
        # In `24 = 3 * 8` the working comes second.
        first = 1 if len(sides) > 1 and len(sides[0]) == 1 else 0
        value = self.work_out(self.take_numbers(sides.pop(first)))
        for side in sides:
            if (claim := _claimed(side)) != value:
                advice = "; start a new step after each result" if len(sides) > 1 else ""
                raise Fault("wrong_step", f"a step makes {value}, not {_shown(claim)}{advice}")
        self.available.append(value)
        self.seen.append(value)
        if value.denominator != 1:
            self.spellings |= {(abs(value.numerator), value.denominator, "/"), *map(tuple, sides)}
        return value

    def take_numbers(self, postfix: list[Token]) -> Postfix:
        """The same postfix, with its numbers taken off the table."""
        if not self.spellings:
            try:
                for word in postfix:
                    if isinstance(word, int):
                        self.available.remove(word)
            except ValueError:
                raise self.missing(int(word)) from None
            return postfix
        taken: list[Number | str] = []
        place = 0
        while place < len(postfix):
            token: Number | str = postfix[place]
            if not isinstance(token, str):
                if earlier := self.fraction_at(postfix, place):
                    token, place = earlier, place + 2
                if token not in self.available:
                    raise self.missing(token)
                self.available.remove(token)
            taken.append(token)
            place += 1
        return taken

    def fraction_at(self, postfix: list[Token], place: int) -> Fraction | None:
        """The earlier result that a `p/q` here stands for, unless it is a new division."""
        match postfix[place : place + 3]:
            case [int(top), int(bottom), "/"] if self.spellings & {
                (numerator, bottom, "/") for numerator in (top, abs(top))
            }:
                fraction = Fraction(top, bottom)
                if fraction in self.available:
                    can_divide = top in self.available and bottom in self.available
                    is_whole_step = len(postfix) == 3
                    if not can_divide or (fraction.denominator == bottom and not is_whole_step):
                        return fraction
        return None

    def missing(self, number: Number) -> Exception:
        if number in self.seen:
            return Fault("tile_reused", f"{number} is used more times than it is there")
        if number < 0:
            return Unreadable(LEADING_MINUS)
        return Fault("tile_unknown", f"{_shown(number)} is not a tile or an earlier result")

    def work_out(self, postfix: Postfix) -> Number:
        stack: list[Number] = []
        for token in postfix:
            if not isinstance(token, str):
                stack.append(token)
                continue
            right, left = stack.pop(), stack.pop()
            if token not in self.rules.ops:
                raise Fault("operator_forbidden", f"the rules do not allow {token}")
            if not right and token == "/":
                raise _division_by_zero(left)
            stack.append(result := calculate(token, left, right))
            if (type(result) is not int or result < 1) and (reason := breach(self.rules, result)):
                step = step_text(join(token, left, right))
                raise Fault(reason, f"the rules forbid {_BREACHES[reason]}, but {step}")
        return stack[0]


def _division_by_zero(number: Number) -> Fault:
    return Fault("division_by_zero", f"{_shown(number)} is divided by zero")


def _claimed(postfix: list[Token]) -> Number:
    if len(postfix) > _LONGEST_CLAIM:
        raise Unreadable("a step's result is longer than any tiles allow")
    stack: list[Number] = []
    for token in postfix:
        if isinstance(token, int):
            stack.append(token)
        else:
            right = stack.pop()
            if not right and token == "/":
                raise _division_by_zero(stack[-1])
            stack[-1] = calculate(token, stack[-1], right)
    return stack[0]


def _shown(number: Number) -> str:
    top = quoted(number.numerator)
    return top if number.denominator == 1 else f"{top}/{quoted(number.denominator)}"
