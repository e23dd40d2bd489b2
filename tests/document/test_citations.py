import pytest

from ordc.text.document.citations import citations
from ordc.text.document.passages import printed

STYLES = {
    "municode": ("12-1 12-2 12-3", "(a) (1) a. 1. 2. b. (2) (b) (1) (2) (c)"),
    "ecode": ("4-40 4-41 4-42", "A. (1) (a) [1] [2] (b) (2) B. (1) (2) C."),
    "amlegal": ("150.01 150.02 150.03", "(A) (1) (a) 1. 2. (b) (2) (B) (1) (2) (C)"),
    "codepub": ("20.14.010 20.14.020 20.14.030", "A. 1. a. i. ii. b. 2. B. 1. 2. C."),
    "dc": ("25-301 25-302 25-311", "(a) (1) (A) (i) (ii) (B) (2) (b) (1) (2) (c)"),
    "bill": ("1 2 3", "(a) (1) (A) (i) (ii) (B) (2) (b) (1) (2) (c)"),
}


@pytest.fixture
def cited(outline):
    """The citations in some words, which stand in the second paragraph of the second part of the second section."""

    def run(style, words):
        numbers, markers = (each.split() for each in STYLES[style])
        lines = []
        for number in numbers:
            lines += [f"§ {number}. Title.", *(f"{marker} Words." for marker in markers)]
        lines[22] += f" {words}"
        return citations(outline("\n".join(lines)))

    return run


@pytest.mark.parametrize(
    ("style", "words", "to"),
    [
        ("ecode", "§ 4-40A(1)(a)[1] and [2]", "4-40A(1)(a)[1] 4-40A(1)(a)[2]"),
        ("ecode", "§§ 4-40 through 4-42", "4-40 4-41 4-42"),
        ("ecode", "Subsection A(1)(b) and (2)", "4-41A(1)(b) 4-41A(2)"),
        ("ecode", "Subsections A to C", "4-41A 4-41B 4-41C"),
        ("ecode", "Subsection A(1) through B(1)", "4-41A(1) 4-41A(2) 4-41B(1)"),
        ("ecode", "§ 4–40B", "4-40B"),
        ("ecode", "§ 4-40, Subsection C", "4-40 4-40C"),
        ("municode", "Subsections (a)(1)a.1, 2 and b above", "12-2(a)(1)a.1 12-2(a)(1)a.2 12-2(a)(1)b"),
        ("municode", "subsections (a)(1)a-b", "12-2(a)(1)a 12-2(a)(1)b"),
        ("municode", "sections 12-1—12-3", "12-1 12-2 12-3"),
        ("municode", "items a. and b. above", "12-2(a)(1)a 12-2(a)(1)b"),
        ("municode", "section 12-1 (b)(2) of this Code", "12-1(b)(2)"),
        ("municode", "as in (a) or (c) of this section", "12-2(a) 12-2(c)"),
        ("municode", "as in 12-3(b)", "12-3(b)"),
        ("municode", "Section 12-3 of the Zoning Ordinance", "12-3"),
        ("municode", "section 12-1, 30 days after notice", "12-1"),
        ("municode", "It must (1) meet subsection (a)(1), and (2) pay", "12-2(a)(1)"),
        ("amlegal", "division (B)(1) of this section", "150.02(B)(1)"),
        ("amlegal", "§ 150.01(A)(1)(a)2. and Sec.150.03", "150.01(A)(1)(a)2 150.03"),
        ("codepub", "WCC 20.14.010(A)(2)", "20.14.010A.2"),
        ("codepub", "subsection A2 of this section", "20.14.020A.2"),
        ("codepub", "Section 20.14.030.B.2", "20.14.030B.2"),
        ("codepub", "paragraphs 1 and 2 of subsection A", "20.14.020A.1 20.14.020A.2"),
        ("dc", "paragraph (2) of subsection (a) of this section", "25-302(a)(2)"),
        ("dc", "paragraph (1) of this subsection", "25-302(b)(1)"),
        ("dc", "subsections (a) and (c) of § 25-311", "25-311(a) 25-311(c)"),
        ("dc", "§ 25-301 and subsection (c) thereof", "25-301 25-301(c)"),
        ("bill", "Sections 1 and 3 of this local law", "1 3"),
    ],
)
def test_each_publishers_forms(cited, style, words, to):
    found = cited(style, words)
    assert [address for each in found for address in each.to] == to.split()
    assert {each.status for each in found} == {"ok"}


