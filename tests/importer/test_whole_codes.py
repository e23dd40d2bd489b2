"""Files that bind several instruments, and the ways in which their sections are headed."""

import pytest

from ordc.outputs.export.word import as_docx
from ordc.pipeline import compile_source
from support.documents import docx, paragraph

BOUND = """\
CODE OF ORDINANCES OF THE TOWN OF BIRCH POINT, MAINE
PART I - CHARTER
ARTICLE I. - POWERS
Sec. 1-1. - Name.
The town keeps its name.
Sec. 2-1. - Seal.
It has a seal.
Chapter 1 - GENERAL
Sec. 1-1. - Title.
This is the code.
Sec. 1-2. - Fees.
Fees are in Schedule A.
SCHEDULE A
(a) Mooring, $9.
(b) Launch, $3.
Chapter 2 - BOATS
Sec. 2-1. - Speed.
Go slowly.
APPENDIX B - SUBDIVISIONS
ARTICLE I. - PLATS
Sec. 1. - Filing.
File a plat.
ARTICLE II. - ROADS
Sec. 1. - Width.
A road is wide.
CODE COMPARATIVE TABLE
1-1 Ord. 4
"""
ADDRESSES = (
    "charter:1-1 charter:2-1 1-1 1-2 schedule-a schedule-a(a) schedule-a(b) 2-1 appendix-b-article-i:1 "
    "appendix-b-article-ii:1 code-comparative-table"
)


def test_each_instrument_has_its_own_numbering(imported, addresses):
    document = imported(BOUND).document
    assert addresses(BOUND) == ADDRESSES
    assert document.setting("ordinance") == BOUND.partition("\n")[0]
    assert document.setting("jurisdiction") == "Town of Birch Point, Maine"


def test_instruments_come_back_from_word(imported, addresses):
    compiled = compile_source(imported(BOUND).text, "code.ord")
    assert addresses(as_docx(compiled.document, compiled.program), "code.docx") == ADDRESSES


def test_a_charter_alone_keeps_bare_addresses(addresses):
    assert addresses("CHARTER\nSec. 1. - Name.\nIt is ours.\nSec. 2. - Seal.\nIt is round.") == "1 2"


def test_one_repeated_number_opens_no_instrument(addresses):
    text = "Sec. 4-1. - Oars.\nWords.\nSec. 4-2. - Sails.\nWords.\n"
    text += "ARTICLE II. - MORE\nSec. 4-2. - Masts.\nWords.\nSec. 4-3. - Keels.\nWords."
    assert addresses(text) == "4-1 4-2 4-2 4-3"


HEADED = {
    "bare with a dash": ("801. - Title.\nWords.\n802. - Scope.\nWords.", "801 802"),
    "bare hundreds": ("801. Title\nWords.\n802. Scope\nWords.\n901. Fees\nWords.", "801 802 901"),
    "captions": ("1. Authority.\nWe act.\n1. Parks;\n2. Lanes.\n2. Purpose. Lanes shall be safe.", "1 1.1 1.2 2"),
    "captions in an appendix": (
        "Sec. 1-1. - Oars.\nWords.\nSec. 1-2. - Sails.\nWords.\nSec. 1-3. - Masts.\nWords.\nAPPENDIX A - PLATS\n"
        "1. Authority.\nWe act.\n2. Purpose.\nIt is good.",
        "1-1 1-2 1-3 appendix-a:1 appendix-a:2",
    ),
    "decimals over lists": (
        "1. YARDS\n1.1 Front\n1. Mow it.\n2. Rake it.\n1.2 Rear\nPave it.",
        "1 1.1 1.1.1 1.1.2 1.2",
    ),
    "bracketed": ("Sec. 3-1. - Oars.\nWords.\n[Sec. 3-2. - Costs.]\nWords.", "3-1 3-2"),
    "bulleted": ("• Sec. 3-1. - Oars.\nWords.\n• Sec. 3-2. - Sails.\nWords.", "3-1 3-2"),
    "run in": ("Section 3.1 Oars\nWords.\nSection 3.2 Sails and Masts. A mast shall be stayed.", "3.1 3.2"),
    "spelled": ("Section Twenty. Oars.\nWords.\nSection Twenty-one. Sails.\nWords.", "20 21"),
    "a model code set out": (
        "Sec. 5-1. - Pipes.\nIt is amended.\nCHAPTER 3\nSEC. 301\n301.7 Leaks. Mend them.\nSec. 5-2. - Fees.\nPay.",
        "5-1 5-2",
    ),
    "items run in": (
        "§ 1. Oars.\n(a) Row.\n(b) Tags: (1) Ask for one. (2) Wear it.\n(c) Pay.",
        "1 1(a) 1(b) 1(b)(1) 1(b)(2) 1(c)",
    ),
    "doubled markers": ("§ 1. Oars.\n1. a. Row.\n2. b. Rest.", "1 1a 1b"),
    "a range that starts too soon": ("Sec. 1-1. - Oars.\nRow.\nSecs. 1-1—1-9. - Reserved.", "1-1"),
}


