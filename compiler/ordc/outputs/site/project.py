"""The site as an mkdocs project. It uses no plugin or hook, so that Zensical builds it too."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from ordc.base.bundled import data_folder
from ordc.outputs.site.brand import read_logo, shades
from ordc.outputs.site.figure_pages import figure_files
from ordc.outputs.site.order import Order
from ordc.outputs.site.outline import Group, Page, flattened
from ordc.outputs.site.pages import site_name, site_pages
from ordc.outputs.site.rendering import as_text
from ordc.outputs.site.scripts import interview_assets, scripts
from ordc.outputs.site.text_pages import forwarding
from ordc.outputs.site.volume import Volume

CONFIGURATION = "mkdocs.yml"
HOLLOW = '<div id="page"></div>'

_ASSETS = "assets/ordc"
_SCHEMES = (("light", "default", "weather-night", "dark"), ("dark", "slate", "weather-sunny", "light"))


def write_project(volumes: Sequence[Volume], order: Order, folder: Path, *, hollow: bool = False) -> list[Page]:
    """A `hollow` project has `HOLLOW` in place of each page's HTML."""
    brand = order.brand
    logo = read_logo(brand.logo) if brand.logo else None
    logo_name = f"{_ASSETS}/logo{logo[0] if logo else '.svg'}"
    name = brand.name or site_name(volumes)
    outline = site_pages(volumes, name, order.findings)
    pages = list(flattened(outline))
    colors = "".join(f"--{role}: {shade}; " for role, shade in shades(brand.color).items())
    files = {f"{_ASSETS}/brand.css": f":root {{ {colors}}}\n"}
    files |= {f"{_ASSETS}/{file}": text for file, text in interview_assets().items()}
    for volume in volumes:
        own = scripts(volume) | figure_files(volume) | forwarding(volume)
        files |= {f"{volume.id}/{file}": text for file, text in own.items()}
    files |= {f"{page.path}.md": _markdown(page, page in outline, hollow) for page in pages}
    for source, target in (("theme", "theme"), ("assets", f"docs/{_ASSETS}")):
        shutil.copytree(data_folder("site") / source, folder / target, copy_function=shutil.copyfile)
    for path, text in files.items():
        (folder / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / path).write_text(text, encoding="utf-8", newline="\n")
    if logo:
        (folder / "docs" / logo_name).write_bytes(logo[1])
    (folder / CONFIGURATION).write_text(_yaml(_configuration(name, logo_name, outline)), encoding="utf-8")
    return pages


def _markdown(page: Page, is_tab: bool, hollow: bool) -> str:
    """The page is one block of HTML, inside which Markdown changes nothing. The theme does not escape titles."""
    hidden = ["toc", "navigation"] if is_tab or page.wide or not page.label else ["toc"]
    return f"---\n{_yaml({'title': as_text(page.title), 'hide': hidden})}---\n\n{HOLLOW if hollow else page.html}\n"


def _navigation(items: Sequence[Page | Group]) -> list[dict[str, Any]]:
    return [
        {as_text(item.label): _navigation(item.items) if isinstance(item, Group) else f"{item.path}.md"}
        for item in items
        if item.label
    ]


def _configuration(name: str, logo: str, outline: Sequence[Page | Group]) -> dict[str, Any]:
    palette = [
        {
            "media": f"(prefers-color-scheme: {wanted})",
            "scheme": scheme,
            "primary": "custom",
            "accent": "custom",
            "toggle": {"icon": f"material/{icon}", "name": f"Switch to {other} colors"},
        }
        for wanted, scheme, icon, other in _SCHEMES
    ]
    return {
        "site_name": as_text(name),
        "site_dir": "public",
        "use_directory_urls": False,
        "theme": {
            "name": "material",
            "variant": "classic",
            "custom_dir": "theme",
            "font": False,
            "logo": logo,
            "favicon": logo,
            "palette": palette,
            "features": ["navigation.tabs", "navigation.prune"],
        },
        "plugins": [],
        "markdown_extensions": [],
        "extra_css": [f"{_ASSETS}/{sheet}.css" for sheet in ("brand", "site", "law", "trees", "interview")],
        "extra_javascript": [f"{_ASSETS}/site.js"],
        "exclude_docs": "!/templates/\n/assets/javascripts/lunr/\n/assets/javascripts/workers/\n*.map\n",
        "validation": {"nav": {"omitted_files": "ignore"}},
        "nav": _navigation(outline),
    }


def _yaml(data: dict[str, Any]) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10_000)
