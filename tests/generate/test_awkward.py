"""Sources that strain a code generator: names, prose and size."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from ordc.backends.checkers import javascript
from ordc.pipeline import compile_file
from support.checkers import assert_decides, assert_evaluates, assert_same_in_javascript, compiled, in_python
from support.programs import AS_OF, random_facts

AWKWARD = Path(__file__).with_name("awkward.ord")
LONG = 5000


def assert_all_agree(program, sites):
    checker = in_python(program)
    for facts in sites:
        assert_decides(checker, program, facts, AS_OF)
        assert_evaluates(checker, program, facts, AS_OF)
    whys = [[sites[0], AS_OF, "why", key] for key in program.outcomes]
    assert_same_in_javascript([(program, [[facts, AS_OF] for facts in sites] + whys)])


def test_names_that_a_language_has_its_own_use_for():
    program, rng = compile_file(AWKWARD).program, random.Random(0)
    sites = [random_facts(program, rng, absent) | {"timedelta": 3} for absent in (0, 0, 0.2) * 12]
    assert_all_agree(program, sites)


def test_a_keyword_is_spelled_with_an_underscore():
    checker = in_python(compile_file(AWKWARD).program)
    assert checker.evaluate(class_="é").str == "é"
    assert checker.evaluate(self=True, l=True, to_string=False, constructor=7).lambda_ == 7


@pytest.mark.parametrize("separator", ["\n", "\r", "\u2028", "\u2029", "\x85", "\f", "\0", "\u202e"])
def test_no_line_separator_lets_prose_out_of_its_comment(separator):
    program = compiled("§ 1-1. Fees.\n\n  outcome: fee, money\n  rule: fee is $5\n")
    program = replace(program, title=f"Fees{separator}throw 1 / 0", notice=separator)
    assert_all_agree(program, [{}])


def test_a_script_can_stand_inside_a_page():
    text = javascript.script(compile_file(AWKWARD).program)
    assert text.isascii()
    assert "</script" not in text
    assert "<!--" not in text


def test_a_long_chain_of_definitions():
    links = "".join(f"  define: link {number + 1} is link {number} + 0.1 feet\n" for number in range(LONG))
    source = f"§ 1-1. Chain.\n\n  fact: link 0, a length in feet\n{links}  outcome: reach, a length in feet\n"
    assert_all_agree(compiled(f"{source}  rule: reach is link {LONG}\n"), [{"link_0": 0.25}])


def test_a_long_sum():
    terms = " + ".join(["width", "depth"] * (LONG // 2))
    facts = "  fact: width, a length in feet\n  fact: depth, a length in inches\n"
    source = f"§ 1-1. Sum.\n\n{facts}  outcome: reach, a length in feet\n  rule: reach is {terms}\n"
    assert_all_agree(compiled(source), [{"width": 0.1, "depth": 7}])


@pytest.mark.parametrize("cell", ["${}", "${} * floors"])
def test_a_large_table(cell):
    rows = "".join(
        f"    | {row} | {cell.format(row)} | {cell.format(-row).replace('-', '9')} |\n" for row in range(300)
    )
    facts = '  fact: units, a whole number\n  fact: floors, a number\n  fact: use, one of "home", "shop"\n'
    table = f'  outcome: fee, money\n  table: fee by units, use\n    | | "home" | "shop" |\n{rows}'
    sites = [{"units": units, "use": use, "floors": 1.5} for units in (0, 299, 300) for use in ("home", "shop")]
    assert_all_agree(compiled(f"§ 1-1. Fees.\n\n{facts}{table}"), sites)


def test_many_ranked_rules():
    rules = "".join(
        f"\n§ 1-{at}. Fee.\n\n  rule: fee is ${at} when units >= {at}" + f" despite 1-{at - 1}" * (at > 2) + "\n"
        for at in range(2, 200)
    )
    source = f"§ 1-1. Fees.\n\n  fact: units, a whole number\n  outcome: fee, money\n{rules}"
    assert_all_agree(compiled(source), [{"units": units} for units in (0, 2, 77, 500)])


def test_a_source_with_no_rules():
    assert_all_agree(compiled("§ 1-1. Purpose.\n\nWords.\n"), [{}])
