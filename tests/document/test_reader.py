import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordc.base.decoding import decode
from ordc.text.document.checks import check_document
from ordc.text.document.citations import citations
from ordc.text.document.model import Paragraph
from ordc.text.document.passages import printed
from ordc.text.document.reader import read_document
from ordc.text.document.slips import escape

SOURCE = """\
ordinance: Sheds
  id: sheds
  notice: A restatement,
    not the enacted words.

ARTICLE I. Yards

§ 7-1. Definitions.

# A comment.
SHED or OUTBUILDING
A roofed store, "lean-to" included, of at most
(10) feet in height.

  fact: floor area, an area in square feet
    ask: How large is it?

§ 7-2. Permits.

A. Fees are:
| Small | $5 |
| Large | $9 |

  (1) See Subsection A.

    rule: fee is $5
      when floor area < 100 square feet
"""


def shown(document):
    formal = [(each.address, each.span.line, each.text) for each in document.statements]
    return [
        (each.address, each.marker.number, each.text.replace("“", '"').replace("”", '"'))
        for each in document.provisions
    ], formal


def test_a_source_is_sorted_into_its_parts():
    document, faults = read_document(SOURCE, "sheds.ord")
    kinds = {p.address: [getattr(part, "kind", None) or part.keyword for part in p.body] for p in document.provisions}
    assert faults == []
    assert kinds == {
        "7-1": ["term", "prose", "fact"],
        "7-2": [],
        "7-2A": ["prose", "table"],
        "7-2A(1)": ["prose", "rule"],
    }
    assert document.setting("notice") == "A restatement, not the enacted words."
    assert [(each.heading.text, each.before) for each in document.divisions] == [("ARTICLE I. Yards", 0)]
    assert document.statements[1].text == "rule: fee is $5 when floor area < 100 square feet"


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.replace("\n", "\r\n").encode("utf-8-sig"),
        SOURCE.replace('"lean-to"', "“lean-to”").encode("cp1252"),
        SOURCE.encode("utf-16"),
        SOURCE.replace(" ", "\u00a0").encode(),
        SOURCE.replace("  ", "\t").encode(),
        SOURCE.replace("\n", " \t\n").replace("A. ", "A.\u2003").encode(),
    ],
)
def test_a_file_saved_on_windows_reads_the_same(saved):
    document, faults = read_document(decode(saved), "sheds.ord")
    assert (shown(document), faults) == (shown(read_document(SOURCE, "sheds.ord")[0]), [])


@pytest.mark.parametrize(
    ("line", "number", "title"),
    [
        ("§ 12-1. Title.", "12-1", "Title."),
        ("Sec. 7.5-221. - Purpose.", "7.5-221", "Purpose."),
        ("Section 1.", "1", ""),
        ("SECTION IV: FEES", "IV", "FEES"),
        ("§ 20.14.010 When a permit is required", "20.14.010", "When a permit is required"),
        ("§ 8-1031.03a. Food.", "8-1031.03a", "Food."),
        ("21A.40.010 Purpose.", "21A.40.010", "Purpose."),
        ("§§ 12-6—12-9. Reserved.", "12-6", "Reserved."),
    ],
)
def test_headings_as_codes_print_them(outline, line, number, title):
    assert [(each.address, each.title) for each in outline(line).provisions] == [(number, title)]


@pytest.mark.parametrize(
    "line",
    [
        "Section 90 of that Act governs.",
        "§ 12-3 applies to sheds.",
        "Section 12-3A(2) does not apply.",
        "Section 404 Permits are issued by the Corps.",
        "§ 62.23, Wis. Stats., governs.",
        "a.m. hours are quiet.",
        "\\§ 2. Not a heading.",
    ],
)
def test_a_paragraph_that_starts_with_a_citation_is_prose(outline, line):
    assert [each.address for each in outline(f"§ 1. One.\n{line}").provisions] == ["1"]


