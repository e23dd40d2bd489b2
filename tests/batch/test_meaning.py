"""A batch gives what the interpreter gives."""

import json
import random
from datetime import date, timedelta
from fractions import Fraction

import polars as pl
import pytest

from ordc.backends.polars.compile import plan_for
from ordc.pipeline import compile_file
from support.batch import assert_agrees, program_of, run, text_frame, typed_frame
from support.conformance import HEADER, SUITES
from support.programs import generated, random_facts

AWKWARD = [
    "0.1", "0.30000000000000004", "1234.5678901234567", "123456789012345678", "0.000000000000000001", "1e-30", "1e40",
    "1/3", "22/7", "9007199254740993", "0", "10.0000000000000000000001", "9.999999999999999", "25",
]  # fmt: skip


def some_sites(program, seed, count, absent=(0, 0.1, 0.3, 0.7)):
    rng = random.Random(seed)
    return [random_facts(program, rng, rng.choice(absent), flat=True) for _ in range(count)]


def made_awkward(sites, seed):
    rng = random.Random(seed)
    for site in sites:
        for name in rng.sample(["width", "depth", "well", "lot", "share", "units"], 2):
            site[name] = rng.choice([*AWKWARD, repr(rng.uniform(0, 50)), "7 m"])
        if rng.random() < 0.1:
            site["filed"] = rng.choice(["0001-01-02", "2024-02-29", "9999-12-20"])
        if str(site.get("units")) in ("123456789012345678", "9007199254740993"):
            site["units"] = 40_000
    return sites


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_conformance(suite):
    for case in suite.cases:
        asked = {node.key for node in suite.program.asked}
        if set(case.facts) <= asked and all(
            case.facts.get(key, "one") in ("one", "none") for key in suite.program.lists
        ):
            assert_agrees(suite.program, [case.facts], as_of=case.as_of)


@pytest.mark.parametrize("seed", range(40))
def test_generated_programs_with_partial_facts(seed):
    program = generated(seed)[1].program
    sites = some_sites(program, seed, 50, (0, 0.1, 0.3, 0.7) if seed % 4 else (0,))
    if seed % 5 == 0:
        dropped = random.Random(seed).sample(list(program.facts), 4)
        sites = [{name: site[name] for name in site if name not in dropped} for site in sites]
    frame = typed_frame(program, sites) if seed % 2 else None
    assert assert_agrees(program, sites, frame, form=("text", "typed", "sheet")[seed % 3]) == 0


@pytest.mark.parametrize("seed", range(15))
def test_generated_programs_with_lists_and_clocks(seed):
    program, rng = generated(seed, lists=True)[1].program, random.Random(seed)
    sites = [random_facts(program, rng, rng.choice((0, 0.1, 0.5, 0.9)), flat=True) for _ in range(50)]
    assert assert_agrees(program, sites, form=("text", "typed")[seed % 2]) <= 10


@pytest.mark.parametrize("seed", range(40, 55))
def test_numbers_and_dates_that_strain_the_columns(seed):
    program = generated(seed)[1].program
    assert_agrees(program, made_awkward(some_sites(program, seed, 30), seed), form=("text", "typed")[seed % 2])


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_bundled_ordinances(name):
    program = compile_file(name).program
    sites = some_sites(program, 1, 60)
    assert assert_agrees(program, sites, form="text") == 0


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_shared_cases(name, shared):
    program = compile_file(name).program
    sites = [json.loads(line)["facts"] for line in (shared / "cases" / f"{name}.jsonl").read_text().splitlines()][::2]
    assert assert_agrees(program, sites, typed_frame(program, sites), explained=False) == 0


@pytest.mark.parametrize("limit", ["0.3", "1/3", "0.30000000000000004", "0.30000000000000001", "0.35"])
def test_a_float_is_the_decimal_that_it_prints_as(limit):
    tests = {"a": "<", "b": "<=", "c": ">", "d": ">=", "e": "is"}
    lines = "".join(f"  require: test {name}, that size {sign} {limit} feet\n" for name, sign in tests.items())
    sites = [{"size": size} for size in (0.3, 0.1 + 0.2, 1 / 3, 0.35, 35 * 0.01, 0.0, -0.0, -1.0, 1e30, float("nan"))]
    for more in ("", "  outcome: twice, a length in feet\n  rule: twice is size * 2\n"):
        program = program_of(f"  fact: size, a length in feet\n{lines}{more}")
        for some in (sites, sites[:7], sites[3:5], sites[4:5], sites[3:4] * 3):
            assert_agrees(program, some, typed_frame(program, some))


@pytest.mark.parametrize("form", ["typed", "text"])
def test_long_decimals_stay_in_the_columns_and_are_rounded_once(form):
    program = program_of(
        "  fact: lot, an area in square feet\n  fact: paved, an area in square feet\n"
        "  outcome: fee, money\n  rule: fee is $50 per acre * lot\n"
        "  outcome: cap, an area in square feet\n  rule: cap is 2.5% of lot - paved\n"
        "  outcome: share, a percent\n  rule: share is paved / lot\n"
    )
    rng = random.Random(0)
    sites = [{"lot": rng.uniform(1e4, 1e6), "paved": rng.uniform(1e3, 1e4)} for _ in range(500)]
    assert assert_agrees(program, sites, typed_frame(program, sites), form=form) == 0


