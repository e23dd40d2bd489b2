"""The wordings of ordinances, each against the plain arithmetic and logic that it stands for."""

import logging
from fractions import Fraction

import pytest
from lark import Lark

import ordc
from ordc.base.bundled import data_folder
from ordc.front.syntax.parser import phrases
from ordc.front.syntax.synonyms import SYNONYMS
from ordc.pipeline import compile_source

HEAD = """ordinance: Wordings
  id: wordings

§ 1-1. Rules.

  unit: space, spaces
  unit: seat, seats
  fact: seating, a count of seats
  fact: width, a width in feet
  fact: area, an area in acres
  fact: cost, an amount of money or none
  fact: yard, one of "front", "side", or "rear"
  fact: corner, yes or no
  fact: filed, a date
  outcome: fee, money
  outcome: parking, a count of spaces
  outcome: due, a date
  outcome: allowed, yes or no
  outcome: papers, a checklist
"""
SITE = {"seating": 10, "width": 25, "area": 2.5, "cost": 700, "yard": "side", "corner": True, "filed": "2025-03-01"}


def decided(tmp_path, rule, **changed):
    (tmp_path / "source.ord").write_text(f"{HEAD}  rule: {rule}\n", encoding="utf-8")
    return ordc.load(tmp_path / "source.ord").decide(SITE | changed).outcomes[rule.split()[0]]


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("fee is $5 plus 2 times cost minus cost divided by 7", 1305),
        ("fee is $3 for each 4 seats", Fraction(15, 2)),
        ("fee is $3 per 4 seats, rounded up to the next dollar, plus $1 per seat", 18),
        ("fee is $3 per acre of area or any portion thereof", 9),
        ("fee is $3 for each acre, or part of an acre, of area", 9),
        ("fee is $3 for each additional 4 seats over the first 4 or fraction thereof", 6),
        ("fee is one and one-half times cost less $50, if corner", 1000),
        ("fee is $5 for each day from filed through March 3, 2025", 15),
        ("fee is $5 for each month or part thereof from filed through March 31, 2025", 5),
        ("fee is $5 for each month or part thereof from filed through April 1, 2025", 10),
        ("fee is 2 months of ($5 per month)", 10),
        ("fee is $1.5 million", 1_500_000),
        ("fee is twice cost minus half of cost", 1050),
        ("fee is 2 days * ($3 per day) + $1 per seat", 16),
        ("fee is $1 per foot of twenty-five (25) feet", 25),
        ("fee is $1 per pint of 3 quarts", 6),
        ("fee is the greater of $25 or 10% of cost", 70),
        ("fee is the least of $90, $80, or cost", 80),
        ("fee is cost, not less than $50 nor more than $120", 120),
        ("fee is 2/3 of cost, rounded to two decimal places", Fraction("466.67")),
        ("fee is $3 for every full 4 seats", 6),
        ("fee is $3 for each 4 seats or fraction thereof", 9),
        ("fee is $3 for each 5 seats or part thereof", 6),
        ("fee is $1 plus $3 for each acre of area or fraction thereof plus $100", 110),
        ("fee is $3 for each acre or fraction thereof of area", 9),
        ("fee is $3 for each seat in excess of 8", 6),
        ("fee is $4 for each 1¼ acres of area", 8),
        ("fee is $1 per inch of 2 feet 6 inches", 30),
        ("fee is the average of $100, $100, cost", 300),
        ("fee is $3 for each full acre of area", 6),
        ("fee is $1 for each 21,780 square feet of area", 5),
        ("fee is $2 for each 10 feet of width in excess of 12 feet or fraction thereof", 4),
        ("parking is 2 spaces for each seat", 20),
        ("fee is 10% of cost in excess of $500 plus $1", 21),
        ("fee is 10% of cost in excess of $900", 0),
        ("fee is cost in excess of 10% of cost", 630),
        ("fee is $1 per square foot of (2 square feet per foot of width)", 50),
        ("fee is $50 or 10% of cost, whichever is greater", 70),
        ("fee is $50 or 10% of cost, whichever is smaller, but not less than $60", 60),
        ("fee is $1 or $3 for each 4 seats or fraction thereof, whichever is more", 9),
        ("fee is cost, not to exceed $100 if corner", 100),
    ],
)
def test_a_value(rule, value, tmp_path):
    assert decided(tmp_path, rule).value == value


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("width exceeds 25 feet", False),
        ("width does not exceed 25 feet", True),
        ("width is not more than 24 feet", False),
        ("width is no less than 25 feet", True),
        ("width is 25 feet or more", True),
        ("width is 26 feet or more", False),
        ("width is 25 feet or less", True),
        ("width is 24 feet or less or corner", True),
        ('yard is "side" or "rear"', True),
        ('yard is "front" or "rear"', False),
        ('yard is not "front" or "side"', False),
        ('yard is "front" or "rear" or corner', True),
        ("width >= 10 feet or 30 feet, whichever is greater", False),
        ("corner or width >= 10 feet or 30 feet, whichever is greater", True),
        ("width > 30 feet or (width >= 10 feet or 30 feet, whichever is less)", True),
        ("10 days from filed is March 11, 2025", True),
        ("corner unless width > 20 feet", False),
        ("corner unless width > 30 feet", True),
        ("corner or width > 30 feet unless width > 20 feet", False),
        ("width is more than 20 but less than 25 feet", False),
        ("width is not less than 20 feet nor more than 25 feet", True),
        ("width is under 5 feet or over 20 feet", True),
        ("width is 25 feet or over and corner", True),
        ("width shall be no longer than 25 feet in length", True),
        ("width is not less than 5 feet wide, nor more than 24 feet wide", False),
        ("30 feet is at least 5 feet above the width", True),
        ("21 feet is at least 5 feet below the width", False),
        ("18 feet is at least 5 feet below width or 2 yards below width, whichever is lower", True),
        ("February 1, 2025 is at least 9 days before filed or 1 week before filed, whichever is earlier", True),
        ("the day before filed is February 28, 2025", True),
        ("filed is from Friday through Monday, except if 250 mg/l exceeds 1 gram per liter", True),
        ("width is limited to twenty-four feet eleven inches", False),
        ("width is ten to 25 feet", True),
        ("width equals or exceeds 25 feet but not corner", False),
        ("filed is Friday through Monday", True),
        ("seating is 10 or more seats", True),
        ('yard is neither "front" nor "side"', False),
        ("16 years of age is 192 months", True),
        ("7 a.m. is from 10 p.m. to 7 a.m.", False),
        ("filed is Monday through Friday", False),
        ("corner unless width > 30 feet or corner", False),
        ("corner unless width > 30 feet unless corner", False),
    ],
)
def test_a_condition(condition, holds, tmp_path):
    outcome = decided(tmp_path, f"allowed is yes when {condition}")
    assert outcome.status == ("decided" if holds else "not_applicable")


