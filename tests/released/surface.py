"""What programs can see of ordc, as lists of words by area.

`surface.json` holds what the first release showed. To record it, run this file with that release on PYTHONPATH and
its checkout as the argument.
"""

import csv
import io
import json
import re
import runpy
import subprocess
import sys
import tempfile
from contextlib import chdir
from inspect import signature
from pathlib import Path
from shutil import copytree
from zlib import crc32

from click.testing import CliRunner

from ordc.cli import group

DAY = ("--as-of", "2026-01-15")
PARKING, AMENDED, CORNER, SITES = (
    f"examples/parking/{name}" for name in ("parking.ord", "amended.ord", "corner.toml", "sites.csv")
)
FACTS = {
    CORNER: PARKING,
    **{f"examples/bellevue-{name}.toml": "ordinances/bellevue.ord" for name in ("campus", "house", "shop")},
    **{f"examples/somerset-{name}.toml": "ordinances/somerset.ord" for name in ("garage", "shop")},
}
FOLDERS = ("examples", "ordinances", "site/report", "tests/compiler/sources")
"""What these observations read of the release. They run in a copy."""

_TEXT = "§ 1-1. Sheds.\n\nA. A shed meets § 1-1B and § 1-7.\n\nB. It is red.\n\nD. It is small.\n"
_FEES = "ordinance: Fees\n  id: fees\n\n§ 1-1. Fees.\n\n"
_CLASH = """A. Two fees.

  fact: cost, money
  outcome: fee, money
  rule: fee is $1 when cost > $5
  rule: fee is $2 when cost > $9
"""
_OFFICE = ("--set", "use=office", "--set", "floor_area=3000", "--set", "spaces_assigned=1")
_JSON_COMMANDS = {
    "decide": ("decide", PARKING, *_OFFICE, "--set", "distance_to_bus_stop=5000", *DAY),
    "decide parts": ("decide", PARKING, CORNER, *DAY),
    "decide refused": ("decide", PARKING, "--set", "colour=red"),
    "why": ("why", PARKING, "parking_required", *_OFFICE, *DAY),
    "why parts": ("why", PARKING, "parking_required", CORNER, *DAY),
    "compare": ("compare", PARKING, AMENDED, *_OFFICE, *DAY),
    "import": ("import", "sheds.txt", "-o", "sheds.ord", "--force"),
    "check": ("check", "sheds.txt"),
    "check source": ("check", PARKING),
    "outline": ("outline", "sheds.txt"),
    "refs": ("refs", "sheds.txt", "1-1B"),
    "test": ("test", PARKING),
    "prove": ("prove", "clash.ord"),
    "diff": ("diff", PARKING, AMENDED, "--sites", SITES, *DAY),
    "renumber": ("renumber", "gap.ord", "--dry-run"),
}
_BY_NAME = {"outcomes", "assumed", "parts", "facts", "properties", "witness", "old_witness"}
"""Objects whose keys are an ordinance's names, not ordc's."""


def ordc(*arguments):
    return CliRunner().invoke(group, list(map(str, arguments)), catch_exceptions=False)


def printed(*arguments):
    done = ordc(*arguments, "--json")
    assert done.stdout, f"{arguments}: {done.stderr}"
    return json.loads(done.stdout)


