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