def test_a_product_past_128_bits_goes_to_the_interpreter():
    program = program_of("  fact: n, a number\n  outcome: power, a number\n  rule: power is n * n * n * n + 1\n")
    assert assert_agrees(program, [{"n": 3}, {"n": 2**32}, {"n": 10**17}, {"n": 7}], form="text") == 2


def test_a_guarded_zero_divisor_needs_no_interpreter():
    program = program_of("  fact: n, a number\n  outcome: each, a number\n  rule: each is 1 / n when n > 0\n")
    assert assert_agrees(program, [{"n": 0}, {"n": 3}, {"n": 2**40}, {}]) == 0


def test_periods_from_every_day_of_two_years():
    periods = ["20 business days after", "3 business days before", "1 month before", "13 months after"]
    periods += ["n * 1 business day after", "n * 1 month before"]
    lines = (f"  outcome: due {at}, a date\n  rule: due {at} is {period} day\n" for at, period in enumerate(periods))
    program = program_of("  fact: day, a date\n  fact: n, a whole number\n" + "".join(lines))
    sites = [{"day": (date(2027, 1, 1) + timedelta(at)).isoformat(), "n": at % 9} for at in range(800)]
    assert assert_agrees(program, sites) == 0


def test_a_chain_of_2000_definitions():
    chain = "".join(f"  define: step {at + 1} is step {at} + 0.5 feet\n" for at in range(2000))
    program = program_of(
        f"  fact: step 0, a length in feet\n{chain}  outcome: last, a length in feet\n  rule: last is step 2000\n"
    )
    batch, results = run(program, pl.DataFrame({"step_0": [1, None]}))
    assert results.select("last", "last_missing").rows() == [(1001, None), (None, "step_0")]
    assert batch.interpreted == 0


def test_hundreds_of_missing_facts_and_choices():
    choices = [f"c{at}" for at in range(70)]
    facts = "".join(f"  fact: flag {at}, yes or no\n" for at in range(250))
    listing = ", ".join(f'"{choice}"' for choice in choices)
    program = program_of(
        f"{facts}  fact: kinds, any of {listing}\n  outcome: same, any of {listing}\n  rule: same is kinds\n"
        f"  require: flags, that {' or '.join(f'flag {at}' for at in range(250))}\n"
    )
    sites = [{"flag_0": True, "kinds": choices[::7]}, {"flag_0": False, "kinds": []}, {"kinds": ["c69"]}]
    assert_agrees(program, sites)


def test_every_digit_is_written():
    program = program_of("  fact: n, a number\n  outcome: half, a number\n  rule: half is n / 2\n")
    _, results = run(program, text_frame([{"n": "0.123456789012345677"}, {"n": "200"}, {"n": "2/3"}]), form="text")
    assert results["half"].to_list() == ["0.0617283945061728385", "100", repr(float(Fraction(1, 3)))]


def test_a_column_for_a_list_says_whether_a_row_has_an_item():
    program = program_of(
        "list: signs, each a sign\nfact: size, a number, for each sign\nalways: size < 100\n"
        "fact: lit, yes or no, for each sign\n  assume: no\nrequire: small, for each sign, that size <= 5 and not lit"
    )
    sites = [{}, {"signs": "none"}, {"size": 3}, {"size": 3, "lit": False, "signs": "one"}, {"size": 9}, {"size": 200}]
    assert assert_agrees(program, sites) == 0
    results = run(program, text_frame(sites))[1]
    verdicts = ["incomplete", "complies", "provisional", "complies", "does_not_comply", "inconsistent"]
    assert results["verdict"].to_list() == verdicts and results["to_confirm"][2] == "signs;lit"


@pytest.mark.parametrize(("cells", "status"), [("3\n4", 0), ("3\n9", 1), ('3\n""', 1)])
def test_fail_unless_every_row_complies(ordc, tmp_path, cells, status):
    source, table = tmp_path / "small.ord", tmp_path / "sites.csv"
    source.write_text(
        f"{HEADER}§ 1-1. Size.\n\nfact: size, a number\nrequire: small, that size <= 5\n", encoding="utf-8"
    )
    table.write_text("id,size\n" + "".join(f"a,{cell}\n" for cell in cells.split()), encoding="utf-8")
    assert ordc("batch", source, table).exit_code == 0
    assert ordc("batch", source, table, "--fail-unless", "complies").exit_code == status


def test_chunks_with_blanks_in_different_columns_share_a_plan():
    program = program_of("  fact: a, a number\n  fact: b, a number\n  outcome: c, a number\n  rule: c is a + b\n")
    chunks = [text_frame([{"a": 1, "b": 2}, row]) for row in ({"a": 1, "b": 1}, {"a": 1}, {"b": 1}, {"a": 3, "b": 1})]
    batch, first = run(program, chunks[0])
    plans = plan_for.cache_info().misses
    results = pl.concat([first, *map(batch.decide, chunks[1:])])
    assert results["c"].to_list() == [3, 2, 3, None, 3, None, 3, 4] and plan_for.cache_info().misses == plans + 1
    assert results["c_missing"].drop_nulls().to_list() == ["b", "a"]
