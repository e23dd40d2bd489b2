"""Folders, imported codes and ordinances that use others; and whose words each page says that it has."""

from pathlib import Path

import pytest

from ordc.outputs.site.tables import is_heading
from support.websites import SHEDS, faulty_links, read_page, texts

CORPUS = Path(__file__).parents[2].parent / "shared" / "corpus" / "as-found"
BOUND = """THE CODE OF THE TOWN OF ALDER

PART I - CHARTER

ARTICLE I. - POWERS

Sec. 1-1. - Name.

The town is Alder.

Sec. 1-2. - Powers.

It has all powers.

PART II - CODE OF ORDINANCES

Chapter 1 - DOGS

ARTICLE I. - IN GENERAL

Sec. 1-1. - Leashes.

(a) A dog shall be leashed, except as provided in section 1-2(c).

(b) The leash shall be short.

Sec. 1-2. - Parks.

(a) A dog may run in a park.

(b) It shall not dig.

Chapter 2 - NOISE

Sec. 2-1. - Horns.

No horn shall sound.
"""


def test_a_folder_is_one_code_whose_chapters_cite_each_other(code):
    assert faulty_links(code) == []
    assert texts(code / "alder" / "index.html", "//*[@id='page']//h3") == ["Alder Code", "Land", "Money"]
    assert read_page(code / "alder" / "section-4.2.html").xpath("//a[.='§ 5-1']/@href") == ["section-5-1.html"]


def test_the_first_screen_says_what_it_is_about(code, sheds, villages):
    assert texts(code / "index.html", "//*[@class='lede']") == [
        "This code keeps storm water out of the cellars of the Town."
    ]
    assert "“Rain”, “Height and setback” and “Permits”" in texts(sheds / "index.html", "//*[@class='lede']")[0]
    assert texts(villages / "index.html", "//*[@class='hero several']")[0].count("rain that runs off") == 2


def test_every_page_of_a_restatement_says_so_first_and_no_other_does(villages, sheds):
    def says_so(site):
        frames = (read_page(file).xpath("//*[@id='page']") for file in site.rglob("*.html"))
        return {"restatement" in frame[0][0].text_content() for frame in frames if frame}

    assert (says_so(villages), says_so(sheds)) == ({True}, {False})


def test_a_section_holds_those_within_it_with_their_rules_and_terms(code):
    page = code / "alder" / "section-4.2.html"
    assert texts(page, "//*[@class='words']/h2") == ["§ 4.2.1 Protective area", "§ 4.2.2 Paving"]
    assert texts(page, "//*[@class='points']/li[not(ul)]") == [
        "the work is not “forestry”",
        "it has a fence or it has a dog",
    ]
    assert texts(page, "//details/p") == ["Forestry. Growing and cutting trees."]
    assert texts(code / "alder" / "glossary.html", "//dd/p")[0] == "Growing and cutting trees."


def test_a_section_too_long_for_a_page_lists_those_within_it(build, tmp_path):
    inner = "".join(
        f"§ 1.1.{n}. Topic {n}.\n\n" + "".join(f"({m}) Words.\n\n" for m in range(1, 70)) for n in (1, 2, 3)
    )
    (tmp_path / "a.ord").write_text(f"ordinance: A\n  id: a\n\n§ 1.1. All.\n\n{inner}", "utf-8")
    site = build("too-long", tmp_path / "a.ord")
    assert texts(site / "a" / "section-1.1.html", "//*[@class='contents']/li")[2] == "§ 1.1.3 Topic 3"
    assert texts(site / "a" / "section-1.1.2.html", "//*[@class='trail']/a") == ["A", "§ 1.1 All"]
    assert len(texts(site / "a" / "section-1.1.2.html", "//p[@class='is-prose']")) == 69


def test_a_row_of_data_is_not_a_heading(code):
    assert texts(code / "alder" / "section-5-1.html", "//th") == []
    assert texts(code / "alder" / "section-5-2.html", "//thead//th")[:2] == ["Use", "District 0"]
    assert texts(code / "alder" / "section-5-2.html", "//caption") == ["Table of lots"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1-year|2.2 inches;2-year|1 inch", False),
        ("House|P|N;Shop|N|P;Mill|P|N", False),
        ("Storm|2-year|10-year;Rain|2.5|3.8", True),
        ("|1|2;Lot|10|20", True),
        ("Use|R-1|R-2;House|P|P", True),
        ("Offense|Fine;First|$50", True),
    ],
)
def test_a_heading_is_told_by_its_looks(rows, expected):
    first, *rest = (row.split("|") for row in rows.split(";"))
    assert is_heading(first, rest) == expected


def test_a_used_ordinance_is_linked_if_it_is_on_the_site(build, tmp_path):
    text = f'ordinance: Fines\n  id: fines\n  uses: "{SHEDS.as_posix()}"\n\n§ 1-1. Fine.\n\nBreaking § 12-2A costs.\n'
    (tmp_path / "fines.ord").write_text(text, "utf-8")
    site = build("using", tmp_path / "fines.ord", SHEDS)
    assert faulty_links(site) == []
    links = read_page(site / "fines" / "section-1-1.html").xpath("//*[@class='is-prose']/a/@href")
    assert links == ["../sheds/section-12-2.html#12-2A"]


def test_an_imported_code_keeps_its_instruments_and_has_its_broken_citation_marked(ordc, build, tmp_path):
    (tmp_path / "bound.txt").write_text(BOUND, "utf-8")
    assert ordc("import", tmp_path / "bound.txt", "-o", tmp_path / "bound.ord").exit_code == 0
    site = build("bound", tmp_path / "bound.ord") / "bound"
    assert faulty_links(site.parent) == []
    assert (
        "section 1-2(c) [our note: we find no such provision]"
        in texts(site / "section-1-1.html", "//*[@id='1-1-a']")[0]
    )
    assert texts(site / "section-1-1.html", "//*[@class='trail']/a")[-2:] == [
        "Chapter 1 - DOGS",
        "ARTICLE I. - IN GENERAL",
    ]
    assert texts(site / "section-charter-1-1.html", "//h1|//*[@data-copy]") == ["§ 1-1 Name", "Charter § 1-1"]


@pytest.mark.skipif(not CORPUS.is_dir(), reason="../shared is absent")
@pytest.mark.parametrize("name", ["amlegal", "bill", "codepublishing", "ecode360", "municode"])
def test_a_file_as_found_is_published_with_no_edit_and_no_empty_page(ordc, build, tmp_path, name):
    assert ordc("import", next(CORPUS.glob(f"{name}-*")), "-o", tmp_path / "found.ord").exit_code == 0
    site = build(name, tmp_path / "found.ord")
    assert faulty_links(site) == []
    empty = [file for file in site.rglob("section-*.html") if "no words under this heading" in file.read_text("utf-8")]
    assert all("reserved" in texts(file, "//h1")[0].lower() for file in empty)
