"""What Bellevue's encoding promises beyond its own examples."""

import re
import tomllib
from pathlib import Path

import pytest

import ordc

ROOT = Path(__file__).resolve().parents[2]
COMMERCIAL = {"project_type": "other", "development_type": "new development", "land_disturbance": "3 acres"}
LARGE_AND_SMALL = COMMERCIAL | {
    "impervious_disturbance": 15_000,
    "new_impervious_area": 15_000,
    "connected_imperviousness": 20,
    "source_area": "other",
    "soil_infiltration_rate": 1,
}


@pytest.fixture(scope="module")
def bellevue():
    return ordc.load("bellevue")


@pytest.fixture(scope="module")
def unranked(tmp_path_factory):
    source = (ROOT / "ordinances" / "bellevue.ord").read_text(encoding="utf-8")
    path = tmp_path_factory.mktemp("unranked") / "bellevue.ord"
    path.write_text(re.sub(r"(?m)^ *subject to C\([123]\)\(a\)\n", "", source), encoding="utf-8")
    return ordc.load(path)


def outcomes(ordinance, facts):
    return ordinance.decide(facts).to_dict()["outcomes"]


@pytest.mark.parametrize(
    ("name", "numeric", "small_site"),
    [
        ("tss_reduction_required", "400-46C(1)(a)[1]", "400-46C(1)(b)"),
        ("phosphorus_reduction_required", "400-46C(1)(a)[1]", "400-46C(1)(b)"),
        ("peak_control_required", "400-46C(2)(a)[1]", "400-46C(2)(b)"),
        ("infiltration_required", "400-46C(3)(a)[1]", "400-46C(3)(c)"),
    ],
)
def test_only_the_reading_settles_the_overlap_of_large_and_small_sites(bellevue, unranked, name, numeric, small_site):
    assert outcomes(bellevue, LARGE_AND_SMALL)[name]["cites"] == [numeric]
    clash = outcomes(unranked, LARGE_AND_SMALL)[name]
    assert (clash["status"], clash["cites"]) == ("conflict", [numeric, small_site])


def test_nothing_is_met_or_approved_by_assumption(bellevue):
    found = outcomes(bellevue, COMMERCIAL)
    assert [name for name, outcome in found.items() if outcome.get("value") == "met"] == []
    assert found["deemed_approved"]["status"] == "unknown"


def test_the_shop_is_asked_only_what_its_file_leaves_out(bellevue):
    facts = tomllib.loads((ROOT / "examples" / "bellevue-shop.toml").read_text(encoding="utf-8"))
    missing = {fact for outcome in outcomes(bellevue, facts).values() for fact in outcome.get("missing", ())}
    assert missing == {"proposed_peak_100_year", "work_start"}
