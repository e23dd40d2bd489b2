import json
from collections import Counter

import pytest

from ordc.text.document.checks import findings
from ordc.text.document.citations import citations
from ordc.text.document.passages import printed
from ordc.text.review.texts import open_text

NEVER_FLAGGED = (
    "COMBINED SEWER SYSTEM", "ORDINARY HIGH-WATER MARK", "PERVIOUS SURFACE", "SEPARATE STORM SEWER", "PARCEL",
    "AGRICULTURAL FACILITY", "PROTECTIVE AREA", "303(D)",
)  # fmt: skip


@pytest.fixture(scope="module", params=[("bellevue", "400-40"), ("somerset", "15-8-1")], ids=lambda each: each[0])
def village(request, shared):
    name, first = request.param
    truth = json.loads((shared / "official" / f"{name}.truth.json").read_text(encoding="utf-8"))
    return open_text(shared / "official" / f"{name}.txt", first), truth


def test_every_citation_is_found_as_labelled(village):
    text, truth = village
    found = citations(text.document)
    own = [(c.address, text.place(c.span)["line"], c.text, list(c.to)) for c in found if c.status != "external"]
    assert own == [(each["from"], each["line"], each["text"], each["to"]) for each in truth["citations"]]
    external = Counter((each.address, each.text) for each in found if each.status == "external")
    assert external == Counter((each["from"], each["text"]) for each in truth["external_citations"])


def test_every_certain_fault_is_found_with_its_repair_and_no_sound_citation_is_blamed(village):
    text, truth = village
    flagged = {(each.address, printed(text.document, each.span)): each for each in findings(text.document).standing}
    for citation in truth["citations"]:
        finding = flagged.get((citation["from"], citation["text"]))
        if citation.get("fault") == "certain":
            assert all(f"§ {meant}" in finding.help for meant in citation["meant"])
        elif "fault" not in citation:
            assert finding is None


def test_nothing_on_the_do_not_flag_list_is_flagged(village):
    standing = findings(village[0].document).standing
    assert [each for each in standing if any(words in each.message.upper() for words in NEVER_FLAGGED)] == []
    assert {each.address for each in standing if each.code in ("leftover-name", "number-mismatch")} <= {
        "15-8-4(c)(2)a.1",
        "15-8-4(c)(3)",
    }


@pytest.mark.parametrize(
    ("name", "cited", "codes"),
    [
        ("roman-or-letter", ["ok 12-1(h)(1)(i)", "ok 12-1(i)"], []),
        ("short-range", ["ok 12-3A(1)(a) 12-3A(1)(b) 12-3A(1)(c)", "ok 12-3A(1)(b) 12-3A(2)"], []),
        ("wrapped-citation", ["ok 12-4(a) 12-4(c)"], []),
        ("reserved-range", ["ok 12-7", "ok 12-10", "ok 12-5"], ["reserved-target"]),
        ("another-law", ["external", "external", "ok 2"], []),
    ],
)
def test_the_outline_cases(shared, name, cited, codes):
    document = open_text(shared / "cases" / "outline" / f"{name}.txt").document
    assert [" ".join((each.status, *each.to)) for each in citations(document)] == cited
    assert [each.code for each in findings(document).standing] == codes


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_a_bundled_source_lines_up_with_its_official_text(ordc, shared, name):
    done = ordc("check", name, "--official", shared / "official" / f"{name}.txt", "--json")
    assert [
        each for each in json.loads(done.stdout)["diagnostics"] if "-in-" in each["code"] or each["severity"] == "error"
    ] == []
