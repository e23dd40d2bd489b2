import json

import pytest

SHEDS = """\
ordinance: Sheds
  id: sheds
  jurisdiction: Town of Example
  numbering: A. (1)
  closed: Saturday, Sunday, US federal holidays

§ 7-1. Permits.

A. A shed needs a permit, except as Subsection B provides.

  fact: lot area, an area in square feet
  fact: use, one of "home", "shop"
  outcome: permit required, yes or no
  rule: permit required is yes

B. A shed on a home lot of less than one acre is exempt from this section.

  fact: hazard, yes or no
    assume: no
  exempt: from this section when use is "home" and lot area < 1 acre and not hazard

C. The Town shall decide within 20 business days, and a permit lapses after 6 months.

  fact: filed, a date
  outcome: decision due, a date
  rule: decision due is 20 business days after filed
  outcome: permit lapses, a date
  rule: permit lapses is 6 months after filed

§ 7-2. Standards.

A. Every shed shall meet Subsections A(1) through A(3).

  (1) It shall stand back from the lot line by these distances.

    | Use  | Setback |
    | Home | 3 feet  |
    | Shop | 6 feet  |

    outcome: setback, a length in feet
    table: setback by use
      | "home" | 3 feet |
      | "shop" | 6 feet |

  (2) Its roof shall drain onto the owner's land.

  (3) It may be 12 feet tall.

    fact: height, a length in feet at most 100 feet
    require: height standard, that height <= 12 feet

B. The Plan Commission may waive § 7-2A(2).
"""


@pytest.fixture
def versions(tmp_path):
    """Writes the source, and a copy with some words replaced."""

    def write(*replacements):
        text = SHEDS
        for before, after in zip(replacements[::2], replacements[1::2], strict=True):
            assert before in text
            text = text.replace(before, after)
        (tmp_path / "old.ord").write_text(SHEDS, encoding="utf-8")
        (tmp_path / "new.ord").write_text(text, encoding="utf-8")
        return tmp_path / "old.ord", tmp_path / "new.ord"

    return write


@pytest.fixture
def amended(ordc, versions, tmp_path):
    """The JSON of `ordc diff`, with its exit status. Every witness is replayed with `ordc decide`."""

    def run(*replacements, options=()):
        paths = versions(*replacements)
        done = ordc("diff", *paths, "--json", *options)
        found = json.loads(done.stdout) | {"exit": done.exit_code}
        for change in found["changes"]:
            for side, path in zip(("old", "new"), paths, strict=True):
                if change[side]:
                    (tmp_path / "facts.json").write_text(json.dumps(change.get(f"{side}_witness", change["witness"])))
                    day = ["--as-of", change["as_of"]] if "as_of" in change else []
                    decided = ordc("decide", path, tmp_path / "facts.json", "--json", *day)
                    if change[side]["status"] == "error":
                        assert decided.exit_code == 1
                    else:
                        assert json.loads(decided.stdout)["outcomes"][change["outcome"]] == change[side]
        return found

    return run
