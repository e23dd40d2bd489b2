"""Rules in English, for a source that gives no words of its own and for one that does."""

import re
from pathlib import Path

import pytest

from ordc.explain.rules import line_sentences, line_words, lines_by_address, rule_words
from ordc.graph.nodes import Step
from ordc.loading import load_program
from ordc.pipeline import compile_source

FACTS = """ordinance: Lots
  id: lots
  closed: Saturday, Sunday

§ 1-1. Rules.

Words.

  unit: space, spaces
  fact: has fence, yes or no
  fact: work has begun, yes or no
  fact: height, a length in feet
  fact: seats, a whole number
  fact: use, one of "shop", "mill"
    choice: "mill"
      label: A sawmill
  fact: nearby waters, any of "lake", "pond", "brook"
  fact: application received, a date or none
  fact: noise time, a time of day
  list: signs, each a sign
  fact: face area, an area in square feet, for each sign
  fact: lit, yes or no, for each sign
  outcome: setback, a length in feet
  outcome: parking, a count of spaces
  outcome: decision due, a date
  outcome: duties, a checklist
    label: What the owner must do
  outcome: night, yes or no
  outcome: permit required, yes or no
"""
SETBACK = "rule: setback is 5 feet when "
IF = "The setback is 5 feet if "


def last_line(line):
    compilation = compile_source(f"{FACTS}  {line}\n", "lots.ord")
    assert not [each for each in compilation.errors if each.span.line > FACTS.count("\n")]
    return compilation.program, lines_by_address(compilation.program)["1-1"][-1]


def words(program, line):
    return line_words(program, line) if isinstance(line, Step) else rule_words(program, *line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (SETBACK + "has fence is yes", IF + "it has a fence."),
        (SETBACK + "work has begun is no", IF + "the work has not begun."),
        (SETBACK + "height > 2 feet and height <= 6 feet", IF + "the height is more than 2 feet and at most 6 feet."),
        (SETBACK + "not (height > 2 feet or seats >= 9)",
         IF + "the height is at most 2 feet and the number of seats is less than 9."),
        (SETBACK + 'use is "mill"', IF + 'the use is "a sawmill".'),
        (SETBACK + 'nearby waters includes "lake" or nearby waters includes "pond"',
         IF + 'the nearby waters include "lake" or "pond".'),
        (SETBACK + 'nearby waters includes any of "lake", "pond" and nearby waters includes "brook"',
         IF + 'the nearby waters include "lake" or "pond" and the nearby waters include "brook".'),
        (SETBACK + "noise time is from 10 p.m. until 7 a.m.", IF + "the noise time is from 10 p.m. until 7 a.m."),
        (SETBACK + "application received is none", IF + "the application has not been received."),
        (SETBACK + "application received is given and application received is a Sunday",
         IF + "the day the application was received is a Sunday."),
        (SETBACK + "application received is none or application received is a Sunday",
         IF + "the application has not been received or the day the application was received is a Sunday."),
        (SETBACK + "there is no sign where lit", IF + "there is no sign for which the sign is lit."),
        (SETBACK + "not (lit for all signs)", "The setback is 5 feet if, for some sign, the sign is not lit."),
        ("rule: setback is 2 * height + 1 feet", "The setback is 2 times the height plus 1 foot."),
        ('rule: duties includes "mow the lawn" when has fence', "The owner must mow the lawn if it has a fence."),
        ("rule: setback is if has fence then 2 feet else 4 feet",
         "The setback is 2 feet if it has a fence, and otherwise 4 feet."),
        ("rule: night is lit for all signs", '"Night" holds if, and only if, for every sign, the sign is lit.'),
        (SETBACK + "height > 1 yards", IF + "the height is more than 1 yard."),
        ("rule: parking is 1 spaces", "The parking is 1 space."),
        ("rule: decision due is 10 business days after application received",
         "The decision is due 10 business days after the day the application was received."),
        ("rule: permit required is has fence", "The permit is required if, and only if, it has a fence."),
        ("require: area standard, that the sum of face area for all signs <= 80 square feet",
         "The total face area across all signs must be at most 80 square feet."),
        ("require: size standard, for each sign, that face area < 9 square feet when lit",
         "For each sign, the face area must be less than 9 square feet. This applies if the sign is lit."),
    ],
)  # fmt: skip
def test_a_line_reads_as_english(line, expected):
    assert words(*last_line(line)) == expected


def test_a_long_condition_is_a_list_for_a_page_and_has_parentheses_in_a_line():
    program, step = last_line("define: busy lot is has fence and (seats > 9 or there is a sign where lit)")
    (sentence,) = line_sentences(program, step)
    first, second = sentence.clause.as_list[1]
    assert sentence.lead == '"Busy lot" means that both of these hold:'
    assert (first.text, second.is_list, second.as_list[0]) == ("it has a fence", True, "either of these holds")
    assert "a fence and (the number of seats is more than 9 or (there is a sign for" in sentence.text


@pytest.mark.parametrize("source", ["bellevue", "somerset", Path(__file__).parents[2] / "examples/parking/parking.ord"])
def test_no_line_of_a_real_source_reads_as_code(source):
    program = load_program(source)
    code = re.compile(r"\bis (yes|no)\b(?! \w)|\bTss\b|(?<![\d.,])1 (spaces|feet)|[<>*+]|\.\.|\bthe the\b")
    lines = [words(program, line) for lines in lines_by_address(program).values() for line in lines]
    assert [line for line in lines if code.search(line)] == []
