import json
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import pytest

from ordc import FactError
from ordc.pipeline import compile_source
from ordc.run.facts.files import read_facts_file
from ordc.run.facts.sites import read_site
from ordc.run.facts.writing import blank_file, saved_file

SOURCE = """\
ordinance: Facts
  id: facts

§ 1-1. Facts.

  fact: lot area, an area in square feet
  fact: cover, a percent between 0% and 100%
  fact: seep, a rate in inches per hour
  fact: price, money
  fact: grade, a length in feet between -10 feet and 10 feet
  fact: corner, yes or no
  fact: use, one of "home", "owner's shop"
  fact: waters, any of "lake", "bog"
  fact: filed, a date or none
"""
PROGRAM = compile_source(SOURCE, "facts.ord").program


@pytest.mark.parametrize(
    ("key", "given", "value"),
    [
        ("lot_area", "1.2 acres", 52272),
        ("lot_area", "1 1/2 Acres", 65340),
        ("lot_area", "5,400 sq. ft.", 5400),
        ("lot_area", "5400\u00a0ft²", 5400),
        ("lot_area", 0.1, Fraction(1, 10)),
        ("lot_area", 1e-7, Fraction(1, 10**7)),
        ("lot_area", Decimal("1E+3"), 1000),
        ("cover", "35%", 35),
        ("cover", 35, 35),
        ("seep", "0.6 in/hr", Fraction(3, 5)),
        ("price", "$1,200.50", Fraction(2401, 2)),
        ("grade", "−6 inches", Fraction(-1, 2)),
        ("corner", "YES", True),
        ("corner", False, False),
        ("use", " Owner’s  Shop", "owner's shop"),
        ("waters", "bog; lake", frozenset({"lake", "bog"})),
        ("waters", "none", frozenset()),
        ("filed", "none", None),
        ("filed", "Nov. 20th, 2025", date(2025, 11, 20)),
        ("filed", "11/20/2025", date(2025, 11, 20)),
        ("filed", "20.11.2025", date(2025, 11, 20)),
        ("filed", datetime(2025, 11, 20, 9), date(2025, 11, 20)),
    ],
)
def test_values_as_people_write_them(key, given, value):
    assert read_site(PROGRAM, {key: given}).facts == {key: value}


@pytest.mark.parametrize(
    ("key", "given", "words"),
    [
        ("lot_aera", 1, 'did you mean "lot_area"'),
        ("lot_area", "1,5", "comma"),
        ("lot_area", "0,500", "comma"),
        ("lot_area", "5 feet", "is a length, but this fact is an area"),
        ("lot_area", "5 acers", 'did you mean "acres"'),
        ("lot_area", -1, "cannot be negative"),
        ("lot_area", True, "not a number"),
        ("lot_area", float("nan"), "not a number"),
        ("lot_area", "1e999999999", "at most 100 digits"),
        ("lot_area", "none", "leave it out"),
        ("cover", 101, "at most 100%"),
        ("corner", "maybe", "not yes or no"),
        ("use", "hom", 'did you mean "home"'),
        ("waters", [["lake"]], "not one of its choices"),
        ("filed", "3/4/2025", "March 4 or April 3"),
        ("filed", "2025-02-30", "no such day"),
        ("filed", 45000, "not a date"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_by_name(key, given, words):
    with pytest.raises(FactError) as raised:
        read_site(PROGRAM, {key: given})
    assert key in str(raised.value) and words in str(raised.value)


def test_blank_and_null_are_absent():
    assert read_site(PROGRAM, {"lot_area": " ", "filed": None}).facts == {}


FILES = {
    "toml": 'lot_area = 1_000.10\ncorner = false\nuse = "home"\nfiled = 2025-11-20\n[parts.wing]\nwaters = ["bog"]\n',
    "json": '{"lot_area": 1000.10, "corner": false, "use": "home", "filed": "2025-11-20", "cover": null,\n'
    '"parts": {"wing": {"waters": ["bog"]}}}',
    "yaml": 'lot area: 1,000.10\ncorner: no\nuse: "home"\nfiled: 2025-11-20\ncover:\n'
    "parts:\n  wing:\n    waters: [bog]\n",
}


@pytest.mark.parametrize("suffix", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_format_as_windows_saves_it(suffix, encoding, tmp_path):
    text = FILES[suffix].replace('"home"', "“home”").replace("\n", "\r\n").replace("  ", "\t").replace(" ", "\u00a0")
    for name in (f"site.{suffix}", "site.txt"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        site = read_site(PROGRAM, read_facts_file(tmp_path / name))
        assert site.facts == {
            "lot_area": Fraction("1000.1"),
            "corner": False,
            "use": "home",
            "filed": date(2025, 11, 20),
        }
        assert site.parts == {"wing": {"waters": {"bog"}}}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.toml", "corner = true\nlot_area = 1.2 acres\n", "a.toml:2:"),
        ("a.json", '{"corner": true, "corner": false}', "given twice"),
        ("a.yaml", "corner: yes\ncorner: no\n", "given twice"),
        ("a.yaml", "corner: [yes\n", "cannot be read as YAML"),
        ("a.json", "[1]", "names with values"),
        ("a.json", "[" * 100_000, "100 levels"),
        ("a.yaml", "- " * 5_000, "nested too deeply"),
        ("a.toml", "#" * 2**24, "limit of 10 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read(name, text, words, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(FactError) as raised:
        read_facts_file(tmp_path / name)
    assert words in str(raised.value)


@pytest.mark.parametrize("suffix", [".toml", ".json", ".yaml"])
def test_saved_facts_read_back_exactly(suffix, tmp_path):
    given = json.loads(FILES["json"]) | {"price": "1/3", "filed": "none", "seep": "1 foot per day", "grade": -2}
    site = read_site(PROGRAM, given | {"use": "owner's shop", "parts": {'the "new" wing': {"waters": []}}})
    (tmp_path / f"site{suffix}").write_text(saved_file(PROGRAM, site, suffix), encoding="utf-8")
    assert read_site(PROGRAM, read_facts_file(tmp_path / f"site{suffix}")) == site


def test_the_blank_file_names_every_fact_and_gives_none(tmp_path):
    (tmp_path / "blank.toml").write_text(blank_file(PROGRAM), encoding="utf-8")
    written = read_facts_file(tmp_path / "blank.toml")
    assert list(written) == list(PROGRAM.facts) and read_site(PROGRAM, written).facts == {}
