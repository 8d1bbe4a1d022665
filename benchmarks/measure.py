"""Ways to time a call or a command, and the row that reports one."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

from tilepeg._machine import peak_memory

T = TypeVar("T")
MB = 10**6
GB = 10**9


class WrongAnswer(Exception):
    """A time is worth nothing if the answer is wrong."""


def expect(found: object, expected: object, what: str) -> None:
    if found != expected:
        raise WrongAnswer(f"{what}: found {found!r}, expected {expected!r}")


class Timed(NamedTuple, Generic[T]):
    result: T
    seconds: float
    memory: int | None = None


def timed(call: Callable[[], T], repeat: int = 1) -> Timed[T]:
    """The fastest of some calls. tilepeg keeps no results between calls."""
    times = []
    for _ in range(repeat):
        start = perf_counter()
        result = call()
        times.append(perf_counter() - start)
    return Timed(result, min(times))


def _with_memory(call: Callable[[], T], repeat: int) -> Timed[T]:
    return timed(call, repeat)._replace(memory=peak_memory())


def isolated(call: Callable[[], T], repeat: int = 1) -> Timed[T]:
    """As `timed`, in a process of its own, whose whole peak memory counts."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as process:
        return process.submit(_with_memory, call, repeat).result()


def _run_once(command: Sequence[str]) -> Timed[str]:
    start = perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    expect(os.waitstatus_to_exitcode(status), 0, f"exit status of {command[0]}")
    return Timed(output, perf_counter() - start, usage.ru_maxrss * 1024)


def _run(command: Sequence[str], repeat: int) -> Timed[str]:
    return min((_run_once(command) for _ in range(repeat)), key=lambda run: run.seconds)


def run(command: Sequence[str], repeat: int = 1) -> Timed[str]:
    """The fastest of some runs of a whole command."""
    # A child's peak memory starts at its parent's size, so the parent has to be small.
    with ProcessPoolExecutor(1, get_context("forkserver")) as process:
        return process.submit(_run, command, repeat).result()


class Peers:
    """The peers' commands, as far as they were given."""

    def __init__(self, commands: Mapping[str, str | None]) -> None:
        self.commands = commands

    def run(self, name: str, arguments: str = "", repeat: int = 1) -> Timed[str] | None:
        command = self.commands[name]
        return run(shlex.split(command) + arguments.split(), repeat) if command else None


@dataclass(frozen=True)
class Row:
    """A measurement and its targets. `speedup` is the least that `ratio` may be."""

    job: str
    seconds: float
    memory: int | None = None
    work: str = ""
    against: str = ""
    against_peer: bool = True
    other: float | None = None
    other_memory: int | None = None
    speedup: float | None = None
    most_seconds: float | None = None
    most_memory: int | None = None

    @property
    def ratio(self) -> float | None:
        return self.other / self.seconds if self.other else None

    def targets(self) -> Iterator[tuple[str, bool]]:
        if self.speedup and self.ratio:
            yield f"{self.speedup:g}x", self.ratio >= self.speedup
        if self.most_seconds:
            yield duration(self.most_seconds), self.seconds <= self.most_seconds
        if self.most_memory and self.memory:
            yield f"{self.most_memory / MB:,.0f} MB", self.memory < self.most_memory

    def __str__(self) -> str:
        memory = f"{self.memory / MB:,.0f} MB" if self.memory else ""
        notes = [self.work] if self.work else []
        if self.other:
            size = f" {self.other_memory / MB:.0f} MB" if self.other_memory else ""
            notes.append(f"{self.against}{size} {duration(self.other)}, ratio {self.ratio:.2f}")
        notes += [f"target {text} {'met' if met else 'MISSED'}" for text, met in self.targets()]
        return f"{self.job:52} {duration(self.seconds):>9} {memory:>9}  {'; '.join(notes)}".rstrip()


def duration(seconds: float) -> str:
    for unit, scale in ("µs", 1e6), ("ms", 1e3):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"


Job = Callable[[Peers], Iterator[Row]]
