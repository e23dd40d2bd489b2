import json
import re

import ordc as library
from ordc.base.bundled import locate


def test_bellevue_is_sound(ordc):
    done = ordc("prove", "bellevue", "--json")
    proof = json.loads(done.stdout)
    assert done.exit_code == 0 and proof["claims"]
    assert not [finding for finding in proof["findings"] if finding["kind"] == "conflict"]


def test_somerset_is_sound_but_for_its_missing_solids_figure(ordc):
    done = ordc("prove", "somerset", "--json")
    (gap,) = (each for each in json.loads(done.stdout)["findings"] if each["outcome"] == "tss_reduction_required")
    assert done.exit_code == 0 and gap["kind"] == "gap" and gap["acknowledged"]
    assert gap["witness"]["development_type"] == "routine maintenance"
    assert gap["witness"]["land_disturbance"] >= 5 * 43_560


def test_without_its_first_reading_bellevue_conflicts(ordc, tmp_path):
    unranked = tmp_path / "unranked.ord"
    text = locate("bellevue").read_text(encoding="utf-8")
    unranked.write_text(re.sub(r"(?m)^ *subject to C\([123]\)\(a\)\n", "", text), encoding="utf-8")
    done = ordc("prove", unranked, "--json")
    findings = {each["outcome"]: each for each in json.loads(done.stdout)["findings"] if each["kind"] == "conflict"}
    solids = findings["tss_reduction_required"]
    assert done.exit_code == 1 and {"peak_control_required", "infiltration_required"} <= findings.keys()
    assert solids["cites"] == ["400-46C(1)(a)[1]", "400-46C(1)(b)"] and len(solids["witness"]) <= 5
    assert solids["witness"]["land_disturbance"] >= 43_560 and solids["witness"]["impervious_disturbance"] < 20_000
    assert library.load(unranked).decide(solids["witness"]).outcomes["tss_reduction_required"].status == "conflict"


def test_elmwood_proves_clean(ordc, shared):
    done = ordc("prove", shared / "language" / "elmwood.ord")
    assert done.exit_code == 0 and "Proved sound. No conflict, no gap and no dead rule" in done.stdout
