import json
from datetime import date, timedelta

import holidays
import networkx
import pytest

import ordc
from ordc.base.bundled import data_folder
from ordc.graph.calendar import federal_holidays
from ordc.pipeline import compile_source
from ordc.text.document.coverage import coverage

STARTER = (data_folder("site") / "starter.ord").read_text(encoding="utf-8")
FACTS = {"fence_height": "5 feet", "yard": "front"}


def load(tmp_path, content):
    (tmp_path / "source.ord").write_bytes(content if isinstance(content, bytes) else content.encode())
    return ordc.load(tmp_path / "source.ord")


def test_the_sample_of_the_language_compiles_clean_and_passes(shared, ordc):
    sample = shared / "language" / "elmwood.ord"
    assert json.loads(ordc("check", sample, "--json").stdout)["diagnostics"] == []
    assert "2 examples passed, 0 failed" in ordc("test", sample).stdout


def curly(text):
    halves = text.split('"')
    return "".join(half + "“”"[place % 2] for place, half in enumerate(halves))[:-1].replace("'", "’")


SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cp1252 with curly quotes": lambda text: curly(text).encode("cp1252"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_source_saved_another_way_gives_the_same_result_and_lines(way, tmp_path):
    clean = load(tmp_path, STARTER).decide(FACTS).to_dict()
    assert load(tmp_path, SAVED_AS[way](STARTER)).decide(FACTS).to_dict() == clean
    faulty = STARTER.replace('yard is "front"\n    despite', 'yard is "frnt"\n    despite')
    with pytest.raises(ordc.SourceError) as raised:
        load(tmp_path, SAVED_AS[way](faulty))
    assert [error.span.line for error in raised.value.diagnostics] == [faulty[: faulty.index("frnt")].count("\n") + 1]


@pytest.mark.parametrize(
    ("numbering", "markers", "address"),
    [
        ("A. (1) (a) [1]", ["A.", "(1)", "(a)", "[1]"], "A(1)(a)[1]"),
        ("(a) (1) a. 1.", ["(a)", "(1)", "a.", "1."], "(a)(1)a.1"),
        ("(a) (1) (A) (i)", ["(a)", "(1)", "(A)", "(i)"], "(a)(1)(A)(i)"),
    ],
)
def test_rules_are_cited_and_ranked_in_any_marker_style(numbering, markers, address, tmp_path):
    outline = "".join(f"\n{marker} Words.\n" for marker in markers)
    source = f"ordinance: Styles\n  id: styles\n  numbering: {numbering}\n\n§ 9-1. Fee.\n\n  outcome: fee, money\n"
    source += f"  outcome: charged, yes or no\n  rule: charged is yes when ({address} applies)\n"
    source += f"  rule: fee is $1 subject to {address}\n{outline}\n  rule: fee is $2\n"
    outcomes = load(tmp_path, source).decide({}).outcomes
    assert (outcomes["fee"].cites, outcomes["charged"].value) == ((f"9-1{address}",), True)


@pytest.mark.parametrize(
    "name", ["area", "days", "paving added since 2012", "part of lot", "owner's side-yard", "given size"]
)
def test_a_name_may_hold_digits_and_the_words_of_the_language(name, tmp_path):
    source = f"ordinance: Names\n  id: names\n\n§ 1-1. Rule.\n\n  fact: {name}, a time in days\n"
    source += (
        f"  outcome: wait, a time in days\n  rule: wait is {name.upper()} + 2 days when {name} is at least 1 day\n"
    )
    assert load(tmp_path, source).decide({name: "1 week"}).outcomes["wait"].value == 9


def test_federal_holidays_agree_with_the_holidays_package():
    for year in range(2000, 2080):
        days = [date(year, 1, 1) + timedelta(count) for count in range(366)]
        oracle = holidays.US(years=year, categories="government")
        named = {day for day in days if day in oracle and day.weekday() < 5 and day.year == year}
        ours = {day for day in federal_holidays(year) if day.weekday() < 5 and day.year == year}
        # The package also lists the days that a President closed offices by order.
        assert ours == named if year > 2026 else ours <= named


def test_the_graph_is_acyclic_and_every_node_keeps_its_origin(tmp_path):
    graph = load(tmp_path, STARTER).graph
    assert isinstance(graph, networkx.DiGraph) and networkx.is_directed_acyclic_graph(graph)
    named = {node["name"]: index for index, node in graph.nodes(data=True) if node["kind"] in ("fact", "decision")}
    assert networkx.has_path(graph, named["yard"], named["height_standard"])
    assert not networkx.has_path(graph, named["yard"], named["permit_required"])
    assert graph.nodes[named["yard"]]["address"] == "10-2B"
    assert all(node.keys() >= {"address", "span", "wording"} for _, node in graph.nodes(data=True))


def test_coverage_marks_what_is_encoded_set_aside_and_untouched():
    source = (
        STARTER + "\n§ 10-3. Purpose.\n\n  no rule: It states aims.\n\nA. Safety.\n\n§ 10-4. Gates.\n\nA. They latch.\n"
    )
    found = coverage(compile_source(source, "source.ord").document)
    assert [found[address] for address in ("10-2", "10-2B", "10-3A", "10-4", "10-4A")] == [
        *("encoded", "encoded", "no rule", "untouched", "untouched")
    ]


def test_fractions_in_rules_and_examples(tmp_path, ordc):
    source = (
        "ordinance: Parts\n  id: parts\n\n§ 1-1. Rule.\n\n  fact: share, a number\n  outcome: lot, an area in acres\n"
    )
    source += (
        "  rule: lot is share * 1 1/2 acres * 1/2\n\nexample: A third\n  given share is 1/3\n  expect lot is 1/4\n"
    )
    (tmp_path / "parts.ord").write_text(source, encoding="utf-8")
    assert ordc("test", tmp_path / "parts.ord").stdout == "1 example passed, 0 failed\n"


@pytest.mark.parametrize("clause", ["when big", "if big", "unless big", "plus $5", "notwithstanding A"])
def test_a_clause_cut_off_from_its_rule_is_never_taken_for_prose(clause):
    source = "ordinance: Cut\n  id: cut\n\n§ 1-1. The fee is $5.\n\n  fact: big, yes or no\n  outcome: fee, money\n"
    cut, indented = (compile_source(f"{source}  rule: fee is $5\n\n{gap}{clause}\n", "") for gap in ("  ", "    "))
    assert [error.code for error in cut.errors] == ["stray-formal"]
    assert indented.document.statements[-1].text.endswith(clause)