def test_an_exception_waits_for_its_fact(tmp_path):
    outcome = decided(tmp_path, "fee is $5 unless corner", corner=None)
    assert (outcome.status, tuple(outcome.missing)) == ("unknown", ("corner",))


@pytest.mark.parametrize("value", ["$1 for each full $100 of cost", "cost in excess of $5"])
def test_a_value_that_needs_a_fact_which_is_none_does_not_hold(value, tmp_path):
    assert decided(tmp_path, f"fee is {value}", cost="none").status == "not_applicable"


def test_a_checklist_takes_items_joined_by_and(tmp_path):
    assert set(decided(tmp_path, 'papers include "plan", "deed" and "map"').value) == {"plan", "deed", "map"}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("rule: fee is $1 for each 10 feet", "does not say of what"),
        ("rule: fee is $1 for each seat\n  fact: pews, a count of seats", '"of seating" or "of pews"'),
        ("rule: fee is $1 for each 0 seats", "divides by zero"),
        ("rule: fee is $1 for each acre of width", "is an area"),
        ("rule: parking is 1 space for each 4 seats", "how the law rounds it"),
        ("rule: parking is 1 space per 300 square feet", '"per" makes a rate'),
        ("rule: due is filed in excess of 3 days", "a number is needed"),
        ("rule: allowed is width < 5 feet or more", "two comparisons in one"),
        ('rule: papers include "plan" or "map"', "does not fit"),
        ("define: base is $5 when corner", "give it a rule: for each case"),
        ("rule: fee is cost, not mor than $5", 'did you mean ", not more than"?'),
        ("table: fee by seating\n    | 1-5 seats | $1 |", "| 1 to 5 seats | $1 |"),
        ("example: Two facts\n    given corner is yes\n    and width is 5", 'start each line with "given"'),
        ("rule: fee is $5\n  if corner", "indent"),
        ("rule: fee is $5\n  unless corner", "indent"),
    ],
)
def test_a_wording_that_is_refused_says_what_to_write(lines, words):
    (error,) = compile_source(f"{HEAD}  {lines}\n", "source.ord").errors
    assert words in f"{error.message} {error.help}"


def test_each_synonym_stands_for_one_phrase_and_hides_none():
    wordings = [wording for others in SYNONYMS.values() for wording in others]
    assert SYNONYMS.keys() <= set(phrases().values())
    assert len(set(wordings) - set(phrases().values())) == len(wordings)


def test_the_grammar_has_no_conflict(caplog):
    with caplog.at_level(logging.DEBUG, logger="lark"):
        Lark((data_folder("grammar") / "ord.lark").read_text(encoding="utf-8"), parser="lalr", start="statement")
    assert "conflict" not in caplog.text


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("filed is within the last 12 months", "12 months before today"),
        ("filed is at least 15 but at most 45 days before today", "15 days before today"),
    ],
)
def test_borrowed_words_are_given_in_full(condition, words):
    program = compile_source(f"{HEAD}  rule: allowed is {condition}\n", "source.ord").program
    assert words in {node.origin.wording for node in program.nodes}
