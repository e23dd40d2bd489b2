"""Invented law, laid out as each publisher lays it out."""

import pytest

from ordc.text.document.model import Paragraph

MUNICODE = """\
Chapter 2 - ADMINISTRATION[1]
Footnotes:
--- (1) ---
State Law reference— Home rule, O.C.G.A. § 36-35-1 et seq.
Sec. 2-1. - Meetings shall be open.     The council sits in public. (Code 1981, § 2-28)
Secs. 2-2—2-9. - Reserved.
ARTICLE II. - ETHICS
Sec. 2-10. - Definitions.     In this article:     Officer. (1)\tThe mayor. (2)\tThe clerk.     Gift means a thing.
Sec. 2-11. - Fines, etc., owed. (a)\tA breach brings:(1)\tA fine; or(2)\tA rebuke.(b)\tSee subsection (a) above.
Sec. 2-12. - Appeals.
Share Link to section
Print section
(a)
Appeal in a week.
(b)
Pay first.
(Ord. No. 5, 1-1-2000)
"""
AMERICAN_LEGAL = """\
CHAPTER 151:  YARDS
Section
General Provisions
   151.01   Definitions
Parking
   151.15   Driveways
   151.99   Penalty
GENERAL PROVISIONS
§ 151.01  DEFINITIONS.
   LOT.
      (1)   A parcel.
      (2)   A tract.
   YARD, FRONT.  An open space.
(`92 Code, § 4.01)  (Ord. 5, passed 1-1-90)
PARKING
§ 151.15  DRIVEWAYS
   (A)   (1)   Pave them.
      (2)   Drain them.
   (B)   Sweep them.
(Ord. 6, passed 10-13-94)  Penalty, see § 151.99
§§ 151.16 - 151.98  RESERVED.
§ 151.99  PENALTY.
   A fine.
Hosted by: American Legal Publishing
"""
ECODE360 = """\
Login
Home
Help
Town of Elm, NY
Print
Email
Chapter 122 Kites
§ 122-1 Word usage.
§ 122-2 Fees.
§ 122-1
Word usage.
[Amended 1-1-2001 by L.L. No. 1-2001]
A.
The following terms shall have the meanings indicated:
KITE
(1)
A sail.
(2)
A box.
TAIL
A ribbon.[1]
[1]
Editor's Note: A former definition was repealed.
B.
Other words are plain.
§ 122-2
Fees.
A.
Fees are:
Permit
Fee
Box kite
$10
Stunt kite
$20
B.
Pay the clerk.
§ 122-3 through § 122-9. (Reserved)
Privacy Policy Desktop View Terms of Use
"""
CODE_PUBLISHING = """\
Chapter 10.10
HEDGES

Sections:

10.10.010    Purpose.

10.10.020    Height.

10.10.010 Purpose.SHARE

Hedges give shade. [Ord. 11-02 § 1 (Exh. A).]

10.10.020 Height.

A. Trim them:

1. In May.

2. In June.

The Elm Municipal Code is current through Ordinance 24-01, passed January 9, 2024.
"""
COLONS = """\
SECTION:
9-4-1: Alleys
9-4-2: Storage Of Boats And Trailers In The Front Yards Of Corner Lots
within Residential Zones

9-4-1: ALLEYS: Nobody may leave a car, a cart or a truck standing in any alley of the
city overnight.

9-4-2: STORAGE OF BOATS AND TRAILERS IN THE FRONT YARDS OF CORNER LOTS WITHIN
RESIDENTIAL ZONES:
A. Boats.
B. Trailers.
"""
BARE_NUMBERS = """\
1164.01 METERS.
   (a)   They cost:
1.5 Inch meter $40
2.0 Inch meter $60
   (b)   Pay first.
1164.02 POOLS. (1) DEPTH. Shallow. (2) COVER. Tight.
"""
DECIMALS = "Section 4.1 Purpose\n4.1.1 Homes. They are allowed.\n4.1.2 A shop shall be small.\nSection 4.2 Yards\nWide."
BILL = """\
ORDINANCE NO. 22-4
WHEREAS, kites abound;
Section 1. Section 25.02.030 of the Code is amended as follows:
25.02.030 KITES.
(a) Fly low.
(b) Fly slow.
Section 2. Section 25.04.020(c) is amended to read:
(c) Not at night.
SECTION 3: That Chapter 9 is hereby amended by adding:
"Sec. 9-14. - Drones.
(a) None."
SECTION FOUR. This ordinance takes effect in 30 days.
PASSED this 5th day of May.
A. Person, City Clerk
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MUNICODE, "2-1 2-2 2-10 2-11 2-11(a) 2-11(a)(1) 2-11(a)(2) 2-11(b) 2-12 2-12(a) 2-12(b)"),
        (AMERICAN_LEGAL, "151.01 151.15 151.15(A) 151.15(A)(1) 151.15(A)(2) 151.15(B) 151.16 151.99"),
        (ECODE360, "122-1 122-1A 122-1B 122-2 122-2A 122-2B 122-3"),
        (CODE_PUBLISHING, "10.10.010 10.10.020 10.10.020A 10.10.020A.1 10.10.020A.2"),
        (COLONS, "9-4-1 9-4-2 9-4-2A 9-4-2B"),
        (BARE_NUMBERS, "1164.01 1164.01(a) 1164.01(b) 1164.02 1164.02(1) 1164.02(2)"),
        (DECIMALS, "4.1 4.1.1 4.1.2 4.2"),
        (BILL, "1 25.02.030 25.02.030(a) 25.02.030(b) 2 2(c) 3 9-14 9-14(a) 4"),
        ("1. Purpose\nOrder.\n2. Scope\n(a) All.\n(b) Some.", "1 2 2(a) 2(b)"),
        ("ARTICLE I. NAME\nIt is Elm.\nARTICLE II. SEAL\nA. Round.\nB. Red.", "I II II.A II.B"),
    ],
    ids=["municode", "amlegal", "ecode", "codepub", "colons", "bare", "decimals", "bill", "plain", "articles"],
)
@pytest.mark.parametrize("space", [" ", "\u00a0", "\u2003"], ids=["space", "no-break", "em"])
def test_outline(addresses, text, expected, space):
    assert addresses(text.replace(" ", space)) == expected


def parts(document, address, kind):
    return [
        part.text for part in document.by_address[address].body if isinstance(part, Paragraph) and part.kind == kind
    ]


def test_furniture_and_contents_are_set_aside_and_listed(imported):
    result = imported(ECODE360)
    assert {(aside.reason, aside.text) for aside in result.set_aside} >= {
        ("page menus", "Town of Elm, NY"),
        ("page menus", "Privacy Policy Desktop View Terms of Use"),
        ("table of contents", "§ 122-2 Fees."),
    }
    assert "Login" not in result.text
    assert result.document.setting("ordinance") == "Chapter 122 Kites"


def test_terms_tables_titles_and_ranges(imported):
    document = imported(ECODE360).document
    assert parts(document, "122-1A", "term") == ["KITE", "TAIL"]
    assert parts(document, "122-2A", "table") == ["| Permit     | Fee | | Box kite   | $10 | | Stunt kite | $20 |"]
    assert document.by_address["122-3"].through == "122-9"
    assert imported(MUNICODE).document.by_address["2-1"].title == "Meetings shall be open."
    assert imported(COLONS).document.by_address["9-4-2"].title.endswith("WITHIN RESIDENTIAL ZONES:")


def test_a_caption_in_capitals_is_no_term(imported):
    assert parts(imported(BARE_NUMBERS).document, "1164.02(1)", "term") == []
    assert parts(imported(AMERICAN_LEGAL).document, "151.01", "term") == ["LOT.", "YARD, FRONT."]


def test_history_is_the_sections_and_an_article_heading_nobodys(imported):
    document = imported(MUNICODE).document
    assert document.by_address["2-12"].text == "Appeals. (Ord. No. 5, 1-1-2000)"
    assert document.by_address["2-2"].text == "Reserved."
    assert document.divisions[-1].heading.text == "ARTICLE II. - ETHICS"


def test_a_citation_that_starts_a_line_is_no_heading(addresses):
    text = (
        "§ 3-1. Rail.\nThe agency shall inspect each track and yard as is provided in 49 U.S.C.\n§ 20101. It reports.\n"
        "The agency shall also answer for each of the things that are set out in\nSection 3-2. No fee is due.\n"
        "Section 3-2 does not bind the county.\n§ 3-2. Fees.\nNone."
    )
    assert addresses(text) == "3-1 3-2"


def test_headings_out_of_order_are_still_headings(addresses):
    numbers = "5.04.010 5.04.030 5.04.020 5.04.040"
    assert addresses("".join(f"{number} TITLE.\nWords here.\n" for number in numbers.split())) == numbers


def test_a_flattened_table_with_spanning_heads_and_a_short_row(imported):
    cells = "Limits,Homes,Shops,Zone,Day,Night,Day,Night,North,50,40,60,55,South,45,35,East,1,2,3,4,West,5,6,7,8"
    result = imported("§ 1. Noise.\nThe limits are:\n" + cells.replace(",", "\n"))
    table = " ".join(filter(None, result.text.split(" ")))
    assert "| | Homes | | Shops | |\n| Zone | Day | Night | Day | Night |\n| North | 50 | 40 | 60 | 55 |" in table
    assert any('"South" has 3 of 5 cells' in guess.message for guess in result.guesses)


def test_a_table_copied_with_tabs(imported):
    assert (
        "| Use  | Spaces |\n| Home | 2      |"
        in imported("§ 1. Cars.\nUse\tSpaces\nHome\t2\n(a)\tOne.\n(b)\tTwo.").text
    )


@pytest.mark.parametrize("page_end", ["\f", ""], ids=["form feeds", "none"])
def test_running_heads_and_feet(imported, page_end):
    lines = ["§ 1. Rules.", *(f"({number}) Rule {'x' * number} holds." for number in range(1, 80))]
    pages = ["\n".join(["ELM TOWN CODE", *lines[at * 16 : at * 16 + 16], f"Ord 89 {at + 1} 2018\n"]) for at in range(5)]
    result = imported(page_end.join(pages))
    assert len(result.document.provisions) == 80
    assert "ELM" not in result.text
    assert [aside.reason for aside in result.set_aside] == ["page headers and footers"] * 10


def test_line_numbers_in_the_margin_of_a_bill(words):
    lines = ["Section 1. Kites.", *(f"({letter}) Fly well." for letter in "abcdefghijk")]
    found = words("\n".join(f"{number}   {line}" for number, line in enumerate(lines, 1)))
    assert (len(found), found["1(k)"]) == (12, "Fly well.")
