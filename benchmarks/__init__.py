"""Speed and memory targets. Run `python -m benchmarks --help`; every job checks its answers."""
