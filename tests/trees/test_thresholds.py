import pytest

from ordc.outputs.trees.thresholds import thresholds
from ordc.pipeline import compile_file
from support.trees import compiled


def rows(*sections):
    return [(row.kind, row.what, row.figure, row.when, *row.addresses) for row in thresholds(compiled(*sections))]


def test_thresholds_deadlines_and_figures():
    sections = (
        "fact: lot area, an area in square feet\nfact: filing date, a date\nfact: payment date, a date",
        "exempt: from 1-3 to 1-4 when 1 acre > lot area",
        "outcome: fee, money\nrule: fee is $40 when payment date <= today",
        "outcome: last day, a date\nrule: last day is 20 business days after filing date",
        "require: on time, that payment date <= last day",
    )
    assert rows(*sections) == [
        ("threshold", "The lot area", "less than 1 acre", "Part of an exemption", "1-2"),
        ("figure", "Fee", "$40", "If the payment date is on or before today", "1-3"),
        ("deadline", "Last day", "20 business days after the filing date", "", "1-4"),
    ]
    assert thresholds(compiled(*sections))[0].outcomes == ("fee", "last_day")


def test_a_figure_says_which_case_it_is_for_and_a_repeated_line_is_one_row():
    assert rows(
        'fact: zone, one of "town", "farm"\nfact: height, a length in feet\noutcome: fee, money',
        "only: when height > 6 feet\ntable: fee by zone\n  | town | $5 |\n  | farm | $2 |",
        "outcome: review, yes or no\nrule: review is yes when height > 6 feet",
    ) == [
        ("threshold", "The height", "more than 6 feet", "Helps decide whether the rules apply", "1-2", "1-3"),
        ("figure", "Fee", "$5", 'If the height is more than 6 feet and the zone is "town"', "1-2"),
        ("figure", "Fee", "$2", 'If the height is more than 6 feet and the zone is "farm"', "1-2"),
    ]


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_every_row_has_a_figure(name):
    found = thresholds(compile_file(name).program)
    assert len(found) > 40
    assert [row for row in found if not any(map(str.isdigit, row.figure)) or not row.outcomes] == []
