"""`--scheduler`: an executor on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import click

from tilepeg._errors import InputError, quoted

_SECONDS_TO_WAIT = 10

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Share the work out on this Dask cluster."
)


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    import distributed

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_WAIT, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {quoted(address)}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_WAIT)
        except TimeoutError:
            raise InputError(f"the scheduler at {quoted(address)} has no workers") from None
        yield client.get_executor(pure=False)
