"""Finds the answer in a language model's output, and takes the markup off it.

Every pattern here runs in linear time. Nothing here judges: what is left goes to the same reader
as any other answer, and markup gives way to spaces, so that digits are never spliced.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from tilepeg.countdown._reading import Unreadable, lines_of, read
from tilepeg.countdown._rules import OPERATOR_SPELLINGS

_TAG = re.compile(r"<(/?)answer>", re.IGNORECASE)
_BRACE = re.compile(r"\\boxed ?\{|[{}]")
_LABEL = re.compile(r"\banswer[*_}]{0,2} ?:[*_}]{0,2}", re.IGNORECASE)
_FRACTION_PART = re.compile(r"\\[dt]?frac\s*+\{|\}\s*+\{|[{}]")
_NOTE = re.compile(r"\( ?left ?:[^()\n]*+\)|^ *+(?:steps|step [0-9]{1,2}) ?:", re.I | re.M)
_WRAPPER = re.compile(r"\\(?:text|mathrm|mathbf|textbf)\{|```[a-z]{0,9}$", re.MULTILINE)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)|[$`]")
_PLAIN = {
    r"\times": "*",
    r"\cdot": "*",
    r"\div": "/",
    r"\{": "(",
    r"\}": ")",
    r"\\": "\n",
    **dict.fromkeys(r"\left \right \big \Big \bigl \bigr \quad \displaystyle".split(), " "),  # noqa: SIM905
    **dict.fromkeys([r"\(", r"\)", r"\[", r"\]", r"\,", r"\;", r"\!", "\\ ", "$", "`"], " "),
}
_LIST_MARK = re.compile(r"(?:[0-9]{1,2}[.)]|[-*•]) (?=[^=]*+=)")
# A digit before a brace would be a mixed number, as in 2\frac{1}{2}, and stays unreadable.
_SIDE_BY_SIDE = re.compile(r"(?<=[0-9)\]}]) *+(?=[(\[])|(?<=[)\]]) *+(?=[0-9{])")
_CONTINUES = frozenset([*OPERATOR_SPELLINGS, "="])


def answer_lines(output: str) -> list[str]:
    """The steps or the expression that a model gives as its answer. Raises Unreadable."""
    text = output
    is_marked = False
    for find in tagged, _boxed, _labelled:
        if (inside := find(text)) is not None:
            text, is_marked = inside, True
    try:
        lines = plain_lines(text)
        if is_marked or _are_steps(lines):
            return lines
    except Unreadable:
        if is_marked:
            raise
    return plain_lines(text.rstrip().rpartition("\n")[2])


def step_lines(output: str) -> Iterator[str]:
    """The lines, anywhere in a model's output, that read as a calculation and its result."""
    for line in re.sub(r"</?(?:think|answer)>", "\n", output).splitlines():
        if "=" in line:
            with suppress(Unreadable):
                lines = plain_lines(line)
                if _are_steps(lines):
                    yield from (step for step in lines if "=" in step)


def tagged(text: str) -> str | None:
    """What the last closed <answer> tag holds. Of nested ones, that is the innermost."""
    last, start = None, None
    for tag in _TAG.finditer(text):
        if tag[1] and start is not None:
            last = slice(start, tag.start())
        start = None if tag[1] else tag.end()
    return last and text[last]


def _boxed(text: str) -> str | None:
    if "\\boxed" not in text:
        return None
    last = (-1, -1)
    opened: list[re.Match[str]] = []
    for brace in _BRACE.finditer(text):
        if brace[0] != "}":
            opened.append(brace)
        elif opened and (opener := opened.pop())[0] != "{":
            last = max(last, (opener.end(), brace.start()))
    return text[slice(*last)] if last[0] >= 0 else None


def _labelled(text: str) -> str | None:
    """The rest of the last `Answer:` line or, if the label stands alone, the paragraph below."""
    end = max((label.end() for label in _LABEL.finditer(text)), default=None)
    if end is None:
        return None
    line, _, below = text[end:].replace("\r\n", "\n").partition("\n")
    return line if line.strip() else below.strip().partition("\n\n")[0]


def _are_steps(lines: list[str]) -> bool:
    if not all("=" in line for line in lines[:-1]):
        return False
    return all(read(side) for line in lines for side in line.split("="))


def plain_lines(text: str) -> list[str]:
    """Each step in plain arithmetic."""
    text = _WRAPPER.sub(lambda found: "{" * found[0].endswith("{"), _NOTE.sub(" ", text))
    if "frac" in text:
        text = "".join(_with_divisions(text))
    text = _COMMAND.sub(lambda command: _PLAIN.get(command[0], command[0]), text)
    lines = filter(None, map(_undecorated, lines_of(text)))
    return [_SIDE_BY_SIDE.sub(" * ", line) for line in _rejoined(lines)]


def _with_divisions(text: str) -> Iterator[str]:
    r"""\frac{a}{b} as {{a}/{b}}."""
    closers: list[str] = []
    done = 0
    for part in _FRACTION_PART.finditer(text):
        yield text[done : part.start()]
        done = part.end()
        if part[0][0] == "}":
            closer = closers.pop() if closers else "}"
            is_top = closer == "}/"
            if is_top and part[0] == "}":
                raise Unreadable("a \\frac has no bottom")
            yield closer
        if part[0][0] == "\\":
            closers.append("}/")
            yield "{{"
        elif part[0][-1] == "{":
            closers.append("}}" if part[0] != "{" and is_top else "}")
            yield "{"
    yield text[done:]


def _undecorated(line: str) -> str:
    if mark := _LIST_MARK.match(line):
        line = line[mark.end() :]
    return line.removeprefix("**").removesuffix(".").removesuffix("**").removesuffix(".").strip()


def _rejoined(lines: Iterator[str]) -> Iterator[str]:
    """One expression may be broken over lines, next to an operator or a bracket."""
    parts: list[str] = []
    for line in lines:
        if parts and not (parts[-1][-1] in _CONTINUES or _opens(parts[-1]) or _goes_on(line)):
            yield " ".join(parts)
            parts = []
        parts.append(line)
    if parts:
        yield " ".join(parts)


def _opens(line: str) -> bool:
    return line[-1] in "([{"


def _goes_on(line: str) -> bool:
    is_negative_number = line[0] in "-−" and line[1:2].isdigit() and "=" in line
    return (line[0] in _CONTINUES or line[0] in ")]}") and not is_negative_number
