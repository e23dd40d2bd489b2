"""What trees say, and that they stay small."""

import random
from datetime import date

import pytest

from ordc.backends.z3 import available
from ordc.outputs.trees.forest import forest
from ordc.outputs.trees.growing import MOST_STEPS
from ordc.outputs.trees.model import Leaf
from ordc.pipeline import compile_file
from support.programs import AS_OF, random_facts
from support.trees import compiled, traced, walk


def answers(branches):
    def end(to):
        return to.says.text if isinstance(to, Leaf) else answers(to) if isinstance(to, tuple) else to

    return {" / ".join(answer.label for answer in branch.answers): end(branch.to) for branch in branches}


def asked(tree):
    return [question.asks.text for step in tree.steps for question in step.questions]


def noted(tree):
    return {"; ".join(note.takes): [point.text for point in note.otherwise] for note in tree.notes}


def test_thresholds_on_one_fact_are_one_question_with_ranges_in_the_law_s_units():
    program = compiled(
        "fact: lot, an area in square feet\n  ask: How large is the lot?\noutcome: fee, money",
        "rule: fee is $10 when lot < 1 acre",
        "rule: fee is $20 when lot >= 43,560 square feet and lot <= 2 acres",
        "rule: fee is $20 when 2 acres < lot and lot < 5 acres",
        "rule: fee is $50 when lot >= 5 acres",
    )
    (step,) = (tree := forest(program)["fee"]).steps
    assert asked(tree) == ["How large is the lot?"]
    assert answers(step.branches) == {
        "Less than 1 acre": "$10",
        "At least 1 acre but less than 5 acres": "$20",
        "At least 5 acres": "$50",
    }
    assert [branch.to.says.cites for branch in step.branches] == [("1-2",), ("1-3", "1-4"), ("1-5",)]


def test_no_branch_for_a_value_that_the_fact_cannot_have():
    program = compiled(
        "fact: floors, a whole number\noutcome: fee, money",
        "rule: fee is $1 when floors <= 2\nrule: fee is $2 when floors >= 3\nrule: fee is $3 when floors < 0",
    )
    assert answers(forest(program)["fee"].steps[0].branches) == {"At most 2": "$1", "At least 3": "$2"}


def test_a_set_is_asked_about_once_with_its_greatest_figure_first():
    program = compiled(
        'fact: waters, any of "ditch", "lake", "bog", "river"\nfact: size, a length in feet',
        'outcome: width, a length in feet, the greatest\nrule: width is 10 feet when waters includes "ditch"',
        'rule: width is 50 feet when waters includes "lake"\nrule: width is 50 feet when waters includes "river"',
        'rule: width is size, not less than 10 feet, not more than 30 feet when waters includes "bog"',
    )
    (step,) = forest(program)["width"].steps
    assert list(answers(step.branches).items()) == [
        ("Lake / River", "50 feet"),
        ("Bog", "The size, not less than 10 feet, not more than 30 feet"),
        ("Ditch", "10 feet"),
        ("None of these", "Not applicable"),
    ]


def test_a_set_whose_figures_must_be_compared_is_listed_rather_than_asked_twice():
    program = compiled(
        'fact: waters, any of "lake", "bog", "river"\nfact: size, a length in feet',
        'outcome: width, a length in feet, the greatest\nrule: width is size when waters includes "bog"',
        'rule: width is 50 feet when waters includes any of "lake", "river"',
    )
    tree = forest(program)["width"]
    assert (tree.steps, tree.only.says.text) == ((), "The greatest of the lines below that fit")
    assert [row.condition.text for row in tree.rows] == [
        "the waters include “bog”",
        "the waters include “lake” or “river”",
    ]


def test_a_table_of_two_choices_is_one_step():
    program = compiled(
        'fact: use, one of "home", "shop", "farm"\nfact: zone, one of "a", "b", "c"\noutcome: fee, money',
        "table: fee by use, zone\n  |      | a  | b  | c  |\n  | home | $1 | $1 | $2 |\n"
        "  | shop | $3 | $4 | $4 |\n  | farm | $5 | $5 | $5 |",
    )
    (step,) = forest(program)["fee"].steps
    assert answers(step.branches) == {
        "Home": {"A / B": "$1", "C": "$2"},
        "Shop": {"A": "$3", "B / C": "$4"},
        "Farm": "$5",
    }


def test_two_figures_that_only_the_project_can_compare():
    program = compiled(
        "fact: frontage, a length in feet\noutcome: width, a length in feet, the greatest",
        "define: share is 10% of frontage\nrule: width is 8 feet\nrule: width is share",
    )
    assert forest(program)["width"].only.says.text == "8 feet, or 10% of the frontage, whichever is more"


def test_an_official_s_finding_and_a_past_rule_go_to_notes_that_say_what_they_change():
    program = compiled(
        "fact: height, a length in feet\n  ask: How high?\noutcome: fee, money\n"
        "fact: hardship, yes or no\n  judged by: Clerk\n  assume: no\n"
        "  if yes: The Clerk has found hardship.\n  if no: The Clerk has found no hardship.",
        "rule: fee is $9 when height > 6 feet",
        "exempt: from 1-2 when hardship",
        "rule: fee is $1 when today < January 1, 2020 despite 1-2",
    )
    tree = forest(program, today=AS_OF)["fee"]
    assert asked(tree) == ["How high?"]
    assert noted(tree) == {
        "the Clerk has found no hardship": ["The project is exempt from these rules when the Clerk has found hardship"],
        "today is on or after January 1, 2020": ["The answer is “$1” when today is before January 1, 2020"],
    }
    assert "What day are you asking about?" in asked(forest(program, today=date(2019, 5, 1))["fee"])


