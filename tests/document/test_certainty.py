"""An error is sure: a number that only looks like the town's own, or a doubtful copy, raises none."""

import pytest

from ordc.text.document.checks import findings
from ordc.text.document.citations import citations
from ordc.text.document.reader import read_document

HEADER = "ordinance: Code\n  id: town\n  jurisdiction: City of Ashby"


def code(*paragraphs, chapters=12):
    """Chapters of ten sections, each with (a), (a)(1) and (b). The paragraphs end § 2-2."""
    lines = [HEADER]
    for chapter in range(1, chapters + 1):
        for section in range(1, 11):
            lines += [f"§ {chapter}-{section}. Title.", "(a) Words of this chapter.", "(1) One thing.", "(b) More."]
            lines += paragraphs if (chapter, section) == (2, 2) else ()
    return read_document("\n\n".join(lines), "town.ord", imported=True)[0]


def found(*paragraphs, chapters=12, **options):
    return [(each.severity, each.code) for each in findings(code(*paragraphs, chapters=chapters), **options).standing]


@pytest.mark.parametrize(
    "words",
    [
        "See section 3-77, as amended from time to time, of the Vehicle Code.",
        'See section 3-77, "Buffers," of the county development regulations.',
        "See section 3-77 of the Fulton County Code.",
        "See Code Section 3-77 of the Official Code of Georgia Annotated.",
        "See section 3-77 of the zoning ordinance.",
        "See Appendix A, section 3-77.",
        "See Code Section 3-77.",
        "See Haw. Code R. § 3-77.",
        "See NFPA 101, section 3-77.",
        "See the MUTCD, section 3-77.",
        "See the Rules of the Board of Health, section 3-77.",
        "See O.C.G.A. § 40-6 (speed) and § 3-77 (racing).",
        "See O.C.G.A. § 48-13-9, except subsection (f).",
        'See paragraph (5) of the definition of "dealer".',
        "See Table 4, item (c).",
        "Delete section 3-77.",
        "Section 3-77 shall be repealed.",
        "It was renumbered from section 3-77.",
        "See subsection (d) [(b)] of this section.",
        "See section 1-2[2].",
        "Act under section 1-2 (1) if asked, or (2) if ordered.",
        "(Zoning Ord., § 3-77)",
        "Pay one thousand, two hundred (1,200) dollars, or fifty (.50) cents, or six percent (.06).",
        "Lay twenty four (4) inch pipes, one and one-half (11/2) feet apart, at ninety (900) degrees.",
        'Keep fourty five (45) feet or two (24") feet away.',
    ],
)
def test_no_fault(words):
    assert found(words) == []


@pytest.mark.parametrize(
    ("words", "severity"),
    [
        ("See section 3-77.", "error"),
        ("See state law and section 3-77 of this chapter.", "error"),
        ("Ask the City. § 3-77 governs.", "error"),
        ("See AMC section 1-1 and AMC section 3-77.", "error"),
        ("See Code Section 1-1 and Code Section 3-77.", "error"),
        ("See the zoning ordinance, section 1-1(f).", "error"),
        ("See ULDR section 1-1 and ULDR section 3-77.", "error"),
        ("The Act applies, and so does section 3-77.", "warning"),
        ("Give notice under section 3-77 of the hearing.", "warning"),
        ("See paragraph 2 of section 1-2.", "warning"),
    ],
)
def test_a_citation_that_may_be_of_something_else_is_a_warning(words, severity):
    assert found(words) == [(severity, "missing-target")]


def test_a_break_in_the_target_section_makes_a_warning():
    assert found("(d) See subsection (f).") == [("warning", "skipped-number"), ("warning", "missing-target")]


def test_a_flood_of_faults_is_one_doubt_about_the_copy():
    broken = [f"See section 3-{number}." for number in range(20, 35)]
    lost_headings = [f"4-{number} Title." for number in (11, 12, 13)]
    skipping = [f"({letter}) Words." for letter in "dfhjlnprtvx"]
    for paragraphs, hidden in ((broken, "missing-target"), (skipping, "skipped-number")):
        assert found(*paragraphs, *lost_headings) == [("warning", "unread-outline")]
        assert [each[1] for each in found(*paragraphs, thorough=True)] == [hidden] * len(paragraphs)
    assert found(*broken) == [("error", "missing-target")] * len(broken)


def test_a_section_of_a_named_work_is_not_linked_to_the_towns():
    (citation,) = citations(code("See Section 3-2 of the Technical Guide."))
    assert citation.status == "external"


def test_a_marker_that_changes_style_is_named_so():
    (finding,) = findings(code("3. Words.")).standing
    assert (finding.message, finding.help[:11]) == ('"3." counts on from "(b)" in another style', 'write "(c)"')


def test_a_term_used_in_other_words_is_reported_only_in_a_short_text():
    words = ("Monument or pole signs need a permit.", '(c) "Monument sign" means a low sign.')
    (finding,) = findings(code(*words, chapters=2)).standing
    assert (finding.code, "in other words" in finding.help) == ("unused-term", True)
    assert found(*words, chapters=31) == []


def test_a_term_for_the_whole_code_may_be_used_in_chapters_that_are_not_here():
    lines = f"{HEADER}|§ 1-2. Definitions.|In this {{}}:|Oath means a vow.|§ 1-3. Fines.|Ten.".replace("|", "\n\n")
    documents = (read_document(lines.format(scope), "a.ord", imported=True)[0] for scope in ("Code", "chapter"))
    assert [len(findings(each).standing) for each in documents] == [0, 1]
