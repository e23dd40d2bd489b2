"""A table for each list, joined to the table of sites."""

import csv
import random

import openpyxl
import polars as pl
import pytest

import ordc as library
from ordc.base.diagnostics import OrdcError
from ordc.batch import decide
from support.batch import text_frame
from support.programs import AS_OF, generated, random_facts

SOURCE = """\
ordinance: Signs
  id: signs

§ 1-1. Signs.

  list: signs, each a sign
  list: faces, each a face, for each sign
    assume: one
  fact: frontage, a length in feet
  fact: height, a length in feet, for each sign
  fact: face area, an area in square feet, for each face
  outcome: sign area, an area in square feet, for each sign
  rule: sign area is the sum of face area for all faces
  require: height standard, for each sign, that height <= frontage
  outcome: total area, an area in square feet
  rule: total area is the sum of sign area for all signs
"""
SITES = "Permit,Frontage,Signs\nA,10,\nB,10,none\nC,10,\nD,10,1\n"
SIGNS = "Permit,Sign,Height (in)\nA,road,132\nD,road,12\nA,door,12\n"
FACES = "Permit,Sign,Face area\nA,road,5\nA,road,6\nA,door,1\nD,road,2\n"


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "signs.ord").write_text(SOURCE, encoding="utf-8")
    return path


@pytest.fixture
def run(ordc, source, tmp_path):
    def run(*options, **changed):
        tables = {
            name: text for name, text in ({"sites": SITES, "signs": SIGNS, "faces": FACES} | changed).items() if text
        }
        for name, text in tables.items():
            (tmp_path / f"{name}.csv").write_text(text)
        items = [f"--items={name}={name}.csv" for name in tables if name != "sites"]
        return ordc("batch", source, "sites.csv", "-o", "out.csv", *items, *options)

    return run


def column(file, name):
    with open(file, newline="", encoding="utf-8") as rows:
        return [row[name] for row in csv.DictReader(rows)]


def test_sites_get_a_verdict_and_items_their_own_results(run):
    done = run("--missing")
    assert done.exit_code == 0 and "For 1 site with no row among the signs, those are not known" in done.stderr
    assert column("out.csv", "verdict") == ["does_not_comply", "complies", "incomplete", "complies"]
    assert column("out.csv", "total_area") == ["12", "0", "", "2"]
    assert column("out.csv", "total_area_missing")[2].startswith("signs")
    assert column("out.csv", "sign_area_status") == ["by_item", "not_applicable", "unknown", "decided"]
    assert column("out.signs.csv", "height_standard") == ["not met", "met", "met"]
    assert column("out.signs.csv", "sign_area") == ["11", "2", "1"]
    assert column("out.faces.csv", "error") == [""] * 4


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"faces": FACES + "A,door,big\n"}, 'faces, row 6: Face area: "big" is not a number'),
        ({"signs": SIGNS + "A,door,1\n"}, 'signs, row 5: two are named "door"'),
        ({"sites": SITES + "A,5,\n"}, 'several rows have "A"'),
        ({"sites": SITES.replace("A,10,", "A,10,3")}, "the cell says 3, but the table of these items has 2"),
        ({"sites": SITES.replace("A,10,", "A,10,none")}, "the cell says none"),
    ],
)
def test_a_fault_among_its_items_fails_that_site_alone(run, changed, words):
    assert run(**changed).exit_code == 1
    assert words in column("out.csv", "error")[0]
    assert column("out.csv", "verdict")[:4] == ["", "complies", "incomplete", "complies"]
    assert column("out.signs.csv", "sign_area_status")[:3] == ["error", "decided", "error"]


def test_an_item_of_no_site_is_an_error(run):
    done = run(signs=SIGNS + "Z,road,1\n,road,1\n")
    assert done.exit_code == 1 and "2 items of no site" in done.stderr
    assert column("out.signs.csv", "error")[3:] == ['no row further out has Permit "Z"', '"Permit" is blank']


def test_a_site_gets_no_verdict_while_an_item_that_names_it_is_astray(run):
    assert run(faces=FACES + "D,raod,900\n").exit_code == 1
    assert 'faces, row 6: no row further out has Permit "D" and Sign "raod"' in column("out.csv", "error")[3]


