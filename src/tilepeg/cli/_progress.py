"""A line on the terminal that shows that long work is going on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from tilepeg._limits import observer

_QUIET_SECONDS, _SECONDS_BETWEEN, _BAR = 0.5, 0.1, 24


@contextmanager
def progress(doing: str, unit: str = "levels") -> Iterator[None]:
    """Nothing may be printed inside this."""
    start = monotonic()
    due = start + _QUIET_SECONDS
    width = 0
    latest = 0, 0

    def show(done: int, total: int) -> None:
        nonlocal due, width, latest
        # A search inside a longer job has no count of its own.
        done, total = latest = (done, total) if done or total else latest
        if (now := monotonic()) < due:
            return
        due = now + _SECONDS_BETWEEN
        line = f"{doing}, {now - start:.0f} s"
        if total:
            line += f" [{'#' * (_BAR * done // total):{_BAR}}] {done:,} of {total:,} {unit}"
        elif done:
            line += f", {done:,} {unit}"
        width = max(width, len(line))
        print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)

    token = observer.set(show if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        observer.reset(token)
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
