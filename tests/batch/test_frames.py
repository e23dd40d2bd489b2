"""DataFrames and Parquet."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import polars as pl
import pytest

import ordc
from ordc.batch import decide
from support.batch import program_of


def test_a_frame_gets_typed_columns(sheds):
    frame = pl.DataFrame({"Floor area": [35, 1], "lot_area": [100.0, 0.0], "filed": [date(2025, 1, 31)] * 2})
    results = decide(ordc.load(sheds), frame.with_columns(powered=True), as_of="2026-01-01")
    assert results.row(0)[4:] == (35.0, "decided", date(2025, 2, 28), "decided", True, "decided", None)
    assert "divides by zero" in results["error"][1]
    assert results.select(frame.columns).equals(frame)
    assert decide(sheds, frame.clear().with_columns(powered=True)).schema == results.schema


@pytest.mark.parametrize(
    "cells",
    [
        pl.Series([0.35, None], dtype=pl.Float32),
        pl.Series([Decimal("0.35"), None], dtype=pl.Decimal(38, 30)),
        pl.Series([Decimal("0.35"), None]),
        pl.Series(["0.35", None], dtype=pl.Categorical),
        pl.Series(["0.35", None], dtype=pl.Enum(["other", "0.35"])),
    ],
    ids=lambda cells: str(cells.dtype),
)
def test_any_type_that_holds_a_number(sheds, cells):
    frame = pl.DataFrame({"floor_area": cells, "lot_area": pl.Series([1, 1], dtype=pl.UInt64), "slope": [None, None]})
    assert decide(sheds, frame, outcomes=["coverage"])["coverage"].to_list() == [35, None]


def test_other_types_of_dates_and_answers(sheds):
    late = pl.Series([datetime(2025, 1, 31, 23, 30)] * 3).dt.replace_time_zone("America/Chicago")
    results = decide(sheds, pl.DataFrame({"filed": late, "powered": [1.0, 0.0, 2.0]}))
    assert results.select("due", "inspected").rows() == [
        (date(2025, 2, 28), True),
        (date(2025, 2, 28), None),
        (None,) * 2,
    ]
    assert results["error"][2] == 'powered: "2" is not yes or no'


def test_faults_in_the_columns(sheds):
    with pytest.warns(UserWarning, match='did you mean "lot_area"'):
        decide(sheds, pl.DataFrame({"lot_aera": [1]}))
    with pytest.raises(ordc.FactError, match="which no fact takes"):
        decide(sheds, pl.DataFrame({"lot_area": [{"acres": 1}]}))
    with pytest.raises(TypeError, match="DataFrame"):
        decide(sheds, {"lot_area": [1]})


def test_names_in_the_ordinance_come_before_the_added_ones():
    program = program_of(
        "  fact: error, yes or no\n  outcome: permit, yes or no\n  rule: permit is yes when error\n"
        '  outcome: permit status, one of "=open"\n  rule: permit status is "=open"\n'
    )
    with pytest.warns(UserWarning, match="is a name in the ordinance"):
        results = decide(ordc.Ordinance(program), pl.DataFrame({"error": [True]}))
    assert results.row(0, named=True) == {
        "error": True,
        "permit": True,
        "permit_status_": "decided",
        "permit_status": "=open",
        "permit_status_status": "decided",
        "error_": None,
    }


def test_every_parquet_type_passes_through(batch, tmp_path):
    frame = pl.DataFrame(
        {
            "powered": [True],
            "id": [2**62],
            "shape": [b"\x01\xff"],
            "owner": [{"name": "Ann"}],
            "tags": [["=a", "b"]],
            "corners": [[1.5, 2.5]],
            "seen": [datetime(2025, 1, 1, tzinfo=UTC)],
            "took": [timedelta(hours=1)],
            "at": [time(9)],
            "rate": [float("nan")],
            "fee": [Decimal("1.50")],
            "nothing": [None],
        }
    )
    path = tmp_path / "in [1].parquet"
    frame.write_parquet(path)
    for name in ("out [1].parquet", "out.xlsx"):
        assert batch(path, "-o", tmp_path / name).exit_code == 0
    assert pl.read_parquet(tmp_path / "out [1].parquet", glob=False).select(frame.columns).equals(frame)
    for table in (path, tmp_path / "out.xlsx"):
        row = batch(table).rows[0]
        assert [row[name] for name in frame.columns[1:6]] == [
            str(2**62),
            "01ff",
            '{"name": "Ann"}',
            "'=a;b",
            "[1.5, 2.5]",
        ]
