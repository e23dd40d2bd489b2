"""Amendments to a source with lists, and to words that no rule follows."""

import json

import pytest

import ordc as library

SIGNS = """\
ordinance: Signs
  id: signs

§ 1-1. Fees.

Each sign costs $10.

  list: signs, each a sign
    assume: one
  fact: size, an area in square feet, for each sign
    ask: How large is it?
  outcome: fee, money
  rule: fee is $10 * the number of signs
  require: size standard, for each sign, that size <= 20 square feet
"""


@pytest.fixture
def compared(ordc, tmp_path):
    def run(new, old=SIGNS):
        paths = tmp_path / "old.ord", tmp_path / "new.ord"
        for path, text in zip(paths, (old, new), strict=True):
            path.write_text(text, encoding="utf-8")
        found = json.loads(ordc("diff", *paths, "--json").stdout)
        for change in (change for change in found["changes"] if "item" not in change):
            for side, path in zip(("old", "new"), paths, strict=True):
                if change[side]:
                    result = library.load(path).decide(change.get(f"{side}_witness", change["witness"])).to_dict()
                    assert result["outcomes"][change["outcome"]] == change[side]
        return found, " ".join(ordc("diff", *paths).stdout.split())

    return run


def test_a_change_that_only_several_items_show(compared):
    found, text = compared(
        SIGNS.replace("$10 * the number of signs", "the lesser of ($10 * the number of signs) and $15")
    )
    (change,) = found["changes"]
    assert change["witness"] == {"signs": [{}, {}]} and "there are 2 signs" in text


def test_a_change_for_one_item_is_written_flat(compared):
    (change,) = compared(SIGNS.replace("<= 20", "< 20"))[0]["changes"]
    assert change["witness"] == {"size": 20}


def test_no_change_among_a_few_items_is_not_called_proved(compared):
    found, text = compared(
        SIGNS.replace("$10 * the number of signs", "the lesser of ($10 * the number of signs) and $99")
    )
    assert (found["all_sites"], found["up_to_items"], found["changes"]) == (False, 3, [])
    assert text.endswith("No outcome changes for sites with up to 3 items in each list. Larger sites were not tried.")


def test_a_list_that_takes_over_facts_is_compared_on_one_item(compared):
    flat = SIGNS.replace("  list: signs, each a sign\n    assume: one\n", "").replace(", for each sign", "")
    found, text = compared(SIGNS, flat.replace(" * the number of signs", ""))
    assert not found["changes"] and not found["same_in_effect"]
    assert 'The list "signs" is new.' in text and "was for the whole site, and is now for each sign" in text


@pytest.mark.parametrize("beside", ["How large is it?", "What is its size?"])
def test_it_ends_on_words_that_changed_without_their_rules(compared, beside):
    found, text = compared(SIGNS.replace("costs $10", "costs $25").replace("How large is it?", beside))
    assert found["words_without_rules"] == ["1-1"] and "no outcome changes" not in text.lower()
    assert text.endswith("the words of § 1-1 changed and the encoded rules there did not: check what the new words do.")


def test_words_that_change_with_their_rules_are_not_called_out(compared):
    assert compared(SIGNS.replace("$10", "$25"))[0]["words_without_rules"] == []


def test_one_edit_that_changes_many_outcomes_is_told_in_full_for_a_few(compared):
    more = "".join(f"  outcome: toll {at}, money\n  rule: toll {at} is fee + ${at}\n" for at in range(20))
    found, text = compared(SIGNS.replace("$10", "$25") + more, SIGNS + more)
    assert len(found["changes"]) == 21 and text.count(": was ") == 12
    assert "9 more outcomes can change: Toll 11;" in text and "Toll 19." in text
