import json
import re

import ordc as library
from ordc.backends.z3 import prove
from ordc.base.bundled import locate
from ordc.pipeline import compile_file


def faults_of(source):
    return prove(compile_file(source).program, items=1, assumptions=False, dead_rules=False).to_dict()


def test_bellevue_is_sound_and_what_it_assumes_replays(ordc):
    done = ordc("prove", "bellevue", "--json")
    proof, bellevue = json.loads(done.stdout), library.load("bellevue")
    assert done.exit_code == 0 and proof["claims"] and proof["assumptions"] and not proof["diagnostics"]
    gaps = {each["outcome"]: each["witness"] for each in proof["findings"] if each["kind"] == "gap"}
    assert gaps["tss_reduction_required"]["watershed"] == gaps["phosphorus_reduction_required"]["watershed"] == "other"
    for hazard in proof["assumptions"]:
        true, assumed = (bellevue.decide(hazard[site]).outcomes[hazard["outcome"]] for site in ("witness", "passes_as"))
        assert true.value in ("not met", "needs judgment") and assumed.value not in ("not met", "needs judgment")


def test_somerset_is_sound_but_for_its_missing_solids_figure():
    proof = faults_of("somerset")
    (gap,) = (each for each in proof["findings"] if each["outcome"] == "tss_reduction_required")
    assert proof["sound"] and gap["kind"] == "gap" and gap["acknowledged"]
    assert gap["witness"]["development_type"] == "routine maintenance"
    assert gap["witness"]["land_disturbance"] >= 5 * 43_560


def test_without_its_first_reading_bellevue_conflicts(tmp_path):
    unranked = tmp_path / "unranked.ord"
    text = locate("bellevue").read_text(encoding="utf-8")
    unranked.write_text(re.sub(r"(?m)^ *subject to C\([123]\)\(a\)\n", "", text), encoding="utf-8")
    proof = faults_of(unranked)
    findings = {each["outcome"]: each for each in proof["findings"] if each["kind"] == "conflict"}
    solids = findings["tss_reduction_required"]
    assert not proof["sound"] and {"peak_control_required", "infiltration_required"} <= findings.keys()
    assert solids["cites"] == ["400-46C(1)(a)[1]", "400-46C(1)(b)"] and len(solids["witness"]) <= 5
    assert solids["witness"]["land_disturbance"] >= 43_560 and solids["witness"]["impervious_disturbance"] < 20_000
    assert library.load(unranked).decide(solids["witness"]).outcomes["tss_reduction_required"].status == "conflict"


def test_elmwood_proves_clean(ordc, shared):
    done = ordc("prove", shared / "language" / "elmwood.ord")
    assert done.exit_code == 0 and "Proved sound. No conflict, no gap and no dead rule" in done.stdout