@pytest.mark.parametrize(
    ("options", "changed", "words"),
    [
        ((), {"signs": SIGNS.replace("Permit", "Case")}, "no column in common"),
        (("--key", "case"), {}, 'not every table has the column "case"'),
        ((), {"faces": FACES.replace("Sign", "Side")}, "which sign each row belongs to"),
        ((), {"signs": ""}, "faces lie within signs, which have no table"),
        ((), {"signs": SIGNS.replace("Height (in)", "Frontage")}, "is not a fact of each sign"),
        (("--items", "sings=signs.csv"), {}, 'did you mean "signs"'),
    ],
)
def test_tables_that_cannot_be_joined_are_refused(run, tmp_path, options, changed, words):
    done = run(*options, **changed)
    assert done.exit_code == 1 and words in done.stderr and not (tmp_path / "out.csv").exists()


def test_sheets_are_found_by_their_names_and_written_to_one_workbook(ordc, source):
    book = openpyxl.Workbook()
    for name, text in {"Faces": FACES, "Permits": SITES, "Sign": SIGNS}.items():
        sheet = book.create_sheet(name)
        for row in csv.reader(text.splitlines()):
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save("in.xlsx")
    assert ordc("batch", source, "in.xlsx", "-o", "out.xlsx").exit_code == 0
    results = openpyxl.load_workbook("out.xlsx")
    assert results.sheetnames == ["Results", "signs", "faces"]
    assert [row[3] for row in results["signs"].values] == ["sign_area", 11, 2, 1]


def test_frames_give_what_the_interpreter_gives(source):
    sites = pl.DataFrame({"id": [7, 8], "frontage": [10, 10]})
    signs = pl.DataFrame({"id": ["7", "7", "8"], "height": [1, None, 3], "face_area": [1, 2, 3]})
    found = decide(source, sites, items={"signs": signs}, missing=True)
    facts = {"frontage": 10, "signs": [{"height": 1, "face_area": 1}, {"face_area": 2}]}
    expected = library.load(source).decide(facts)
    assert found.sites["verdict"][0] == expected.verdict == "incomplete"
    assert found.sites["height_standard_missing"][0] == ";".join(expected.outcomes["height_standard"].missing)
    assert found.items["signs"]["height_standard"].to_list() == ["met", None, "met"]


def test_a_flat_row_is_a_site_with_one_of_each(source):
    sites = pl.DataFrame({"frontage": [10, 10], "height": [11, None]})
    assert decide(source, sites, outcomes=["verdict"])["verdict"].to_list() == ["does_not_comply", "incomplete"]


def test_items_may_have_nothing_but_their_names(run):
    assert run(signs="Permit,Sign\nA,road\nA,door\nD,road\n").exit_code == 0
    assert column("out.csv", "total_area") == ["12", "0", "", "2"]


def into_tables(program, facts, level, links, tables):
    """Adds a row for a site or an item, and rows for the items within it. Returns the same facts with items named."""
    row, named = dict(links), {}
    for key, given in facts.items():
        if key in program.lists and isinstance(given, list):
            if program.item_list(key).within != level:
                continue  # A row of items has to name what it lies within.
            link = program.item_list(key).singular
            row[key] = str(len(given)) if given else "none"
            named[key] = [
                {"name": f"n{at}"} | into_tables(program, item, key, links | {link: f"n{at}"}, tables)
                for at, item in enumerate(given)
            ]
        else:
            row[key] = named[key] = given
    tables.setdefault(level, []).append(row)
    return named


@pytest.mark.parametrize("seed", range(5))
def test_generated_programs_with_tables_of_items(seed, tmp_path):
    (path := tmp_path / "made.ord").write_text(generated(seed, lists=True)[0], encoding="utf-8")
    ordinance, program, rng = library.load(path), generated(seed, lists=True)[1].program, random.Random(seed)
    tables = {}
    sites = [
        into_tables(program, random_facts(program, rng, rng.choice((0, 0.2))), "", {"permit": f"P{at}"}, tables)
        for at in range(25)
    ]
    frames = {level: text_frame(rows) for level, rows in tables.items()}
    found = decide(ordinance, frames.pop(""), items=frames, as_of=AS_OF, missing=True)
    assert frames and all(found.items[level].height == frames[level].height for level in frames)
    for site, row in zip(sites, found.sites.iter_rows(named=True), strict=True):
        try:
            result = ordinance.decide(site, as_of=AS_OF).to_dict()
        except OrdcError:
            assert row["error"]
            continue
        assert (row["error"], row.get("verdict")) == (None, result["verdict"])
        assert (row.get("to_confirm") or "") == ";".join(result.get("to_confirm", ()))
        for key, outcome in result["outcomes"].items():
            expected = outcome["status"], ";".join(outcome.get("missing", ()))
            assert (row[f"{key}_status"], row[f"{key}_missing"] or "") == expected
