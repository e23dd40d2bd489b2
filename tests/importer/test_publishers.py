"""The habits of particular publishers, and the accidents of copying from them."""

import textwrap

import pytest

from ordc.text.document.checks import findings

KITES = (
    "§ 7-101. Kites.\n(a) Fly low.\n(a-1) See § 7-102(b).\n§ 7-102. Fees.\n(a) Pay.\n(b) Wait.\n"
    "§§ 7-103 to 7-105. Reserved.\n"
)


def codes(result):
    return [each.code for each in findings(result.document).standing]


@pytest.mark.parametrize(
    "saved",
    [
        KITES.replace("-", "\u2011"),
        KITES.replace("7-", "7–"),
        KITES.replace("\n", "\u2028"),
        KITES.replace("\n", "\x0b"),
        KITES.replace(") ", ")"),
        KITES.replace(") ", "). "),
    ],
)
def test_other_hyphens_line_ends_and_gaps(imported, addresses, saved):
    assert addresses(saved) == "7-101 7-101(a) 7-101(a-1) 7-102 7-102(a) 7-102(b) 7-103"
    assert codes(imported(saved)) == []


def test_a_dash_between_plain_numbers_is_still_a_range(imported):
    document = imported("§ 1. Kites.\nFly low.\n§§ 2–4. Reserved.\n§ 5. Fees.\nPay.").document
    assert document.by_address["2"].through == "4"


def test_markers_stuck_to_their_words_on_one_line(addresses):
    text = "Sec. 7-1. - Kites.\n(a)A kite shall be:(1)Light; and(2)Bright.(b)See the U.S.Code."
    assert addresses(text) == "7-1 7-1(a) 7-1(a)(1) 7-1(a)(2) 7-1(b)"


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("§ 5.04.020. Who shall pay.", "Who shall pay."),
        ("§ 5.04.020. eScooters.", "eScooters."),
        ("5.04.020 24-HOUR SHOPS.", "24-HOUR SHOPS."),
        ("Sec. 5.04.020. - [Hours.]   Shops close at ten.", "[Hours.]"),
    ],
)
def test_unusual_titles(imported, heading, title):
    document = imported(f"5.04.010 SCOPE.\nAll shops.\n{heading}\n(a) One.\n(b) Two.\n5.04.030 FEES.\nPay.").document
    assert document.by_address["5.04.020"].title == title


@pytest.mark.parametrize("vacant", ["(b)—(d) Reserved.", "(b) to (d) Repealed.", "(b)-(d) [Reserved]."])
def test_a_reserved_range_of_markers(imported, addresses, vacant):
    text = f"§ 1. Kites.\n(a) Fly low.\n{vacant}\n(e) Subsection (c) binds drones."
    assert addresses(text) == "1 1(a) 1(b) 1(e)"
    assert codes(imported(text)) == ["reserved-target"]


def test_a_reserved_range_with_two_signs(imported):
    text = "§ 9-1. Kites.\nSee § 9-3.\n§ 9-2. through § 9-4. (Reserved)\n§ 9-5. Fees.\nPay."
    assert codes(imported(text)) == ["reserved-target"]


def test_footnotes_on_the_line_of_an_article(imported):
    text = (
        "Sec. 3-1. - Kites.   Fly low.\n"
        "ARTICLE II. - FEES[1] Footnotes: --- (1) --- Cross reference— Parks, § 3-90.\n"
        "Sec. 3-2. - Amount.   Pay."
    )
    result = imported(text)
    assert [each.text for each in result.document.provisions] == ["Kites. Fly low.", "Amount. Pay."]
    assert [each.heading.text for each in result.document.divisions] == ["ARTICLE II. - FEES[1]"]
    assert codes(result) == []


def test_a_bill_need_not_hold_what_it_does_not_reprint(imported):
    text = """\
        SECTION 1. Section 8-3 is amended to read as follows:
        Sec. 8-3. Kites.
        (a) Fly low, except under section 8-5.
        * * *
        (d) Subsection (b) binds drones.
        SECTION 2. Section 8-9 is added to read:
        Sec. 8-9. Fees.
        (a) Pay as subsection (c) says.
        (b) Wait.
        SECTION 3. Section 8-4 is hereby repealed.
    """
    found = findings(imported(textwrap.dedent(text)).document).standing
    assert [(each.code, each.address) for each in found] == [("missing-target", "8-9(a)")]


