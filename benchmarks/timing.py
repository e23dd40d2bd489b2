"""How the benchmarks are timed: by CPU time, which other work on the machine disturbs least."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping


def least_seconds(runs: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """CPU seconds on all threads, at best. The runs take turns, so that all meet the same load."""
    best = dict.fromkeys(runs, math.inf)
    for _ in range(rounds):
        for name, run in runs.items():
            start = time.process_time()
            run()
            best[name] = min(best[name], time.process_time() - start)
    return best


def process_cost(*arguments: object, **environment: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a fresh Python process."""
    command = [sys.executable, *map(str, arguments)]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, env=os.environ | environment)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"failed: {arguments}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
