"""The archives of Python code that the page unpacks: ordc itself, and the parts of each wheel that it can use."""

from __future__ import annotations

import io
import re
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import ordc
from ordc.base.bundled import data_folder

Entry = tuple[str, bytes]

_UNUSED = re.compile(
    r"""(^|/)tests?/ | \.(pyi|map|h|c|exe)$ | linux-gnu\.so$ | \.dist-info/RECORD$
    | ^babel/locale-data/(?!(en|root)\.dat|LICENSE) | ^mkdocs/(themes/\w+/(css|js|webfonts)|contrib/search/lunr)
    | ^material/(overrides/|templates/assets/javascripts/lunr/)""",
    re.VERBOSE,
)
_ICON = re.compile(r"material/templates/\.icons/(.+/.+)\.svg")
_NOT_IN_THE_PAGE = ("cli", "checkers", "desk/building", "_data")


def zipped(entries: Iterable[Entry]) -> bytes:
    """The same entries always give the same bytes, so that a browser fetches only what has changed."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in sorted(entries):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return buffer.getvalue()


def files_in(folder: Path, skip: Collection[str] = ()) -> Iterator[Entry]:
    """`skip` names folders directly or deeper within it."""
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield path.name, path.read_bytes()
        elif path.name not in (*skip, "__pycache__", "node_modules"):
            deeper = [each.partition("/")[2] for each in skip if each.startswith(f"{path.name}/")]
            yield from ((f"{path.name}/{name}", data) for name, data in files_in(path, deeper))


def own_files() -> list[Entry]:
    """ordc, laid out as its wheel is."""
    entries = [(f"ordc/{name}", data) for name, data in files_in(Path(ordc.__file__).parent, _NOT_IN_THE_PAGE)]
    for folder in ("grammar", "ordinances", "site"):
        entries += [(f"ordc/_data/{folder}/{name}", data) for name, data in files_in(data_folder(folder), ["desk"])]
    metadata = f"Metadata-Version: 2.1\nName: ordc\nVersion: {version('ordc')}\n"
    return [*entries, (f"ordc-{version('ordc')}.dist-info/METADATA", metadata.encode())]


def words_of_site(own: Iterable[Entry]) -> frozenset[str]:
    """Among them is the name of every icon that ordc's site can ask its theme for."""
    of_site = (data for name, data in own if name.startswith(("ordc/outputs/site/", "ordc/_data/site/theme/")))
    return frozenset(word for data in of_site for word in _words(data))


def wheel_files(wheel: Path, wanted: Collection[str]) -> list[Entry]:
    """Of a theme's 14,000 icons, only those that its own templates or the `wanted` words name."""
    with ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/") and not _UNUSED.search(name)]
        named = {*wanted, *(word for name in names if name.endswith(".html") for word in _words(archive.read(name)))}
        icons = {name: _ICON.fullmatch(name) for name in names}
        return [(name, archive.read(name)) for name, icon in icons.items() if not icon or Path(icon[1]).name in named]


def _words(data: bytes) -> list[str]:
    return re.findall(r"[a-z][a-z-]+", data.decode(errors="ignore"))
