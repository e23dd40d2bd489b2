"""What to publish, as the user gave it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ordc.outputs.site.brand import Brand


@dataclass(frozen=True, slots=True)
class Order:
    sources: Sequence[str]
    official: Sequence[str] = ()
    """Each is `ID=FILE`, or just the file where there is one source. A chapter of a code has an id too."""
    brand: Brand = field(default_factory=Brand)
    findings: bool = True
    """Whether each ordinance has its page of drafting findings."""