def test_an_assumed_fact_is_asked_where_there_would_be_nothing_else_to_say():
    program = compiled(
        "fact: late, yes or no\n  ask: Is it late?\n  assume: no\nfact: begun, yes or no\n  ask: Begun?\n  assume: no",
        "only: when late\noutcome: fine, money\nrule: fine is $9",
        "require: order, that not begun",
    )
    trees = forest(program)
    assert (asked(trees["fine"]), asked(trees["order"])) == (["Is it late?"], ["Begun?"])


def test_a_source_s_scope_is_one_step_except_where_it_is_the_whole_tree():
    program = compiled(
        "".join(f"fact: {name}, yes or no\n  ask: {name}?\n" for name in ("farm", "road", "mine", "tall"))
        + "exempt: from this ordinance when farm or road or mine",
        "outcome: covered, yes or no\nrule: covered is yes\noutcome: fee, money\nrule: fee is $9 when tall",
    )
    trees = forest(program)
    assert asked(trees["fee"]) == ["Does this ordinance apply to the project?", "tall?"]
    (opened,) = trees["fee"].steps[0].questions[0].asks.opens
    assert asked(trees[opened]) == asked(trees["covered"]) == ["farm?", "road?", "mine?"]


def test_a_fold_is_one_step_and_an_item_s_outcome_is_followed_for_each():
    program = compiled(
        'list: signs, each a sign\nfact: kind, one of "wall", "pole", for each sign\n'
        "fact: face, an area in square feet, for each sign\n  ask: How large is its face?",
        'outcome: review, yes or no\nrule: review is yes when there is a sign where kind is "pole"',
        "require: area standard, that (the sum of face for all signs) <= 80 square feet",
        "require: face standard, for each sign, that face <= 30 square feet",
    )
    trees = forest(program)
    assert asked(trees["review"]) == ["Is there a sign for which the kind is “pole”?"]
    (total,) = trees["area_standard"].steps
    assert total.questions[0].hint.strip() == "Add up all the signs."
    assert (trees["area_standard"].each, trees["face_standard"].each) == ("", "signs")


def test_what_another_outcome_settles_is_not_asked_again():
    program = compiled(
        "fact: lot, an area in square feet\nfact: wet, yes or no\nfact: paved, a percent\n  ask: How much is paved?",
        "only: when lot > 1 acre\noutcome: cap, a percent\nrule: cap is 30% when wet\n"
        "require: cover, that paved <= cap",
    )
    assert asked(forest(program)["cover"]) == [
        "Is there a figure for “Cap”?",
        "How much is paved? Is that at most “Cap”?",
    ]


def test_a_checklist_is_a_list():
    program = compiled(
        "fact: floors, a whole number\noutcome: papers, a checklist",
        'rule: papers includes "plan" and "deed"\nrule: papers includes "section" when floors > 2',
    )
    rows = forest(program)["papers"].rows
    assert [(row.condition and row.condition.text, [leaf.says.text for leaf in row.gives]) for row in rows] == [
        (None, ["Plan", "Deed"]),
        ("the number of floors is more than 2", ["Section"]),
    ]


@pytest.mark.skipif(not available(), reason="needs z3")
def test_the_prover_removes_a_conflict_that_only_arithmetic_rules_out():
    program = compiled(
        "fact: front, a length in feet\nfact: back, a length in feet\noutcome: fee, money",
        "rule: fee is $9 when front > back\nrule: fee is $5 when front < back",
    )
    assert [forest(program, prove)["fee"].may_be_unsettled for prove in (False, True)] == [True, False]


def test_a_conflict_and_a_gap_are_never_shown_as_answers():
    program = compiled(
        "fact: height, a length in feet\noutcome: fee, money\ngap: fee when height > 20 feet\n  reading: Ask.",
        "rule: fee is $1 when height <= 10 feet",
        "rule: fee is $2 when height >= 10 feet and height <= 20 feet",
        "require: cheap, that fee <= $5",
    )
    trees = forest(program)
    leaves = [branch.to for branch in trees["fee"].steps[0].branches]
    assert [leaf.kind for leaf in leaves] == ["value", "conflict", "value", "gap"]
    assert (leaves[1].says.cites, leaves[3].note) == (("1-2", "1-3"), "Ask.")
    assert walk(trees["cheap"], traced(program, {"height": 10}, AS_OF)).leaves is None
    assert [doubt.opens for doubt in trees["cheap"].doubts] == [("fee",)]


def test_bellevue_s_solids_tree_has_its_thresholds_and_figures_on_one_page():
    tree = forest(compile_file("bellevue").program)["tss_reduction_required"]
    labels = {answer.label for step in tree.steps for branch in step.ends() for answer in branch.answers}
    assert {"At least 20,000 square feet", "At least 1 acre", "At least 5 acres"} <= labels
    assert {leaf.says.text for leaf in tree.leaves()} == {"80%", "40%", "Not applicable"}
    assert any(point.cites == ("400-46F",) for note in tree.notes for point in note.otherwise)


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
    trees = forest(program, prove=False).values()
    assert max(len(tree.steps) for tree in trees) <= MOST_STEPS
    assert sum(len(list(tree.points())) for tree in trees) <= 4 * count
    trace = traced(program, random_facts(program, random.Random(1), absent=0), AS_OF)
    assert all(walk(tree, trace).leaves is not None for tree in trees)
