"""Instruments, decimal sections, other sources, and what is no fault in a town's own text."""

import pytest

from ordc.text.document.addresses import resolve
from ordc.text.document.checks import blocks, by_harm, check_document, findings
from ordc.text.document.citations import citations
from ordc.text.document.reader import read_document

BOUND = """instrument: charter|PART I. CHARTER|§ 1-1. Name.|§ 1-2. Powers.|(a) To sue.|(b) To tax.|(c) {charter}
|instrument: main|THE CODE|§ 1-1. Title.|{code}|§ 1-2. Fines.|(a) One.|(b) Two.
|instrument: schedule-a|SCHEDULE A|(a) Stalls.|(b) Carts."""
CHAPTER = "Chapter 5. Markets|§ 5-1. Stalls.|(a) A stall needs a licence.|(b) {}|§ 5-2. Hours.|Dawn.|§ 5-3. Fees.|Five."
NUMBERED = "Chapter 1. Markets|Section 1. Stalls.|This chapter governs.|Section 2. Area.|{}|Section 3. Map.|A map."


def source(lines, id="town", header="", imported=True):
    body = lines.replace("\n", "").replace("|", "\n\n")
    document, faults = read_document(f"ordinance: Town\n  id: {id}\n{header}\n{body}", "town.ord", imported=imported)
    assert faults == []
    return document


def codes(lines, **options):
    return [each.code for each in findings(source(lines), **options).standing]


def test_each_instrument_has_addresses_of_its_own():
    document = source(BOUND.format(charter="Three.", code="Words."))
    tops = [each.address for each in document.provisions if not each.depth]
    assert tops == ["charter:1-1", "charter:1-2", "1-1", "1-2", "schedule-a"]
    assert document.by_address["schedule-a(b)"].text == "Carts."
    assert check_document(document) == []
    written = [("1-2(a)", "charter:1-1"), ("main:1-2(a)", "charter:1-1"), ("charter:1-2(a)", "1-1")]
    assert [resolve(document, *each) for each in written] == ["charter:1-2(a)", "1-2(a)", "charter:1-2(a)"]


@pytest.mark.parametrize(
    ("charter", "code", "to", "status"),
    [
        ("See section 1-2(a).", "Words.", "charter:1-2(a)", "ok"),
        ("See section 1-2(a) of this Code.", "Words.", "1-2(a)", "ok"),
        ("Three.", "See section 1-2(b).", "1-2(b)", "ok"),
        ("Three.", "See section 1-2(c).", "1-2(c)", "missing"),
        ("Three.", "See section 1-2(c) of the Town Charter.", "charter:1-2(c)", "ok"),
        ("Three.", "See Charter § 1-2(d).", "charter:1-2(d)", "missing"),
    ],
)
def test_a_citation_resolves_in_the_right_instrument(charter, code, to, status):
    (citation,) = citations(source(BOUND.format(charter=charter, code=code)))
    assert (citation.to, citation.status) == ((to,), status)


@pytest.mark.parametrize(
    ("header", "lines", "parents"),
    [
        ("", "§ 4.2. A.|§ 4.2.1. B.|(a) C.|§ 4.20. D.", {"4.2": "", "4.2.1": "4.2", "4.2.1(a)": "4.2.1", "4.20": ""}),
        ("", "§ 12-9. A.|§ 12-9.1. B.", {"12-9": "", "12-9.1": ""}),
        ("  numbering: 1.1 (a)\n", "4.2 Kiosks|4.2.1 A kiosk shall pay.|2.5 acres", {"4.2": "", "4.2.1": "4.2"}),
        ("  numbering: 1. 1.1\n", "§ 2-9. A.|1. B.|1.1 C.", {"2-9": "", "2-9.1": "2-9", "2-9.1.1": "2-9.1"}),
    ],
)
def test_a_dotted_section_lies_within_its_parent(header, lines, parents):
    assert {each.address: each.parent for each in source(lines, header=header).provisions} == parents


def test_other_sources_are_targets_and_use_terms():
    general = source('§ 1-8. Penalty.|(a) "Offense" means a breach.|(b) Fines.', "general")
    chapter = source(CHAPTER.format("An offense is fined under § 1-8(b) and jailed under § 1-8(d)."))
    assert [(each.to, each.status) for each in citations(chapter, [general])] == [
        (("general:1-8(b)",), "ok"),
        (("general:1-8(d)",), "missing"),
    ]
    assert [each.code for each in check_document(general)] == ["unused-term"]
    assert check_document(general, others=[chapter]) == []


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (CHAPTER, "It rests on Ohio Const. art. XVIII, § III."),
        (CHAPTER, "It rests on the State Constitution, article IX, section II, paragraph IV."),
        (CHAPTER, "See subsection (f) of Code Section 12-5-30."),
        (CHAPTER, "See subsection (f) O.C.G.A. § 12-5-30."),
        (CHAPTER, "See section M of the health department's manual."),
        (CHAPTER, "See section 5-9 of the 1980 Code."),
        (CHAPTER, "List the item(s) and the division(s)."),
        (CHAPTER, 'Write: "Section ____ of the Code is amended".'),
        (CHAPTER, "Stalls close.|Editorial note: Subsection (f) was section 5-9."),
        (CHAPTER, "Stalls close.|(Ord. of 2-6-2001, § 5-9(a(1), b(2))"),
        (CHAPTER, "Stalls close under section 5-2. (4) Carts close too."),
        (CHAPTER, "Run (twenty four (24) hours) at one- hundred and sixty- five (165) feet."),
        (CHAPTER, "Pay according to the following schedule:"),
        (CHAPTER, "Stalls close.|CODE COMPARATIVE TABLE|Ord. 12, section 5-9"),
        (NUMBERED, "(1998 Ohio Laws, page 212, § 9)"),
        (NUMBERED, "Fines follow G. L. Chapter 55, Section 8B."),
        (NUMBERED, "Liens follow section 9 [section 3]."),
        (NUMBERED, "Township 8 North, Range 3 East|All of Sections 14 and 22."),
    ],
)
def test_what_is_not_a_fault(frame, words):
    assert codes(frame.format(words)) == []


