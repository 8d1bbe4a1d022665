"""A real scheduler and two worker processes on loopback, one of which is killed midway."""

import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from subprocess import DEVNULL, PIPE

import pytest
from distributed import Client
from installed import COMMAND

from tilepeg import datasets

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster():
    with ExitStack() as stack:

        def start(*words):
            command = [*DASK, *words, *LOOPBACK, "--scheduler-file", "scheduler.json"]
            process = stack.enter_context(subprocess.Popen(command, stdout=DEVNULL, stderr=DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = {
            name: start("worker", "--no-nanny", "--nthreads", "1", "--name", name) for name in "ab"
        }
        client = stack.enter_context(Client(scheduler_file="scheduler.json", timeout=120))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def test_a_cluster_gives_the_same_results_though_a_worker_dies(cluster, tilepeg):
    client, workers = cluster
    remotely = ["--scheduler", client.scheduler.address]
    census = "countdown census --size 5 --rules whole --range 1..9999 --threads 1 --json"
    address = {info["name"]: key for key, info in client.scheduler_info()["workers"].items()}
    with subprocess.Popen([COMMAND, *census.split(), *remotely], stdout=PIPE, text=True) as job:
        while not client.processing()[address["a"]]:
            assert job.poll() is None, "the job ended before the worker could be killed"
            time.sleep(0.005)
        workers["a"].kill()
        assert job.communicate(timeout=300)[0] == tilepeg(census).out

    datasets.generate("in.csv", 9000, seed=1)
    for words in "generate -n 3000 --seed 1", "label in.csv --prefix t_":
        assert tilepeg(f"countdown {words} -o here.csv").status == 0
        subprocess.run(
            [COMMAND, "countdown", *words.split(), "-o", "there.csv", *remotely], check=True
        )
        assert Path("there.csv").read_bytes() == Path("here.csv").read_bytes()
