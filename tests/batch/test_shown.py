"""A spreadsheet means what it shows."""

import zipfile
from datetime import datetime, time

import openpyxl
import pytest

from ordc.outputs.batch.engine import Batch
from ordc.outputs.batch.tables import writing
from ordc.outputs.batch.tables.formats import shown_number


def saved(path, rows, merges=(), **formats):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    for cell, format in formats.items():
        book.active[cell].number_format = format
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("number", "format", "shown"),
    [
        (2.5, 'General" ac"', "2.5 ac"),
        (12, r"0\'", "12'"),
        (2.5, '# ?/4" in"', "2.5 in"),
        (-3, '0" ft";[Red]\\(0" ft"\\)', "-3 ft"),
        (2, '[<10]0.0" acres";#,##0" sq ft"', "2 acres"),
        (5000, '[<10]0.0" acres";#,##0" sq ft"', "5000 sq ft"),
        (1500, '0.0," miles"', "1.5 miles"),
        (1500, '"$"0.0,"K"', "1500"),
        (1500, "#,##0,", "1500"),
        (1500, "0.00E+00", "1500"),
        (2, '[$$-409]0.00"/sq ft"', "$2/sq ft"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "0"),
        (0, '0;-0;"-"', "0"),
        (0, '"Yes";;"No"', "No"),
        (5, "@", "5"),
    ],
)
def test_a_format_gives_its_unit(number, format, shown):
    assert shown_number(number, format) == shown


def test_units_and_pasted_results_reach_the_rules(batch, tmp_path):
    rows = [["floor area", "lot area"], [4356, 2.5], [4356, 43559.99999999999], [4356, "1"], [4356, 2]]
    path = saved(tmp_path / "in.xlsx", rows, B2='0.00" acres"', B4='@" acre"', B5='0" furlongs"')
    done = batch(path)
    assert done.column("coverage") == ["4", "10", "10", ""] and "furlongs" in done.column("error")[3]


def test_a_time_is_what_its_format_shows(ordc, tmp_path):
    rules = "  fact: hour, a time of day\n  outcome: late, yes or no\n"
    rules += "  rule: late is yes when hour is from 10 p.m. until 7 a.m."
    (tmp_path / "noise.ord").write_text(
        f"ordinance: Noise\n  id: noise\n\n§ 1-1. Hours.\n\n{rules}\n", encoding="utf-8"
    )
    rows = [["hour"], [datetime(2025, 7, 1, 22, 30)], [time(6, 59, 59)]]
    done = ordc("batch", tmp_path / "noise.ord", saved(tmp_path / "in.xlsx", rows, A2="h:mm AM/PM", A3="h:mm"))
    assert done.stdout.splitlines()[1:] == ["22:30,yes,decided,", "06:59,yes,decided,"]


def test_a_merged_cell_counts_for_each_of_its_rows(batch, tmp_path):
    rows = [["Sheds"], ["id", "Size", None, "powered"], [None, "floor area", "lot area"]]
    rows += [[1, 1, 10, "yes"], [2, 2], [3, 3, 10, "no"], []]
    merges = ["A1:D1", "A2:A3", "B2:C2", "D2:D3", "C4:C5", "D4:D5", "A6:A7", "B6:B7"]
    done = batch(saved(tmp_path / "in.xlsx", rows, merges))
    assert done.column("id") == ["1", "2", "3"]
    assert done.answers == [("10", "", "yes"), ("20", "", "yes"), ("30", "", "")]


def test_a_header_in_two_rows_is_read_from_csv_too(batch):
    assert batch("id,Size,,powered\n,floor area,lot area,\n1,1,10,yes\n").answers == [("10", "", "yes")]


def test_strict_open_xml_is_refused_by_name(batch, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "in.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", '<workbook xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>')
    assert "Strict Open XML" in batch(path).stderr


def test_too_many_rows_for_a_sheet_are_refused_before_any_is_decided(batch, tmp_path, monkeypatch):
    monkeypatch.delattr(Batch, "decide")
    done = batch("floor area,powered\n" + "1,no\n" * writing.MAX_SHEET_ROWS, "-o", tmp_path / "out.xlsx")
    assert "a sheet holds at most" in done.stderr and not (tmp_path / "out.xlsx").exists()


def test_the_encoding_is_told_by_a_letter_far_down(batch):
    done = batch(("who,floor area\n" + "a,1\n" * 40_000 + "Peña,1\n").encode("cp1252"))
    assert done.column("who")[-1] == "Peña" and "read as cp1252" in done.stderr
