"""A folder of chapters, with printed tables and tables of items."""

import json
import shutil
from pathlib import Path

import pytest

import ordc as library

ZONING = Path(__file__).parents[2] / "examples" / "zoning"


@pytest.fixture
def amended(ordc, tmp_path):
    def run(edits, *options):
        new = shutil.copytree(ZONING, tmp_path / "zoning")
        for name, before, after in edits:
            text = (new / name).read_text(encoding="utf-8")
            assert before in text
            (new / name).write_text(text.replace(before, after), encoding="utf-8")
        done = ordc("diff", ZONING, new, "--json", *options)
        found, sides = json.loads(done.stdout), {"old": ZONING, "new": new}
        for side, path in sides.items() if found["changes"] else ():
            code = library.load(path)
            for change in (change for change in found["changes"] if "item" not in change):
                assert code.decide(change["witness"]).to_dict()["outcomes"][change["outcome"]] == change[side]
        return found | {"exit": done.exit_code}

    return run


def test_a_cell_of_a_printed_table_is_a_rule(amended):
    found = amended([("2-uses.ord", "| Day care          | C   | C ", "| Day care          | C   | P ")])
    assert [each["rules_changed"] for each in found["provisions"]] == [True] and not found["words_without_rules"]
    assert {"use_status", "hearing_required"} <= {change["outcome"] for change in found["changes"]}
    assert all(change["responsible"] == ["2-1"] for change in found["changes"])


def test_an_edit_that_needs_two_items_is_shown_beside_one_that_does_not(amended):
    found = amended([("4-parking.ord", "area < 1,500", "area < 2,000"), ("4-parking.ord", "is 80% of", "is 75% of")])
    shown = {
        each["responsible"][0]: each["witness"] for each in found["changes"] if each["outcome"] == "parking_required"
    }
    assert "uses" not in shown["4-2A"] and len(shown["4-2B"]["uses"]) == 2


def test_a_citation_from_another_chapter_is_followed(amended):
    found = amended([("2-uses.ord", "§ 2-2. Conditional", "§ 2-2. Sheds.\n\nA shed is allowed.\n\n§ 2-3. Conditional")])
    (stray,) = found["citations"]
    assert (stray["from"], stray["meant"], Path(stray["file"]).name) == ("1-3B", ["2-3"], "1-general.ord")
    assert not found["changes"] and found["words_without_rules"] == ["2-2"]


def test_an_error_is_placed_in_its_own_chapter(amended):
    found = amended([("4-parking.ord", "area < 1,500", "aera < 1,500")])
    lines = (ZONING / "4-parking.ord").read_text(encoding="utf-8").splitlines()
    (error,) = found["diagnostics"]
    assert found["exit"] == 1 and error["file"].endswith("4-parking.ord") and "area < 1,500" in lines[error["line"] - 1]


def test_past_applications_are_compared_item_by_item(amended, tmp_path):
    (tmp_path / "lots.csv").write_text("Permit,District\nZ-1,M-1\nZ-2,M-1\n", encoding="utf-8")
    uses = "Permit,Name,Kind of use,Floor area\nZ-1,front,Office,800\nZ-1,back,Warehouse,900\nZ-2,all,Warehouse,900\n"
    (tmp_path / "uses.csv").write_text(uses, encoding="utf-8")
    options = "--sites", tmp_path / "lots.csv", "--site-items", f"uses={tmp_path / 'uses.csv'}"
    (changed,) = amended([("4-parking.ord", "each 400 square", "each 401 square")], *options)["sites"]["changed"]
    (change,) = changed["changes"]
    assert (changed["label"], change["item"], change["old"]["value"]) == ("Z-1", "uses.front", 2)


def test_new_words_in_a_source_that_is_only_used_are_not_passed_over(ordc, tmp_path):
    for version, fine in (("old", 10), ("new", 25)):
        (folder := tmp_path / version).mkdir()
        general = (
            f"ordinance: General\n  id: general\n\n§ 1-1. Fines.\n\nThe fine is ${fine}.\n\n  define: fine is $10\n"
        )
        (folder / "general.ord").write_text(general, encoding="utf-8")
        kites = "§ 2-1. Kites.\n\n  outcome: owed, money\n  rule: owed is fine\n"
        (folder / "kites.ord").write_text(
            f'ordinance: K\n  id: kites\n  uses: "general.ord"\n\n{kites}', encoding="utf-8"
        )
    text = " ".join(ordc("diff", tmp_path / "old" / "kites.ord", tmp_path / "new" / "kites.ord").stdout.split())
    assert text.endswith("The words of general, which it uses, changed, and are not compared.")
