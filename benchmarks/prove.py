"""`ordc prove` against `ordc check`, as whole commands, by the least CPU time of several runs."""

from functools import partial

from timing import least_seconds, process_cost

from ordc.backends.z3 import prove
from ordc.loading import load_program

RUNS = 3


def main():
    for ordinance in ("bellevue", "somerset"):
        runs = [
            [process_cost("-m", "ordc", command, ordinance)[0] for command in ("check", "prove")] for _ in range(RUNS)
        ]
        check, whole = map(min, zip(*runs, strict=True))
        program = load_program(ordinance)
        brief = least_seconds({"": partial(prove, program, items=2, assumptions=False, dead_rules=False)}, RUNS)[""]
        print(f"{ordinance}: check {check:.2f} s, prove {whole:.2f} s, {whole / check:.1f} times")
        print(f"  conflicts, gaps and claims alone, as for the site: {brief:.2f} s")


if __name__ == "__main__":
    main()
