"""A million sites in memory, against hand-written Polars and OpenFisca; or the peak memory of `ordc batch`.

pip install -r benchmarks/peers/requirements.txt
python benchmarks/batch.py [--memory | --bellevue]
"""

import os
import random
import subprocess
import sys
import tempfile
import tomllib
from datetime import date
from importlib.util import find_spec
from pathlib import Path

import polars as pl
from peers import with_polars
from polars.testing import assert_frame_equal
from sites import CHOICES, OUTCOMES, sites
from timing import least_seconds

import ordc
from ordc.batch import decide
from ordc.loading import load_program
from ordc.outputs.batch.engine import Batch, Request

SOURCE = Path(__file__).resolve().parent / "twelve.ord"
SITES, COPIES, ROUNDS = 50_000, 20, 9
RESULTS = [name + suffix for name in OUTCOMES for suffix in ("", "_status")]


def frame_of(some_sites):
    frame = pl.DataFrame(some_sites, infer_schema_length=None)
    return pl.concat([frame] * COPIES, rechunk=True)


def encoded(frame):
    """Each peer's best case. It gives ordc the set as an enum of its cells, and the peers a boolean for each water."""
    cells = with_cells(with_polars.with_waters(frame))
    enums = CHOICES | {"adjacent_waters": cells["adjacent_waters"].unique()}
    return cells.cast({name: pl.Enum(choices) for name, choices in enums.items()})


def with_cells(frame):
    return frame.with_columns(pl.col("adjacent_waters").list.join(";").replace("", "none"))


def comparable(results):
    return results.select(RESULTS).with_columns(pl.selectors.enum().cast(pl.String))


def openfisca_run(some_sites, expected):
    import numpy
    from peers import with_openfisca

    columns = with_openfisca.columns(some_sites * COPIES)
    results = with_openfisca.calculate(columns)
    for at, ours in enumerate(expected.select(OUTCOMES).head(5000).iter_rows(named=True)):
        for name, theirs in with_openfisca.row(results, at).items():
            assert theirs == ours[name] or numpy.isclose(theirs, ours[name]), (at, name, theirs, ours[name])
    return lambda: with_openfisca.calculate(columns)


def speed():
    ordinance, some_sites = ordc.load(SOURCE), sites(SITES)
    text = frame_of(some_sites)
    print(f"{text.height:,} rows, values and statuses of {len(OUTCOMES)} outcomes, Polars {pl.__version__}")
    for label, frame in (("Text and lists", text), ("Already encoded", encoded(text))):
        query = with_polars.query(with_polars.with_waters(text.lazy()) if frame is text else frame.lazy())
        ours = decide(ordinance, frame)
        assert_frame_equal(comparable(ours), comparable(query.collect()))
        runs = {
            "ordc": lambda frame=frame: decide(ordinance, frame, outcomes=OUTCOMES),
            "ordc, with the verdict": lambda frame=frame: decide(ordinance, frame),
            "by hand, in memory": lambda query=query: query.collect(engine="in-memory"),
            "by hand, streaming": lambda query=query: query.collect(engine="streaming"),
            "ordc, with cites and missing": lambda frame=frame: decide(ordinance, frame, cites=True, missing=True),
        }
        if frame is not text and find_spec("openfisca_core"):
            runs["OpenFisca"] = openfisca_run(some_sites, ours)
        found = least_seconds(runs, ROUNDS)
        by_hand = min(cost for name, cost in found.items() if name.startswith("by hand"))
        print(f"\n{label}")
        for name, cost in found.items():
            print(f"  {name:30}{cost * 1000:7.0f} ms{cost / by_hand:7.2f} times the faster by hand")
    if not find_spec("openfisca_core"):
        print("\nOpenFisca is not installed, and was left out.")


def whole_ordinance():
    """Every outcome of Bellevue and its verdict, for variations on the example shop, against `decide` on each."""
    ordinance, rng = ordc.load("bellevue"), random.Random(0)
    shop = tomllib.loads((SOURCE.parents[1] / "examples" / "bellevue-shop.toml").read_text(encoding="utf-8"))
    shop = {name: value for name, value in shop.items() if not isinstance(value, dict)}
    varied = [
        {name: value for name, value in shop.items() if rng.random() < 0.98}
        | {"land_disturbance": f"{rng.randrange(5_000, 60_000)} square feet"}
        for _ in range(200)
    ]
    cells = [
        {name: ";".join(cell) or "none" if isinstance(cell, list) else str(cell) for name, cell in site.items()}
        for site in varied
    ]
    frame = pl.concat([pl.DataFrame(cells, infer_schema_length=None)] * 1000, rechunk=True)
    few = frame.head(20).with_row_index("permit")
    outfalls = pl.concat(
        [few.select("permit", pl.selectors.contains("_peak_").exclude("drains_into_peak_facility"))] * 2
    )
    first = least_seconds({"": lambda: decide(ordinance, frame)}, 1)[""]
    runs = {
        "batch": lambda: decide(ordinance, frame),
        "decide": lambda: [ordinance.decide(site) for site in varied[:20]],
        "items": lambda: decide(ordinance, few, items={"outfalls": outfalls}),
    }
    found = least_seconds(runs, 3)
    batch = Batch(load_program("bellevue"), Request(date.today(), verdict=True), frame.schema, lambda: [frame])
    results = batch.decide(frame)
    assert not results["error"].count()
    each, alone = found["batch"] / frame.height, found["decide"] / 20
    print(f"\nAll of Bellevue: {frame.height:,} rows, {frame.width} facts as text, {results.width} columns added")
    print(f"  {found['batch']:.2f} s, and {first - found['batch']:.2f} s more the first time, to make the plan")
    print(f"  {each * 1e6:.1f} µs a row, {alone / each:,.0f} times as fast as Ordinance.decide on each")
    print(f"  {batch.interpreted} rows went to the interpreter")
    print(f"  With a table of two outfalls for each, all do: {found['items'] / few.height * 1000:.0f} ms a site")


def peak(*arguments):
    """Megabytes and CPU seconds. The command's parent is a small process, whose memory it would start out with."""
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_maxrss, used.ru_utime + used.ru_stime)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "ordc", "batch", *map(os.fspath, arguments)]
    size, seconds = map(float, subprocess.check_output(command).split())
    return size / (2**20 if sys.platform == "darwin" else 2**10), seconds


def memory():
    million = with_cells(frame_of(sites(SITES)))
    for suffix, sink in ((".csv", pl.LazyFrame.sink_csv), (".parquet", pl.LazyFrame.sink_parquet)):
        for millions in (1, 10):
            with tempfile.TemporaryDirectory() as folder:
                table, output = Path(folder, f"in{suffix}"), Path(folder, f"out{suffix}")
                sink(pl.concat([million.lazy()] * millions), table)
                size, seconds = peak(SOURCE, table, "-o", output)
            print(f"{suffix:9}{millions:3} million rows{size:6.0f} MB at the peak{seconds:6.1f} s of CPU", flush=True)


if __name__ == "__main__":
    for part in (
        [memory]
        if "--memory" in sys.argv
        else [whole_ordinance]
        if "--bellevue" in sys.argv
        else [speed, whole_ordinance]
    ):
        part()
