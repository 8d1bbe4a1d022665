"""Searches on threads of their own: few at a time, and only while someone is waiting."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore, Event
from typing import TypedDict, TypeVar

from fastapi import HTTPException, Request

from tilepeg._limits import observer

T = TypeVar("T")

MOST_AT_ONCE = 4
SECONDS, BYTES = 10, 500 * 10**6


class _Limits(TypedDict):
    time_limit: float
    memory_limit: int
    threads: int


LIMITS = _Limits(time_limit=SECONDS, memory_limit=BYTES, threads=1)


class Abandoned(Exception):
    """Nobody wants the answer any more."""


def until(unwanted: Event, work: Callable[[], T]) -> T:
    """Runs `work` on this thread. Once `unwanted` is set, its searches raise Abandoned."""

    def watch(_done: int, _total: int) -> None:
        if unwanted.is_set():
            raise Abandoned

    token = observer.set(watch)
    try:
        return work()
    finally:
        observer.reset(token)


class Searches:
    def __init__(self) -> None:
        self._free = BoundedSemaphore(MOST_AT_ONCE)
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "search")

    async def run(self, request: Request, work: Callable[[], T]) -> T:
        if not self._free.acquire(blocking=False):
            raise HTTPException(503, f"{MOST_AT_ONCE} searches are running already: try again soon")
        unwanted = Event()
        future = self._threads.submit(until, unwanted, work)
        future.add_done_callback(lambda _: self._free.release())
        # The body has been read, so the next message is that the client has gone.
        gone = asyncio.ensure_future(request.receive())
        gone.add_done_callback(lambda _: unwanted.set())
        try:
            return await asyncio.wrap_future(future)
        except Abandoned:
            raise HTTPException(499, "the client went away") from None
        except asyncio.CancelledError:
            raise HTTPException(503, "the server is stopping") from None
        finally:
            gone.cancel()


async def search(request: Request, work: Callable[[], T]) -> T:
    searches: Searches = request.app.state.searches
    return await searches.run(request, work)
