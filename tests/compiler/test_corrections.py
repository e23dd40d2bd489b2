"""What attorneys write first is either accepted, or answered with the line to write."""

import pytest

import ordc
from ordc.pipeline import compile_source

HEAD = """ordinance: Wordings
  id: wordings
  closed: Saturday, Sunday

§ 1-1. Rules.

  unit: space, spaces
  unit: dwelling, dwellings
  fact: lot width, a length in feet
  fact: height, a length in feet
  fact: area, an area in square feet
  fact: homes, a count of dwellings
  fact: tax, money
  fact: rise, a percent
  fact: district, one of "R-1", "R-2"
  fact: corner, yes or no
  fact: filed, a date
  fact: paid, a date
  fact: heard, a time of day
  list: signs, each a sign
  fact: face, an area in square feet, for each sign
  outcome: fee, money
  outcome: due, a date
  outcome: setback, a length in feet
  outcome: parking, a count of spaces
  outcome: rate, money per square foot
  outcome: wait, a time in business days
"""


def errors(line):
    return compile_source(f"{HEAD}  {line}\n", "source.ord").errors


@pytest.mark.parametrize(
    "line",
    [
        "define: it is the lot width is at least 32 feet",
        "define: it is lot width shall be a minimum of 32 feet",
        "define: it is height is under 6 feet 6 inches",
        "define: it is height is equal to or greater than 30 feet",
        "define: it is area <= 1.5 sq. ft. per lineal foot of lot width",
        "define: it is paid - filed <= 12 months",
        "fact: sound, a sound level in dBA",
        "fact: pitch, an angle in degrees",
        "rule: fee is if corner then $10 else $20",
        "rule: fee is tax, but in no case less than $20",
        "rule: fee is $50 for each sign where face > 6 square feet",
        "rule: due is the first January 1 after filed",
        "rule: setback is 10 feet except when corner",
    ],
)
def test_a_wording_is_accepted(line):
    assert errors(line) == ()


CORRECTIONS = """
require: low, that height does not exceed thirty-five (35) feet in height.
require: low, that height does not exceed 35 feet in height

require: height is not less than 10 feet nor more than 30 feet
require: height standard, that height is not less than 10 feet nor more than 30 feet

define: it means district is neither R-1 nor R-2
define: it is district is neither "R-1" nor "R-2"

define: it is filed is on or after July 1
define: it is filed is on or after July 1 of any year

define: it is filed is between Friday and Sunday
define: it is filed is Friday through Sunday

define: it is the number of signs where face > 6 square feet is at most 2
define: it is (the number of signs where face > 6 square feet) is at most 2

define: it is face <= 20 square feet for each sign
define: it is face <= 20 square feet for all signs

define: it is the total face of all signs
define: it is the sum of face for all signs

rule: fee is $10, increased by rise each year after March 1, 2024
rule: fee is $10 * (100% + rise) ^ (the years from March 1, 2024 to today)

rule: fee is $10 plus tax, reduced by 20%
rule: fee is ($10 plus tax) * (100% - 20%)

rule: fee is $10 when corner, otherwise $5
rule: fee is if corner then $10 else $5

rule: setback is 1 additional foot per each two feet of height over 75 feet
rule: setback is 1 foot per each 2 feet of height over 75 feet

rule: setback is the greater of 20 feet or half the height
rule: setback is the greater of 20 feet or 50% of the height

rule: rate is tax / area, rounded to the cent
rule: rate is tax / area, rounded to the nearest $0.01 per square foot

rule: fee is tax plus 10%
rule: fee is tax * (100% + 10%)

rule: setback is 2-1/2 feet
rule: setback is 2 1/2 feet

rule: setback is 2 times the greater of height and lot width
rule: setback is 2 times (the greater of height and lot width)

define: it is height or lot width exceeds 28 feet
define: it is (height exceeds 28 feet or lot width exceeds 28 feet)

define: it is height is within 10% of lot width
define: it is height is between lot width * (100% - 10%) and lot width * (100% + 10%)

define: it is height is at least 3 feet less than lot width
define: it is height is at most lot width - 3 feet

define: it is filed is the fourth Thursday in November
define: it is filed is the first Thursday on or after November 22 of the year of filed

rule: fee is 10% per annum of tax from filed to paid
rule: fee is 10% of tax * (the days from filed to paid) / 365 days

rule: fee is tax, provided that the fee shall not exceed $40
rule: fee is tax, not more than $40

define: it is the largest face exceeds 30 square feet
define: it is the greatest of face for all signs exceeds 30 square feet

define: it is filed is after February 2028
define: it is filed is after February 29, 2028

require: low, that if corner then height <= 20 feet
require: low, that height <= 20 feet when corner

define: it is at least 2 of corner, tax > $5, or rise > 1%
define: it is (if corner then 1 else 0) + (if tax > $5 then 1 else 0) + (if rise > 1% then 1 else 0) is at least 2

rule: due is filed + 30 days
rule: due is 30 days after filed

rule: wait is paid - filed
rule: wait is the business days from filed to paid

only: corner
only: when corner
"""


@pytest.mark.parametrize(
    ("line", "mended"), [pair.split("\n") for pair in CORRECTIONS.strip().split("\n\n")], ids=lambda line: line[:40]
)
def test_a_wording_is_answered_with_a_line_that_compiles(line, mended):
    (error,) = errors(line)
    assert error.help == f"write\n    {mended}"
    assert line[: error.span.column - 3] + error.replacement + line[error.span.end_column - 3 :] == mended
    assert errors(mended) == ()


