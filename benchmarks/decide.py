"""`decide` on all of Bellevue, against the checkers of the first release, which are taken from git.

Today's Bellevue has lists and more rules, so the release's own source is timed too, as compiled today.

python benchmarks/decide.py
"""

import io
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from datetime import timedelta
from importlib import import_module
from pathlib import Path

from checkers import HERE, build, calling, costs, in_node
from sites import DAYS, FIRST_DAY

RELEASE, SITES, BATCH = "6483355", 400, 20


def released_checkers(folder):
    """Writes released.py and released.mjs, and gives the release's folder."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=HERE.parent, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "release", filter="data")
    for name in ("released.py", "released.mjs", "released.json"):
        target = ["--to", "schema"] * name.endswith(".json")
        command = [sys.executable, "-m", "ordc", "compile", "bellevue", *target, "-o", folder / name]
        environment = os.environ | {"PYTHONPATH": str(folder / "release" / "compiler")}
        subprocess.run(command, env=environment, capture_output=True, check=True)
    return folder / "release"


def any_value(rng, fact):
    """A value for a fact, by its entry in the schema."""
    fact = fact.get("anyOf", [fact])[0]
    if "enum" in fact:
        return rng.choice(fact["enum"][:-1])
    if "items" in fact:
        return [choice for choice in fact["items"]["enum"] if rng.random() < 0.3]
    if "format" in fact:
        return (FIRST_DAY + timedelta(rng.randrange(DAYS))).isoformat()
    if "boolean" in fact["type"]:
        return rng.random() < 0.5
    number = rng.uniform(fact.get("minimum", 0), fact.get("maximum", 10 ** rng.randint(1, 6)))
    return round(number) if "integer" in fact["type"] else round(number, 2)


def workloads(folder, release):
    """Random values for the released facts, on top of a site that the article covers; and the release's examples."""
    rng, facts = random.Random(0), json.loads((folder / "released.json").read_text("utf-8"))["properties"]
    examples = [tomllib.loads(path.read_text("utf-8")) for path in sorted(release.glob("examples/bellevue-*.toml"))]
    examples = [json.loads(json.dumps(site, default=str)) for site in examples if "parts" not in site]
    ordinary = {key: fact["default"] for key, fact in facts.items() if "default" in fact}
    covered = {"project_type": "other", "development_type": "new development", "land_disturbance": 200_000}

    def site(share, settled):
        drawn = {key: any_value(rng, fact) for key, fact in facts.items() if key != "parts" and rng.random() < share}
        return {key: value for key, value in drawn.items() if key not in ordinary} | settled

    return {
        "every fact": [site(1, ordinary | covered) for _ in range(SITES)],
        "all but the assumed": [site(1, covered) for _ in range(SITES)],
        "half of them": [site(0.5, covered) for _ in range(SITES)],
        "a tenth of them": [site(0.1, {}) for _ in range(SITES)],
        "the examples": (examples * SITES)[:SITES],
    }


def median_costs(old, new, inputs):
    """In turns, each time on sites that neither has seen."""
    calls = [(site,) for site in inputs]
    batches = (calls[start : start + BATCH] for start in range(0, len(calls), BATCH))
    found = [costs({"old": calling(old, batch[:3]), "new": calling(new, batch)}, 1) for batch in batches]
    return [statistics.median(each[name] for each in found) for name in ("old", "new")]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sys.path.insert(0, scratch)
        release = released_checkers(folder)
        old, loads = import_module("released"), workloads(folder, release)
        first = release / "ordinances" / "bellevue.ord"
        first.write_text(first.read_text("utf-8").replace("id: bellevue", "id: first", 1), "utf-8")
        for source, heading in (("bellevue", "Today's source"), (first, "The release's source")):
            new = build(source, folder)
            columns = "".join(f"{name:>12}{'now':>8}{'ratio':>7}" for name in ("Python, was", "JS, was"))
            print(f"\n{heading + ', µs':<26}{columns}")
            for title, inputs in loads.items():
                pairs = [median_costs(old.decide, new.decide, inputs)]
                if shutil.which("node"):
                    checkers = (folder / f"{each.__name__}.mjs" for each in (old, new))
                    pairs.append([next(iter(in_node(inputs[:100], checker))) for checker in checkers])
                cells = (f"{was * 1e6:>12,.0f}{now * 1e6:>8,.0f}{was / now:>7.1f}" for was, now in pairs)
                print(f"{title:<26}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
