"""How long `ordc site` takes, against `mkdocs build` alone on the same pages.

python benchmarks/site_build.py [ORD...]
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 3
TARGET = 2


def cpu_seconds(*command: object) -> float:
    """Of a fresh Python process, and of any that it starts."""

    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    environment = os.environ | {"NO_MKDOCS_2_WARNING": "1"}
    subprocess.run([sys.executable, "-m", *map(str, command)], check=True, capture_output=True, env=environment)
    return so_far() - before


def main(sources: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        cpu_seconds("ordc", "site", *sources, "--project", "-o", project)
        pages = len(list(project.rglob("*.md")))
        runs = [
            (
                cpu_seconds("ordc", "site", *sources, "-o", Path(scratch, f"site-{run}")),
                cpu_seconds("mkdocs", "build", "-f", project / "mkdocs.yml"),
            )
            for run in range(RUNS)
        ]
    whole, alone = map(statistics.median, zip(*runs, strict=True))
    print(f"{' and '.join(sources)}: {pages} pages; CPU seconds, the median of {RUNS} runs")
    print(f"ordc site     {whole:6.2f}")
    print(f"mkdocs build  {alone:6.2f}")
    print(f"ratio         {whole / alone:6.2f}  (target: at most {TARGET})")


if __name__ == "__main__":
    main(sys.argv[1:] or ["bellevue", "somerset"])