@pytest.mark.parametrize("kind", HEADED)
def test_headings(addresses, kind):
    text, expected = HEADED[kind]
    assert addresses(text) == expected


def test_a_list_that_runs_past_a_hundred_heads_nothing(imported):
    text = "Section 1. Terms.\n" + "".join(f"{n}. Term. It has a meaning.\n" for n in range(1, 104))
    assert sum(not each.depth for each in imported(text).document.provisions) == 1


def test_short_sections_that_recur_are_no_contents(imported):
    district = "SECTION 1. SIGNS: See ARTICLE X.\nSECTION 2. HEIGHT:\nUp to 30 feet\nSECTION 3. YARDS: None.\n"
    result = imported("".join(f"ARTICLE {number}\n{district}" for number in ("I", "II", "III")))
    assert (len(result.document.provisions), result.set_aside) == (9, ())


def test_contents_with_page_numbers_go_and_a_list_of_fees_stays(imported):
    text = "Section 1.1 Oars ...... 1\nSection 1.2 Sails ...... 2\nSection 1.1 Oars\nRow.\nSection 1.2 Sails\nFees:\n"
    result = imported(text + "Small sail ...... 5\nLarge sail ...... 9\n")
    assert [aside.line for aside in result.set_aside] == [1, 2]


def test_a_line_of_law_at_the_top_of_each_page_is_no_running_head(imported):
    pages = [
        f"Town Code {page}\nLeast lot width: {width} feet\n§ {page}. Zone {page}.\nWords.\n"
        for page, width in enumerate((60, 80, 120, 200), 1)
    ]
    assert [aside.text for aside in imported("\f".join(pages)).set_aside] == [f"Town Code {n}" for n in range(1, 5)]


def test_a_browser_s_page_heads_in_a_word_file(words):
    body = ["§ 1. Oars.", "An oar shall be", "1/5/2020 Town Code", "3/9", "made of ash."]
    assert words(docx(*map(paragraph, body)), "code.docx") == {"1": "Oars. An oar shall be made of ash."}


UPKEEP = "The owner of a tower shall keep it in repair at all times, and pay what the board sets."
HABITS = {
    "1.0 PURPOSE\n~\n2.0 TOWERS\n2.1 ~\n2.2 ~\n3.0 FEES\n~": "1.0 2.0 2.1 2.2 3.0",
    "101 Title\n~\n102 Scope\n~\n201 Yards\n~\n202 Signs\n~": "101 102 201 202",
    "1.1\nTitle\n~\n1.2\nScope\n~\n2.1\nYards\n~": "1.1 1.2 2.1",
    "Rule 1.1. Title.\n~\nRule 1.2. Scope.\n~\nRule 2.1. Yards.\n~": "1.1 1.2 2.1",
    "Section 4.A Title\n~\nSection 4.B Scope\n~\nSection 5.A Yards\n~": "4A 4B 5A",
    "A-1 Title\n~\nA-2 Scope\n~\nB-1 Yards\n~": "A-1 A-2 B-1",
    "A. Title\n~\nB. Scope\n~\nC. Yards\n1. ~\n2. ~": "A B C C.1 C.2",
    "PART 1 - USES\n1. ~\n2. ~\nPART 2 - FEES\n3. ~": "1 2 3",
    "Article 1, Section 1. Name\n~\nArticle 1, Section 2. Seal\n~\nArticle 2, Section 1. Fees\n~": (
        "article-1:1 article-1:2 article-2:1"
    ),
    "SECTION:\n4-1: Signs\n4-2: Fees\n4A-1: Zone\n4-1: SIGNS:\n~\n4-2: FEES:\n~\n4A-1: ZONE:\n~": "4-1 4-2 4A-1",
    "§ 9. Lots.\n(A.) Placing.\n(1.) ~\n(2.) ~\n(B.) ~": "9 9(A) 9(A)(1) 9(A)(2) 9(B)",
}


@pytest.mark.parametrize("text", HABITS, ids=HABITS.values())
def test_a_document_s_own_way_of_heading_sections(addresses, text):
    assert addresses(text.replace("~", UPKEEP)) == HABITS[text]


def test_a_list_that_runs_into_three_figures_heads_no_sections(addresses):
    items = "".join(f"{number}. Tower Kind. {UPKEEP}\n" for number in range(1, 110))
    assert addresses(f"Section 1. Towers.\n{items}").endswith(" 1.108 1.109")


@pytest.mark.parametrize(
    "text",
    [
        "ARTICLE I\nSection 1. Height 35\nSection 2. Yard 25\nARTICLE II\nSection 1. Height 45\nSection 2. Yard 20",
        f"Sec. 1-1. Fees.\n1-1.1 Dogs ........ 5\n1-1.2 Kennels ........ 25\nSec. 1-2. Towers.\n{UPKEEP}",
        "".join(f"{hundred}0{unit} Tower Kind\n" for hundred in "1234" for unit in "123456"),
    ],
)
def test_short_law_is_no_table_of_contents_and_its_numbers_count_no_lines(imported, text):
    assert [aside for aside in imported(text).set_aside if not aside.reason.startswith("labels")] == []