def key_paths(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from key_paths(each, path.removesuffix("[]") + "[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            name = "*" if path.rpartition(".")[2] in _BY_NAME else key
            below = path.removesuffix("[]") if path.endswith(f".{name}[]") else f"{path}.{name}"
            yield below
            yield from key_paths(each, below)


def json_keys():
    Path("sheds.txt").write_text(_TEXT, encoding="utf-8")
    Path("gap.ord").write_text(_FEES + "A. See § 1-1C.\n\nC. It is paid.\n", encoding="utf-8")
    Path("clash.ord").write_text(_FEES + _CLASH, encoding="utf-8")
    found = {name: printed(*arguments) for name, arguments in _JSON_COMMANDS.items()}
    for target in ("schema", "json"):
        found[f"compile {target}"] = json.loads(ordc("compile", PARKING, "--to", target).stdout)
    return {name: key_paths(value) for name, value in found.items()}


def _brief(value):
    text = json.dumps(value)
    return f"{len(value)}-{crc32(text.encode()):08x}" if isinstance(value, list) else text


def results():
    found = {}
    for facts, source in FACTS.items():
        result = printed("decide", source, facts, *DAY)
        for part, own in {"": result, **result.get("parts", {})}.items():
            found[f"{facts} {part}".strip()] = [
                f"{key} {each['status']} {_brief(each.get('value'))} {';'.join(each.get('cites', ()))}".strip()
                for key, each in own["outcomes"].items()
            ]
    return found


def examples():
    tested = {source: ordc("test", source, *DAY).exit_code for source in {*FACTS.values(), AMENDED}}
    return {"pass": [source for source, failed in tested.items() if not failed]}


def diagnostics():
    sources = sorted(Path("tests/compiler/sources").glob("*.ord"))
    return {path.name: [each["code"] for each in printed("check", path)["diagnostics"]] for path in sources}


def report_template():
    """The release's own template, and one that prints every variable, are still filled in."""
    rows = {
        "result detail required provided": "requirements unmet judgments undecided conflicts gaps deadlines answers "
        "exempt inapplicable",
        "question value judge": "missing awaited facts assumptions other_assumptions",
        "items complete": "checklists",
        "": "doubts",
    }
    texts = "title jurisdiction notice source_hash effective as_of project parts conclusion caution"
    lines = ["{{ " + name + " }}" for name in texts.split()]
    loops = {name: f"name cites part {own}" for own, names in rows.items() for name in names.split()}
    for name, own in (loops | {"readings": "text cites by"}).items():
        cells = " ".join("{{ row." + field + " }}" for field in own.split())
        lines.append("{% for row in " + name + " %}" + cells + "{% endfor %}")
    Path("all.jinja").write_text("\n\n".join(lines), encoding="utf-8")
    sites = {"parts": (CORNER,), "few facts": _OFFICE}
    return {
        name: [
            template
            for template in ("all.jinja", "site/report/determination.md.jinja")
            if not ordc("report", PARKING, *facts, "--template", template, "-o", "letter.html", *DAY).exit_code
        ]
        for name, facts in sites.items()
    }


def batch():
    header = next(csv.reader(io.StringIO(ordc("batch", PARKING, SITES, "--cites", "--missing", *DAY).stdout)))
    *placed, last = (name for name in header if name != "verdict")
    return {"columns": [*(f"{place} {name}" for place, name in enumerate(placed)), f"last {last}"]}


def checker_names(module):
    """Of a generated module's globals. Each argument of `evaluate` is a fact, and each attribute an outcome."""
    yield from module["__all__"]
    for function in ("decide", "evaluate"):
        yield from (f"{function}({name})" for name in signature(module[function]).parameters)
    yield from (f"Outcomes.{name}" for name in dir(module["Outcomes"]) if not name.startswith("_"))


def python_checker():
    ordc("compile", PARKING, "--to", "python", "-o", "checker.py")
    module = runpy.run_path("checker.py")
    return {"names": checker_names(module), "decide": key_paths(module["decide"]({"use": "office"}))}


def bundled_checkers():
    from ordc.checkers import bellevue, somerset

    return {"bellevue": checker_names(vars(bellevue)), "somerset": checker_names(vars(somerset))}


def facts_files():
    """Against the bundled ordinances of today."""
    opened = (facts for facts, source in FACTS.items() if "outcomes" in printed("decide", _bundled(source), facts))
    return {"open": opened}


def _bundled(source):
    return Path(source).stem if source.startswith("ordinances") else source


def javascript():
    ordc("compile", PARKING, "--to", "js", "-o", "checker.mjs")
    script = """import * as all from "./checker.mjs";
        const site = { use: "office", floor_area: 3000 };
        const { ordinance, facts, outcomes } = all;
        const values = { ordinance, facts, outcomes, decide: all.decide(site) };
        console.log(JSON.stringify([Object.keys(all), values]));"""
    done = subprocess.run(["node", "--input-type=module", "-e", script], capture_output=True, check=True)
    exports, values = json.loads(done.stdout)
    declared = re.findall(r"^export \w+ (\w+)", Path("checker.d.mts").read_text(encoding="utf-8"), re.M)
    return {"exports": exports, "types": declared, **{name: key_paths(value) for name, value in values.items()}}


def site():
    ordc("site", PARKING, "-o", "public")
    pages = {path.relative_to("public").as_posix(): path for path in Path("public").rglob("*.html")}
    texts = {name: path.read_text(encoding="utf-8") for name, path in pages.items()}
    anchors = [f"{name}#{id}" for name, text in texts.items() for id in re.findall(r' id="([^"]*\d-\d[^"]*)"', text)]
    return {"pages": pages, "provisions": [anchor for anchor in anchors if "/section-" in anchor]}


AREAS = (
    json_keys, results, examples, diagnostics, report_template, batch,
    python_checker, bundled_checkers, facts_files, javascript, site,
)  # fmt: skip


def observe(area):
    return {name: sorted(set(words)) for name, words in area().items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        for folder in FOLDERS:
            copytree(Path(sys.argv[1], folder), folder)
        record = {area.__name__: observe(area) for area in AREAS}
    lines = (
        f' "{area}": {{\n' + ",\n".join(f'  "{name}": {json.dumps(words)}' for name, words in found.items()) + "\n }"
        for area, found in record.items()
    )
    print("{\n" + ",\n".join(lines) + "\n}")
