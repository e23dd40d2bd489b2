"""The conformance suite: the cases in tests/conformance/*.toml, which every back end must pass.

A file holds `[[program]]` tables, each with a `name`, a `source` and `[[program.case]]` tables. A case has `facts`,
perhaps `as_of`, and either `expect`, which gives keys of some outcomes' JSON (and perhaps `assumed`), or `error`,
words that the message of the refusal must hold. It may also have `items`, which is `expect` by the path of an item,
and `result`, which gives keys of the whole result, such as `verdict`.
"""

import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from ordc.pipeline import compile_source

FOLDER = Path(__file__).resolve().parents[1] / "conformance"
HEADER = "ordinance: Conformance\n  id: conformance\n  closed: Saturday, Sunday, US federal holidays\n\n"


@dataclass(frozen=True)
class Case:
    facts: dict
    as_of: date
    expect: dict
    assumed: dict | None
    error: str | None
    items: dict
    result: dict

    def check(self, result, keys=None):
        """`result` is the JSON object. A back end that gives only some `keys` of each outcome names them."""
        assert self.error is None, f"{self.facts} should have been refused"
        self._check_outcomes(result, self.expect, keys)
        if keys is None:
            assert self.assumed is None or result["assumed"] == self.assumed
            assert {key: result.get(key) for key in self.result} == self.result, self.facts
            for path, expected in self.items.items():
                item, steps = result, iter(path.split("."))
                for key, name in zip(steps, steps, strict=True):
                    item = item["items"][key][name]
                self._check_outcomes(item, expected, None)

    def _check_outcomes(self, result, expect, keys):
        for name, expected in expect.items():
            wanted = {key: value for key, value in expected.items() if keys is None or key in keys}
            found = {key: result["outcomes"][name].get(key) for key in wanted}
            assert found == wanted, f"{name} with {self.facts}: {result['outcomes'][name]}"


@dataclass(frozen=True, eq=False)
class Suite:
    name: str
    source: str
    cases: tuple

    def __str__(self):
        return self.name

    @property
    def program(self):
        return _compiled(self.source)


@cache
def _compiled(source):
    compilation = compile_source(source, str(FOLDER / "conformance.ord"))
    assert not compilation.errors, compilation.errors
    return compilation.program


def _case(written):
    as_of = date.fromisoformat(written.get("as_of", "2026-06-15"))
    expect, items, result = (written.get(key, {}) for key in ("expect", "items", "result"))
    return Case(written["facts"], as_of, expect, written.get("assumed"), written.get("error"), items, result)


SUITES = [
    Suite(
        f"{path.stem}: {entry['name']}",
        entry["source"] if entry["source"].startswith("ordinance:") else HEADER + entry["source"],
        tuple(map(_case, entry["case"])),
    )
    for path in sorted(FOLDER.glob("*.toml"))
    for entry in tomllib.loads(path.read_text(encoding="utf-8"))["program"]
]
"""For `pytest.mark.parametrize("suite", SUITES, ids=str)`."""
