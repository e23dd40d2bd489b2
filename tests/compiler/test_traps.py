"""Lines that compile, but that a reader could take another way; and their plain neighbours, which get no warning."""

import re

import pytest

from ordc.pipeline import compile_source

HEAD = """ordinance: Traps
  id: traps

§ 1-1. Rules.

  fact: deposit, money or none
  fact: zone, one of "R", "B" or none
  fact: filed, a date
  fact: served, a date
  fact: sold, a time of day
  fact: closing, a time of day
  fact: paved, yes or no
  fact: graded, yes or no
  fact: wetlands filled, yes or no
  list: signs, each a sign
  fact: lit, yes or no, for each sign
  fact: cost, money, for each sign
  outcome: bond, money
  rule: bond is $5 when paved
  outcome: allowed, yes or no
"""


def findings(condition):
    found = compile_source(f"{HEAD}  rule: allowed is yes when {condition}\n", "source.ord").diagnostics
    return [each for each in found if each.code != "unstated-number"]


@pytest.mark.parametrize(
    "condition",
    [
        "deposit is not more than $5",
        "deposit does not exceed $5",
        "deposit is not between $1 and $5",
        'zone is not "R"',
        "bond is no more than $9",
        "not lit for all signs",
        "not lit for any sign",
        "cost does not exceed $5 for any sign",
        "filed is less than 30 days after served",
        "filed is no more than 30 days after served",
        "filed is at most 30 days before served",
    ],
)
def test_a_warning_gives_both_readings_and_each_is_quiet(condition):
    (warning,) = findings(condition)
    readings = re.findall(r'(?:write|meant,|not,) "(.+?)"(?:;|$)', warning.help)
    assert (warning.severity, len(readings)) == ("warning", 2)
    assert not any(map(findings, readings))


@pytest.mark.parametrize("condition", ["not paved or graded", "sold is more than 30 minutes after closing"])
def test_a_warning(condition):
    assert [each.code for each in findings(condition)] == ["misleading"]


@pytest.mark.parametrize(
    "condition",
    [
        "deposit is at most $5",
        "deposit is not none",
        "not deposit > $5",
        "cost does not exceed $5 for all signs",
        "filed is more than 30 days after served",
        "filed is at least 15 but at most 45 days before served",
        "filed is less than 30 days before today",
        "filed is less than 30 days after served\n  always: served <= filed",
        "not paved or wetlands filled",
    ],
)
def test_no_warning(condition):
    assert not findings(condition)