@pytest.mark.parametrize(
    ("numbering", "markers", "addresses"),
    [
        ("A. (1) (a) [1]", "A. (1) (a) [1] [2] (b) B.", "A A(1) A(1)(a) A(1)(a)[1] A(1)(a)[2] A(1)(b) B"),
        ("(a) (1) a. 1.", "(a) (1) a. 1. 2. b. (2)", "(a) (a)(1) (a)(1)a (a)(1)a.1 (a)(1)a.2 (a)(1)b (a)(2)"),
        ("(a) (1) (A) (i)", "(a) (1) (A) (i) (ii) (B)", "(a) (a)(1) (a)(1)(A) (a)(1)(A)(i) (a)(1)(A)(ii) (a)(1)(B)"),
        ("(a) (1) (a)", "(a) (1) (a) (b) (2) (b)", "(a) (a)(1) (a)(1)(a) (a)(1)(b) (a)(2) (b)"),
        ("I. A.", "I. A. B. II.", "I I.A I.B II"),
        ("1. a)", "1. a) 2.", ".1 .1(a) .2"),
        ("", "(h) (1) (i) (ii) (i) (j)", "(h) (h)(1) (h)(1)(i) (h)(1)(ii) (i) (j)"),
        ("", "(h) (1) (i) (1)", "(h) (h)(1) (i) (i)(1)"),
        ("", "(a) (a-1) (1) (1A) (2) (b)", "(a) (a-1) (a-1)(1) (a-1)(1A) (a-1)(2) (b)"),
        ("", "(y) (z) (aa) (bb)", "(y) (z) (aa) (bb)"),
        ("", "(i) (i-I) (ii) (I) (I-A)", "(i) (i-I) (ii) (ii)(I) (ii)(I-A)"),
        ("A. 1. a.", "A. 1. a.", "A A.1 A.1.a"),
        ("", "(a) (c)(1) (2) (f)", "(a) (c) (c)(1) (c)(2) (f)"),
    ],
)
def test_the_sequence_of_markers_gives_the_depth(outline, numbering, markers, addresses):
    body = "\n".join(["§ 4. Four.", *(f"{marker} Words." for marker in markers.split())])
    document = outline(body, **({"numbering": numbering} if numbering else {}))
    assert [each.address for each in document.provisions[1:]] == [f"4{each}" for each in addresses.split()]


@pytest.mark.parametrize(("indent", "address"), [("", "4(i)"), ("    ", "4(h)(1)(i)")])
def test_indentation_breaks_a_tie(outline, indent, address):
    assert outline(f"§ 4. Four.\n(h) H.\n  (1) One.\n{indent}(i) Words.").provisions[-1].address == address


def test_indentation_does_not_overrule_the_sequence_unless_the_header_says_so(outline):
    body = "§ 4. Four.\n(a) A.\n  (b) B."
    assert outline(body).provisions[-1].address == "4(b)"
    assert outline(body, numbering="(a), as indented").provisions[-1].address == "4(a)(b)"


