"""The installed command, for tests that run it in a process of its own."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("tilepeg"))
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@contextmanager
def running(words):
    """A process that Ctrl-C can stop, and that is killed at the end if it still runs."""

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [COMMAND, *words.split()]
    with subprocess.Popen(command, preexec_fn=as_in_a_terminal, **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()
