"""Tables that are printed above their line, and tables that are very large."""

from pathlib import Path

import pytest

import ordc
from ordc.base.limits import MAX_TABLE_CELLS
from ordc.pipeline import compile_source

HEAD = "ordinance: Tables\n  id: tables\n\n§ 1-1. Rules.\n\n"


def test_the_layouts_of_printed_tables(ordc):
    source = Path(__file__).with_name("printed.ord")
    assert "no faults" in ordc("check", source).output
    assert "5 examples passed, 0 failed" in ordc("test", source).stdout


def test_a_use_table_of_1235_cells_takes_four_lines(tmp_path):
    letter = lambda use, zone: "PS-"[(use * 7 + zone * zone) % 3]  # noqa: E731
    rows = [["Use", *(f"Z-{zone}" for zone in range(13))]]
    rows += [[f"Use no. {use}, and the like", *(letter(use, zone) for zone in range(13))] for use in range(95)]
    (tmp_path / "uses.ord").write_text(
        HEAD + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"
        "  fact: use, one of the printed rows\n"
        "  fact: zone, one of the printed columns\n"
        '  outcome: status, one of "P", "S", "-"\n'
        "  table: status by use, zone, as printed\n",
        encoding="utf-8",
    )
    ordinance = ordc.load(tmp_path / "uses.ord")
    for use, zone in [(0, 0), (41, 7), (94, 12), (93, 1)]:
        facts = {"use": f"Use no. {use}, and the like", "zone": f"Z-{zone}"}
        assert ordinance.decide(facts).outcomes["status"].value == letter(use, zone)


def test_two_keys_may_head_the_columns_one_above_the_other(tmp_path):
    (tmp_path / "noise.ord").write_text(
        HEAD + "| Zone | Weekday | | Weekend | |\n| | Day | Night | Day | Night |\n| R | 60 | 50 | 55 | 45 |\n\n"
        '  fact: zone, one of "R"\n  fact: heard on, a date\n  fact: part, one of "day", "night"\n'
        "  outcome: limit, a level in decibels\n  table: limit by zone, heard on, part, as printed in decibels\n",
        encoding="utf-8",
    )
    facts = {"zone": "R", "heard_on": "2026-06-14", "part": "night"}
    assert ordc.load(tmp_path / "noise.ord").decide(facts).outcomes["limit"].value == 45


def test_rows_of_one_name_are_told_apart_by_their_subheadings(tmp_path):
    (tmp_path / "uses.ord").write_text(
        HEAD + "| Use | Fee |\n| Main | |\n| Farm | $9 |\n| Accessory | |\n| Farm | $2 |\n| Shed | $1 |\n\n"
        "  fact: use, one of the printed rows\n  outcome: fee, money\n  table: fee by use, as printed\n",
        encoding="utf-8",
    )
    ordinance = ordc.load(tmp_path / "uses.ord")
    fees = [ordinance.decide({"use": use}).outcomes["fee"].value for use in ("Main: Farm", "Accessory: Farm", "Shed")]
    assert fees == [9, 2, 1]


@pytest.mark.parametrize(
    ("type", "keys", "left_out"),
    [
        ("a number", ("0 to 10", "11 to 20"), "10.5"),
        ("a number", ("under 5", "over 5"), "5"),
        ("a whole number", ("0 to 10", "11 to 20"), None),
        ("a number", ("up to 10", "over 10"), None),
        ("a number", ("up to 10", "50 or more"), None),
    ],
)
def test_ranges_that_only_seem_to_meet_draw_a_warning(type, keys, left_out):
    rows = "".join(f"    | {key} | $1 |\n" for key in keys)
    source = f"{HEAD}  fact: size, {type}\n  outcome: fee, money\n  table: fee by size\n{rows}"
    found = [each.message.rpartition(" ")[2] for each in compile_source(source, "gap.ord").diagnostics]
    assert found == ([left_out] if left_out else [])


def test_too_many_cells_are_refused_before_any_is_read():
    row = "    | 1 |" + " nonsense ) |" * 400 + "\n"
    lines = "  fact: a, a number\n  fact: b, a number\n  outcome: fee, money\n  table: fee by a, b\n"
    (error,) = compile_source(HEAD + lines + row * (MAX_TABLE_CELLS // 400 + 2), "large.ord").errors
    assert error.code == "too-large"


PENALTIES = """ordinance: Fines
  id: fines

§ 1-1. Fines.

| Offense                       | Fine |
| First offense                 | $50  |
| 2nd offense                   | $100 |
| Third and subsequent offenses | $250 |

  fact: offense, a whole number at least 1
  fact: zone, one of "R-1", "R-2", "B-1", "M-1"
  fact: cost, money
  outcome: fine, money
  table: fine by offense, as printed
  outcome: bond, money
  table: bond by zone
    | zone       | bond |
    | all others | $250 |
    | R-1 or R-2 | $50  |
  outcome: fee, money
  table: fee by cost
    | not more than $50          | $50  |
    | over $50 but not over $100 | $100 |
    | otherwise                  | $250 |
"""


@pytest.mark.parametrize(
    ("offense", "zone", "cost", "amount"),
    [(1, "R-2", 50, [50] * 3), (2, "B-1", 100, [100, 250, 100]), (9, "M-1", 101, [250] * 3)],
)
def test_keys_as_the_law_words_them(offense, zone, cost, amount, tmp_path):
    (tmp_path / "fines.ord").write_text(PENALTIES, encoding="utf-8")
    outcomes = ordc.load(tmp_path / "fines.ord").decide({"offense": offense, "zone": zone, "cost": cost}).outcomes
    assert [outcomes[name].value for name in ("fine", "bond", "fee")] == amount


def test_a_first_offense_is_not_one_earlier_offense():
    source = PENALTIES.replace("fact: offense", "fact: prior offenses").replace("by offense", "by prior offenses")
    assert {found.code for found in compile_source(source, "fines.ord").diagnostics} == {"misleading"}


def test_the_steps_of_a_rate_are_not_taken_for_rows():
    (error,) = compile_source(PENALTIES.replace("not more than $50", "first $50"), "fines.ord").errors
    assert "the part of" in error.help
