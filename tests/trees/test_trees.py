"""What trees say, and that they stay small."""

import random

import pytest

from ordc.backends.z3 import available
from ordc.outputs.trees.forest import forest
from ordc.outputs.trees.model import MAX_STEPS, Leaf
from ordc.outputs.trees.thresholds import thresholds
from ordc.pipeline import compile_source
from support.programs import AS_OF, random_facts
from support.trees import traced, walk


def compiled(*sections):
    """Each argument is the formal lines of a section, numbered from 1-1."""
    text = "ordinance: Sheds\n  id: sheds\n  closed: Saturday, Sunday\n"
    for number, lines in enumerate(sections, 1):
        text += f"\n§ 1-{number}. Rules.\n\n" + "".join(f"  {line}\n" for line in lines.splitlines())
    compilation = compile_source(text, "sheds.ord")
    assert not compilation.errors
    return compilation.program


def answers(step):
    return {branch.label: branch.to.text if isinstance(branch.to, Leaf) else "..." for branch in step.branches}


def test_thresholds_on_one_fact_are_one_question_with_ranges_in_the_law_s_units():
    program = compiled(
        "fact: lot, an area in square feet\n  ask: How large is the lot?\noutcome: fee, money",
        "rule: fee is $10 when lot < 1 acre",
        "rule: fee is $20 when lot >= 43,560 square feet and lot <= 2 acres",
        "rule: fee is $20 when 2 acres < lot and lot < 5 acres",
        "rule: fee is $5 per acre * lot when lot >= 5 acres",
    )
    (step,) = forest(program)["fee"].steps()
    assert step.question == "How large is the lot?"
    assert answers(step) == {
        "Less than 1 acre": "$10",
        "At least 1 acre but less than 5 acres": "$20",
        "5 acres or more": "$5 per acre × lot",
    }
    assert [branch.to.cites for branch in step.branches] == [("1-2",), ("1-3", "1-4"), ("1-5",)]


def test_no_branch_for_a_value_that_the_fact_cannot_have():
    program = compiled(
        "fact: floors, a whole number\noutcome: fee, money",
        "rule: fee is $1 when floors <= 2\nrule: fee is $2 when floors >= 3\nrule: fee is $3 when floors < 0",
    )
    assert answers(forest(program)["fee"].parts[0]) == {"2 or less": "$1", "3 or more": "$2"}


def test_choices_with_one_effect_are_grouped():
    program = compiled(
        'fact: use, one of "home", "shop", "farm"\nfact: waters, any of "lake", "bog", "ditch"',
        'outcome: wet, yes or no\nrule: wet is yes when waters includes "lake"',
        'rule: wet is yes when waters includes "bog"',
        'outcome: fee, money\nrule: fee is $1 when use is "home"\nrule: fee is $1 when use is "farm"',
    )
    trees = forest(program)
    assert answers(trees["fee"].parts[0]) == {"Home or farm": "$1", "Shop": "Not applicable"}
    (step,) = trees["wet"].steps()
    assert "“lake” or “bog”" in step.question


def test_a_shared_part_is_one_step_and_what_it_settles_is_not_asked_again():
    program = compiled(
        "fact: height, a length in feet\nfact: wired, yes or no\ndefine: big is height > 12 feet and wired",
        "outcome: fee, money\nrule: fee is $9 when big and height > 10 feet",
    )
    trees = forest(program, prove=False)
    (step,) = trees["fee"].steps()
    assert trees[step.tree].kind == "definition"
    assert len(list(trees[step.tree].steps())) == 2


def test_a_yes_or_no_tree_never_only_points_to_another():
    program = compiled(
        "fact: a, yes or no\nfact: b, yes or no\nfact: c, yes or no",
        "only: when a or b or c\noutcome: covered, yes or no\nrule: covered is yes",
    )
    assert [step.question for step in forest(program)["covered"].steps()] == [f"Yes or no: {name}?" for name in "abc"]


def test_a_provision_is_named_by_its_heading():
    program = compiled(
        "fact: a, yes or no\nfact: b, yes or no\nfact: c, yes or no",
        "only: when a or b or c\noutcome: fee, money\nrule: fee is $9",
    )
    assert forest(program, headings={"1-2": "Fees"})["fee"].parts[0].question == "Does § 1-2 (“Fees”) apply?"


