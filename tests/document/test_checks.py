import pytest

from ordc.text.document.checks import findings
from ordc.text.document.citations import citations

CHAPTER = """
§ 4-41. Permits.
A. A permit covers:
(1) Sheds and their roofs.
(2) Fences. {}
(3) Pools and their drains.
B. Conditions may be added.
C. (Reserved)
§ 4-42. Bonds.
The clerk may require a bond, and shall release it when the work is done.
§ 4-43. Appeals.
An owner may appeal to the board within a month of the decision.
"""


@pytest.mark.parametrize(
    ("words", "code", "severity", "mended"),
    [
        ("See Subsection A(4).", "missing-target", "error", "Subsection A(3)"),
        ("Roofs follow Subsection A(7).", "missing-target", "error", "Subsection A(1)"),
        ("See Subsections D(1) and (3).", "missing-target", "error", "Subsections A(1) and (3)"),
        ("This Subsection B is strict.", "not-this", "error", "This Subsection A"),
        ("See Subsection B above.", "wrong-direction", "error", "Subsection B below"),
        ("See Subsection A(1) below.", "wrong-direction", "error", "Subsection A(1) above"),
        ("See Subsection A below.", "wrong-direction", "error", "Subsection B below"),
        ("Permits under Section may lapse.", "no-number", "error", "this Section"),
        ("See Subsection A(3) through (1).", "backward-range", "error", None),
        ("See Subsection C.", "reserved-target", "warning", None),
        ("See § 4-31A.", "near-miss", "warning", "§ 4-41A"),
        ("Take an appeal under § 4-33.", "near-miss", "warning", "§ 4-43"),
        ("Keep the bond posted under § 4-43.", "unrelated-target", "warning", "§ 4-42"),
        ("Wait ten (12) days.", "number-mismatch", "error", None),
        ("Pay Fifty Dollars ($500.00).", "number-mismatch", "error", None),
        ("Keep 20 (thirty) feet.", "number-mismatch", "error", None),
        ("Keep one and one-half (2 1/2) feet.", "number-mismatch", "error", None),
        ("They must have the following:", "empty-list", "warning", None),
    ],
)
def test_a_fault_is_found_with_its_repair(check, words, code, severity, mended):
    (finding,) = check(CHAPTER.format(words))
    assert (finding.code, finding.severity, finding.address, finding.replacement) == (
        code,
        severity,
        "4-41A(2)",
        mended,
    )


@pytest.mark.parametrize(
    "words",
    [
        "This Subsection A follows Subsection A above, Subsection A(1) above and Subsection B below.",
        "Build as in Subsection B above the flood line.",
        "See § 4-31, § 4-32B and Subsection C [reserved].",
        "Keep the bond posted under § 4-42. A violation of § 4-43 voids it.",
        "Plant two (2) ten (10) foot trees, twenty-five percent (25%) of them within one-half (1/2) mile.",
        "Pay two thousand five hundred dollars ($2,500.00) or one-third (33%) on the twenty-fifth (25) day.",
        "Hold one acre (43,560) for between one hundred and two hundred (200) days.",
        "Either (1) keep the old one (2) build anew.",
    ],
)
def test_sound_words_raise_nothing(check, words):
    assert check(CHAPTER.format(words)) == []


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ("§ 1. One.|(a)|(c)", [("skipped-number", "1(c)", "warning")]),
        ("§ 1. One.|(b)", [("skipped-number", "1(b)", "warning")]),
        ("§ 2-5. Five.|§ 2-8. Eight.", [("skipped-number", "2-8", "warning")]),
        ("§ 2-5. Five.|§ 2-4. Four.", [("skipped-number", "2-4", "warning")]),
        ("§ 1. One.|(a)|(a)|(b)", [("repeated-number", "1(a)", "warning")]),
        ("§ 1. One.|(a)|§ 1. Again.|(a)|  rule: x is yes", [("repeated-number", "1", "error")]),
        ("§ 1. One.|(a)|(a-1)|(b)|(c)—(e) Reserved.|(f)", []),
        ("§ 2-5. Five.|§§ 2-6—2-9. Reserved.|§ 2-10. Ten.|§ 2-99. Penalty.", []),
        ("§ 2-9.1. A.|§ 2-9.9. B.|§ 2-9.10. C.|§ 2-10. D.", []),
        ("§ 7.3.010. A.|§ 7.3.020. B.|§ 7.3.025. C.", []),
        ("§ 2-5. Five.|ARTICLE II. Signs|§ 2-16. Signs.", []),
    ],
)
def test_skipped_and_repeated_numbers(check, lines, found):
    assert [(each.code, each.address, each.severity) for each in check(lines.replace("|", "\n"))] == found


