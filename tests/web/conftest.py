import json
import signal
from contextlib import contextmanager

import pytest
from installed import running


@contextmanager
def serving():
    """The address of a server, which Ctrl-C stops at the end."""
    with running("serve --port 0 --json") as server:
        yield json.loads(server.stdout.readline())["url"]
        server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=60)[1].strip(), server.returncode) == (
            "tilepeg: interrupted",
            130,
        )


@pytest.fixture(scope="session")
def url():
    with serving() as address:
        yield address


@pytest.fixture
def own_server():
    return serving
