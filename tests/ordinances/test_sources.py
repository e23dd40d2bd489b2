"""The bundled ordinances are whole and clean by the tool's own checks."""

import json
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def test_examples_pass_and_reach_every_rule(ordc, village):
    report = json.loads(ordc("test", village, "--json").stdout)
    assert report["passed"] > 0
    assert (report["diagnostics"], report["unreached"]) == ([], [])


def test_check_finds_no_fault_and_no_untouched_provision(ordc, village):
    report = json.loads(ordc("check", village, "--coverage", "--json").stdout)
    assert report["diagnostics"] == []
    assert set(report["coverage"].values()) == {"encoded", "no rule"}


def test_example_sites_are_decided_without_a_warning_or_a_conflict(ordc, village):
    sites = sorted(EXAMPLES.glob(f"{village}-*.toml"))
    assert sites
    for site in sites:
        result = ordc("decide", village, site, "--json")
        assert (site.name, result.exit_code, result.stderr) == (site.name, 0, "")
        assert '"conflict"' not in result.stdout