@pytest.mark.parametrize(
    ("definitions", "words", "found"),
    [
        ("DRY WELL. A pit that is a dry well.", "Dig.", ["unused-term"]),
        ('(a) "Dry well" means a pit.', "Dig.", ["unused-term"]),
        ("Dry well means a pit.", "Dig.", ["unused-term"]),
        ("DRY WELL. A pit.|DRY WELL. A hole.", "Dig a dry well.", ["duplicate-term"]),
        ("IN-FILL. Land.", "Infill is allowed.", ["near-term"]),
        ("ON SITE. Here.", "Use on-site pits and on-site drains.", ["near-term"]),
        (
            "ADMINISTRATIVE AUTHORITY. A clerk.",
            "Ask the administering authority. The administering authority decides.",
            ["near-term"],
        ),
        ("RESPONSIBLE PARTY. An owner.", "The responsible party, or the responsable party, pays.", ["near-term"]),
        ("FACILITY. A plant.|DRY WELL. A pit at facilities.", "Dig dry wells.", []),
        ("BEST PRACTICE or BP. A measure.|LOT, CORNER. A lot.", "Use BP's on corner lots.", []),
        ("STORM SEWER. A pipe.", "A storm sewer has a storm-sewer outfall.", []),
    ],
)
def test_terms(check, definitions, words, found):
    body = f"§ 1. Definitions.|{definitions}|§ 2. Rules.|{words}".replace("|", "\n")
    assert [each.code for each in check(body)] == found


def test_an_upper_case_catchline_is_not_a_term(check):
    assert check("§ 1. Sheds.\nA. PURPOSE. Sheds are small.") == []


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("The City Engineer signs it.", ["Village"]),
        ("A city, county, town or village may keep it.", []),
        ("Tell the Town of Elm, for the Town owns the road.", []),
        ("Tell the County.", []),
    ],
)
def test_a_leftover_name(check, words, found):
    body = f"§ 1. One.\nThe Village issues permits, and the Village Board hears appeals.\n{words}"
    assert [each.replacement for each in check(body)] == found


@pytest.mark.parametrize(
    ("words", "erratum", "meant"),
    [
        ("See Subsection A(4) below.", '"Subsection A(4) below" means A(3)', ("4-41A(3)",)),
        ("See Subsection A(4) below.", '"A(4)" means § 4-41A(1) to (3)', ("4-41A(1)", "4-41A(2)", "4-41A(3)")),
        ("See Subsection A(1) and (9).", '"(9)" means A(3)', ("4-41A(1)", "4-41A(3)")),
        ("See Subsection D.", '"Subsection D" means A except A(2)', ("4-41A(1)", "4-41A(3)")),
        ("Permits under Section may lapse.", '"under Section may" means this section', ("4-41",)),
        ("See § 4-43.", '"§ 4-43" means 4-42', ("4-42",)),
        ("See § 4-43.", '"§ 4-43" means 9-2B', ("9-2B",)),
    ],
)
def test_an_erratum_keeps_the_words_and_says_what_is_meant(outline, words, erratum, meant):
    document = outline(CHAPTER.format(f"{words}\n  erratum: {erratum}"))
    result = findings(document)
    assert (result.standing, len(result.acknowledged)) == ([], 1)
    assert [(each.text in words, each.meant) for each in citations(document)] == [(True, meant)]


@pytest.mark.parametrize(
    ("erratum", "said"),
    [
        ('"§ 4-4" means A', "has no citation"),
        ('"§" means A', "more than one"),
        ('"§ 4-43" means A(9)', "no provision"),
        ('"§ 4-43" means A(3) to (1)', "backwards"),
        ("§ 4-43 is A", "cannot be read"),
    ],
)
def test_a_faulty_erratum(check, erratum, said):
    (finding,) = check(CHAPTER.format(f"See § 4-43, then § 4-42.\n  erratum: {erratum}"))
    assert finding.code == "bad-erratum"
    assert said in finding.message


def test_the_suggested_erratum_answers_its_finding(check):
    words = "See Subsection A(1) through (7)."
    (finding,) = check(CHAPTER.format(words))
    assert check(CHAPTER.format(f"{words}\n  {finding.help[finding.help.index('erratum:') :]}")) == []


@pytest.mark.parametrize(
    ("dismissal", "standing"),
    [
        ('near-miss "§ 4-31A" because: It is the sign permit.', []),
        ('near-miss "§ 4-31A"', ["near-miss", "bad-dismissal"]),
        ('near-mis "§ 4-31A" because: So.', ["near-miss", "bad-dismissal"]),
        ('near-miss "§ 4-3" because: So.', ["near-miss", "unused-dismissal"]),
        ('not-this "§ 4-31A" because: So.', ["near-miss", "unused-dismissal"]),
    ],
)
def test_dismissals(outline, dismissal, standing):
    result = findings(outline(CHAPTER.format(f"See § 4-31A.\n  dismiss: {dismissal}")))
    assert [each.code for each in result.standing] == standing
    assert [reason for _, reason in result.dismissed] == ([] if standing else ["It is the sign permit."])
