"""`compile --to json` loses nothing, and a damaged file is refused."""

import json
import random
import subprocess
import sys

import networkx
import pytest

import ordc
from ordc.graph.stored import as_json, from_json
from support.conformance import SUITES
from support.programs import AS_OF, random_facts


@pytest.fixture(scope="module")
def stored():
    return as_json(ordc.load("somerset")._program)


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_a_stored_graph_passes_the_conformance_suite(suite):
    text = as_json(suite.program)
    program = from_json(text, "graph.json")
    assert as_json(program) == text
    for case in suite.cases:
        if not case.error:
            case.check(ordc.Ordinance(program).decide(case.facts, as_of=case.as_of).to_dict())


def test_a_stored_graph_gives_the_sources_results(stored, tmp_path):
    (tmp_path / "graph.json").write_text(stored, encoding="utf-8")
    source, graph, rng = ordc.load("somerset"), ordc.load(tmp_path / "graph.json"), random.Random(1)
    for _ in range(10):
        facts = random_facts(source._program, rng)
        assert graph.decide(facts, as_of=AS_OF).to_dict() == source.decide(facts, as_of=AS_OF).to_dict()
    script = "import sys, ordc; ordc.load(sys.argv[1]).decide({}); assert 'networkx' not in sys.modules"
    subprocess.run([sys.executable, "-c", script, tmp_path / "graph.json"], check=True)


def test_networkx_reads_and_writes_it(stored):
    graph = networkx.node_link_graph(json.loads(stored), edges="edges")
    assert networkx.is_directed_acyclic_graph(graph)
    assert from_json(json.dumps(networkx.node_link_data(graph, edges="edges"), indent=2), "g.json").id == "somerset"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "breaks off"),
        (lambda text: text.replace('"at_least"', '"less"', 1), "was changed"),
        (lambda text: text.replace('"edges":[', '"edges":[{"source":0,"target":1},'), "was changed"),
        (lambda text: text.replace('"format":1', '"format":2'), "another release"),
        (lambda text: '{"lot_area": 5000}', "not a graph"),
        (lambda text: "[" * 100_000, "not a graph"),
    ],
)
def test_a_damaged_graph_is_refused(stored, damage, words):
    with pytest.raises(ordc.SourceError, match=words):
        from_json(damage(stored), "graph.json")
