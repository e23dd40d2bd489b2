import json
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "examples" / "zoning"


def test_it_checks_clean_passes_and_is_sound(ordc):
    assert json.loads(ordc("check", FOLDER, "--json").stdout)["diagnostics"] == []
    assert ordc("test", FOLDER).stdout == "15 examples passed, 0 failed\n"
    assert json.loads(ordc("prove", FOLDER, "--json").stdout)["findings"] == []


def test_three_uses_are_four_spaces_short_together(ordc):
    result = json.loads(ordc("decide", FOLDER, FOLDER / "main-street.toml", "--json").stdout)
    assert (result["verdict"], result["outcomes"]["parking_required"]["value"]) == ("does_not_comply", 24)


def test_a_conditional_use_complies_from_the_day_of_its_ruling(ordc):
    def verdict(day):
        return json.loads(ordc("decide", FOLDER, FOLDER / "duplex.toml", "--as-of", day, "--json").stdout)["verdict"]

    assert (verdict("2026-04-13"), verdict("2026-04-14")) == ("needs_judgment", "complies")