def test_no_line_is_offered_that_would_not_compile():
    (error,) = errors("rule: fee is height + 30 days, at least $5")
    assert error.help.startswith("understood as far as\n    rule: fee is height + 30 days\n")


def test_names_units_and_words_that_look_like_keywords_keep_their_meaning(tmp_path):
    (tmp_path / "source.ord").write_text(
        """ordinance: Look-alikes
  id: look-alikes

§ 1-1. Rules.

  unit: pm
  unit: sign, signs
  fact: sum, a percent
    ask: What is the share?
      Hint: it is on the bill.
      List: every part.
  fact: the number of signs, a count of signs
  fact: dust, a quantity in pm
  fact: there, yes or no
  fact: holiday, yes or no
  fact: part of park, yes or no
  fact: noon, a number
  fact: more asked, yes or no
  fact: verdict, money
  outcome: fee, money
  rule: fee is sum of verdict + $1 for each sign + $1 * noon
    when there is no and dust < 10 pm and (noon > 5 or holiday or more asked) and part of park
  reading: Two things count.
    topic: the first.
    list: the second.
""",
        encoding="utf-8",
    )
    facts = {"sum": 50, "the_number_of_signs": 3, "dust": 9, "there": False, "holiday": True, "noon": 4, "verdict": 20}
    assert ordc.load(tmp_path / "source.ord").decide(facts | {"part_of_park": True}).outcomes["fee"].value == 17
    program = compile_source((tmp_path / "source.ord").read_text(encoding="utf-8"), "source.ord").program
    assert program.fact("sum").question.endswith("List: every part.")
    assert program.readings[0].text.endswith("topic: the first. list: the second.")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("none-sum", "side wall (if any)"),
        ("none-not-met", "flagpole height (if any)"),
        ("earlier-none", "sale date (if any)"),
        ("overnight", "time of day"),
        ("business-days", "the business days from due date to filing date"),
    ],
)
def test_no_known_trap_compiles_in_silence(name, words, shared):
    path = shared / "cases" / "language" / f"{name}.ord"
    (found,) = compile_source(path.read_text(encoding="utf-8"), path.name).diagnostics
    assert words in found.help


def test_an_exemption_reaches_a_section_within_a_section(shared):
    ordinance = ordc.load(shared / "cases" / "language" / "decimal-child.ord")
    assert ordinance.decide({"on_pier": True}).outcomes["fee"].status == "not_applicable"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("define: it is height is at least 10 feet, but not more than 30 feet", 'limits only "10 feet"'),
        ("rule: setback is the greater of height and lot width plus 10 feet", '"plus" could go with'),
        ("rule: setback is 5 feet plus height or 50 feet, whichever is greater", '"plus" could go with'),
        ("rule: due is 30 days after filed or paid, whichever is later", "after (filed or paid, whichever is later)"),
        ("rule: setback is 10% of height or lot width, whichever is greater", '"10% of" does not reach'),
        ("rule: fee is tax * (1-1/2)", "read as a subtraction"),
        ('define: it is district is not "R-1" or district is not "R-2"', "always true"),
        ('define: it is district is "R-1" and district is "R-2"', "never true"),
        ("define: it is not corner or corner", "does not reach"),
        ("define: it is height is not under 5 feet or over 9 feet", 'write "nor"'),
        ("define: it is rise > 0.5", '"50%" or "0.5%"'),
        ('define: it is district is "R-1" or better', "from lowest to highest"),
        ("define: it is height is 5 feet or better", "higher or lower"),
        ("define: it is height is odd", "neither odd nor even"),
        ("rule: setback is height, rounded to one decimal place", "the nearest 0.1 feet"),
    ],
)
def test_a_trap_is_named(line, words):
    found = compile_source(f"{HEAD}  {line}\n", "source.ord").diagnostics
    assert [each for each in found if words in f"{each.message} {each.help}"]


def test_an_additional_step_is_not_taken_for_every_step():
    (error,) = errors("rule: fee is $20 plus $5 for each additional 100 square feet of area")
    assert not error.help.startswith("write\n")


def test_more_than_one_item_needs_no_number_in_the_words():
    line = "rule: fee is tax when the number of signs > 1"
    assert "unstated-number" not in {each.code for each in compile_source(f"{HEAD}  {line}\n", "a.ord").diagnostics}


def test_a_declared_name_or_unit_wins_over_a_wording(tmp_path):
    (tmp_path / "source.ord").write_text(
        """ordinance: Names
  id: names

§ 1-1. Rules.

  unit: quart, quarts
  unit: million jars is 2 quarts
  fact: jars, a count of quarts
  fact: lumens, a number
  fact: years from permit, a number
  fact: width, a length in feet
  fact: older, yes or no
  fact: under repair, yes or no
  fact: two family, yes or no
  fact: ten, money
  fact: plus size, money
  fact: odd, a length in feet
  outcome: fee, money
  rule: fee is (the greatest of ten, plus size) + $1 for each quart + $2 per lumens * (1 million jars / 2 quarts)
      + $0 per years from permit
    when (width > 50 feet or older) and width > 1 foot and under repair and two family and width is odd
""",
        encoding="utf-8",
    )
    facts = {"jars": 3, "lumens": 2, "years_from_permit": 1, "width": 8, "odd": 8, "ten": 1, "plus_size": 5}
    facts |= dict.fromkeys(("older", "under_repair", "two_family"), True)
    assert ordc.load(tmp_path / "source.ord").decide(facts).outcomes["fee"].value == 9
