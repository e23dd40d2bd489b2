"""CSV as people save it."""

import sys

import pytest

from ordc.outputs.batch import files

CLEAN = """\
id,floor_area,lot_area,filed,powered
007,1089.5,43580,2025-01-31,yes
é8,1500,6000,2025-02-03,no
"""
ANSWERS = [("2.5", "2025-02-28", "yes"), ("25", "2025-03-03", "")]
HEADER, FIRST, SECOND = CLEAN.splitlines()
SEMICOLONS = CLEAN.replace(",", ";")

SAME = {
    "clean": CLEAN,
    "windows": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(),
    "old mac": CLEAN.replace("\n", "\r"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": SEMICOLONS,
    "bars": CLEAN.replace(",", "|"),
    "sep line": f"sep=;\n{SEMICOLONS}",
    "decimal commas": SEMICOLONS.replace("1089.5", "1.089,5").replace("1500", "1.500").replace("6000", "6 000"),
    "thousands": CLEAN.replace("1500", '"1,500"'),
    "spaces": CLEAN.replace(",", ", ").replace("1500", '"1,500"'),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "title": f'Sheds, by "floor area\nExported,2025\n\n{CLEAN}',
    "empty rows": f"{HEADER}\n\n{FIRST}\n,,,,\n  \n{SECOND}\n\n,,,,\n",
    "total": f"{CLEAN}Total,2589.5,49580,,\n",
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "trailing delimiters below the header": f"{HEADER}\n{FIRST},\n{SECOND},\n",
    "words": CLEAN.replace(HEADER, "id,How large is the floor?,LotArea, Filed (date) ,Powered? (Y/N)"),
    "units in cells": CLEAN.replace("1500", "1500 sq. ft.").replace("1089.5", "1089 1/2"),
    "row of units": f"{HEADER}\n,sq ft,(sq ft),,\n{FIRST}\n{SECOND}\n",
    "day first": CLEAN.replace("2025-01-31", "31.01.2025").replace("2025-02-03", "03.02.2025"),
    "month first": CLEAN.replace("2025-01-31", "1/31/2025").replace("2025-02-03", "2/3/2025 0:00"),
    "order in the header": CLEAN.replace("filed", "Filed (DD/MM/YYYY)").replace("2025-02-03", "03/02/2025"),
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_clean_files_result(batch, name):
    result = batch(SAME[name])
    assert (result.exit_code, result.answers, result.column("id")) == (0, ANSWERS, ["007", "é8"])


def test_what_was_inferred_is_reported(batch):
    assert "as with --decimal comma." in batch(SAME["decimal commas"]).stderr
    assert "as with --dates day-first." in batch(SAME["day first"]).stderr


@pytest.mark.parametrize("header", ["Lot Area (acres)", "lot_area_acres", "LOT AREA [ac]", "Lot area in acres"])
def test_a_header_gives_the_unit_of_bare_numbers(batch, header):
    result = batch(f"floor area,{header}\n1089,0.1\n1089,1/4\n1089,1089 sq ft\n")
    assert result.column("coverage") == ["25", "10", "100"]


@pytest.mark.parametrize(
    ("table", "option", "column", "cells"),
    [
        ("floor_area;lot_area\n1.500;6000\n", "--decimal=comma", "coverage", ["25"]),
        ("floor_area;lot_area\n1,500;6\n", "--decimal=point", "coverage", ["25000"]),
        ("floor_area;lot_area\n1.500;6\n1,5;1.5\n", "--decimal=point", "coverage", ["25", ""]),
        ('floor_area,lot_area\n"1,5",6\n', "--decimal=comma", "coverage", ["25"]),
        ("filed\n03/02/2025\n", "--dates=day-first", "due", ["2025-03-03"]),
        ("filed\n03/02/2025\n1/31/2025\n31/1/2025\n", "--dates=month-first", "due", ["2025-04-02", "2025-02-28", ""]),
    ],
)
def test_what_is_ambiguous_names_the_option_that_settles_it(batch, table, option, column, cells):
    result = batch(table)
    assert (result.exit_code, result.rows[0][column]) == (1, "")
    assert option.partition("=")[0] in result.rows[0]["error"]
    assert batch(table, option).column(column) == cells


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,1,0,,", "divides by zero"),
        ('b,"1,5",6,,', "the comma does not set off thousands"),
        ("b,1,5,6,,", "this row has 6 cells"),
        ("b,1,6,,yes,stray", 'left over: "stray"'),
        ("b,-1,6,,", "cannot be negative"),
        ("b,2 feet,6,,maybe", 'is a length, but this fact is an area | powered: "maybe" is not yes or no'),
        ("b,#DIV/0!,6,,", "spreadsheet error"),
        ("b,n/a,6,,", "leave the cell blank"),
        ('b,"1,6,,', "never closed"),
    ],
)
def test_a_bad_row_fails_alone(batch, row, cause):
    result = batch(f"{HEADER}\n{FIRST}\n{row}\n{SECOND}\n")
    assert (result.exit_code, result.answers) == (1, [ANSWERS[0], ("", "", ""), ANSWERS[1]])
    assert result.column("due_status") == ["decided", "error", "decided"]
    assert cause in result.rows[1]["error"]
    assert "row 3: " in result.stderr and "3 rows as of" in result.stderr


