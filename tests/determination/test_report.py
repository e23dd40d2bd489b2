"""`ordc report`: what it says, in each format, and with a village's own template."""

import base64
import itertools
import json
import random
import re
from datetime import date
from pathlib import Path

import docx
import lxml.html
import pytest
from markdown_it import MarkdownIt

from ordc.loading import load_program
from ordc.outputs.report.determine import determine
from ordc.pipeline import compile_source
from ordc.run.facts.sites import read_site
from ordc.run.results import decide
from support.programs import AS_OF, generated, random_facts

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SOURCE = Path(__file__).parent / "sheds.ord"
PROGRAM = load_program(SOURCE)
GOOD = {"height": 10, "setback": 6, "floor_area": 150, "filed": "2026-03-02", "screened": True}
FORMATS = (".docx", ".html", ".md")
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="


def of(as_of=AS_OF, **changes):
    return determine(PROGRAM, read_site(PROGRAM, GOOD | changes), as_of)


def names(rows):
    return [row.name for row in rows]


def test_a_site_that_meets_everything():
    found = of()
    assert "provided that" in found.conclusion and "every requirement tested is met" in of(historic=False).conclusion
    row = found.requirements[0]
    assert (row.required, row.provided, row.result, row.cites) == ("At most 12 feet", "10 feet", "Met", "§\u00a07-1A")
    assert [row.result for row in found.deadlines] == ["March 12, 2026"]
    assert [item.name for item in found.checklists[0].items] == ["a site plan"]
    assert [(row.name, row.value) for row in found.assumptions] == [("Historic", "no")]
    assert [reading.text for reading in found.readings] == ["Height is measured to the ridge."]


@pytest.mark.parametrize(
    ("changes", "heading", "conclusion"),
    [
        ({"setback": 2}, "unmet", "1 requirement is not met."),
        ({"height": 13}, "judgments", "needs an official’s judgment"),
        ({"height": None}, "undecided", "without more facts"),
        ({"floor_area": 200}, "conflicts", "rules that conflict"),
        ({"floor_area": 900}, "gaps", "no answer in the text"),
        ({"height": 0}, "doubts", "contradict"),
    ],
)
def test_each_kind_of_trouble_is_kept_apart(changes, heading, conclusion):
    found = of(**changes)
    kinds = ("unmet", "judgments", "undecided", "conflicts", "gaps", "doubts")
    assert [kind for kind in kinds if getattr(found, kind)] == [heading]
    assert conclusion in found.conclusion and "is met" not in found.conclusion


def test_a_fact_that_only_a_gap_turns_on_is_still_missing():
    text = SOURCE.read_text(encoding="utf-8").replace("> 500 square feet", "> 500 square feet and tall")
    program = compile_source(text + "  fact: tall, yes or no\n", "sheds.ord").program
    found = determine(program, read_site(program, GOOD | {"floor_area": 900}), AS_OF)
    assert (names(found.undecided), names(found.missing)) == (["Fee"], ["Tall"]) and "not final" in found.conclusion


def test_a_conflict_shows_both_sides():
    assert of(floor_area=200).conflicts[0].detail.startswith("§\u00a07-2A gives $20; §\u00a07-2B gives $50")


def test_an_officials_finding_is_not_asked_of_the_applicant():
    found = of(screened=None, height=None)
    assert (names(found.missing), names(found.awaited)) == (["Height"], ["Screened"])
    assert (found.requirements[0].provided, found.requirements[0].result) == ("Not known", "More facts needed")


def test_a_day_before_the_ordinance():
    assert of(date(2001, 1, 1)).conclusion.startswith("Nothing can be decided")


def test_parts_are_named_only_where_they_differ():
    found = of(parts={"north": {"setback": 2}, "south": {}})
    assert [(row.part, row.result) for row in found.requirements if row.name == "Setback standard"] == [
        ("north", "Not met"),
        ("south", "Met"),
    ]
    assert found.requirements[0].part == "" and found.conclusion.endswith("1 requirement is not met.")


def test_no_outcome_is_dropped_and_an_open_one_is_never_an_approval():
    for seed, absent in itertools.product(range(40), (0, 0.3)):
        program = generated(seed)[1].program
        site = read_site(program, random_facts(program, random.Random(seed), absent) | {"units": 2, "width": 3})
        found, outcomes = determine(program, site, AS_OF), decide(program, site, AS_OF).outcomes
        rows = [*found.requirements, *found.undecided, *found.conflicts, *found.gaps, *found.deadlines, *found.answers]
        rows += [*found.checklists, *found.exempt, *found.inapplicable]
        assert {name for row in rows for name in row.name.split("; ")} == {
            program.decision(key).label for key in outcomes
        }
        assert all(row.cites for row in rows)
        if any(outcomes[key].status in ("unknown", "conflict") for key in program.requirements or outcomes):
            assert re.search("not final|does not comply|No decision", found.conclusion)
            assert "is met" not in found.conclusion


