"""`ordc prove` against `ordc check`, as whole commands, by the least CPU time of several runs."""

import resource
import subprocess
import sys

RUNS = 5
GOAL = 10


def cpu_seconds(*arguments):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run([sys.executable, "-m", "ordc", *arguments], check=True, capture_output=True)
    return used() - before


def main():
    for ordinance in ("bellevue", "somerset"):
        runs = [(cpu_seconds("check", ordinance), cpu_seconds("prove", ordinance)) for _ in range(RUNS)]
        check, prove = map(min, zip(*runs, strict=True))
        print(f"{ordinance}: check {check:.2f} s, prove {prove:.2f} s: {prove / check:.1f} times (goal: {GOAL})")


if __name__ == "__main__":
    main()
