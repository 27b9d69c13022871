import json
import os
import subprocess

import pytest

import forsmith


@pytest.fixture
def command(tmp_path):
    """Runs the program, and returns its JSON."""

    def run(*arguments):
        words = [os.environ.get("FORSMITH_PROGRAM", "forsmith"), *map(str, arguments), "--json"]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def small():
    return forsmith.Scheme("slh-dsa-shake-128f:h=4,d=2,k=8,a=3")


@pytest.fixture(scope="session")
def keys(small):
    return small.keygen(bytes(range(1, 1 + small.sizes.seed)))