def test_a_blank_is_not_zero(batch):
    result = batch("id,floor_area,lot_area\na,,5\nb,0,5\nc, ,5\n", "--missing", "--cites", "--outcome", "Coverage")
    assert [list(row.values())[3:] for row in result.rows] == [
        ["", "unknown", "", "floor_area", ""],
        ["0", "decided", "7-1", "", ""],
        ["", "unknown", "", "floor_area", ""],
    ]


def test_a_table_of_one_column(batch):
    assert batch('powered\nyes\n\n""\nno\n').column("inspected_status") == ["decided", "unknown", "not_applicable"]


@pytest.mark.parametrize(
    "header", ["lot_aera", "Area, lot", "Lot area (proposed)", "Lot aera (acres)", "lot_area_required"]
)
def test_a_near_miss_is_reported(batch, header):
    result = batch(f'floor_area,"{header}",owner\n1,2,Ann\n')
    assert (result.exit_code, result.column(header), result.column("coverage_status")) == (0, ["2"], ["unknown"])
    assert 'did you mean "lot_area"?' in result.stderr and "owner" not in result.stderr


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "the table is empty"),
        ("id,owner\n1,Ann\n", "no column is headed by a fact"),
        ("lot_area,Lot Area (acres)\n1,2\n", "both give lot area"),
        ("lot_area,lot_area\n1,2\n", "both give lot area"),
        ("Lot area (feet)\n1\n", "is a length, but lot area is an area"),
        (b"\x89\0\0\x01\x02\x03", "not a CSV, XLSX or Parquet file"),
        (b"PK\x03\x04 cut short", "cannot be read as an XLSX workbook"),
        (b"PAR1 cut short", "cannot be read as Parquet"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
    ],
)
def test_a_table_that_is_refused_leaves_the_output_alone(batch, tmp_path, table, cause):
    output = tmp_path / "out.csv"
    output.write_text("earlier")
    result = batch(table, "-o", output)
    assert (result.exit_code, output.read_text()) == (1, "earlier")
    assert cause in result.stderr


def test_other_columns_are_all_kept(batch):
    result = batch('powered,due,error,note,note,,^.*$,*\nyes,soon,none,"a\r\n""b""",5" pipe, c ,d,e\n')
    assert list(result.rows[0].items())[:8] == [
        ("powered", "yes"),
        ("due_input", "soon"),
        ("error_input", "none"),
        ("note", 'a\r\n"b"'),
        ("note (column 5)", '5" pipe'),
        ("column 6", " c "),
        ("^.*$", "d"),
        ("*", "e"),
    ]
    assert 'is kept as "due_input"' in result.stderr


def test_no_cell_becomes_a_formula(batch):
    cells = ["=1+1", "+1+A1", "-2+3", "@SUM(A1)", " =1", "-5.5", "+15551234567", "-", "-3 feet"]
    result = batch("powered,=A1\n" + "".join(f"no,{cell}\n" for cell in cells))
    assert result.column("'=A1") == [f"'{cell}" for cell in cells[:5]] + cells[5:]


def test_chunks_make_no_difference(batch, monkeypatch):
    rows = [f'{at};{at}.500;100;"line\nbreak {at}"' if at % 7 else f"{at};{at};100" for at in range(1, 60)]
    table = "\n".join(["id;floor_area;lot_area;note", *rows, "60;0,5;100;", "61;1;0;"])
    whole = batch(table)
    monkeypatch.setattr(files, "_MOST_ROWS", 3)
    monkeypatch.setattr(files, "_FEWEST_ROWS", 3)
    chunked = batch(table)
    assert (chunked.rows, chunked.stderr) == (whole.rows, whole.stderr)
    assert chunked.column("coverage")[::59] == ["1500", "0.5"] and "row 62: " in chunked.stderr


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx", "out.parquet"])
@pytest.mark.parametrize("table", [CLEAN, HEADER], ids=["sites", "header only"])
def test_each_format_reads_back(batch, tmp_path, table, name):
    assert batch(table, "-o", tmp_path / name).exit_code == 0
    again = batch(tmp_path / name)
    assert (again.exit_code, again.answers) == (0, ANSWERS if table == CLEAN else [])
    assert again.column("due_input") == again.column("due")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", name, "sheds.ord"]


def test_a_day_before_the_ordinance(batch):
    result = batch(CLEAN, "--as-of", "2019-01-01")
    assert result.column("due_status") == ["unknown"] * 2 and "holds no text of this ordinance" in result.stderr


def test_wrong_requests(batch, tmp_path):
    assert 'did you mean "coverage"?' in batch(CLEAN, "--outcome", "coverge").stderr
    assert batch(CLEAN, "-o", tmp_path / "out.pdf").exit_code == 2
    assert "is the table being read" in batch(CLEAN, "-o", tmp_path / "in.csv").stderr
    assert "no such file" in batch(tmp_path / "absent.csv").stderr


def test_without_polars(batch, monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", None)
    result = batch(CLEAN)
    assert result.exit_code == 1 and 'pip install "polars' in result.stderr
