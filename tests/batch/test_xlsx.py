"""Workbooks, in and out."""

import zipfile
from datetime import date, datetime

import openpyxl
import pytest


@pytest.fixture
def workbook(tmp_path):
    """A cell may be a value with its number format."""

    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for down, row in enumerate(rows, 1):
                for across, cell in enumerate(row, 1):
                    value, format = cell if isinstance(cell, tuple) else (cell, None)
                    written = sheet.cell(down, across, value)
                    written.number_format = format or written.number_format
        book.save(tmp_path / "in.xlsx")
        return tmp_path / "in.xlsx"

    return save


def rewrite(path, replacements):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            for old, new in replacements.items():
                text = text.replace(old, new)
            archive.writestr(name, text)


def test_cells_mean_what_the_sheet_shows(batch, workbook, tmp_path):
    rows = [
        ["Sheds"],
        [],
        ["id", "Slope (%)", "powered", "filed"],
        [(7, "000"), (0.07, "0%"), False, date(2025, 1, 31)],
        [],
        ["008", (0.0701, "0.0%"), "no", datetime(2025, 2, 3, 14, 30)],
        [9, (7, '0"%"'), False, "March 1, 2025"],
    ]
    path = workbook(Notes=[["slope", "how steep the lot is"]], Sites=rows)
    result = batch(path)
    assert result.answers == [("", "2025-02-28", ""), ("", "2025-03-03", "yes"), ("", "2025-04-01", "")]
    assert (result.column("id"), result.column("Slope (%)")) == (["007", "008", "9"], ["7%", "7.01%", "7%"])
    batch(path, "-o", tmp_path / "out.xlsx")
    first = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [(cell.value, cell.number_format) for cell in first[:3]] == [(7, "000"), (0.07, "0%"), (False, "General")]
    assert (first[6].value, first[6].number_format) == (datetime(2025, 2, 28), "yyyy-mm-dd")


def test_a_formula_gives_its_saved_result_or_an_error(batch, workbook):
    path = workbook(Sites=[["floor_area", "lot_area"], [1, 4], ["=5400*0.35", 5400], ['=""', 1], ["=1+1", 1]])
    saved = {
        "<f>5400*0.35</f><v></v>": "<f>5400*0.35</f><v>1889.9999999999998</v>",
        '<c r="A4">': '<c r="A4" t="str">',
    }
    rewrite(path, saved)
    result = batch(path)
    assert result.column("coverage") == ["25", "35", "", ""]
    assert result.column("coverage_status") == ["decided", "decided", "unknown", "error"]
    assert "formula with no saved result" in result.rows[3]["error"]


def test_a_zero_that_a_program_put_for_a_result_is_not_believed(batch, workbook):
    path = workbook(Sites=[["floor_area", "lot_area"], ["=1+1", 4]])
    rewrite(path, {"<v></v>": "<v>0</v>"})
    assert batch(path).column("coverage_status") == ["error"]
    rewrite(path, {'fullCalcOnLoad="1"': ""})
    assert batch(path).column("coverage") == ["0"]


def test_two_tables_need_a_choice(batch, workbook):
    path = workbook(North=[["powered"], ["yes"]], South=[["powered"], ["no"]])
    assert "choose one with --sheet" in batch(path).stderr
    assert batch(path, "--sheet", "south").column("inspected_status") == ["not_applicable"]
    assert 'did you mean "South"?' in batch(path, "--sheet", "Suoth").stderr


def test_decimal_commas_in_text_leave_true_numbers_alone(batch, workbook):
    path = workbook(Sites=[["floor_area", "lot_area"], [1.125, "4,5"]])
    assert batch(path, "--decimal", "comma").column("coverage") == ["25"]


def test_text_stays_text(batch, tmp_path):
    notes = ["=1+1", "#N/A", "007", "bell\x07", "<r>x</r>"]
    batch("powered,=A1\n" + "".join(f"yes,{note}\n" for note in notes), "-o", tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"]
    assert {cell.data_type for cell in cells} == {"s"}
    assert batch(tmp_path / "out.xlsx").column("'=A1") == ["'=1+1", *notes[1:]]


def test_what_a_sheet_cannot_hold_is_refused(batch, tmp_path):
    result = batch(f"powered,outline\nyes,{'x' * 200_000}\n", "-o", tmp_path / "out.xlsx")
    assert result.exit_code == 1 and "write the results as CSV or Parquet" in result.stderr
    assert not (tmp_path / "out.xlsx").exists()
