import subprocess
import sys
from pathlib import Path

import pytest

from scripts.bench.__main__ import MEASURES

FIGURES = {
    "throughput": 2,
    "latency": 1,
    "growth": 3,
    "age": 5,
    "long_game": 1,
    "neighbours": 4,
    "capacity": 2,
}


@pytest.mark.parametrize("measure", [name for name in MEASURES if name != "versions"])
def test_each_benchmark_runs_to_its_end(measure):
    command = [sys.executable, "-m", "scripts.bench", measure, "--scale", "0.002", "--rounds", "1"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stderr
    assert sum(not line.startswith(" ") for line in done.stdout.splitlines()) == FIGURES[measure]
