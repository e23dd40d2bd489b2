"""`ordc compile`, and the files that it writes."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

from ordc.backends.checkers.python.checker import module
from ordc.pipeline import compile_file
from support.checkers import node
from support.programs import generated

ROOT = Path(__file__).resolve().parents[2]
AWKWARD = Path(__file__).with_name("awkward.ord")
SIGNS = AWKWARD.with_name("signs.ord")
TYPED_USE = """\
import checker0

front: checker0.Sign = {"height": 14, "faces": [{"face_area": 20}]}
area: float | None = checker0.evaluate(signs={"front": front}).signs["front"].sign_area
checker0.evaluate(signs=[{"height": "tall"}])  # type: ignore[typeddict-item]
"""


def python(*arguments, **options):
    run = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr[-3000:]
    return run.stdout


def test_a_checker_needs_only_the_standard_library(ordc, tmp_path):
    assert ordc("compile", AWKWARD, "-o", tmp_path / "awkward.py").exit_code == 0
    use = "import awkward, sys; assert 'dataclasses' not in sys.modules; print(awkward.decide({})['ordinance'])"
    assert python("-S", "-c", use, cwd=tmp_path) == "awkward\n"


def test_checkers_pass_mypy_and_ruff(tmp_path):
    programs = [compile_file(SIGNS).program, compile_file(AWKWARD).program]
    programs += [generated(seed, lists=seed > 1)[1].program for seed in range(4)]
    (tmp_path / "use.py").write_text(TYPED_USE, encoding="utf-8")
    for number, program in enumerate(programs):
        (tmp_path / f"checker{number}.py").write_text(module(program), encoding="utf-8")
    python("-m", "mypy", "--strict", ".", cwd=tmp_path)
    for settings in (["--isolated"], ["--config", ROOT / "pyproject.toml"]):
        python("-m", "ruff", "check", "--no-cache", *settings, tmp_path)
        python("-m", "ruff", "format", "--check", "--no-cache", *settings, tmp_path)


def test_the_output_is_the_same_in_every_process():
    code = "from ordc.cli import group\nfor to in ('python', 'js', 'schema', 'json', 'dot'):\n"
    code += f" group(['compile', {str(AWKWARD)!r}, '--to', to], standalone_mode=False)"
    assert len({python("-X", "utf8", "-c", code, env={"PYTHONHASHSEED": seed}) for seed in "12"}) == 1


def test_check_fails_for_a_stale_or_missing_file_and_writes_nothing(ordc, tmp_path):
    checker, types = tmp_path / "lots.mjs", tmp_path / "lots.d.mts"
    assert "lots.mjs is missing" in ordc("compile", AWKWARD, "-o", checker, "--check").stderr
    ordc("compile", AWKWARD, "-o", checker)
    checker.write_bytes(checker.read_bytes().replace(b"\n", b"\r\n"))
    assert ordc("compile", AWKWARD, "-o", checker, "--check").exit_code == 0
    types.write_text("old")
    result = ordc("compile", AWKWARD, "-o", checker, "--check")
    assert (result.exit_code, types.read_text()) == (1, "old")
    assert "lots.d.mts is out of date" in result.stderr


@pytest.mark.parametrize("arguments", [[], ["--to", "js", "--check"], ["--to", "js", "-o", "SOURCE"]], ids=str)
def test_wrong_usage(ordc, tmp_path, arguments):
    source = tmp_path / "lots.ord"
    source.write_bytes(AWKWARD.read_bytes())
    assert ordc("compile", source, *(source if word == "SOURCE" else word for word in arguments)).exit_code == 2
    assert source.read_bytes() == AWKWARD.read_bytes()


def test_no_other_source_is_replaced(ordc, tmp_path):
    (other := tmp_path / "other.ord").write_text("ordinance: Other\n")
    assert ordc("compile", AWKWARD, "--to", "python", "-o", other).exit_code != 0
    assert other.read_text() == "ordinance: Other\n"


def test_a_source_with_errors_leaves_the_last_checker(ordc, tmp_path):
    (tmp_path / "lots.ord").write_text(AWKWARD.read_text(encoding="utf-8") + "  rule: tax is 1\n", encoding="utf-8")
    (tmp_path / "lots.py").write_text("good")
    assert ordc("compile", tmp_path / "lots.ord", "-o", tmp_path / "lots.py").exit_code == 1
    assert (tmp_path / "lots.py").read_text() == "good"


def test_the_module_exports_what_its_declarations_say(ordc, tmp_path):
    ordc("compile", AWKWARD, "-o", tmp_path / "lots.mjs")
    code = f"console.log(JSON.stringify(Object.keys(await import('{(tmp_path / 'lots.mjs').as_uri()}'))))"
    lines = [line.replace("(", " ").split() for line in (tmp_path / "lots.d.mts").read_text("utf-8").splitlines()]
    declared = {
        words[2].rstrip(":")
        for words in lines
        if words[:1] == ["export"] and words[1] in ("const", "class", "function")
    }
    assert set(node("--input-type=module", "-e", code)) == declared


def test_the_schema_describes_and_checks_the_facts(ordc):
    schema = json.loads(ordc("compile", "bellevue", "--to", "schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator, area = jsonschema.Draft202012Validator(schema), schema["properties"]["land_disturbance"]
    assert (area["x-unit"], area["x-cite"][:4], area["description"][-1]) == ("square feet", "400-", "?")
    for path in ROOT.glob("examples/bellevue-*.toml"):
        validator.validate(json.loads(json.dumps(tomllib.loads(path.read_text(encoding="utf-8")), default=str)))
    faults = [{"land_disturbence": 1}, {"site_area": -1}, {"site_area": "big"}, {"soil_group": "E"}, {"work_start": 5}]
    assert not any(map(validator.is_valid, [*faults, {"parts": {"wing": faults[0]}}]))


def test_the_graph_as_json_and_dot(ordc):
    graph = json.loads(ordc("compile", AWKWARD, "--to", "json").stdout)
    assert {"class", "lambda"} <= {node.get("name") for node in graph["nodes"]}
    assert ordc("compile", AWKWARD, "--to", "dot").stdout.count(" -> ") == len(graph["edges"])