def paragraphs(path):
    """The words of each paragraph, item and cell, as a reader sees them."""
    if path.suffix == ".docx":
        return [each.text for each in docx.Document(path).element.body.xpath("//w:p")]
    text = path.read_text(encoding="utf-8")
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text) if path.suffix == ".md" else text
    return [
        each.text_content()
        for each in lxml.html.fromstring(page).xpath("//p | //li | //td | //th | //h1 | //h2 | //h3")
    ]


def test_the_three_formats_say_the_same(ordc, tmp_path):
    said = []
    for suffix in FORMATS:
        done = ordc("report", "somerset", EXAMPLES / "somerset-shop.toml", "-o", tmp_path / f"shop{suffix}")
        assert done.exit_code == 0, done.stderr
        words = " ".join(paragraphs(tmp_path / f"shop{suffix}")).split()
        said.append([word for word in words if not word.rstrip(".").isdigit()])
    assert said[0] == said[1] == said[2]
    assert load_program("somerset").source_hash in said[0] and "not legal advice" in " ".join(said[0])


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_users_text_stays_text(ordc, tmp_path, suffix):
    texts = [
        "<b>bold</b> &amp; | *a* _b_ `c` ~~d~~",
        "[a](b) ![c](d) {{ 1 + 1 }} \\",
        "1. one",
        "- two",
        "# three #",
        "===",
    ]
    template = tmp_path / "own.md"
    template.write_text(
        "{% macro shown(x) %}{{ x }}{% endmacro %}{{ conclusion }} {{ caution }}\n"
        "{% for name in parts %}\n\n{{ name }}\n\n## {{ name }}\n\n| a |\n|---|\n| {{ shown(name) }} |\n{% endfor %}"
    )
    (tmp_path / "facts.json").write_text(json.dumps({"parts": {text: {} for text in [*texts, "a\n\nb\x07c"]}}))
    ordc("report", SOURCE, tmp_path / "facts.json", "--template", template, "-o", tmp_path / f"out{suffix}")
    found = paragraphs(tmp_path / f"out{suffix}")
    assert [found.count(text) for text in [*texts, "a b c"]] == [3] * 7


def test_a_copy_of_the_template_gives_the_same_and_is_never_written_over(ordc, tmp_path):
    copy = tmp_path / "own.md"
    assert ordc("report", "--copy-template", copy).exit_code == 0
    assert ordc("report", SOURCE, "--template", copy).stdout == ordc("report", SOURCE).stdout
    assert ordc("report", "--copy-template", copy).exit_code == 1
    assert ordc("report", SOURCE, "--template", copy, "-o", copy).exit_code == 2
    assert ordc("report", SOURCE, "-o", tmp_path / "out.pdf").exit_code == 2


def test_a_letterhead(ordc, tmp_path):
    (tmp_path / "town seal.png").write_bytes(base64.b64decode(PIXEL))
    (tmp_path / "own.md").write_text(
        "![Seal](<town seal.png>) [Us](https://example.org)\n\n{{ conclusion }} {{ caution }}"
    )
    for name in ("out.docx", "out.html"):
        assert ordc("report", SOURCE, "--template", tmp_path / "own.md", "-o", tmp_path / name).exit_code == 0
    file = docx.Document(tmp_path / "out.docx")
    assert len(file.inline_shapes) == 1 and file.paragraphs[0].hyperlinks[0].url == "https://example.org"
    assert PIXEL in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("second_line", "expected"),
    [
        ("{{ caution }} {{ titel }}", ['"titel"', "own.md:2:18", 'did you mean "title"?']),
        ("{% for row in undecided %}{{ row.reslt }}{% endfor %}", ['did you mean "result"?']),
        ("{% for row in facts %}", ["cannot be read", "own.md:2"]),
        ("{{ title | shout }}", ["shout", "own.md:2"]),
        ("{{ title + 1 }}", ["cannot be filled in", "own.md:2"]),
        ("{% include 'other.md' %}", ["cannot include another file"]),
        ("Approved.", ["leaves out the caution"]),
        ("{{ caution }} ![](seal.png)", ['"seal.png"']),
    ],
)
def test_a_faulty_template(ordc, tmp_path, second_line, expected):
    (tmp_path / "own.md").write_text("{{ conclusion }}\n" + second_line)
    done = ordc("report", SOURCE, "--template", tmp_path / "own.md", "-o", tmp_path / "out.docx")
    assert done.exit_code == 1 and not (tmp_path / "out.docx").exists()
    assert all(words in done.stderr for words in expected), done.stderr
