"""How `ordc prove` and `ordc diff` grow with ten times the input, as whole commands, by CPU time.

python benchmarks/prove_growth.py [SHAPE...]
"""

import sys
import tempfile
from pathlib import Path

from timing import process_cost

HEADER = "ordinance: Growth\n  id: growth\n  effective: January 1, 2020\n\n"


def section(number, *lines):
    return f"§ 1-{number}. Words.\n\n" + "".join(f"  {line}\n" for line in lines) + "\n"


def ranked_rules(size, amended):
    """Each rule outranks the one before it. The amendment turns the answer of the middle one."""
    yield section(1, "outcome: allowed, yes or no", "rule: allowed is yes")
    for at in range(2, size + 2):
        answer = "yes" if (at + (amended and at == size // 2)) % 2 else "no"
        yield section(at, f"fact: case{at}, yes or no", f"rule: allowed is {answer} when case{at} despite 1-{at - 1}")


def shared_threshold(size, amended):
    """Every section has an outcome of its own that turns on one definition, which the amendment moves."""
    yield section(1, "fact: lot, an area in square feet", f"define: large is lot >= {2 if amended else 1} acres")
    for at in range(2, size + 2):
        lines = [f"fact: work{at}, yes or no", f"outcome: permit{at}, yes or no"]
        yield section(at, *lines, f"rule: permit{at} is yes when large and work{at}")


def chain_of_outcomes(size, _):
    yield section(1, "fact: base, a number", "outcome: step1, a number", "rule: step1 is base")
    for at in range(2, size + 1):
        rules = [f"rule: step{at} is step{at - 1} + 1 when case{at}", f"rule: step{at} is step{at - 1} otherwise"]
        yield section(at, f"fact: case{at}, yes or no", f"outcome: step{at}, a number", *rules)


def chain_of_tests(size, _):
    yield section(1, "fact: base, a number", "outcome: step1, a number", "rule: step1 is base")
    for at in range(2, size + 1):
        low = f"rule: step{at} is step{at - 1} + 1 when step{at - 1} < {2 * at}"
        high = f"rule: step{at} is step{at - 1} when step{at - 1} >= {2 * at}"
        yield section(at, f"outcome: step{at}, a number", low, high)


def table_of_choices(size, _):
    uses = [f'"use {at}"' for at in range(size)]
    rows = (f"  | {use} | ${at + 1} |" for at, use in enumerate(uses))
    yield section(1, f"fact: use, one of {', '.join(uses)}", "outcome: fee, money", "table: fee by use", *rows)


SHAPES = {
    ranked_rules: ("diff", 20),
    shared_threshold: ("diff", 40),
    chain_of_outcomes: ("prove", 50),
    chain_of_tests: ("prove", 50),
    table_of_choices: ("prove", 200),
}


def write(folder, shape, size):
    paths = [Path(folder, f"{shape.__name__}-{size}-{version}.ord") for version in ("old", "new")]
    for path, amended in zip(paths, (False, True), strict=True):
        path.write_text(HEADER + "".join(shape(size, amended)), encoding="utf-8")
    return paths


def main(names):
    with tempfile.TemporaryDirectory() as folder:
        for shape, (command, size) in SHAPES.items():
            if not names or shape.__name__ in names:
                sources = (write(folder, shape, each)[: 2 if command == "diff" else 1] for each in (size, 10 * size))
                small, large = (process_cost("-m", "ordc", command, *paths)[0] for paths in sources)
                figures = f"{size}: {small:.2f} s, {10 * size:,}: {large:.2f} s, {large / small:.1f} times"
                print(f"{command}, {shape.__name__.replace('_', ' ')}. {figures}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
