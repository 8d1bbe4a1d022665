import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from tilepeg.cli._root import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, cause):
        """Whether this ended as bad input should: exit 2 and one line that names the cause."""
        return (self.status, self.out, self.err.count("\n")) == (2, "", 1) and cause in self.err


@pytest.fixture
def tilepeg(capsys):
    """Runs the command line in this process: words in one string, then arguments kept whole."""

    def call(words, *whole):
        status = run([*words.split(), *map(str, whole)])
        return Ran(status, *capsys.readouterr())

    return call