@pytest.mark.parametrize(
    ("words", "mended"),
    [
        ("See Section5-1(h).", None),
        ("Give notice under subsection (d) of the hearing.", None),
        ("As the Act requires, see section 5-9.", None),
        ("See subsection A.", "subsection (a)"),
        ("See subsection (1).", "subsection (a)"),
    ],
)
def test_what_still_is_one_and_when_words_are_proposed(words, mended):
    (finding,) = findings(source(CHAPTER.format(words))).standing
    assert (finding.code, finding.replacement) == ("missing-target", mended)


def test_a_range_may_give_only_its_last_part():
    (citation,) = citations(source("§ 30.31 A.|Sections 30.32 through .34 govern.|§ 30.32 B.|§ 30.33 C.|§ 30.34 D."))
    assert citation.to == ("30.32", "30.33", "30.34")


@pytest.mark.parametrize(
    ("lines", "hidden"),
    [
        ("§ 2-1. A.|One thing.|See subsections (a) and (b).|(c)|(d)|§ 2-2. B.|See section 2-1(a).", "missing-target"),
        ("§ 2-1. A.|See section 2-2.|\\Sec. 2-2, - Hours.|Dawn.|§ 2-3. C.", "skipped-number"),
        ("§ 2-1. A.|Keep one hundred|(100) feet away.", "skipped-number"),
    ],
)
def test_a_doubtful_outline_is_reported_once(lines, hidden):
    assert codes(lines) == ["unread-outline"]
    assert hidden in codes(lines, thorough=True)
    assert hidden in [each.code for each in check_document(source(lines, imported=False))]


def test_extracts_from_a_model_code_skip_on_purpose():
    assert codes("§ 301. A.|§ 303. B.|See section 305.|§ 306. C.|§ 308. D.|§ 312. E.") == []


@pytest.mark.parametrize(
    ("glossary", "words", "found"),
    [
        ('§ 1-1. Hens.|(a) For purposes of this section, "roost" means a coop.', "Feed hens.", ["unused-term"]),
        ("§ 1-1. Definitions and rules of construction.|Counting of days. Leave out the first.", "Count.", []),
        ("§ 1-1. Definitions.|Building height means how tall.", "Limit the height of the building.", []),
        ("§ 1-1. Definitions.|Total daily load means a sum.", "Meet the TDL.", []),
        ('§ 1-1. Definitions.|Dealer means a seller.|"Dealer" does not include a farmer.', "A dealer pays.", []),
        ("§ 1-1. Definitions.|Tire processor means a plant.", "A tire processor does tire processing.", []),
        ("§ 1-1. Definitions.|Best use practicable means all.", "Make the best use practical.", ["near-term"]),
        ("§ 1-1. Definitions.|At-large means loose.", "An at-large dog is at large, or was at large.", []),
        ("§ 1-1. Definitions.|Setback means a distance.", "Set back sheds by the setback.", []),
    ],
)
def test_terms(glossary, words, found):
    assert codes(f"{glossary}|§ 1-2. Rules.|{words}") == found


def test_a_term_governs_the_spelling_of_its_own_chapter_only():
    lines = "§ 1-1. Definitions.|Guest house means a cottage.|§ 1-2. A.|A guest house.|§ {}. B.|A guesthouse."
    assert (codes(lines.format("1-3")), codes(lines.format("2-1"))) == (["near-term"], [])


def test_a_fault_in_imported_prose_is_an_error_that_does_not_block():
    for imported in (True, False):
        document = source(CHAPTER.format("See section 5-9."), imported=imported)
        (finding,) = check_document(document)
        assert (finding.severity, blocks(document, finding)) == ("error", not imported)


def test_findings_are_ranked_by_harm():
    lines = "§ 1-1. Definitions.|Roost means a coop.|§ 1-2. A.|(a) See subsection (e).|(c) Wait ten (12) days."
    ranked = [each.code for each in by_harm(findings(source(lines)).standing)]
    assert ranked == ["number-mismatch", "missing-target", "skipped-number", "unused-term"]


@pytest.mark.parametrize("article", ["VIII-", "IV."])
def test_a_number_may_start_with_its_articles_numeral(article):
    lines = f"§ {article}1. Dogs.|See Section {article}2(a) and Section {article}2(c).|§ {article}2. Cats.|(a) One."
    assert [(*each.to, each.status) for each in citations(source(lines))] == [
        (f"{article}2(a)", "ok"),
        (f"{article}2(c)", "missing"),
    ]


def test_a_mistyped_number_does_not_part_a_section_from_the_rest_of_it():
    lines = "§ 5.1. A.|§ 5.1.1. B.|§ 95.1.2. C.|§ 5.1.3. D.|§ 6.1. E."
    assert [each.parent for each in source(lines).provisions] == ["", "5.1", "5.1", "5.1", ""]
    assert findings(source(lines)).standing[0].message == "§ 95.1.2 stands among the parts of § 5.1"


@pytest.mark.parametrize("above", ["File this\n", "no rule: it concerns an\n  "])
def test_wrapped_words_start_no_instrument(above):
    document, _ = read_document(f"ordinance: A\n  id: a\n\n§ 1. A.\n\n{above}instrument: deed\n\n§ 2. B.", "a.ord")
    assert [each.address for each in document.provisions] == ["1", "2"]
