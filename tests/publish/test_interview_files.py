"""What goes into and comes out of the interview: facts files and the printed letter."""

import json
import re
from pathlib import Path

import pypdfium2
import pytest
import yaml

from ordc.loading import load_program
from ordc.outputs.site.scripts import joined
from ordc.run.facts.files import read_facts_file
from ordc.run.facts.sites import read_site
from support.interviews import Mouse, load_facts, saved_facts, words

EXAMPLES = Path(__file__).parents[2] / "examples"
SUBDIVISION = EXAMPLES / "bellevue-subdivision.toml"

WRITINGS = {
    "a.toml": """# Every way of writing\r
"Lot area" = 5_000.50 # a comment\r
paved_area = 'C:\\ "x" # y'
start = 08:00:00
day = 2026-05-04
long = \"\"\"
one\\
   two \\u00e9\\"\"\"\"
set = [ "a", # first
  "b", ]
inline = { a.b = true, c = [] }
[[trees]]
name = "oak"
[trees.stems."No. 1"]
diameter = 3
[[trees]]
""",
    "b.toml": "lot_area\u00a0= “1 acre”\n",
    "a.yaml": """---
Lot area: 5,000 square feet  # a comment
shore: no
note: "a # b: c"
own: it's # here
blank:
start: 22:00
set: [a b, 'c, d', {x: 1}]
same: &both
  diameter: 3
trees:
- name: oak
  stems:
    a:
      <<: *both
      other: ~
-   name: elm
    kinds:
\t- one
\t- two
address: |
  1 Main
  Alder
""",
    "no-suffix": '{"trees": [{"name": "oak"}], "shore": true}',
}


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(as_text, value))
    return value if value is None or isinstance(value, bool) else str(value).strip()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_the_command_line_reads_them(sheds, visit, tmp_path, encoding):
    page = visit(sheds / "index.html")
    page.evaluate(f"globalThis.files = {joined('files')}null")
    for name, text in WRITINGS.items():
        (tmp_path / name).write_bytes(data := text.encode(encoding))
        script = "([name, bytes]) => JSON.stringify(files.factsIn(name, Uint8Array.from(bytes)))"
        assert json.loads(page.evaluate(script, [name, list(data)])) == as_text(read_facts_file(tmp_path / name))


def test_a_loaded_file_is_saved_as_the_same_site(villages, yards, visit, tmp_path):
    ruling = {"granted": True, "by": "Public Works Department", "date": "2026-05-04"}
    facts = as_text(read_facts_file(SUBDIVISION)) | {"closed_days": ["2026-06-05"], "letter": {"project": "Meadow"}}
    facts["outfalls"]["south"]["rulings"] = {"peak_standard_100_year": ruling}
    facts["basins"] = [{"name": f"No. {name}", **own} for name, own in facts["basins"].items()]
    facts["Outfalls.west.Existing peak 1 year"] = "2 cfs"
    (tmp_path / "site.yaml").write_text(yaml.safe_dump(facts), encoding="utf-8")
    (tmp_path / "site.json").write_text(json.dumps(facts), encoding="utf-8")
    for site, source, files in (
        (villages, "bellevue", [*EXAMPLES.glob("bellevue-*.toml"), *tmp_path.glob("site.*")]),
        (yards, EXAMPLES / "parking" / "parking.ord", [EXAMPLES / "parking" / "corner.toml"]),
    ):
        program = load_program(str(source))
        page = visit(site / program.id / "check.html")
        for file in files:
            load_facts(page, file)
            assert words(page, "#unread") == "" and Mouse(page).at == "verdict"
            page.reload()
            Mouse(page)
            assert read_site(program, read_facts_file(saved_facts(page, tmp_path))) == read_site(
                program, read_facts_file(file)
            )


def test_a_faulty_file_is_refused_and_changes_nothing(sheds, visit, tmp_path):
    page = visit(sheds / "sheds" / "check.html", fragment="#floor_area=200")
    for name, text, message in (
        ("a.toml", "height = 3\nfloor_area = 200 square feet", "at line 2"),
        ("b.toml", "height = 3\nheight = 4", '"height" is given twice at line 2'),
        ("c.toml", "flor_area = 3", 'did you mean "floor_area"?'),
        ("d.yaml", "height: 3\n  floor_area: 4", "out of line"),
        ("e.json", "[1]", "names with values"),
        ("f.json", '{"height": 3, "a": {"height": "{"}, "height": 4}', '"height" is given twice'),
        ("g.toml", "", "gives no facts"),
    ):
        (tmp_path / name).write_text(text, encoding="utf-8")
        load_facts(page, tmp_path / name)
        assert message in words(page, "#unread") and page.url.endswith("#floor_area=200")


def printed(page):
    return [
        " ".join(sheet.get_textpage().get_text_range().split())
        for sheet in pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    ]


def test_printing_gives_the_letter_of_report_with_a_name_reasons_and_page_numbers(villages, visit, ordc, tmp_path):
    page = visit(villages / "bellevue" / "check.html")
    load_facts(page, SUBDIVISION)
    page.evaluate("window.print = () => {}")
    page.get_by_role("button", name="Print the letter").click()
    page.get_by_label("Name of the project").fill('Meadow "View"')
    page.keyboard.press("Enter")
    sheets = printed(page)
    assert all(f"Page {number} of {len(sheets)}" in text for number, text in enumerate(sheets, 1))
    assert 'Project: Meadow "View"' in sheets[0] and 'Determination: Meadow "View"' in sheets[1]
    assert "No exemption applies: land disturbed" in sheets[0] and "Copy a link" not in "".join(sheets)
    assert "Sincerely" in "".join(sheets[:3])
    page.emulate_media(media="print")
    page.locator("#determination h1").first.wait_for()
    done = ordc("report", "bellevue", SUBDIVISION, "-o", tmp_path / "letter.html")
    assert done.exit_code == 0, done.output
    headings = re.findall(r"<h2>(.*?)</h2>", (tmp_path / "letter.html").read_text(encoding="utf-8"))
    assert page.locator("#determination h2").all_text_contents() == ["Reasons", *headings]


def test_a_residents_letter_is_short(villages, visit):
    page = visit(villages / "bellevue" / "check.html", fragment="#project_type=other")
    Mouse(page)
    sheets = printed(page)
    assert len(sheets) <= 3 and "You need a stormwater permit" in sheets[0] and "Facts given" in sheets[-1]
