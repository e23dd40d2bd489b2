"""The cost of `ordc check` against a bare Lark parse, and how it grows with the source and with a table.

Run: python benchmarks/compile.py

Each figure is the least of several whole processes, by CPU time. The bare parse sorts the lines, makes the same
tokens and builds Lark's own trees from the same grammar, with the garbage collector paused as it is in `check`.
"""

import tempfile
from pathlib import Path

from timing import process_cost

from ordc.base.bundled import locate

RUNS = 3

BARE_PARSE = """
import gc, sys
from ordc.text.document.model import RULE_KEYWORDS
from ordc.text.document.reader import read_document
from ordc.front.syntax.parser import lark_parser, parse_statement, vocabulary_of
gc.disable()
document, _ = read_document(open(sys.argv[1], encoding="utf-8").read(), "")
lines = [line for line in document.statements if line.keyword in RULE_KEYWORDS]
vocabulary, lark = vocabulary_of(lines), lark_parser(bare=True)
trees = [parse_statement(line, vocabulary, lark) for line in lines]
"""

SECTION = """
§ 1-{n}. Setbacks in district {n}.

A. Except as Subsection B provides, a building stays 20 feet from the street; see also § 1-{before}A.

  fact: lot {n}, an area in square feet
    ask: How large is the lot?
  fact: use {n}, one of "home", "shop"
  outcome: setback {n}, a length in feet
  rule: setback {n} is 20 feet

B. Notwithstanding Subsection A:

  (1) A shop on an acre or more stays back 35 feet.

    rule: setback {n} is 35 feet when use {n} is "shop" and lot {n} >= 1 acre
      despite A

  (2) A lot under 2,000 square feet is exempt from Subsections A and B(1).

    exempt: from A, B(1) when lot {n} < 2,000 square feet
"""

TABLE = """ordinance: Table
  id: table

§ 1-1. Fees.

  fact: width, a length in feet
  fact: depth, a length in feet
  outcome: fee, money
  table: fee by width, depth
"""

REFUSAL = """
import sys
from ordc.pipeline import compile_source
assert [error.code for error in compile_source(open(sys.argv[1], encoding="utf-8").read(), "").errors] == ["too-large"]
"""


def generated(sections: int) -> str:
    body = "".join(SECTION.format(n=n, before=max(1, n - 1)) for n in range(1, sections + 1))
    return f"ordinance: Generated\n  id: generated\n  numbering: A. (1)\n{body}"


def range_table(rows: int, columns: int) -> str:
    """Both keys are ranges, and no two cells are alike."""
    lines = [["", *(f"over {n} to {n + 1} feet" for n in range(columns))]]
    lines += (
        [f"over {row} to {row + 1} feet", *(f"${row * columns + n}" for n in range(columns))] for row in range(rows)
    )
    return TABLE + "".join(f"    | {' | '.join(cells)} |\n" for cells in lines)


def tables(folder: Path) -> None:
    seconds = []
    for rows in (500, 2000, 5001):
        (path := folder / f"table-{rows}.ord").write_text(range_table(rows, 20), encoding="utf-8")
        seconds.append(cost("-c", REFUSAL, str(path))[0] if rows > 5000 else cost("-m", "ordc", "check", str(path))[0])
    small, large, refused = seconds
    print(f"a range table: 10,000 cells {small:.2f} s, 40,000 cells {large:.2f} s: {large / small:.1f} times")
    print(f"100,020 cells are refused in {refused:.2f} s")


def cost(*arguments: str) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    return min(process_cost(*arguments) for _ in range(RUNS))


def main() -> None:
    checks = {}
    with tempfile.TemporaryDirectory() as folder:
        tables(Path(folder))
        sources = {"bellevue": locate("bellevue")}
        for sections in (500, 5000):
            sources[f"{sections:,} sections"] = path = Path(folder) / f"{sections}.ord"
            path.write_text(generated(sections), encoding="utf-8")
        for name, path in sources.items():
            bare, checks[name] = cost("-c", BARE_PARSE, str(path)), cost("-m", "ordc", "check", str(path))
            ratio = checks[name][0] / bare[0]
            print(f"{name}: check {checks[name][0]:.2f} s, bare parse {bare[0]:.2f} s: {ratio:.1f} times")
    time, memory = (
        large / small for large, small in zip(checks["5,000 sections"], checks["500 sections"], strict=True)
    )
    print(f"ten times the source: {time:.1f} times the time, {memory:.1f} times the memory")
    decide, start = cost("-m", "ordc", "decide", "bellevue")[0], cost("-c", "import click")[0]
    print(f"decide bellevue: {decide:.2f} s, {decide / start:.1f} times starting Python and importing click")


if __name__ == "__main__":
    main()