@pytest.mark.skipif(not available(), reason="needs z3")
def test_the_prover_prunes_what_only_arithmetic_rules_out():
    program = compiled(
        "fact: front, a length in feet\nfact: back, a length in feet\noutcome: fee, money",
        "rule: fee is $9 when front > 10 feet and front + back > 5 feet",
    )
    assert [len(list(forest(program, prove)["fee"].steps())) for prove in (False, True)] == [2, 1]


def test_a_conflict_and_a_gap_are_never_shown_as_answers():
    program = compiled(
        "fact: height, a length in feet\noutcome: fee, money\ngap: fee when height > 20 feet\n  reading: Ask.",
        "rule: fee is $1 when height <= 10 feet",
        "rule: fee is $2 when height >= 10 feet and height <= 20 feet",
        "require: cheap, that fee <= $5",
    )
    trees = forest(program)
    leaves = [branch.to for branch in trees["fee"].parts[0].branches]
    assert [leaf.kind for leaf in leaves] == ["value", "conflict", "value", "gap"]
    assert (leaves[1].cites, leaves[3].note) == (("1-2", "1-3"), "Ask.")
    assert walk(trees, "cheap", traced(program, {"height": 10}, AS_OF).states).leaf.kind == "unsettled"


def test_an_outcome_that_copies_a_yes_or_no_outcome():
    program = compiled(
        "fact: a, yes or no\nfact: b, yes or no\noutcome: first, yes or no\noutcome: second, yes or no",
        "rule: first is b when a\nrule: second is first",
    )
    trees = forest(program)
    for a, b, kind in [(True, True, "yes"), (True, False, "no"), (False, True, "no")]:
        assert walk(trees, "second", traced(program, {"a": a, "b": b}, AS_OF).states).leaf.kind == kind


@pytest.mark.parametrize(
    ("outcome", "line"),
    [
        ("a number", "rule: x is {n} when f{n}"),
        ("a number", "rule: x is {n} when f{n} and f{other} {despite}"),
        ("a number, the greatest", "rule: x is {n} * size when f{n}"),
        ("a checklist", 'rule: x includes "item {n}" when f{n} and f{other}'),
        ("yes or no\nrule: x is yes", "exempt: from 1-1 when f{n} and not f{other}"),
    ],
)
def test_sources_whose_plain_tree_would_be_enormous(outcome, line):
    count = 40
    facts = "".join(f"fact: f{n}, yes or no\n" for n in range(count))
    lines = [line.format(n=n, other=(7 * n + 3) % count, despite=f"despite 1-{n + 1}" * bool(n)) for n in range(count)]
    program = compiled(f"{facts}fact: size, a number\noutcome: x, {outcome}", *lines)
    trees = forest(program, prove=False)
    sizes = [len(list(tree.steps())) for tree in trees.values()]
    assert max(sizes) <= MAX_STEPS and sum(sizes) <= 15 * count
    states = traced(program, random_facts(program, random.Random(1), absent=0), AS_OF).states
    assert all(walk(trees, key, states).leaf for key in trees)


def test_the_table_of_thresholds_and_deadlines():
    program = compiled(
        "fact: lot, an area in square feet\nfact: filed, a date\nfact: paid, a date",
        "exempt: from 1-3 to 1-4 when 1 acre > lot",
        "outcome: fee, money\nrule: fee is $40 when paid <= today",
        "outcome: due, a date\nrule: due is 20 business days after filed\nrequire: on time, that paid <= due",
    )
    assert [(row.kind, row.what, row.figure, row.address, row.outcomes) for row in thresholds(program)] == [
        ("threshold", "Lot", "less than 1 acre", "1-2", ("fee", "due", "on_time")),
        ("figure", "Fee", "$40", "1-3", ("fee",)),
        ("deadline", "Due", "20 business days after filed", "1-4", ("due",)),
        ("deadline", "Paid", "on or before due", "1-4", ("on_time",)),
    ]