@pytest.mark.parametrize(
    ("style", "words", "status"),
    [
        ("municode", "§ 12-2(d)", "missing"),
        ("municode", "§ 12-9", "missing"),
        ("municode", "subsections (a)(1)-(4)", "missing"),
        ("municode", "issued under Section may lapse", "missing"),
        ("municode", "under § ___", "missing"),
        ("dc", "§ 25-305", "missing"),
        ("codepub", "WCC 20.14.040", "missing"),
        ("bill", "section 7 hereof", "missing"),
        ("municode", "section 1-8", "outside"),
        ("ecode", "§ 4-12", "outside"),
        ("dc", "§ 25-404", "outside"),
        ("amlegal", "§ 10.99", "outside"),
        ("codepub", "WCC 20.80.630", "outside"),
        ("municode", "O.C.G.A. § 12-2(z)", "external"),
        ("municode", "§ 12-9 of the Town Law", "external"),
        ("municode", "Tenn. Code Ann. § 12-9", "external"),
        ("municode", "§ NR 151.004, Wis. Adm. Code", "external"),
        ("municode", "Subch. V of Ch. NR 151, Wis. Adm. Code", "external"),
        ("amlegal", "§ 150.07, Florida Statutes", "external"),
        ("amlegal", "M.S. § 462.357, subd. 1e", "external"),
        ("amlegal", "40 CFR 150.09(b)", "external"),
        ("codepub", "RCW 20.14.090", "external"),
        ("dc", "subdivision (d) of Section 65852.2 of the Government Code", "external"),
        ("bill", "Section 3 of that Act", "external"),
        ("bill", "section 1 and section 9 of the Clean Water Act", "external"),
        ("bill", "G.L. c. 40A, § 3", "external"),
        ("bill", "a Section 404 permit", "external"),
    ],
)
def test_what_is_not_in_this_text(cited, style, words, status):
    assert {each.status for each in cited(style, words)} == {status}


@pytest.mark.parametrize(
    "words",
    [
        "Show cross-sections and conveyance sections of each channel.",
        "This section, and any subsection of it, applies in Section 16, Township 4 North.",
        "Under this section (1) pay and (2) wait.",
        "The wall is shown in section. A subdivision 5 acres in size is exempt.",
        "(Ord. No. 61-06, § 9, 8-17-06)",
        "It needs: (i) a plan; and (ii) a fee, unless clause (i) is waived.",
    ],
)
def test_words_that_only_look_like_citations(cited, words):
    assert cited("municode", words) == ()


def test_each_entry_has_its_own_span_across_a_wrapped_line(read):
    document, _ = read("§ 1. One.\n\n(a) See subsections (b)\nthrough (d) below.\n\n(b)\n\n(c)\n\n(d)")
    (citation,) = citations(document)
    assert (citation.text, citation.to) == ("subsections (b) through (d) below", ("1(b)", "1(c)", "1(d)"))
    assert [(printed(document, each.span), each.provision) for each in citation.targets] == [
        ("(b)", "1(b)"),
        ("(d)", "1(d)"),
    ]


def test_a_reserved_number_links_to_the_heading_that_covers_it(outline):
    (citation,) = citations(outline("§ 2-5. Fees.\nSee § 2-7.\n§§ 2-6—2-9. Reserved."))
    assert (citation.status, citation.to, citation.targets[0].provision) == ("ok", ("2-7",), "2-6")


def test_a_text_that_calls_itself_an_article_is_not_the_whole_chapter(outline):
    document = outline("§ 2-1. One.\nUnder this article, see § 2-40 and then § 2-41 of this article.")
    assert [each.status for each in citations(document)] == ["outside", "missing"]
