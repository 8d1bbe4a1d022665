"""The errors that tilepeg raises on purpose."""

from typing import Literal

Limit = Literal["time", "memory"]


class InputError(ValueError):
    """A puzzle or option that cannot be used. The message is one line that names the cause."""


class LimitError(RuntimeError):
    """The time or memory limit came before the answer. `limit` says which."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return f"the {self.limit} limit came before the answer"


def quoted(value: object, longest: int = 40) -> str:
    """Users' input, made short and printable enough for a one-line message."""
    if isinstance(value, str) and len(value) > longest:
        return repr(value[:longest] + "...")
    if isinstance(value, int) and abs(value) >= 10**longest:
        return f"a number of over {longest} digits"
    return " ".join(repr(value).splitlines())[: 8 * longest]
