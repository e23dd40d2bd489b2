"""Says whose name is meant, among several sources."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ordc.front.linking.layout import Layout, Source
from ordc.front.syntax.tree import Formal, Name
from ordc.graph.values import key_of

SHARED = ("fact", "list")
"""Those of one name are one, whichever sources declare them."""

DECLARATIONS = (*SHARED, "define", "outcome", "require")


class Names:
    def __init__(self, layout: Layout, formals: Iterable[Formal]) -> None:
        self._layout = layout
        keywords: dict[str, dict[Source, str]] = defaultdict(dict)
        for formal in formals if len(layout.sources) > 1 else ():
            if formal.name and formal.keyword in DECLARATIONS:
                keywords[key_of(formal.name.text)].setdefault(layout.at(formal.span), formal.keyword)
        self._keys: dict[str, dict[Source, str]] = {}
        for key, declarers in keywords.items():
            own = [source for source in declarers if source.is_own]
            self._keys[key] = {
                source: key
                if keyword in SHARED or len(declarers) == 1 or own == [source]
                else f"{key_of(source.file.id)}_{key}"
                for source, keyword in declarers.items()
            }

    def key(self, name: Name) -> str:
        """A name's key. Where several sources define it, each key but the main source's starts with an id.

        It is one that nothing has if the name has no meaning here, or more than one.
        """
        if len(self._layout.sources) == 1:
            return key_of(name.text)
        keys = set(self.meanings(name).values())
        return keys.pop() if len(keys) == 1 else f"?{key_of(name.text)}"

    def meanings(self, name: Name) -> dict[Source, str]:
        """The sources whose name this could be, each with its key there. A source's own name comes first."""
        here, declarers = self._layout.at(name.span), self._keys.get(key_of(name.text), {})
        if here in declarers and not name.source:
            return {here: declarers[here]}
        seen = self._layout.seen_from(here)
        return {
            source: key for source, key in declarers.items() if source in seen and name.source in ("", source.file.id)
        }
