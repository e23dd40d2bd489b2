from itertools import combinations
from xml.etree import ElementTree

import pytest

from ordc.outputs.trees.reference_map import Reference, reference_map, references
from ordc.pipeline import compile_source
from ordc.text.document.citations import citations

MARKUP = "<script>alert(1)</script> & <b onclick='x'>"


def parsed(drawing):
    root = ElementTree.fromstring(drawing)
    left, _, width, height = map(int, root.get("viewBox").split())
    boxes = [[int(box.get(key)) for key in ("x", "y", "width", "height")] for box in root.findall(".//{*}rect")]
    for x, y, across, down in boxes:
        assert left <= x <= x + across <= left + width and 0 <= y <= y + down <= height
    for (x, y, across, down), (other_x, other_y, other_across, other_down) in combinations(boxes, 2):
        assert x + across <= other_x or other_x + other_across <= x or y + down <= other_y or other_y + other_down <= y
    assert root.get("aria-label")
    assert {each.get(paint) for each in root.iter() for paint in ("fill", "stroke")} <= {None, "none", "currentColor"}
    return root


def test_markup_stays_text():
    document = compile_source(f"ordinance: Sheds\n  id: sheds\n\n§ 1-1. {MARKUP}\n", "sheds.ord").document
    root = parsed(reference_map(document, (), lambda _: '"><script>'))
    assert {each.tag.partition("}")[2] for each in root.iter()} <= {"svg", "g", "a", "title", "rect", "text", "tspan"}
    assert MARKUP in "".join(root.itertext())


def chapter(texts):
    sections = "".join(f"\n§ 1-{number}. Title.\n\n{text}\n" for number, text in enumerate(texts, 1))
    document = compile_source(f"ordinance: Sheds\n  id: sheds\n{sections}", "sheds.ord").document
    return document, citations(document)


def test_references_count_citations_between_sections():
    found = chapter(["A. See § 1-2A and § 1-1B.\n\nB. See § 1-2, not § 1-9.", "A. See §§ 1-1 through 1-3.", "Words."])
    assert references(*found) == [Reference("1-1", "1-2", 2), Reference("1-2", "1-1", 1), Reference("1-2", "1-3", 1)]


@pytest.mark.parametrize("count", [0, 1, 14, 500])
def test_the_map_stays_narrow_whatever_the_number_of_sections(count):
    found = chapter([f"See § 1-{number * 37 % count + 1}." for number in range(count)])
    root = parsed(reference_map(*found, str))
    assert int(root.get("width")) < 800
    assert len(root.findall("{*}g[@class='reference']")) == len(references(*found))
