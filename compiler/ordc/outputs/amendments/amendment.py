"""All that is found by comparing two versions."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from ordc.backends.z3 import INSTALL, ITEMS, TIMEOUT, available
from ordc.backends.z3.findings import NotProved, covering
from ordc.base.diagnostics import Diagnostic
from ordc.outputs.amendments.alignment import align
from ordc.outputs.amendments.changes import Effects
from ordc.outputs.amendments.declarations import Redeclared, redeclared
from ordc.outputs.amendments.record import Record, Sites
from ordc.outputs.amendments.references import Stray, strays
from ordc.outputs.amendments.versions import Version
from ordc.outputs.amendments.wording import Edit, edits

_ALL = "any outcome is unchanged"


@dataclass(frozen=True)
class Amendment:
    old: Version
    new: Version
    provisions: tuple[Edit, ...]
    """All of them, changed or not."""
    strays: tuple[Stray, ...]
    declarations: tuple[Redeclared, ...]
    effects: Effects
    record: Record | None

    @property
    def edits(self) -> list[Edit]:
        return [edit for edit in self.provisions if edit.kind]

    @cached_property
    def unencoded(self) -> list[Edit]:
        """The provisions whose words changed, in more than their citations, while their rules did not."""
        before, after = self.old.uncited, self.new.uncited

        def is_recited(edit: Edit) -> bool:
            return bool(
                edit.old and edit.new and edit.old.address and before[edit.old.address] == after[edit.new.address]
            )

        changed = (edit for edit in self.edits if edit.kind in ("added", "removed", "reworded"))
        return [edit for edit in changed if not edit.rules_changed and not is_recited(edit)]

    @property
    def same_in_effect(self) -> bool:
        return not (self.effects.changes or self.effects.not_proved or self.declarations)

    @property
    def new_errors(self) -> list[Diagnostic]:
        """Those that the old version did not have already."""
        known = {(error.code, error.message) for error in self.old.errors if self.new.runs}
        return [error for error in self.new.errors if (error.code, error.message) not in known]

    @property
    def errors(self) -> list[tuple[Version, Diagnostic]]:
        """Those that keep the old version from running, and the new ones."""
        old = () if self.old.runs else self.old.errors
        return [*((self.old, error) for error in old), *((self.new, error) for error in self.new_errors)]

    @property
    def reworded_elsewhere(self) -> list[str]:
        """The ids of the sources that both versions use, and whose words differ."""
        before, after = self.old.used_words, self.new.used_words
        return [id for id in after if before.get(id, after[id]) != after[id]]

    @property
    def complete(self) -> bool:
        """Every question was answered, and the amendment brings no error."""
        bad_rows = self.record and any(found.severity == "error" for found in self.record.diagnostics)
        return not (self.effects.not_proved or self.new_errors or bad_rows)

    def to_dict(self) -> dict[str, Any]:
        return {
            "same_in_effect": self.same_in_effect,
            **covering(self.effects.items),
            "words_without_rules": [edit.latest.address for edit in self.unencoded],
            "used_sources_reworded": self.reworded_elsewhere,
            "changes": [change.to_dict() for change in self.effects.changes],
            "unchanged": list(self.effects.unchanged),
            "not_proved": [question.to_dict() for question in self.effects.not_proved],
            "declarations": [each.to_dict() for each in self.declarations],
            "provisions": [edit.to_dict() for edit in self.edits],
            "citations": [stray.to_dict() for stray in self.strays],
            "diagnostics": [version.in_json(error) for version, error in self.errors],
        } | ({"sites": self.record.to_dict()} if self.record else {})


def compare(
    old: Version, new: Version, *, sites: Sites | None = None, timeout: float = TIMEOUT, items: int = ITEMS
) -> Amendment:
    places = align(old.document, new.document)
    words = tuple(edits(old.document, new.document, places)), tuple(strays(old, new, places))
    if not (old.runs and new.runs):
        reason = f"the {'new' if old.runs else 'old'} version has errors in its rules"
        return Amendment(old, new, *words, (), Effects(not_proved=(NotProved(None, _ALL, reason),)), None)
    record = None
    if sites:
        from ordc.outputs.batch.extra import require

        require("polars")
        from ordc.outputs.amendments.rerun import rerun

        record = rerun(old.program, new.program, sites)
    if not (old.program.outcomes or new.program.outcomes):
        found = Effects()
    elif available():
        from ordc.backends.z3.search import Setting
        from ordc.outputs.amendments.effects import effects

        found = effects(old.program, new.program, places, Setting(date.today(), timeout, items))
    else:
        found = Effects(not_proved=(NotProved(None, _ALL, f"that needs the Z3 solver; {INSTALL}"),))
    return Amendment(old, new, *words, tuple(redeclared(old.program, new.program)), found, record)