def test_words_set_to_the_left_resume_the_parent(outline):
    document = outline("§ 4. Four.\nA. Show:\n  (1) a plan;\nand pay the fee.\n  rule: fee is $5\n  (2) a deed.")
    assert document.by_address["4A"].text == "Show: and pay the fee."
    assert [document.statements[0].address, document.provisions[-1].address] == ["4A", "4A(2)"]


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("BEST MANAGEMENT PRACTICE or BMP\nA measure.", "BEST MANAGEMENT PRACTICE or BMP"),
        ("TR-55\nA manual.", "TR-55"),
        ("(1) DESIGN STORM\nA storm.", "DESIGN STORM"),
        ("(1) DESIGN STORM. A storm.", "DESIGN STORM."),
        ("(1)\nDESIGN STORM\nA storm.", "DESIGN STORM"),
        ("BMPs shall be kept.", None),
        ("\\NO PARKING", None),
    ],
)
def test_terms(read, words, term):
    first = read(f"§ 1. Terms.\n\n{words}")[0].provisions[-1].body[0]
    assert (first.text if first.kind == "term" else None) == term


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("  rul: x is yes", "stray-formal"),
        ("  Rule: x is yes", "stray-formal"),
        ("RULE: x is yes", "stray-formal"),
        ("  rule : x is yes", "stray-formal"),
        ("  exemption: from this chapter", "stray-formal"),
        ("  condition: x is yes", "stray-formal"),
        ("  exempt from this chapter", "stray-formal"),
        ("B. rule: x is yes", "stray-formal"),
        ("B. Sheds are small. rule: x is yes", "stray-formal"),
        ("  rule: x is yes\n  when y", "stray-formal"),
        ("  rule: x is yes\n  When y", "stray-formal"),
        ("  rule: x is yes\n\n  despite B", "stray-formal"),
        ("  rule: x is yes when y\nand z", "stray-formal"),
        ("  fact: y, yes or no\n  ask: Is it so?", "stray-formal"),
        ("  fact: y, yes or no\n\nassume: no", "stray-formal"),
        ("example: One\ngiven y is no", "stray-formal"),
        ("example: One\n  given y is no\n\nexpect x is no", "stray-formal"),
        ('  table: x by y\n  | "a" | 1 |', "stray-formal"),
        ("  rule: x is yes\n\n    [New] Words.", "new-marker"),
        ("§ [new]. Title.\n\n  rule: x is yes", "new-marker"),
        ("B.Next one.\n\n  rule: x is yes", "bad-marker"),
        ("**B.** Next one.\n\n  rule: x is yes", "bad-marker"),
        ("  rule: x is yes\nB. Next.", "swallowed-marker"),
        ("  reading: We read it so.\n    B. Next.", "swallowed-marker"),
        ("  rule: x is yes\n§ 2. Two.", "swallowed-marker"),
        ("More words.\nB. Next.\n\n  rule: x is yes", "swallowed-marker"),
        ("§ 2. Two.\nA. First.\n\n  rule: x is yes", "swallowed-marker"),
        ("More words.\n§ 2. Two.\n\n  rule: x is yes", "swallowed-marker"),
    ],
)
def test_nothing_formal_turns_into_prose_unseen(read, lines, code):
    faults = read(f"§ 1. One.\n\nA. Words.\n\n{lines}\n")[1]
    assert [(fault.code, fault.severity) for fault in faults] == [(code, "error")]


@pytest.mark.parametrize(
    "lines",
    [
        "Example: A shed of 90 square feet.",
        "More words.\nB. Next.",
        "Words.\n(1) a plan",
        "1-2. Fees.\n  rule: x is yes",
    ],
)
def test_what_could_be_honest_prose_is_only_queried(read, lines):
    assert [fault.severity for fault in read(f"§ 1. One.\n\nA. Words.\n\n{lines}\n")[1]] == ["warning"]


@pytest.mark.parametrize(
    "lines",
    [
        "B. A shed is\n   exempt from this chapter\n   when it is small.",
        "B. It shall stand ten\n(10) feet back under\n§ 1-2. The clerk decides.\n\n  rule: x is yes",
        "B. It shall meet subsections (1), and\n(1) of this section.\n\n  rule: x is yes",
        "B. Exemptions: farms and forests.",
        "\\rule: of thumb",
    ],
)
def test_wrapped_prose_is_left_alone(read, lines):
    assert read(f"§ 1. One.\n\nA. Words.\n\n{lines}\n")[1] == []


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("", "no header"),
        ("ordinance: Sheds\n", 'no "id:"'),
        ("ordinance: Sheds\n  id: ../up\n", "cannot be an id"),
        ("ordinance: Sheds\n  id: a\n  id: b\n", "twice"),
        ("ordinance: Sheds\n  id: a\n  efective: May 1, 2020\n", "not a setting"),
        ("ordinance: Sheds\n  id: a\n  numbering: B. (1)\n", "first marker"),
        ("ordinance:\n  id: a\n", "nothing follows"),
    ],
)
def test_a_faulty_header(header, said):
    (fault,) = read_document(f"{header}\n§ 1. One.\n", "")[1]
    assert said in fault.message


