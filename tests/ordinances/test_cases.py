"""The bundled ordinances against the reference cases, by value and by citation."""

import json

import pytest

import ordc


def agrees(outcome, expected):
    if outcome["status"] == "not_applicable":
        return expected is None or expected is False
    if outcome["status"] != "decided" or isinstance(expected, bool) != isinstance(outcome["value"], bool):
        return False
    return outcome["value"] == (pytest.approx(expected, rel=1e-12) if isinstance(expected, float) else expected)


def faults(case, outcomes):
    for name, expected in case["expect"].items():
        if not agrees(outcomes[name], expected):
            yield f"{name} should be {expected}, but is {outcomes[name]}"
    for name, address in case["cites"].items():
        if address not in outcomes[name].get("cites", ()):
            yield f"{name} should cite {address}, but is {outcomes[name]}"
    for name, outcome in outcomes.items():
        if outcome["status"] == "conflict":
            yield f"{name} is a conflict: {outcome}"


def test_every_case_gets_its_values_and_citations(shared, village):
    ordinance = ordc.load(village)
    lines = (shared / "cases" / f"{village}.jsonl").read_text(encoding="utf-8").splitlines()
    found = [
        f"line {number}: {fault}"
        for number, case in enumerate(map(json.loads, lines), 1)
        for fault in faults(case, ordinance.decide(case["facts"]).to_dict()["outcomes"])
    ]
    assert lines
    assert found == []
