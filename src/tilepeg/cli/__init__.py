"""The command line: arguments in, text out."""

import gc
import io
import os
import sys
from typing import NoReturn

_INTERRUPTED = 130


def main() -> NoReturn:
    try:
        # Imported here, so that Ctrl-C during start-up is quiet too.
        from tilepeg.cli._root import run

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        status = run(sys.argv[1:])
        gc.freeze()  # collecting at exit would add a tenth to a short command
        sys.exit(status)
    except KeyboardInterrupt:
        sys.stdout.flush()
        print("tilepeg: interrupted", file=sys.stderr, flush=True)
        os._exit(_INTERRUPTED)  # without waiting to free a large search's objects