def test_articles_that_each_start_at_section_1(imported):
    article = "Section 1. Scope.\nAll kites.\nSection 2. Fees.\nPay.\n"
    text = f"ARTICLE I - KITES\n{article}ARTICLE II - DRONES\n{article}"
    assert codes(imported(text)) == []
    assert codes(imported(f"{text}Section 2. Fines.\nPay more.")) == ["repeated-number"]


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
@pytest.mark.parametrize("width", range(44, 80, 5))
def test_wrapped_text_that_has_lost_its_headings(addresses, width, line_end):
    rule = "A kite that is flown in a park shall stay below the height that is set for that park in § 4-1B of this code"
    section = ["A.", f"{rule}:", "(1)", f"{rule}.", "(2)", f"{rule}, and be seen.", "B.", f"{rule} at dusk."]
    lines = [line for paragraph in section * 2 for line in textwrap.wrap(paragraph, width)]
    wanted = " ".join(f"4-{number}{markers}" for number in (1, 2) for markers in ("", "A", "A(1)", "A(2)", "B"))
    assert addresses(line_end.join(lines), first_section="4-1") == wanted


def test_an_imported_table_needs_no_formatting(ordc, imported, tmp_path):
    source = tmp_path / "cars.ord"
    source.write_text(imported("§ 1. Cars.\nUse\tSpaces\nHome|flat\t2\nShop\t10").text, encoding="utf-8")
    assert "Home\\|flat" in source.read_text(encoding="utf-8")
    assert ordc("fmt", "--check", source).exit_code == 0


def test_decimal_markers_inside_a_section(imported, addresses):
    text = (
        "§ 3-1. Kites.\n1. Flying.\n1.1 Fly low.\n1.2 Land:\n1.2.1 At dusk.\n1.2.2 As subsection 1.2.1 says.\n"
        "2. Fees.\n2.1 Pay under subsection 1.3.\n§ 3-2. Drones.\nNone."
    )
    assert addresses(text) == "3-1 3-1.1 3-1.1.1 3-1.1.2 3-1.1.2.1 3-1.1.2.2 3-1.2 3-1.2.1 3-2"
    assert [(each.code, each.address) for each in findings(imported(text).document).standing] == [
        ("missing-target", "3-1.2.1")
    ]


@pytest.mark.parametrize(("first", "second"), [("KITES", "FEES"), ("Flying of kites.", "Fees for permits.")])
def test_a_text_numbered_in_decimals_throughout(imported, addresses, first, second):
    text = f"1. {first}\n1.1 Fly low.\n1.2 Land.\n2. {second}\n2.1 Pay.\n2.1.1 See Section 1.2 and Section 1.3."
    assert addresses(text) == "1 1.1 1.2 2 2.1 2.1.1"
    assert codes(imported(text)) == ["missing-target"]


def test_decimal_sections_are_not_items_of_a_list_above(addresses):
    text = "1.1 Title\nKites.\n1.2 Scope\n1. Parks.\n2. Fields.\n2.1 Fees\nPay.\n2.2 Fines\nPay more."
    assert addresses(text) == "1.1 1.2 1.2.1 1.2.2 2.1 2.2"


def test_a_compact_set_out_in_a_section_keeps_its_sections_to_itself(addresses):
    text = "§ 7-1. Compact.\nIt reads:\nSection 1. Name.\nKites.\nSection 2. Powers.\nFew.\n§ 7-2. Fees.\nPay."
    assert addresses(text) == "7-1 7-2"


def test_a_bullet_does_not_go_on_from_a_title_that_ends_in_of(imported):
    text = "§ 1. Chapters.\n* Kites and Other Flying Things, Office of\n* Parks\n"
    assert len(imported(text).document.by_address["1"].body) == 2
