"""How long the decision trees and the table of thresholds take, and how that grows with the source.

python benchmarks/trees.py
"""

import re
import time
from collections.abc import Callable

from ordc.base.collector import collector_paused
from ordc.graph.program import Program
from ordc.outputs.trees.forest import forest
from ordc.outputs.trees.thresholds import thresholds
from ordc.pipeline import compile_file, compile_source

SMALL, LARGE = 40, 400

Section = Callable[[int], str]
"""The formal lines of section 1-N, whose yes/no fact is fN. Section 1-1 declares x, d1, o1, size and use."""

SHAPES: dict[str, Section] = {
    "separate outcomes": lambda n: f"outcome: o{n}, a number\nrule: o{n} is {n} when f{n} and size > {n}",
    "a chain of outcomes": lambda n: f"outcome: o{n}, a number\nrule: o{n} is o{n - 1} + 1 when f{n}",
    "a chain of definitions": lambda n: f"define: d{n} is d{n - 1} or f{n}\nrequire: o{n}, that d{n}",
    "ranked rules": lambda n: f"rule: x is {n} when f{n} despite 1-{n - 1}",
    "unranked rules": lambda n: f"rule: x is {n} when f{n}",
    "a rule for each choice": lambda n: f'rule: x is {n} when use is "use {n}"',
    "an outcome for each choice": lambda n: f'outcome: o{n}, a number\nrule: o{n} is 1 when use is "use {n}"',
    "exemptions from everything": lambda n: f"exempt: from this ordinance when f{n}\nrequire: o{n}, that size > 3",
}


def generated(section: Section, count: int) -> Program:
    uses = ", ".join(f'"use {n}"' for n in range(1, count + 1))
    first = f"fact: size, a number\nfact: use, one of {uses}\ndefine: d1 is f1\n"
    first += "outcome: x, a number\nrule: x is 0 when f1\noutcome: o1, a number\nrule: o1 is 1"
    text = "ordinance: Generated\n  id: generated\n"
    for n in range(1, count + 1):
        lines = f"fact: f{n}, yes or no\n{section(n) if n > 1 else first}".splitlines()
        text += f"\n§ 1-{n}. Rules.\n\n" + "".join(f"  {line}\n" for line in lines)
    return compile_source(text, "generated.ord").program


def seconds(program: Program) -> float:
    def once() -> float:
        # A build meets each formula once, but a small source would find all its patterns compiled on a second run.
        re.purge()
        start = time.process_time()
        with collector_paused():
            forest(program, prove=False)
            thresholds(program)
        return time.process_time() - start

    return min(once(), once())


def main() -> None:
    for name in ("bellevue", "somerset"):
        print(f"{name:30}{seconds(compile_file(name).program):6.2f} s")
    print(f"{'Sections:':30}{SMALL:8}{LARGE:8}")
    for name, section in SHAPES.items():
        small, large = (seconds(generated(section, count)) for count in (SMALL, LARGE))
        print(f"{name:30}{small:6.2f} s{large:6.2f} s{large / small:6.1f}x")


if __name__ == "__main__":
    main()
