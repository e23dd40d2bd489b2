"""The clauses that say how people are told things reach the graph, each with the right owner."""

from ordc.graph.wording import ChoiceWords, Words
from ordc.pipeline import compile_source

SOURCE = """ordinance: Words
  id: words
  about: Signs on lots.
  office: The Clerk

§ 1-1. Rules.

  fact: sold, a date or none
    ask: When was it sold,
    if ever?
    if not applicable: It was not sold.
  fact: lit, yes or no
    if yes: It is lit,
      by day or night.
    if no: It is dark.
    topic: Lighting
  fact: kind, one of "wall", "pole"
    choice: "wall"
      label: Wall sign
      same as: attached sign
    hint: How it is held up.
    assume: "wall" unless lit
  fact: width, a length in feet
    usually: between 1 and 5 yards
    asked of: engineer
  require: kind standard, that kind is "wall"
    cure: Put it on a wall.
    when lit
    shown as: condition
    unless excused by: The Board
"""


def test_each_clause_reaches_its_owner():
    compilation = compile_source(SOURCE, "words.ord")
    program = compilation.program
    assert compilation.diagnostics == ()
    assert program.words == Words(about="Signs on lots.", office="The Clerk")
    assert program.fact("sold").question == "When was it sold, if ever?"
    assert program.fact("sold").words == Words(if_not_applicable="It was not sold.")
    assert program.fact("lit").words == Words(
        if_yes="It is lit, by day or night.", if_no="It is dark.", topic="Lighting"
    )
    wall = ChoiceWords("wall", label="Wall sign", same_as="attached sign")
    assert program.fact("kind").words == Words(hint="How it is held up.", choices=(wall,))
    assert program.fact("width").words == Words(asked_of="engineer", usual_low=1, usual_high=15)


def test_a_condition_below_a_cure_is_no_part_of_its_words():
    standard = compile_source(SOURCE, "words.ord").program.decision("kind_standard")
    assert standard.words == Words(cure="Put it on a wall.", shown_as="condition")
    assert standard.rules[0].when is not None
    assert "excused" in standard.type.choices
