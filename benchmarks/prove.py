"""`ordc prove` against `ordc check`, as whole commands, by the least CPU time of several runs."""

from timing import process_cost

RUNS = 5
GOAL = 10


def cpu_seconds(*arguments):
    return process_cost("-m", "ordc", *arguments)[0]


def main():
    for ordinance in ("bellevue", "somerset"):
        runs = [(cpu_seconds("check", ordinance), cpu_seconds("prove", ordinance)) for _ in range(RUNS)]
        check, prove = map(min, zip(*runs, strict=True))
        print(f"{ordinance}: check {check:.2f} s, prove {prove:.2f} s: {prove / check:.1f} times (goal: {GOAL})")


if __name__ == "__main__":
    main()
