import csv
import io
from types import SimpleNamespace

import pytest

SHEDS = """\
ordinance: Sheds
  id: sheds
  effective: March 1, 2020

§ 7-1. Sheds.

  fact: floor area, an area in square feet
    ask: How large is the floor?
  fact: lot area, an area in square feet
  fact: slope, a percent
    assume: 0%
  fact: filed, a date
  fact: powered, yes or no
  outcome: coverage, a percent
  rule: coverage is floor area / lot area
  outcome: due, a date
  rule: due is 1 month after filed
  outcome: inspected, yes or no
  rule: inspected is yes when powered or slope > 7%
"""


@pytest.fixture
def sheds(tmp_path):
    path = tmp_path / "sheds.ord"
    path.write_text(SHEDS, encoding="utf-8")
    return path


@pytest.fixture
def batch(ordc, sheds, tmp_path):
    """Runs the command on a path, or on the text or bytes of a file, and reads the CSV that it prints."""

    def run(table, *options):
        if isinstance(table, str | bytes):
            data, table = table.encode() if isinstance(table, str) else table, tmp_path / "in.csv"
            table.write_bytes(data)
        result = ordc("batch", sheds, table, *options)
        rows = list(csv.DictReader(io.StringIO(result.stdout_bytes.decode(), newline="")))
        return SimpleNamespace(
            exit_code=result.exit_code,
            stderr=result.stderr,
            rows=rows,
            column=lambda name: [row[name] for row in rows],
            answers=[(row.get("coverage"), row.get("due"), row.get("inspected")) for row in rows],
        )

    return run
