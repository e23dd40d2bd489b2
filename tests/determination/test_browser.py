"""A browser is told the same of a site, and writes the same letter, as the command line."""

import json
import random
from dataclasses import asdict
from datetime import date
from pathlib import Path

import pytest

from ordc.base.bundled import data_folder, locate
from ordc.explain.overview import overview
from ordc.loading import load_program
from ordc.outputs.report.letter import letter
from ordc.outputs.report.particulars import for_browser, stationery
from ordc.pipeline import compile_file
from ordc.run.facts.files import read_facts_file
from ordc.run.facts.sites import read_site
from support.checkers import assert_same_in_javascript, in_javascript, node
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
DAY = date(2026, 6, 1)
DETAILS = {"addressee": "The Owner\nc/o the Agent", "project": "Shop <b>", "signer": "The Inspector"}
WRITER = """
const [script, jobs] = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
require(script);
console.log(JSON.stringify(jobs.map((job) => ordcLetter.write(...job))));
"""


def test_the_overviews_of_the_conformance_suite():
    jobs = [(suite.program, [[case.facts, case.as_of, "overview"] for case in suite.cases]) for suite in SUITES]
    assert_same_in_javascript(jobs)


@pytest.mark.parametrize("lists", [False, True])
def test_the_overviews_of_generated_sources(lists):
    chance, programs = random.Random(3), [generated(seed, lists=lists)[1].program for seed in range(10)]
    calls = ([[random_facts(each, chance, absent), AS_OF, "overview"] for absent in (0, 0.1, 0.4)] for each in programs)
    assert_same_in_javascript(list(zip(programs, calls, strict=True)))


def test_anything_can_be_asked_of_any_item():
    program, facts = load_program("bellevue"), read_facts_file(EXAMPLES / "bellevue-subdivision.toml")
    asked = ["tss_standard", "separation_standard", "protective_area_width", "400-46C(3)", "400-46C(3)(k)[1]"]
    items = ["", "outfalls.south", "basins.B"]
    assert_same_in_javascript([(program, [[facts, DAY, "why", what, {"item": at}] for what in asked for at in items])])


def thinned(facts, seed):
    """With about a fifth of its facts left out."""
    chance = random.Random(seed)
    return {key: value for key, value in facts.items() if chance.random() > 0.2}


@pytest.mark.parametrize("name", ["signs", "bellevue", "somerset"])
def test_the_letters_agree(name, shop):
    compilation = compile_file(HERE / "signs.ord" if name == "signs" else locate(name))
    program, document = compilation.program, compilation.document
    sites = [read_facts_file(path) for path in ([shop] if name == "signs" else EXAMPLES.glob(f"{name}-*.toml"))]
    sites += [{}, *(thinned(facts, seed) for facts in sites for seed in range(3))]
    [overviews] = in_javascript([(program, [[facts, DAY, "overview"] for facts in sites])])
    jobs = [[found, for_browser(program, document), DETAILS] for found in overviews]
    written = node("-e", WRITER, input=json.dumps([str(data_folder("site") / "report" / "letter.js"), jobs]))
    for facts, theirs in zip(sites, written, strict=True):
        ours = letter(overview(program, read_site(program, facts), DAY), stationery(program, document), DETAILS)
        assert theirs == json.loads(json.dumps(asdict(ours)))
