"""The many ways that drafters word a citation or a figure, sound and faulty."""

import pytest

from ordc.text.document.citations import citations

CHAPTER = """
Chapter 7. Kites.
§ 7-101. Flying.
(a) Fly low.
(b) {}
(c) Land by dusk:
(1) In summer.
(2) In winter.
§ 7-102. Fees.
(a) Pay.
(b) [Intentionally omitted.]
§ 7-103. Drones—Repealed.
"""


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ('See subsection "(f)".', "missing-target"),
        ("Pay as in 7-102(f).", "missing-target"),
        ("See subpart (f) of this section.", "missing-target"),
        ("Get a Section 7-109 business permit.", "missing-target"),
        ("This subchapter yields to § 7-199.", "missing-target"),
        ("See D.C. Code § 7-102(f).", "missing-target"),
        ("See Section 7-___.", "no-number"),
        ("See Section [insert number].", "no-number"),
        ("See Section Error! Reference source not found.", "no-number"),
        ("Under § , kites are free.", "no-number"),
        ("See paragraph (2) of this subsection (c).", "not-this"),
        ("See the preceding subsection (c).", "wrong-direction"),
        ("See § 7.102.", "near-miss"),
        ("See § 7-102(b).", "reserved-target"),
        ("See § 7-103.", "reserved-target"),
    ],
)
def test_faulty(check, words, code):
    assert [each.code for each in check(CHAPTER.format(words))] == [code]


@pytest.mark.parametrize(
    "words",
    [
        "Permits under former § 7-109 stand.",
        "1981 Ed., § 7-109.",
        "See § 7-150.01.",
        "See the foregoing subsection (a).",
        "See Section XX of the Charter.",
        "See paragraph (a) or subparagraph (1) of subsection (c).",
        "Pay one half of one percent (0.5%).",
        "Stay two point five (2.5) feet away.",
        "Call nine-one-one (911).",
    ],
)
def test_sound(check, words):
    assert check(CHAPTER.format(words)) == []


def test_a_plural_list_may_descend(outline):
    document = outline("§ 1. Kites.\nA. Fly low.\nB. Subsections C and A bind drones.\nC. Land.")
    assert [each.to for each in citations(document)] == [("1C", "1A")]


def test_a_range_of_dotted_numbers_with_a_hyphen(outline):
    document = outline("5.04.010 Kites.\nSee Sections 5.04.010-5.04.020.\n5.04.020 Fees.\nPay.")
    assert [each.to for each in citations(document)] == [("5.04.010", "5.04.020")]


@pytest.mark.parametrize(("item", "codes"), [("(2)", []), ("(3)", ["missing-target"])])
def test_an_item_numbered_within_a_sentence(check, item, codes):
    found = check(f"§ 4-1. Kites.\n(a) Be (1) low and (2) bright.\n§ 4-2. Drones.\nSee § 4-1(a){item}.")
    assert [each.code for each in found] == codes


def test_a_chapter_that_starts_in_the_middle_of_a_hundred(check):
    found = check("Chapter 7A. Kites.\n§ 7-731. Flying.\nSee § 7-739, but not § 7-751.\n§ 7-732. Fees.\nPay.")
    assert [each.message for each in found] == ['"§ 7-739" cites § 7-739, which does not exist']
