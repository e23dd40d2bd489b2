import string

import pytest

A_TO_H = " ".join(f"({letter})" for letter in "abcdefgh")
A_TO_Z = " ".join(f"({letter})" for letter in string.ascii_lowercase)


def section(markers):
    return "§ 1-1. Rules.\n" + "".join(f"{marker} Words.\n" for marker in markers.split())


@pytest.mark.parametrize(
    ("markers", "last"),
    [
        (f"{A_TO_H} (i)", "(h) (i)"),
        (f"{A_TO_H} (1) (2) (i) (j)", "(h)(2) (i) (j)"),
        (f"{A_TO_H} (1) (2) (i) (ii)", "(h)(2)(i) (h)(2)(ii)"),
        (f"{A_TO_H} (1) (i) (ii) (i) (1) (2)", "(h)(1)(ii) (i) (i)(1) (i)(2)"),
        (f"{A_TO_H} (i) (ii) (i) (i) (ii) (j)", "(h)(i) (h)(ii) (i) (i)(i) (i)(ii) (j)"),
        (f"{A_TO_Z} (aa) (bb) (cc)", "(z) (aa) (bb) (cc)"),
        (f"{A_TO_Z} (aa) (ab) (ac)", "(z) (aa) (ab) (ac)"),
        ("(a)(1)(A) (B) (2) (b)", "(a) (a)(1) (a)(1)(A) (a)(1)(B) (a)(2) (b)"),
        ("(a) (a-1) (1) (1A) (2) (b)", "(a) (a-1) (a-1)(1) (a-1)(1A) (a-1)(2) (b)"),
        ("(1) (a) (am) (b) (2) (2m) (3)", "(1)(am) (1)(b) (2) (2m) (3)"),
        ("(a) (1) (A) (1) (2) (B) (2) (b)", "(a)(1)(A)(1) (a)(1)(A)(2) (a)(1)(B) (a)(2) (b)"),
        ("(a) (b) [(b-1)](1) (2) (c)", "[(b-1)] [(b-1)](1) [(b-1)](2) (c)"),
        ("A. 1. a. b. 2. B.", "A A.1 A.1.a A.1.b A.2 B"),
        ("I. A. B. II. III.", "I I.A I.B II III"),
        ("(a) (b) (e) (f)", "(b) (e) (f)"),
        ("(a) (b) (b) (c)", "(a) (b) (b) (c)"),
    ],
)
def test_the_whole_sequence_decides(addresses, markers, last):
    assert addresses(section(markers)).replace("1-1", "").endswith(last)


def test_indents_settle_what_the_sequence_cannot(addresses):
    start = "§ 1. Deep.\n(1) One.\n(2) Two.\n    (a) Three.\n        (1) Four.\n        (2) Five.\n"
    assert addresses(start + "(3) Six.").endswith(" 1(3)")
    assert addresses(start + "        (3) Six.").endswith(" 1(2)(a)(3)")


def test_oddities_are_listed_as_guesses(imported):
    guesses = imported(section("(a) (b) (e) (e)")).guesses
    assert [(guess.line, "skips" in guess.message, "repeats" in guess.message) for guess in guesses] == [
        (4, True, False),
        (5, False, True),
    ]
    assert imported(section("(a) (1) (2) (b)")).guesses == ()


@pytest.mark.parametrize(
    "wrap",
    [
        "(1) A fence shall stand back from the edge of the road by two\n(2) feet or more.\n",
        "(1) A fence shall be built as is required by paragraph\n(2) of this section.\n",
        "(1) A fence shall meet every part of subsections (4) and\n(2).\n",
    ],
)
def test_a_wrapped_marker_stays_prose(addresses, wrap):
    assert addresses(f"§ 1. Fences.\n{wrap}") == "1 1(1)"
    assert addresses(f"§ 1. Fences.\n{wrap}(2) A gate shall latch.") == "1 1(1) 1(2)"


def test_a_list_within_a_sentence_stays_prose(addresses):
    assert addresses("§ 1. Carts.\n(a) Carts need: (1) A permit; and (2) A bin.\n(b) No more.") == "1 1(a) 1(b)"


def test_a_lost_line_end_is_mended_where_the_sequence_needs_it(imported, addresses):
    text = "§ 1. Carts.\n(a) One.\n(b) Two. (c) Three.\n(d) Four."
    assert addresses(text) == "1 1(a) 1(b) 1(c) 1(d)"
    assert "does not start a line" in imported(text).guesses[0].message


def test_sections_on_one_line(words):
    assert words(
        "§ 1-1. Dogs. (a) Keep them under subsection (b) of this section: (1) Fed; and (2) Dry. "
        "(b) Pay five (5) dollars. § 1-2. Cats. The fee under § 1-1 applies."
    ) == {
        "1-1": "Dogs.",
        "1-1(a)": "Keep them under subsection (b) of this section:",
        "1-1(a)(1)": "Fed; and",
        "1-1(a)(2)": "Dry.",
        "1-1(b)": "Pay five (5) dollars.",
        "1-2": "Cats. The fee under § 1-1 applies.",
    }


def test_a_second_list_has_no_addresses(words):
    found = words("§ 1. Signs.\nThese are allowed:\n(1) Small.\n(2) Low.\nThese are not:\n(1) Big.\n(2) Loud.")
    assert found == {
        "1": "Signs. These are allowed: These are not: (1) Big. (2) Loud.",
        "1(1)": "Small.",
        "1(2)": "Low.",
    }


def test_words_after_a_list_go_back_to_its_lead_in(words):
    found = words(
        "§ 1. Plans.\n(a) A plan shows:\n(1) Lots; and\n(2) Trees.\nIt is then filed.\n(b) Fees.\nThey are due."
    )
    assert found["1(a)"] == "A plan shows: It is then filed."
    assert found["1(b)"] == "Fees. They are due."


def test_a_note_among_definitions_does_not_take_their_addresses(addresses):
    text = '§ 1. Definitions.\nUsage: terms are in capitals.\n(1) "Lot" means land.\n(2) "Yard" means a lot.'
    assert addresses(text) == "1 1(1) 1(2)"


def test_a_word_broken_at_a_hyphen_is_joined(words):
    text = "§ 1. Roofs.\nEach roof in the town may carry one solar-\ncollecting array, of one-\nor two-panel size."
    assert "solar-collecting array" in words(text)["1"]
    assert "one- or two-panel" in words(text)["1"]
