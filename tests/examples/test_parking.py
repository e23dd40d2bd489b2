import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "examples" / "parking"
OLD, NEW = FOLDER / "parking.ord", FOLDER / "amended.ord"
PARKING = {"basic_parking", "parking_required", "parking_standard", "transit_credit"}


@pytest.mark.parametrize(("source", "examples"), [(OLD, 28), (NEW, 29)], ids=["parking", "amended"])
def test_it_checks_clean_passes_and_is_proved(source, examples, ordc):
    assert json.loads(ordc("check", source, "--json").stdout)["diagnostics"] == []
    assert ordc("fmt", "--check", source).exit_code == 0
    assert ordc("test", source).stdout == f"{examples} examples passed, 0 failed\n"
    proof = json.loads(ordc("prove", source, "--json").stdout)
    assert (proof["sound"], proof["findings"]) == (True, [])
    assert [claim["status"] for claim in proof["claims"]] == ["proved"]


def test_each_use_on_the_corner_is_tested_against_its_own_spaces(ordc):
    parts = json.loads(ordc("decide", OLD, FOLDER / "corner.toml", "--json").stdout)["parts"]
    answers = {
        name: (part["outcomes"]["parking_required"]["value"], part["outcomes"]["parking_standard"]["value"])
        for name, part in parts.items()
    }
    assert answers == {"shop": (15, "met"), "cafe": (16, "needs judgment")}


def test_the_amendment_changes_parking_alone_and_one_past_application(ordc):
    diff = json.loads(ordc("diff", OLD, NEW, "--sites", FOLDER / "sites.csv", "--json").stdout)
    assert {change["outcome"] for change in diff["changes"]} == PARKING
    assert (len(diff["unchanged"]), diff["not_proved"], diff["citations"]) == (8, [], [])
    assert [row["label"] for row in diff["sites"]["changed"]] == ["P-3"]


def test_renumbering_gives_the_amended_source(ordc, tmp_path):
    amended = NEW.read_text(encoding="utf-8")
    inserted = amended[amended.index("(b) A use in a landmark") : amended.index("(c) A use in the downtown")]
    downtown = "(b) A use in the downtown"
    draft = tmp_path / "amended.ord"
    typed = OLD.read_text(encoding="utf-8").replace(downtown, inserted.replace("(b)", "[new]") + downtown)
    draft.write_text(typed.replace("10,000", "8,000"), encoding="utf-8")
    assert ordc("renumber", draft).exit_code == 0
    assert draft.read_text(encoding="utf-8").partition("example:")[0] == amended.partition("example:")[0]
    assert ordc("test", draft).exit_code == 0
