"""The cost of one site in a compiled checker and in each peer, after checking that their answers agree.

pip install -r benchmarks/peers/requirements.txt && npm install --prefix benchmarks/peers
python benchmarks/checkers.py [ELMWOOD.ord]
"""

import json
import math
import py_compile
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from peers import by_hand
from sites import FIRST_DAY, OUTCOMES, elmwood_sites, sites
from timing import least_seconds

from ordc.backends.checkers import javascript
from ordc.backends.checkers.python.checker import module
from ordc.pipeline import compile_file

HERE = Path(__file__).resolve().parent
ELMWOOD = HERE.parents[1] / "shared" / "language" / "elmwood.ord"
SITES, FEW, ROUNDS = 2000, 100, 25


def build(source, folder):
    program = compile_file(source).program
    (folder / f"{program.id}.py").write_text(module(program), encoding="utf-8")
    (folder / f"{program.id}.mjs").write_text(javascript.module(program), encoding="utf-8")
    py_compile.compile(folder / f"{program.id}.py", doraise=True)
    return import_module(program.id)


def reading(evaluate, outcomes, inputs):
    """A loop that calls `evaluate` for each site and reads every outcome, with no overhead of its own."""
    reads = "; ".join(f"found.{name}" for name in outcomes)
    scope = {"evaluate": evaluate, "inputs": inputs}
    exec(f"def loop():\n for site in inputs:\n  found = evaluate(**site); {reads}", scope)
    return scope["loop"], len(inputs)


def calling(function, inputs):
    return lambda: [function(*arguments) for arguments in inputs], len(inputs)


def costs(loops, rounds):
    """CPU seconds a site, at best."""
    best = least_seconds({name: loop for name, (loop, _) in loops.items()}, rounds)
    return {name: best[name] / count for name, (_, count) in loops.items()}


def answers(evaluate, outcomes, inputs):
    return [{name: getattr(found, name) for name in outcomes} for found in (evaluate(**site) for site in inputs)]


def agree(peer, expected, found, tolerance=0.0):
    """A float peer may be off in its last digits. Not applicable and no are the same answer."""
    for number, (ours, theirs) in enumerate(zip(expected, found, strict=False)):
        for name, value in ours.items():
            other = theirs.get(name)
            other = date.fromisoformat(other) if isinstance(value, date) and isinstance(other, str) else other
            near = isinstance(value, float) and other and math.isclose(value, other, rel_tol=1e-6, abs_tol=tolerance)
            if not (near or value == other or (value is None and other is False)):
                sys.exit(f"{peer} disagrees on {name} of site {number}: {other!r}, not {value!r}")


def values(result):
    return {name: outcome.get("value") for name, outcome in result["outcomes"].items()}


