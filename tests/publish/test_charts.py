"""Decision trees in a browser: on a desktop, on a phone and on paper."""

import re
import shutil
import subprocess
from collections import Counter
from unicodedata import normalize
from xml.etree import ElementTree

import lxml.html
import pytest

from support.websites import read_page

SOLIDS = "bellevue/tree-tss_reduction_required.html"

SPILLS = """(charts) => {
  const page = document.getElementById("page");
  const faults = new Set();
  for (const [name, html] of charts) {
    page.innerHTML = html;
    const frame = page.getBoundingClientRect();
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement: parent, data } = walker.currentNode;
      if (!data.trim() || parent.closest(".unseen")) continue;
      const range = document.createRange();
      range.selectNode(walker.currentNode);
      const { left, right } = range.getBoundingClientRect();
      const box = (parent.closest(".leaf, .asks, .says") ?? page).getBoundingClientRect();
      const spills = left < Math.max(frame.left, box.left) - 1 || right > Math.min(frame.right, box.right) + 1;
      if (spills || parseFloat(getComputedStyle(parent).fontSize) < 12) faults.add(`${name}: ${data}`);
    }
  }
  return [...faults];
}"""


def charts(site):
    pages = (file for file in sorted(site.glob("*/tree-*.html")))
    found = ((file.name, read_page(file).find_class("tree")) for file in pages)
    return [(name, lxml.html.tostring(trees[0], encoding="unicode")) for name, trees in found if trees]


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_every_chart_is_readable_and_within_the_screen(visit, villages, screen):
    every = charts(villages)
    assert len(every) > 150
    assert visit(villages / SOLIDS, screen).evaluate(SPILLS, every) == []


def test_a_shared_step_opens_in_place_with_a_way_back(visit, villages):
    page = visit(villages / "bellevue/tree-tss_standard.html", "phone")
    address, link = page.url, page.locator(".opens[data-tree=tss_reduction_required]").first
    link.click()
    inner = page.locator(".opened")
    inner.get_by_role("link", name="How to tell").first.click()
    assert page.locator(".opened .opened").get_by_text("What kind of project is it?").is_visible()
    inner.first.get_by_role("link", name=re.compile("Go to")).last.click()
    assert page.evaluate("document.activeElement.matches('.opened .step')")
    inner.first.get_by_role("button", name=re.compile("Back to question")).first.click()
    assert inner.count() == 0 and link.evaluate("link => link === document.activeElement")
    assert page.url == address


def test_without_scripts_a_shared_step_is_a_link(visit, villages):
    page = visit(villages / SOLIDS, java_script_enabled=False)
    page.get_by_role("link", name="How to tell").first.click()
    assert page.locator("h1").inner_text() == "Whether this ordinance applies to the project"


def test_each_item_has_its_own_path_and_an_exception_puts_the_light_out(visit, villages):
    areas = {"shop": "new development", "lot": "redevelopment"}
    answers = "#project_type=other&in_common_plan=no" + "".join(
        f"&development_areas.{name}.{fact}={value}"
        for name, kind in areas.items()
        for fact, value in {
            "development_type": kind,
            "land_disturbance": 50000,
            "impervious_disturbance": 30000,
        }.items()
    )
    page = visit(villages / SOLIDS, fragment=answers)
    assert page.locator(".leaf.lit > b").inner_text() == "80%"
    page.get_by_label("Light the path of").select_option(label="lot")
    assert page.locator(".leaf.lit > b").inner_text() == "40%"
    page = visit(villages / SOLIDS, fragment=f"{answers}&watershed=other")
    assert "Another watershed" in page.locator(".remark.lit").inner_text()
    assert page.locator(".leaf.lit").count() == 0


def test_the_page_of_a_step_that_is_now_drawn_in_place_leads_to_its_provision(visit, villages):
    page = visit(villages / "bellevue/tree-applies-400-46C-1.html")
    page.wait_for_url(re.compile(r"section-400-46\.html#400-46C-1$"))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_the_longest_charts_print_whole_with_nothing_over_them(visit, villages, tmp_path):
    by_size = sorted(villages.glob("*/tree-*.html"), key=lambda file: file.stat().st_size)
    page = visit(villages / SOLIDS)
    for file in [villages / SOLIDS, villages / "somerset/tree-protective_area_width.html", *by_size[-2:]]:
        page.goto(file.as_uri())
        assert misprints(page, tmp_path / "chart.pdf") == [], file.name


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_table_that_runs_over_several_sheets_prints_whole_also_when_opened_in_place(visit, build, tmp_path):
    uses = [f"use {number}" for number in range(30)]
    rows = "".join(f"    | {use} | ${at} | ${at + 100} | ${at + 200} |\n" for at, use in enumerate(uses))
    (source := tmp_path / "fees.ord").write_text(
        "ordinance: Fees\n  id: fees\n\n§ 1-1. Fees.\n\n"
        f"""  fact: use, one of "{'", "'.join(uses)}"\n  fact: zone, one of "a", "b", "c"\n"""
        f"  outcome: fee, money\n  table: fee by use, zone\n    | | a | b | c |\n{rows}"
        "  fact: paid, money\n  require: payment, that paid >= fee\n",
        encoding="utf-8",
    )
    site = build("long-table", source)
    assert misprints(visit(site / "fees/tree-fee.html"), tmp_path / "chart.pdf") == []
    page = visit(site / "fees/tree-payment.html")
    page.get_by_role("link", name="Work it out").click()
    page.get_by_text("$229").wait_for()
    assert misprints(page, tmp_path / "chart.pdf") == []


def misprints(page, file):
    """Words of the chart that are not on the paper, and words that are printed over others or off the sheet."""
    page.emulate_media(media="print")
    wanted = page.evaluate(
        "() => { for (const each of document.querySelectorAll('.unseen')) each.remove();"
        " return document.querySelector('.tree').innerText; }"
    )
    page.pdf(path=file, format="Letter")
    sheets = ElementTree.fromstring(subprocess.check_output(["pdftotext", "-bbox", file, "-"])).findall(".//{*}page")
    faults, printed = [], ""
    for sheet in sheets:
        words = [(*(float(word.get(edge)) for edge in ("xMin", "yMin", "xMax", "yMax")), word.text) for word in sheet]
        printed += "".join(word[-1] for word in words)
        for place, (left, top, right, bottom, text) in enumerate(words):
            if left < 0 or right > float(sheet.get("width")) or bottom > float(sheet.get("height")):
                faults.append(f"off the sheet: {text}")
            faults += (
                f"{text} over {other[4]}"
                for other in words[:place]
                if min(right, other[2]) - max(left, other[0]) > 2 and min(bottom, other[3]) - max(top, other[1]) > 4
            )
    missing = Counter(re.findall(r"\w", wanted)) - Counter(re.findall(r"\w", normalize("NFKC", printed)))
    return (
        faults
        + [f"{count} of the letter {letter} are lost" for letter, count in missing.items()]
        + [word for word in re.findall(r"[\w,%$]+", wanted) if word not in normalize("NFKC", printed)]
    )