def test_a_rule_under_a_marker_above_the_first_section_is_an_error(read):
    assert [(each.code, each.severity) for each in read("A. Words.\n\n  rule: x is yes")[1]] == [
        ("no-section", "error")
    ]


def test_nesting_is_limited(read):
    assert read("§ 1. One.\n\n" + "(a)(1)" * 50 + " Deep.")[1] == []
    assert [fault.code for fault in read("§ 1. One.\n\n" + "(a)(1)" * 5000 + " Deep.")[1]] == ["too-deep"]


FRAGMENTS = [
    *[
        "§",
        "§§",
        "Section",
        "subsection",
        "paragraph",
        "this",
        "of",
        "the",
        "Act",
        "thereof",
        "above",
        "below",
        "and",
        "through",
        ",",
        ".",
        ":",
        "-",
        "—",
        "|",
        "#",
        "\\",
        "(",
        ")",
        "1",
        "1-2",
        "1-3A",
    ],
    *[
        "(a)",
        "(b)",
        "(1)",
        "(i)",
        "[1]",
        "A.",
        "B",
        "a.",
        "1.",
        "ten",
        "(12)",
        "TERM",
        "means",
        '"lot"',
        "City",
        "Reserved.",
        "rule:",
        "erratum:",
        "dismiss:",
        "when",
        "id:",
    ],
    *["\n", "\n\n", "\n\n  ", "\t", "\u00a0", "\n\n§ 1-2. ", "\n\n(a) ", 'erratum: "(a)" means ', "Wis. Stats."],
]
WORDS = st.lists(st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from([" ", " ", ""])).map("".join), max_size=40).map(
    "".join
)


@settings(max_examples=400)
@given(WORDS)
def test_any_text_is_read_and_checked_and_every_span_is_true(read, words):
    document, faults = read(f"§ 1-1. Definitions.\n\n(a) {words}")
    for finding in (*faults, *check_document(document)):
        assert 1 <= finding.span.line <= finding.span.end_line <= len(document.lines)
    for citation in citations(document):
        assert all(printed(document, target.span) in citation.text for target in citation.targets)


@settings(max_examples=300)
@given(WORDS.map(lambda words: " ".join(words.split())).filter(bool), st.booleans())
def test_any_words_can_be_escaped(read, words, after_marker):
    opening = "(a) " if after_marker else "(a)\n\n"
    document, faults = read(f"§ 1. One.\n\n{opening}{escape(words, after_marker=after_marker)}\n\n§ 2. Two.")
    assert faults == []
    assert [(each.address, each.text) for each in document.provisions[1:]] == [("1(a)", words), ("2", "Two.")]
    assert all(isinstance(part, Paragraph) for part in document.provisions[1].body)


@pytest.mark.parametrize(
    "lines",
    [
        "    rule: x is yes\n  only: when y",
        "Second paragraph of (1).\n\n    rule: x is yes",
    ],
)
def test_a_rule_indented_as_if_under_another_provision_is_queried(read, lines):
    assert [fault.code for fault in read(f"§ 1. One.\n\nA. Words.\n\n  (1) Item.\n\n{lines}")[1]] == [
        "misplaced-formal"
    ]


def test_a_list_may_run_past_999_but_a_year_is_no_marker(outline):
    assert len(outline("§ 1. One.\n(2019) was wet.").provisions) == 1
    assert (
        outline("§ 1. One.\n" + "".join(f"({n}) Words.\n" for n in range(1, 1002))).provisions[-1].address == "1(1001)"
    )
