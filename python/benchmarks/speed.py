"""Times the package against the command, in one run: python python/benchmarks/speed.py [PROGRAM]"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np

import forsmith

SCHEME = "slh-dsa-shake-128f:h=18,d=6"
ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def forge_by_command(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        words = [program, "forge", SCHEME, "--seed", "01", "--dir", f"{folder}/campaign"]
        subprocess.run(words, check=True, capture_output=True)


def main(program: str = "forsmith") -> None:
    ratios = [
        seconds(lambda: forsmith.forge(SCHEME, seed=b"\1")) / seconds(lambda: forge_by_command(program))
        for _ in range(ROUNDS)
    ]
    print(f"campaign / command: {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
    counts = np.exp2(np.linspace(0, 48, 10_000))
    print(f"bits at 10,000 counts takes {seconds(lambda: forsmith.bits('slh-dsa-sha2-128f:h=33', counts)):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