def in_node(inputs, checker=None):
    sent = json.dumps({"checker": checker and checker.as_uri(), "sites": inputs, "outcomes": OUTCOMES}, default=str)
    run = subprocess.run(
        ["node", HERE / "peers" / "in_node.mjs"], input=sent, stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(run.stdout).values()


def python_peers(inputs, expected):
    if find_spec("zen"):
        from peers import with_zen

        prepared = [with_zen.prepared(site) for site in inputs]
        agree("zen-engine", expected, [with_zen.evaluate(*arguments) for arguments in prepared])
        yield "zen-engine", calling(with_zen.evaluate, prepared[: FEW * 5])
    if find_spec("openfisca_core"):
        from peers.with_openfisca import calculate, columns, row

        together = calculate(columns(inputs))
        agree("OpenFisca", expected, [row(together, at) for at in range(len(inputs))])
        yield "OpenFisca", calling(calculate, [(columns([site]),) for site in inputs[:FEW]])


def node_peers(inputs, whole, expected, folder):
    if not shutil.which("node"):
        return
    for name, own in (("twelve", inputs), ("bellevue", whole)):
        seconds, results = in_node(own, folder / f"{name}.mjs")
        agree(f"{name}.mjs", expected, map(values, results))
        yield f"decide, JavaScript, {name}", seconds
    if (HERE / "peers" / "node_modules").exists():
        seconds, results = in_node(inputs)
        agree("Publicodes", [{name: ours[name] for name in results[0]} for ours in expected], results)
        yield "Publicodes", seconds


def report(title, found):
    print(f"\n{title:<34}{'µs a site':>12}{'× by hand':>12}{'× evaluate':>12}")
    for name, seconds in found.items():
        ratios = (seconds / found[base] for base in ("by hand", "evaluate"))
        print(f"{name:<34}{seconds * 1e6:>12,.2f}" + "".join(f"{ratio:>12,.2f}" for ratio in ratios))


def completed(inputs):
    """The sites with some value for every other fact of Bellevue's that is not assumed."""
    program = compile_file("bellevue").program
    plain = {"boolean": False, "number": 1, "date": FIRST_DAY, "set": []}
    facts = (fact for fact in map(program.fact, program.facts) if not fact.assumption)
    rest = {sys.intern(fact.key): plain.get(fact.type.kind, *fact.type.choices[:1]) for fact in facts}
    return [rest | site for site in inputs]


def twelve_outcomes(folder):
    twelve, bellevue, inputs = build(HERE / "twelve.ord", folder), build("bellevue", folder), sites(SITES)
    # The whole article also asks for these, which twelve.ord takes for granted.
    whole = [
        site | {"new_impervious_area": site["impervious_disturbance"], "information_asked_in_time": True}
        for site in inputs
    ]
    expected = answers(twelve.evaluate, OUTCOMES, inputs)
    agree("the hand-written code", expected, answers(by_hand.twelve, OUTCOMES, inputs))
    agree("ordinances/bellevue.ord", expected, answers(bellevue.evaluate, OUTCOMES, whole))
    agree("decide", expected, [values(twelve.decide(site)) for site in inputs[:FEW]])
    fast = {
        "by hand": reading(by_hand.twelve, OUTCOMES, inputs),
        "evaluate": reading(twelve.evaluate, OUTCOMES, inputs),
        "evaluate, bellevue, every fact": reading(bellevue.evaluate, OUTCOMES, completed(whole[: FEW * 5])),
        "evaluate, bellevue, these facts": reading(bellevue.evaluate, OUTCOMES, whole[: FEW * 5]),
    }
    slow = dict(python_peers(inputs, expected)) | {
        "decide, Python, twelve": calling(twelve.decide, [(site,) for site in inputs[: FEW * 5]]),
        "decide, Python, bellevue": calling(bellevue.decide, [(site,) for site in whole[:FEW]]),
    }
    found = costs(fast, ROUNDS) | costs(slow, 5) | dict(node_peers(inputs[:FEW], whole[:FEW], expected, folder))
    report("Twelve Bellevue outcomes", found)
    if absent := [peer for peer in ("zen-engine", "OpenFisca", "Publicodes") if peer not in found]:
        print(f"Not installed: {', '.join(absent)}. The top of {Path(__file__).name} says how to.")


def against_zen(folder):
    """With quantities of two decimals, of six, and of seventeen digits."""
    from peers import with_zen

    twelve = build(HERE / "twelve.ord", folder)
    print(f"\n{'µs a site':<22}{'zen':>10}{'evaluate':>10}{'decide':>10}{'zen / evaluate':>16}{'zen / decide':>14}")
    for title, places in {"two decimals": 2, "six decimals": 6, "17 digits": None}.items():
        inputs = sites(FEW * 5, places=places)
        loops = {
            "zen": calling(with_zen.evaluate, [with_zen.prepared(site) for site in inputs]),
            "evaluate": reading(twelve.evaluate, OUTCOMES, inputs),
            "decide": calling(twelve.decide, [(site,) for site in inputs]),
        }
        zen, fast, cited = (seconds * 1e6 for seconds in costs(loops, ROUNDS).values())
        print(f"{title:<22}{zen:>10.1f}{fast:>10.2f}{cited:>10.1f}{zen / fast:>16.1f}{zen / cited:>14.2f}")


def parts_of_evaluate(folder):
    """What `evaluate` costs if it returns at once, and if it returns after checking the facts."""
    from peers import with_zen

    text, inputs = (folder / "twelve.py").read_text(encoding="utf-8"), sites(FEW * 5)
    stops = {"the call and the reads": "    try:\n", "and checking the facts": "    _outcomes = Outcomes()\n"}
    loops = {"zen-engine": calling(with_zen.evaluate, [with_zen.prepared(site) for site in inputs])}
    for title, stop in (stops | {"and the rules": None}).items():
        scope = {"__name__": "twelve", "ANSWER": import_module("twelve").evaluate(**inputs[0])}
        exec(text.replace(stop, f"    return ANSWER\n{stop}", 1) if stop else text, scope)
        loops[title] = reading(scope["evaluate"], OUTCOMES, inputs)
    found = costs(loops, ROUNDS)
    print(f"\n{'Within evaluate':<34}{'µs a site':>12}{'zen / this':>12}")
    for title, seconds in found.items():
        print(f"{title:<34}{seconds * 1e6:>12.2f}{found['zen-engine'] / seconds:>12.1f}")


def elmwood(source, folder):
    checker, inputs, outcomes = build(source, folder), elmwood_sites(SITES), by_hand.Elmwood.__slots__
    expected = answers(checker.evaluate, outcomes, inputs)
    agree("the hand-written code", expected, answers(by_hand.elmwood, outcomes, inputs), tolerance=0.011)
    evaluators = {"by hand": by_hand.elmwood, "evaluate": checker.evaluate}
    report("Elmwood", costs({name: reading(each, outcomes, inputs) for name, each in evaluators.items()}, ROUNDS))


def importing(folder):
    """Each in a new interpreter that has loaded nothing else, from cached bytecode."""
    best = dict.fromkeys(("dataclasses", "twelve", "bellevue"), math.inf)
    for name in list(best) * 15:
        code = f"import time; start = time.process_time(); import {name}; print(time.process_time() - start)"
        best[name] = min(best[name], float(subprocess.check_output([sys.executable, "-S", "-c", code], cwd=folder)))
    print(f"\n{'Importing':<34}{'ms':>12}{'× dataclasses':>15}")
    for name, seconds in best.items():
        print(f"{name:<34}{seconds * 1e3:>12.1f}{seconds / best['dataclasses']:>15.2f}")


def main():
    source = Path(sys.argv[1]) if sys.argv[1:] else ELMWOOD
    with tempfile.TemporaryDirectory() as scratch:
        sys.path.insert(0, scratch)
        twelve_outcomes(Path(scratch))
        if find_spec("zen"):
            against_zen(Path(scratch))
            parts_of_evaluate(Path(scratch))
        if source.exists() or sys.argv[1:]:
            elmwood(source, Path(scratch))
        importing(Path(scratch))


if __name__ == "__main__":
    main()
