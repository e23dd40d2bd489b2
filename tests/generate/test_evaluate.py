"""The Python checker's fast path, as a developer uses it."""

import copy
import json
import random
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import pytest

from support.checkers import assert_evaluates, compiled, in_python
from support.programs import AS_OF

SOURCE = """\
ordinance: Lots
  id: lots
  effective: March 1, 2020
  closed: Saturday, Sunday, US federal holidays

§ 1-1. Paving.

  fact: lot, an area in square feet
  fact: paved, an area in square feet
  fact: price, money
  fact: units, a whole number
    assume: 1
  fact: use, one of "home", "shop"
    assume: "home"
  fact: waters, any of "lake", "bog"
    assume: none
  fact: corner, yes or no
    assume: no
  fact: filed, a date
  require: paving standard, that paved <= 35% of lot
  outcome: tax, money
  rule: tax is 2.5% of price, rounded to the nearest $0.01
  outcome: share, money
  rule: share is price / units
  require: share standard, that share * 3 >= price
  outcome: due, a date
  rule: due is 1 month before filed
  outcome: fee, money

A. Shops pay $12.

  rule: fee is $12 when use is "shop"

B. Corner lots pay nothing.

  rule: fee is $0 when corner or waters includes "lake"
"""


@pytest.fixture(scope="module")
def lots():
    return in_python(compiled(SOURCE))


@pytest.mark.parametrize(
    ("paved", "verdict"),
    [(1890, "met"), (1890.0, "met"), (1890.01, "not met"), (1890.0000000000002, "not met")],
)
@pytest.mark.parametrize("lot", [5400, 5400.0, Decimal(5400), Fraction(5400), "5,400 sq ft"])
def test_a_threshold_is_exact(lots, lot, paved, verdict):
    assert lots.evaluate(lot=lot, paved=paved).paving_standard == verdict


@pytest.mark.parametrize(("price", "tax"), [(43, 1.08), (45, 1.13), (0.2, 0.01), (0.19999999999999998, 0), (1e-7, 0)])
def test_halves_go_up(lots, price, tax):
    assert lots.evaluate(price=price).tax == tax


def test_a_third_is_exact_inside_and_a_plain_float_outside(lots):
    outcomes = lots.evaluate(price=1, units=3)
    assert (outcomes.share, type(outcomes.share), outcomes.share_standard) == (1 / 3, float, "met")


def test_numbers_of_every_size_and_length_agree_with_the_interpreter(lots):
    program, rng = compiled(SOURCE), random.Random(0)
    for _ in range(300):
        lot = rng.choice([round(rng.random(), rng.randrange(18)) * 10 ** rng.randrange(-9, 16), rng.getrandbits(50)])
        paved = float(Fraction(str(lot)) * Fraction(35, 100))
        facts = {"lot": lot, "paved": paved, "price": lot, "units": rng.randrange(9), "filed": "2027-03-31"}
        assert_evaluates(lots, program, facts, AS_OF)


@pytest.mark.parametrize(
    "facts",
    [
        *({"lot": value} for value in (-1, -0.5, float("nan"), float("inf"), True, "wide", "3 feet", [1], 10**100)),
        *({"use": value} for value in ("shpo", 1, ["home"])),
        *({"waters": value} for value in (["sea"], "sea", [["lake"]], {"lake": True}, 0)),
        *({"corner": value} for value in ("perhaps", 2, [])),
        *({"filed": value} for value in ("soon", 20250701)),
        {"units": 1.5},
    ],
    ids=str,
)
def test_an_invalid_fact_is_refused_by_name(lots, facts):
    with pytest.raises(lots.FactError, match=f'"{next(iter(facts))}"'):
        lots.evaluate(**facts)


def test_a_misspelt_fact_is_refused_by_name(lots):
    with pytest.raises(TypeError, match="pavd"):
        lots.evaluate(pavd=1)


@pytest.mark.parametrize("absent", [{}, {"paved": None}, {"paved": " "}])
def test_a_missing_fact_is_named_by_the_outcomes_that_need_it(lots, absent):
    outcomes = lots.evaluate(lot=5400, filed=datetime(2027, 3, 31, 9), units=None, **absent)
    assert (outcomes.due, outcomes.fee) == (date(2027, 2, 28), None)
    for same in (outcomes, copy.deepcopy(outcomes)):
        with pytest.raises(lots.UnknownError, match="paving_standard needs facts that were not given: paved"):
            getattr(same, "paving_standard", None)
    assert repr(outcomes) == "Outcomes(due=datetime.date(2027, 2, 28), fee=None)"
    assert not hasattr(outcomes, "dew")


def test_a_conflict_is_raised_at_once_with_both_citations(lots):
    with pytest.raises(lots.ConflictError, match="the rules for fee conflict: § 1-1A, § 1-1B"):
        lots.evaluate(use="shop", corner=True)


def test_dividing_by_zero_names_the_provision(lots):
    with pytest.raises(lots.EvaluationError, match="in § 1-1 divides by zero"):
        lots.evaluate(price=5, units=0)


def test_there_is_no_answer_for_a_day_before_the_ordinance(lots):
    assert lots.evaluate(use="shop", as_of="2020-03-01").fee == 12
    with pytest.raises(lots.UnknownError, match="no text of this ordinance"):
        _ = lots.evaluate(use="shop", as_of=date(2020, 2, 29)).fee


def test_the_clock_is_read_while_a_date_in_the_rules_is_still_to_come():
    rules = "§ 1-1. Fees.\n\n  outcome: fee, money\n  rule: fee is $5 when today < January 1, 2999\n"
    checker = in_python(compiled(rules))
    assert (checker.evaluate().fee, checker._ANY_DAY_FROM_NOW) == (5, None)


@pytest.mark.parametrize("village", ["bellevue", "somerset"])
def test_the_reference_cases_need_only_their_own_facts(shared, bundled_checkers, village, monkeypatch):
    checker = getattr(bundled_checkers, village)
    monkeypatch.delattr(checker._engine().__class__, "decide")
    lines = (shared / "cases" / f"{village}.jsonl").read_text(encoding="utf-8")
    for case in map(json.loads, lines.splitlines()):
        outcomes = checker.evaluate(**case["facts"])
        for name, expected in case["expect"].items():
            found = getattr(outcomes, name)
            found = found.isoformat() if isinstance(found, date) else found
            assert found == expected or (found, expected) == (None, False), (name, case)
