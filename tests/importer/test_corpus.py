"""Real ordinances, where the folder of them is at hand."""

import json

import pytest

from ordc.base.diagnostics import SourceError
from ordc.importer import import_document
from ordc.text.document.citations import citations


def outline(result):
    return [provision.address for provision in result.document.provisions]


def truth_of(path):
    return json.loads(path.with_suffix(".truth.json").read_text(encoding="utf-8"))


def test_labelled_chapters(shared):
    matched = total = 0
    for path in (shared / "corpus" / "labelled").glob("*.txt"):
        found, wanted = outline(import_document(path)), {each.rstrip(".") for each in truth_of(path)["provisions"]}
        matched += len(wanted.intersection(found))
        total += len(found) + len(wanted)
    assert 2 * matched / total >= 0.99


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_lost_headings_are_recovered(shared, name):
    path = shared / "official" / f"{name}.txt"
    truth = truth_of(path)
    result = import_document(path, first_section=truth["provisions"][0])
    assert outline(result) == truth["provisions"] == outline(import_document(path.with_stem(f"{name}-headed")))
    found = {(each.address, result.origin(each.span.line), to) for each in citations(result.document) for to in each.to}
    assert found >= {(each["from"], each["line"], to) for each in truth["citations"] for to in each["to"]}


@pytest.mark.parametrize(
    ("publisher", "first", "last", "count"),
    [
        ("municode", "7.5-221", "7.5-228", 8),
        ("ecode360", "273-1", "273-11", 11),
        ("codepublishing", "20.14.010", "20.14.110", 23),
        ("amlegal", "1357.01", "1357.99", 19),
        ("bill", "1", "5.100", 2),
    ],
)
def test_as_found(shared, publisher, first, last, count):
    (path,) = (shared / "corpus" / "as-found").glob(f"{publisher}-*")
    sections = [each.address for each in import_document(path).document.provisions if not each.depth]
    assert (sections[0], sections[-1], len(set(sections))) == (first, last, count)


def test_a_scan_is_refused(shared):
    with pytest.raises(SourceError, match="OCR"):
        import_document(shared / "corpus" / "as-found" / "scan-wayne-ga-no-text-layer.pdf")


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("roman-or-letter", ["12-1(h)(1)(i)", "12-1(h)(1)(ii)", "12-1(i)", "12-1(j)"]),
        ("short-range", ["12-3A(1)(c)", "12-3A(2)", "12-3B", "12-3C"]),
        ("wrapped-citation", ["12-4", "12-4(a)", "12-4(b)", "12-4(c)"]),
        ("reserved-range", ["12-5", "12-6", "12-10"]),
        ("another-law", ["1", "2", "3"]),
    ],
)
def test_outline_cases(shared, name, last):
    assert outline(import_document(shared / "cases" / "outline" / f"{name}.txt"))[-4:] == last


def test_the_listed_import_cases(shared, ordc):
    folder = shared / "cases" / "import"
    for name, case in json.loads((folder / "expected.json").read_bytes()).items():
        if name.endswith(".ord"):
            continue
        result, value = import_document(folder / name), case.get("value", {})
        found = {each["code"] for each in json.loads(ordc("check", folder / name, "--json").stdout)["diagnostics"]}
        cited = {to for each in citations(result.document) for to in each.to}
        assert not found & set(case.get("no_codes", ())), name
        assert "has_code" not in value or value["has_code"] in found, name
        assert set(case.get("addresses", ())) <= set(outline(result)), name
        assert not set(value.get("no_addresses", ())) & set(outline(result)), name
        assert set(value.get("cites", ())) <= cited, name
        assert all(words in result.text for words in value.get("text_has", ())), name
        assert not any(words in result.text for words in value.get("text_lacks", ())), name


PRINTED = {
    "style_strike.docx": "A fence shall be set back 15 feet",
    "css.html": "A lot of 1/2 acre",
    "equation.docx": "V=PA/12",
    "raised.docx": "6¹ feet",
    "raised.pdf": "10³ gallons",
    "star.md": "2*3*4 dollars",
    "gridbefore.docx": "|     | Front | Side |",
    "symbols.docx": "Slope < 5%, depth > 2 feet, at −5 degrees",
    "altchunk.docx": "B. No fence",
    "listnum.docx": "B. It shall be",
    "hidden_numbers.docx": "B. Gates",
    "doubled-markers.md": "\nb. Kites stay low",
}


@pytest.mark.parametrize("name", PRINTED)
def test_the_other_import_cases(shared, name):
    assert PRINTED[name] in import_document(shared / "cases" / "import" / name).text
