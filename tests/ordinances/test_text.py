"""The bundled ordinances hold every provision and citation of the official texts."""

import json
from collections import Counter

import pytest


@pytest.fixture(scope="module")
def truth(shared, village):
    return json.loads((shared / "official" / f"{village}.truth.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def outline(ordc, village):
    return json.loads(ordc("outline", village, "--json").stdout)


def test_every_provision_stands_at_its_address(outline, truth):
    assert [provision["address"] for provision in outline["provisions"]] == truth["provisions"]


def test_every_provision_has_words_or_children(outline):
    addresses = [provision["address"] for provision in outline["provisions"]]
    empty = [
        provision["address"]
        for provision, following in zip(outline["provisions"], [*addresses[1:], ""], strict=True)
        if not provision["text"] and not following.startswith(provision["address"])
    ]
    assert empty == []


def test_citations_are_as_printed(outline, truth):
    def tally(citations):
        return Counter((citation["from"], *citation["to"]) for citation in citations if citation["to"])

    internal = [citation for citation in outline["citations"] if citation["status"] != "external"]
    assert tally(internal) == tally(truth["citations"])


def test_citations_of_other_law_are_as_printed(outline, truth):
    words = {provision["address"]: provision["text"] for provision in outline["provisions"]}
    printed = Counter((citation["from"], citation["text"]) for citation in truth["external_citations"])
    lost = [(address, text) for (address, text), times in printed.items() if words[address].count(text) < times]
    assert lost == []
    citing = {citation["from"] for citation in outline["citations"] if citation["status"] == "external"}
    assert citing >= {address for address, _ in printed}
