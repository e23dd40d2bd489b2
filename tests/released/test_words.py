"""A word that the language has gained never takes over a name, a unit or the prose of a source that had it first."""

import re

import pytest

import ordc
from ordc.front.syntax.parser import phrases
from ordc.front.syntax.synonyms import SYNONYMS
from ordc.graph.units import UNITS
from ordc.pipeline import compile_source

HEAD = "ordinance: Words\n  id: words\n\n§ 1-1. Rules.\n\n  fact: w, a number\n  outcome: o, a number\n"


def decided(tmp_path, lines, **facts):
    (tmp_path / "source.ord").write_text(HEAD + lines, encoding="utf-8")
    return ordc.load(tmp_path / "source.ord").decide({"w": 3, **facts}).outcomes["o"].value


def test_any_words_of_any_phrase_may_be_a_name():
    names = set()
    for wording in (*phrases().values(), *(each for others in SYNONYMS.values() for each in others)):
        words = re.findall("[a-z]+", wording)
        names |= {" ".join(part) for at in range(len(words)) for part in (words[at:], words[: at + 1])}
    # The first release refused these, or read them as its own words.
    taken = r".*\b(and|or|is|when)\b.*|not\b.*|yes|no|none|today|as of"
    refused = []
    for name in sorted(name for name in names if not re.fullmatch(taken, name) and name not in UNITS):
        lines = f"  fact: {name}, a number\n  rule: o is 2 + {name} of w + 4 per {name}, not more than {name}\n"
        refused += [name] * bool(compile_source(HEAD + lines, "source.ord").errors)
    assert not refused


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("least", "2 + least of w", 26),
        ("total", "total of w", 24),
        ("half", "half of w", 24),
        ("month after", "16 per month after", 2),
        ("candle", "(9 foot-candle * 1 foot) / 1 foot", 1),
        ("to exceed", "1 when w is not to exceed", 1),
    ],
)
def test_a_name_keeps_its_meaning(name, value, expected, tmp_path):
    assert decided(tmp_path, f"  fact: {name}, a number\n  rule: o is {value}\n", **{name: 8}) == expected


@pytest.mark.parametrize("unit", ["each", "every lot", "days from", "nor more than lot", "million"])
def test_a_unit_keeps_its_meaning(unit, tmp_path):
    lines = f"  unit: {unit}\n  fact: z, a count of {unit}\n"
    assert (
        decided(tmp_path, f"{lines}  rule: o is 1 for each 2 {unit} + 2 per {unit} * z when z > 1 {unit}\n", z=8) == 20
    )


@pytest.mark.parametrize("keyword", ["list", "label", "hint", "uses", "about", "cure", "legend", "footnote", "office"])
def test_prose_may_start_with_a_later_keyword(keyword):
    line = f"{keyword}: oaks, elms and ashes."
    compiled = compile_source(f"{HEAD}  rule: o is w\n\nKeep to this\n{line}\n\n{line}\n", "source.ord")
    assert not compiled.errors
    assert compiled.document.provisions[0].text.count(line) == 2
