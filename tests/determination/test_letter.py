"""The standard letter, and the wording that it is made of."""

import re
import shutil
import string
import subprocess
from pathlib import Path

import pypdfium2
import pytest

from ordc.explain.clauses import clauses
from ordc.explain.phrases import PHRASES
from ordc.explain.rules import line_words, lines_by_address, rule_words
from ordc.graph.nodes import Step
from ordc.loading import load_program

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
ON = ("--as-of", "2026-06-01")
RULE_CODE = re.compile(r" is (yes|no)\b(?! \w)|[<>]=|\bTss\b|(?<![\d.,])1 (spaces|feet|acres)\b")


def plain(done):
    assert done.exit_code == 0, done.stderr
    return " ".join(re.sub(r"[\\*]", "", done.stdout).split())


def test_the_letter_has_every_part_in_order(ordc, signs, shop):
    text = plain(ordc("report", signs, shop, *ON, "--project", "Corner shop", "--signer", "The Inspector"))
    parts = [
        "Town of Marlow", "Zoning Office", "1 Main Street", "Project: Corner shop", "Parcel: M-12",
        "The project does not comply.", "1. Area standard, § 4-3B Required: At most 80 square feet.",
        "Provided: 82 square feet, which is 2 square feet over.", "2. Height standard (sign “road”)",
        "To cure it: Lower the sign. The Plan Commission may excuse", "Keep each sign in repair.",
        "The Town does not own the lot.", "were not checked: § 4-1.", "Board of Appeals within 30 days",
        "The Inspector", "not legal advice", "# Appendix", "| Height standard (sign “front”) | At most 25 feet |",
    ]  # fmt: skip
    assert sorted(parts, key=text.index) == parts
    assert "Appendix" not in plain(ordc("report", signs, shop, "--no-appendix"))


def test_a_deficiency_names_the_item_that_its_unnamed_item_lies_in(ordc):
    text = plain(ordc("report", "bellevue", EXAMPLES / "bellevue-subdivision.toml", *ON, "--no-appendix"))
    assert re.search(
        r"1\. [^.]* \(basin “B”\), § 400-46C\(3\)\(k\)\[1\] Required: At least 3 feet. Provided: 2.5 feet", text
    )


def test_a_broken_ban_is_named_with_its_item_and_provision(ordc, signs, shop):
    text = plain(ordc("report", signs, shop, "--set", "signs.roof.has_flashing_light=yes"))
    assert "Sign “roof”: the sign has a flashing light (§ 4-3C(1))" in text


@pytest.mark.parametrize(("granted", "words"), [("true", "Excused by the Board on"), ("false", "the Board refused")])
def test_a_ruling_is_printed(ordc, signs, shop, granted, words):
    ruling = f'granted = {granted}\nby = "the Board"\ndate = 2026-05-04\nreasons = "The lot lies low."\n'
    shop.write_text(f"{shop.read_text()}[signs.road.rulings.height_standard]\n{ruling}")
    text = plain(ordc("report", signs, shop, *ON))
    assert words in text and "May 4, 2026. The lot lies low." in text
    assert words in " ".join(ordc("decide", signs, shop, *ON).stdout.split())


def test_a_slip_in_the_letters_details_is_refused(ordc, signs):
    assert 'did you mean "parcel"' in ordc("report", signs, "--set", "letter.parcle=1").stderr


def test_the_released_template_still_works_with_lists(ordc, signs, shop):
    text = plain(ordc("report", signs, shop, "--template", HERE / "released.md.jinja"))
    assert "sign “road”: Height standard: Needs judgment by the Plan Commission (18 feet against 15 feet" in text


@pytest.mark.parametrize("site", sorted(EXAMPLES.glob("[bs]*-*.toml")), ids=lambda path: path.stem)
def test_no_letter_holds_rule_code(ordc, site):
    assert not RULE_CODE.findall(plain(ordc("report", site.stem.partition("-")[0], site, *ON)))


@pytest.mark.parametrize("source", ["bellevue", "somerset", HERE / "signs.ord"])
def test_no_rule_is_worded_as_code(source):
    program = load_program(source)
    for line in (line for lines in lines_by_address(program).values() for line in lines):
        words = line_words(program, line) if isinstance(line, Step) else rule_words(program, *line)
        assert not RULE_CODE.search(words), words


@pytest.mark.parametrize(
    ("name", "question", "no", "yes"),
    [
        ("has fence", "", "it does not have a fence", "it has a fence"),
        ("in common plan", "", "it is not in a common plan", "it is in a common plan"),
        ("owner consents", "", "the owner does not consent", "the owner consents"),
        ("large site", "", "this is not a large site", "this is a large site"),
        ("well", "Is there a well?", "there is no well", "there is a well"),
        ("paid", "Has the fee been paid?", "the fee has not been paid", "the fee has been paid"),
        ("vacant", "Is the lot on the corner vacant?", "it is not vacant", "it is vacant"),
        ("tall", "Is it over 6 feet, or on a wall?", "it is not tall", "it is tall"),
        ("no exposure certified", "", "“no exposure certified” does not hold", "“no exposure certified” holds"),
    ],
)
def test_a_yes_or_no_name_becomes_a_clause(name, question, no, yes):
    assert clauses(name, question) == (no, yes)


def test_a_phrase_has_only_fields_that_javascript_can_fill():
    fields = [field for words in PHRASES.values() for field in string.Formatter().parse(words) if field[1] is not None]
    assert all(name.isidentifier() and not form and not conversion for _, name, form, conversion in fields)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is absent")
def test_the_subdivisions_letter_is_three_numbered_pages_before_its_appendix(ordc, tmp_path):
    assert (
        ordc("report", "bellevue", EXAMPLES / "bellevue-subdivision.toml", *ON, "-o", tmp_path / "a.docx").exit_code
        == 0
    )
    command = [
        "soffice",
        f"-env:UserInstallation={tmp_path.as_uri()}/user",
        "--headless",
        "--convert-to",
        "pdf",
        "a.docx",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "a.pdf")]
    assert 0 < next(place for place, text in enumerate(pages) if "Every requirement that applies" in text) <= 3
    assert all(f"Page {number} of {len(pages)}" in text for number, text in enumerate(pages, 1))
