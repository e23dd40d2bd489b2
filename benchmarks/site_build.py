"""How long `ordc site` takes, against `mkdocs build` alone on the same pages.

python benchmarks/site_build.py [ORD...]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import process_cost

RUNS = 3
TARGET = 2
WITHOUT_PROVER = "import sys; sys.modules['z3'] = None; from ordc.cli import main; main()"


def cpu_seconds(*arguments: object) -> float:
    return process_cost(*arguments, NO_MKDOCS_2_WARNING="1")[0]


def main(sources: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        cpu_seconds("-m", "ordc", "site", *sources, "--no-build", "-o", project)
        pages = len(list(project.rglob("*.md")))
        commands = {
            "mkdocs build": ["-m", "mkdocs", "build", "-f", project / "mkdocs.yml"],
            "ordc site, without Z3": ["-c", WITHOUT_PROVER, "site", *sources, "-o", Path(scratch, "plain")],
            "ordc site, with Z3": ["-m", "ordc", "site", *sources, "-o", Path(scratch, "proved")],
        }
        runs = [[cpu_seconds(*command) for command in commands.values()] for _ in range(RUNS)]
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    print(f"{' and '.join(sources)}: {pages} pages. CPU time, the median of {RUNS} runs; the target is {TARGET}x.")
    for name, seconds in zip(commands, medians, strict=True):
        print(f"{name:24}{seconds:6.2f} s {seconds / medians[0]:6.2f}x")


if __name__ == "__main__":
    main(sys.argv[1:] or ["bellevue", "somerset"])
