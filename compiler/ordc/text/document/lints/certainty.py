"""How far a fault in a citation rests on the import having read the outline rightly."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ordc.text.document.addresses import ancestors
from ordc.text.document.citing import context
from ordc.text.document.citing.paths import Path
from ordc.text.document.citing.sections import Sections, parse_number
from ordc.text.document.citing.targets import Found

_MANY_TARGETS = 12
_LARGE_SHARE = 3
_A_FEW = 3
"""So many broken citations, in a text that shows other signs of damage, are the copy's doing."""


def unread_citations(found: Sequence[Found], sections: Sections) -> set[int]:
    """The ids of the broken citations of each instrument that has too many to believe."""
    by_instrument: dict[str, list[Found]] = defaultdict(list)
    for each in found:
        if each.passage.provision and each.paths and each.citation.status in ("ok", "missing"):
            by_instrument[each.passage.provision.instrument].append(each)
    unread: set[int] = set()
    for name, own in by_instrument.items():
        broken = [each for each in own if each.citation.status == "missing"]
        is_flood = len({each.citation.to for each in broken}) >= _MANY_TARGETS and len(broken) * _LARGE_SHARE > len(own)
        is_flood = is_flood and sections.doubts.signs_of_damage(sections.instruments[name].all) >= _A_FEW
        if is_flood and sections.doubts.pass_over(filter(None, (each.passage.provision for each in broken))):
            unread.update(map(id, broken))
    return unread


def is_sure(found: Found, sections: Sections) -> bool:
    """Whether the citation is plainly of this text, and the outline around its target is beyond doubt."""
    mention = found.mention
    if not found.paths:
        return True
    if not (mention.within or mention.direction or mention.says_this):
        is_absent = not any(path.section in sections.document.by_address for path in found.paths)
        text = found.passage.text
        if context.may_be_of_another(text, mention) or (is_absent and context.speaks_of_other_law(text, mention)):
            return False
    if mention.kind == "paragraph" and mention.items[0].number.isdigit() and not mention.items[0].pieces:
        return False  # It may count the paragraphs, which need not be marked.
    faulty = [path for path in found.paths if path.status == "missing"] or found.paths
    return all(_is_well_read(path, sections.around(found.passage.provision)) for path in faulty)


def _is_well_read(path: Path, sections: Sections) -> bool:
    if chain := ancestors(sections.document, path.section):
        return sections.doubts.is_clean(chain[-1])
    number = parse_number(path.section)
    values = sections.series.get(number.series, []) if number else []
    # A lone gap is as likely to be a heading that this copy has lost.
    return not (number and number.value - 1 in values and number.value + 1 in values)
