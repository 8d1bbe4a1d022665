"""Tables of winning positions, built in the background so that later hints need no search."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Lock

from tilepeg._errors import LimitError
from tilepeg._limits import Budget
from tilepeg._machine import machine_memory
from tilepeg.pegs import _engine
from tilepeg.pegs._layout import Layout, Position
from tilepeg.pegs._problem import Problem
from tilepeg.pegs._tally import Tally
from tilepeg.web._searches import Abandoned, until

Wins = Callable[[Position], bool]
# A layout, the start of a game, and its finishes.
_Key = tuple[Layout, Position, Position]

# Smaller boards are searched at once, and the tables of larger ones do not fit.
_HOLES = range(22, 34)
_KEPT, _SECONDS, _BYTES = 2, 120, 3 * 10**9


class Tables:
    """One is built at a time. Those that were used longest ago are dropped, built or not."""

    def __init__(self) -> None:
        self._tables: dict[_Key, tuple[Future[Wins | None], Event]] = {}
        self._builder = ThreadPoolExecutor(1, "table")
        self._lock = Lock()

    def of(self, problem: Problem) -> Future[Wins | None] | None:
        """The table for this game's start and finish, which is None if it did not fit."""
        if len(problem.layout.cells) not in _HOLES:
            return None
        key = problem.layout, problem.first_position, problem.finishes
        with self._lock:
            self._tables[key] = self._tables.pop(key) if key in self._tables else self._start(key)
            while len(self._tables) > _KEPT:
                self._drop(next(iter(self._tables)))
            return self._tables[key][0]

    def close(self) -> None:
        with self._lock:
            for key in list(self._tables):
                self._drop(key)

    def _start(self, key: _Key) -> tuple[Future[Wins | None], Event]:
        unwanted = Event()
        return self._builder.submit(until, unwanted, lambda: _build(key)), unwanted

    def _drop(self, key: _Key) -> None:
        self._tables.pop(key)[1].set()


def _build(key: _Key) -> Wins | None:
    budget = Budget(_SECONDS, min(_BYTES, machine_memory() // 4), 1)
    with suppress(LimitError, Abandoned):
        return _engine.table(*key, Tally(budget))
    return None
