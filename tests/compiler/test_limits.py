"""Sources that are very long, very deep or badly damaged."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ordc
from ordc.base.limits import MAX_FILE_BYTES
from ordc.front.syntax.parser import phrases
from ordc.front.syntax.phrases import PIECE
from ordc.pipeline import compile_source
from support.programs import generated

HEAD = "ordinance: Limits\n  id: limits\n\n§ 1-1. Rules.\n\n  fact: size, a number\n  fact: on, yes or no\n"
HEAD += "  outcome: total, a number\n"


def saved(tmp_path, text):
    (tmp_path / "limits.ord").write_text(text, encoding="utf-8")
    return tmp_path / "limits.ord"


def test_a_chain_of_5000_definitions(tmp_path, ordc):
    chain = "".join(f"  define: step {n} is step {n - 1} + 1\n" for n in range(5000, 0, -1))
    source = saved(tmp_path, f"{HEAD}{chain}  define: step 0 is size\n  rule: total is step 5000\n")
    assert ordc("why", source, "total", "--set", "size=2").stdout.startswith("Total: 5,002")


def test_a_sum_of_5000_terms(tmp_path):
    ordinance = ordc.load(saved(tmp_path, f"{HEAD}  rule: total is {' + '.join(['size'] * 5000)}\n"))
    assert ordinance.decide({"size": 2}).outcomes["total"].value == 10000


def test_a_ranking_2000_rules_long(tmp_path):
    rules = (f"\n§ 1-{n}. More.\n\n  rule: total is {n} when size >= {n} despite 1-{n - 1}\n" for n in range(2, 2001))
    ordinance = ordc.load(saved(tmp_path, f"{HEAD}  rule: total is 1\n{''.join(rules)}"))
    assert ordinance.decide({"size": 1234.5}).outcomes["total"].cites == ("1-1234",)


NESTINGS = {
    "parentheses": lambda depth: f"total is {'(' * depth}size{')' * depth}",
    "sums": lambda depth: f"total is {'(size + ' * depth}size{')' * depth}",
    "signs": lambda depth: f"total is {'- ' * depth}size",
    "not": lambda depth: f"total is size when {'not ' * depth}on",
    "logic": lambda depth: f"total is size when {'(on and ' * depth}on{')' * depth}",
}


@pytest.mark.parametrize("shape", NESTINGS)
def test_nesting_works_to_the_limit_and_is_refused_past_it(shape, tmp_path, ordc):
    source = saved(tmp_path, f"{HEAD}  rule: {NESTINGS[shape](100)}\n")
    assert ordc("why", source, "total", "--set", "size=0", "--set", "on=yes").stdout.startswith("Total: 0")
    for depth in (150, 20_000):
        errors = compile_source(f"{HEAD}  rule: {NESTINGS[shape](depth)}\n", "limits.ord").errors
        assert [error.code for error in errors] == ["too-deep"]


def test_a_number_that_keeps_doubling_in_length_is_stopped(tmp_path):
    chain = "".join(f"  define: step {n} is step {n - 1} * step {n - 1}\n" for n in range(1, 60))
    ordinance = ordc.load(saved(tmp_path, f"{HEAD}{chain}  define: step 0 is size\n  rule: total is step 59\n"))
    with pytest.raises(ordc.EvaluationError, match="over 1,000 digits"):
        ordinance.decide({"size": 3})


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "big.ord").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ordc.SourceError, match="limit of 50 MB"):
        ordc.load(tmp_path / "big.ord")


SCRAPS = st.sampled_from(
    [*sorted(phrases().values()), "\n", "\n    ", "|", '"', "0", "1,5", "A(1)", "width", "feet", ""]
)


@settings(max_examples=100)
@given(
    st.integers(0, 20), st.lists(st.tuples(st.floats(0.03, 1), SCRAPS | st.text(max_size=4), st.booleans()), max_size=6)
)
def test_a_damaged_source_is_reported_or_runs(seed, damage):
    text = generated(seed)[0]
    for share, scrap, replaces in damage:
        pieces = list(PIECE.finditer(text))
        piece = pieces[int(share * (len(pieces) - 1))]
        text = f"{text[: piece.start()]}{scrap} {text[piece.end() if replaces else piece.start() :]}"
    compilation = compile_source(text, "damaged.ord")
    assert all(error.span and error.span.line <= text.count("\n") + 1 for error in compilation.errors)
    if not compilation.errors:
        with suppress(ordc.EvaluationError):
            assert ordc.Ordinance(compilation.program).decide({}).outcomes.keys() == compilation.program.outcomes.keys()
