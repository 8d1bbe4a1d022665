import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

COMMAND = str(Path(sys.executable).with_name("tilepeg"))


@contextmanager
def serving():
    """The address of a server, which Ctrl-C stops at the end."""

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [COMMAND, "serve", "--port", "0", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, preexec_fn=as_in_a_terminal, **pipes) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=60)[1].strip(), server.returncode) == (
                "tilepeg: interrupted",
                130,
            )
        finally:
            server.kill()


@pytest.fixture(scope="session")
def url():
    with serving() as address:
        yield address


@pytest.fixture
def own_server():
    return serving
