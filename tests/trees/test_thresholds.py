from ordc.outputs.trees.thresholds import thresholds
from support.trees import compiled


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
