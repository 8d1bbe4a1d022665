"""Work in parts, here or on any executor, with the results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from typing import TypeVar

from tilepeg._limits import observer

Part = TypeVar("Part")
Result = TypeVar("Result")

# Enough to keep a small cluster busy, and few enough that memory does not grow with the work.
_MOST_WAITING = 32


def results_in_order(
    work: Callable[[Part], Result], parts: Iterable[Part], executor: Executor | None
) -> Generator[Result, None, None]:
    """Like `Executor.map`, but it takes parts only as it needs them, so they may be endless."""
    if executor is None:
        yield from map(work, parts)
        return
    waiting: deque[Future[Result]] = deque()
    try:
        for part in parts:
            waiting.append(executor.submit(work, part))
            if len(waiting) == _MOST_WAITING:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def report_progress(done: int, total: int = 0) -> None:
    if tell := observer.get():
        tell(done, total)
