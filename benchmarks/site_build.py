"""How long `ordc site` takes, against `mkdocs build` alone on the same pages; and where its time goes.

python benchmarks/site_build.py [ORD...]
"""

import statistics
import sys
import tempfile
import time
from collections import Counter
from importlib import import_module
from pathlib import Path

from timing import process_cost

RUNS = 3
WITHOUT_PROVER = "import sys; sys.modules['z3'] = None; from ordc.cli import main; main()"

STAGES = {
    "compile the sources": "build.read_volumes",
    "grow the trees": "volume.forest",
    "prove": "findings._proof",
    "write the checkers and their data": "project.scripts",
    "word and draw the pages": "build.write_project",
    "mkdocs, on the frames alone": "build.run_mkdocs",
    "put the files in place": "build.install",
}


def cpu_seconds(*arguments: object) -> float:
    return process_cost(*arguments, NO_MKDOCS_2_WARNING="1")[0]


def profile(sources: list[str], folder: Path) -> Counter[str]:
    """The CPU seconds of each stage of one build, less those of the stages within it."""
    spent: Counter[str] = Counter()

    def timed(stage, function):
        def run(*arguments, **options):
            start = time.process_time() - spent.total()
            result = function(*arguments, **options)
            spent[stage] += time.process_time() - spent.total() - start
            return result

        return run

    build = timed("import", import_module)("ordc.outputs.site.build")
    for stage, place in STAGES.items():
        module, name = import_module(f"ordc.outputs.site.{place.partition('.')[0]}"), place.partition(".")[2]
        setattr(module, name, timed(stage, getattr(module, name)))
    build.publish(build.Order(sources), folder)
    return spent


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
        stages = profile(sources, Path(scratch, "profiled"))
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    print(f"{' and '.join(sources)}: {pages} pages. CPU time, the median of {RUNS} runs.")
    for name, seconds in zip(commands, medians, strict=True):
        print(f"{name:24}{seconds:6.2f} s {seconds / medians[0]:6.2f}x")
    for stage, seconds in stages.most_common():
        print(f"  {stage:36}{seconds / stages.total():4.0%}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["bellevue", "somerset"])
