"""Whatever the prose holds, the source is valid and keeps every word."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordc.base.diagnostics import SourceError
from ordc.text.document.numbering import join, marker_at
from ordc.text.document.reader import read_document
from ordc.text.importer import pipeline, writer

AWKWARD = [
    "rule: x is yes", "fact:", "example: a", "ordinance: X", "id: x", "erratum:", "when", "and", "# note", "\\", "|",
    "| a | b |", "(a)", "(b)", "(1)", "(2)", "(i)", "A.", "1.", "[1]", "(c)(1)", "§", "§ 2-1.", "§ 2-2.", "Section 5.",
    "Sec. 2-3. -", "1.01", "ARTICLE IV.", "Chapter 3", "TERM", "TERM.", "Definitions.", "Lot means", "(Ord. 5)",
    "Editor's Note:", "Words.", "words", "a long line of plain words that is cut short at the", "well-", "25%", ":",
    ";", "“", "\n", "\n", "\n", "\n\n", "\n   ", "\t", "\f", "Print", "Page 2", "\u2028", "\x85", "<p>", "**",
]  # fmt: skip
PROSE = st.lists(
    st.sampled_from(AWKWARD) | st.text(st.characters(categories=list("LNPSZ")), max_size=4), max_size=30
).map(" ".join)
STYLES = ["(a)", "(1)", "(A)", "(i)", "[1]", "a.", "1."]


def count(text):
    return Counter(re.findall(r"\w+", text))


@settings(max_examples=400)
@given(prose=PROSE, heading=st.sampled_from(["§ 1-1. Title.\n", "§ 1-1. ", "Words.\n"]))
def test_any_prose_makes_a_valid_source_with_every_word(imported, prose, heading):
    result = imported(heading + prose)
    document, faults = read_document(result.text, "code.ord")
    assert [fault for fault in faults if fault.code != "repeated-number"] == []
    assert document.statements == ()
    assert not count(heading + prose) - count(" ".join([result.text, *(aside.text for aside in result.set_aside)]))


@settings(max_examples=100)
@given(prose=PROSE, name=st.sampled_from(["code.md", "code.html"]))
def test_any_prose_is_read_as_markup_too(imported, prose, name):
    assert imported(f"§ 1-1. Title.\n\n<p>\n\n{prose}", name).document.statements == ()


@st.composite
def outlines(draw, parent="1-1", depth=0):
    """(address, line) for each item, in any styles, with the indents that a publisher would give them."""
    style, items = draw(st.sampled_from(STYLES)), []
    for ordinal in range(1, draw(st.integers(2, 10 if depth == 0 else 3)) + 1):
        marker = marker_at(style, ordinal)
        items.append((address := join(parent, marker), f"{'    ' * depth}{marker} Words."))
        if depth < 2 and draw(st.integers(0, 3)) == 0:
            items += draw(outlines(address, depth + 1))
    return items


@given(items=outlines())
def test_any_indented_outline_comes_back(addresses, items):
    text = "\n".join(["§ 1-1. Title.", *(line for _, line in items)])
    assert addresses(text).split() == ["1-1", *(address for address, _ in items)]


def test_a_lost_word_stops_the_import(imported, monkeypatch):
    monkeypatch.setattr(pipeline, "strip_menus", lambda blocks, ledger: blocks[:-1])
    with pytest.raises(SourceError, match='"Leash them" would be lost'):
        imported("§ 1. Dogs.\nLeash them.")


def test_a_source_that_reads_back_otherwise_stops_the_import(imported, monkeypatch):
    monkeypatch.setattr(writer, "escape", lambda text, after_marker: text)
    with pytest.raises(SourceError, match="§ 1 would not read back"):
        imported("§ 1. Dogs.\nrule: leash them")
