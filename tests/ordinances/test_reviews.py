"""Applications on which a "complies" would be false, and the answers that they should get."""

import tomllib
from pathlib import Path

import pytest

import ordc

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def decide(path, village="bellevue", **changes):
    facts = tomllib.loads(path.read_text(encoding="utf-8")) | changes
    return ordc.load(village).decide(facts, as_of="2026-06-01")


@pytest.fixture
def review(shared):
    return lambda name, *village, **changes: decide(shared / "cases" / "review" / f"{name}.toml", *village, **changes)


def values(result, *keys):
    return [result.outcomes[key].value for key in keys]


def test_the_subdivision_has_its_faults_and_nothing_open():
    result = decide(EXAMPLES / "bellevue-subdivision.toml")
    short = {
        (name, key): outcome
        for items in result.items.values()
        for name, item in items.items()
        for key, outcome in item.outcomes.items()
        if outcome.value in ("not met", "needs judgment")
    }
    assert set(short) == {
        ("south", "peak_standard_100_year"),
        ("B", "separation_standard"),
        ("B", "soil_standard"),
        ("sedge meadow", "protective_area_standard"),
    }
    assert float(short["south", "peak_standard_100_year"].shortfalls[0].by) == 1.1
    assert values(result, "infiltration_standard", "infiltration_area_cap") == ["met", 13_068]
    assert [values(water, "protective_area_width") for water in result.items["waters"].values()] == [[75], [24]]
    assert result.verdict == "does_not_comply"
    assert [key for key, outcome in result.outcomes.items() if outcome.missing] == []


def test_an_exempt_house_complies():
    assert decide(EXAMPLES / "bellevue-house.toml").verdict == "complies"


def test_the_running_total_is_confirmed_and_never_less_than_the_project_adds(review):
    result = review("addition")
    assert result.verdict == "provisional" and "impervious_added_since_2012" in result.to_confirm
    assert result.assumed["impervious_added_since_2012"] == 12_000
    owed = review("addition", impervious_added_since_2012=27_000, impervious_added_since_2013=27_000,
                  connected_imperviousness=50)  # fmt: skip
    keys = ("tss_reduction_required", "phosphorus_reduction_required", "peak_control_required", "infiltration_required")
    assert values(owed, *keys) == [80, 60, True, 75]


def test_an_exempt_road_does_not_exempt_the_site(review):
    assert review("arterial").outcomes["source_exemption_standard"].missing == ("road_area",)
    assert review("arterial", road_area="2 acres").verdict == "does_not_comply"
    listed = review("arterial", source_areas={"road": {}, "homes": {"source_area": "other"}})
    assert values(listed, "infiltration_required", "infiltration_standard") == [90, "needs judgment"]


def test_labels_are_held_against_the_facts(review):
    assert review("misclassed").verdict == "inconsistent"
    road = review("road")
    assert {"realignment_length", "roadbed_widening", "planted_drainage_replaced"} <= set(road.to_confirm)
    piped = review("road", planted_drainage_replaced=True)
    assert values(piped, "tss_reduction_required", "phosphorus_reduction_required") == [40, 30]
    well = review("well")
    assert (well.verdict, well.outcomes["infiltration_prohibited"].cites) == ("does_not_comply", ("400-46C(3)(j)[1]",))


def test_banned_runoff_earns_no_credit(review):
    for achieved in (0, 95):
        result = review("banned-runoff", infiltration_achieved=achieved)
        assert values(result, "infiltration_standard", "infiltration_siting_standard") == ["needs judgment", "not met"]


def test_late_information_undoes_no_approval(review):
    result = review("late-information").to_dict()["outcomes"]
    assert (result["deemed_approval_date"]["value"], result["deemed_approved"]["value"]) == ("2026-03-31", True)


def test_sizes_add_up(review, shared):
    assert review("split-sizes").counted_twice
    parts = tomllib.loads((shared / "cases" / "review" / "split-sizes.toml").read_text(encoding="utf-8"))["parts"]
    areas = review("split-sizes", parts={}, development_areas=parts).items["development_areas"]
    assert [values(area, "tss_reduction_required") for area in areas.values()] == [[80], [40]]


def test_a_mixed_site_in_parts_is_no_contradiction(review):
    assert review("mixed").verdict == "needs_judgment"


def test_a_gas_station_is_asked_about_its_pumps_and_soil(review):
    result = review("gas-station", "somerset")
    assert result.outcomes["fueling_runoff_standard"].missing == ("fueling_runoff_infiltrated",)
    assert "layer_with_20_percent_fines" in result.outcomes["soil_standard"].missing
    broken = review("gas-station", "somerset", fueling_runoff_infiltrated=True).outcomes["fueling_runoff_standard"]
    assert (broken.value, broken.cites) == ("not met", ("15-8-7(c)(3)i.3",))


def test_somersets_permit_expires_and_its_gap_is_no_exemption(review):
    assert values(review("expired-permit", "somerset"), "permit_timing_standard") == ["not met"]
    outcomes = review("unclassed-wetland", "somerset").outcomes
    assert {outcomes[key].reason for key in ("unclassed_wetland_width", "protective_area_standard")} == {"gap"}


def test_a_fourth_watershed_is_a_gap():
    result = decide(EXAMPLES / "bellevue-shop.toml", watershed="other")
    assert (result.verdict, result.outcomes["tss_reduction_required"].reason) == ("incomplete", "gap")
