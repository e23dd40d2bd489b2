import pytest


@pytest.fixture
def rerun(amended, tmp_path):
    def run(table, *replacements):
        (tmp_path / "past.csv").write_text(table, encoding="utf-8")
        found = amended(*replacements, options=("--sites", tmp_path / "past.csv"))
        return found["sites"] | {"exit": found["exit"]}

    return run


def test_only_the_applications_that_differ_are_listed(rerun):
    table = "Permit no.;Use;Lot area (acres)\nA-1;home;0,5\nA-2;home;1\nA-3;shop;1\nA-4;home;\n"
    sites = rerun(table, "< 1 acre", "<= 1 acre")
    (changed,) = sites["changed"]
    assert (sites["rows"], sites["differing"], changed["row"], changed["label"]) == (4, 1, 3, "A-2")
    assert changed["changes"][0] == {
        "outcome": "permit_required",
        "old": {"status": "decided", "value": True, "cites": ["7-1A"]},
        "new": {"status": "not_applicable", "cites": ["7-1B"]},
    }


def test_a_change_of_unit_changes_no_application(rerun):
    edits = ("an area in square feet", "an area in acres", "setback, a length in feet", "setback, a length in meters")
    assert rerun("use,lot area\nhome,20000\nshop,50000\n", *edits)["differing"] == 0


def test_a_row_that_only_the_new_version_refuses_differs(rerun):
    sites = rerun("height\n10\n80\n", "at most 100 feet", "at most 50 feet")
    assert [each["row"] for each in sites["changed"]] == [3] and "new version" in sites["changed"][0]["error"]


def test_a_bad_row_is_reported_and_the_rest_go_on(rerun):
    sites = rerun("height\ntall\n13\n", "<= 12 feet", "<= 14 feet")
    assert sites["differing"] == 1 and "row 2 was not compared" in sites["diagnostics"][0]["message"]
    assert sites["exit"] == 1


def test_applications_are_decided_as_of_the_day_the_amendment_takes_effect(rerun):
    sites = rerun("height\n10\n13\n", "<= 12 feet", "<= 14 feet\n    amended: March 1, 2090")
    assert (sites["as_of"], sites["differing"]) == ("2090-03-01", 1)


def test_a_table_that_is_open_to_two_readings_can_be_told_which(amended, tmp_path):
    (tmp_path / "past.csv").write_text("use,filed\nshop,01/02/2026\n", encoding="utf-8")
    options = ("--sites", tmp_path / "past.csv", "--dates", "day-first")
    (changed,) = amended("6 months after", "7 months after", options=options)["sites"]["changed"]
    assert changed["changes"][0]["new"]["value"] == "2026-09-01"
