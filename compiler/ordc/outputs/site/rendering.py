"""Fills the templates. Whatever a source says comes out as text."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ordc.base.bundled import data_folder
from ordc.base.words import capitalized, counted, listed
from ordc.graph.values import DATE, show
from ordc.outputs.site.outline import Page
from ordc.outputs.site.places import named, numbered
from ordc.outputs.site.volume import Volume

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in "&<>\"'`~\n"}


def as_text(words: object) -> str:
    """Safe in HTML, in an attribute, and on the way through Markdown, which looks for fences even in HTML."""
    return _CONTROLS.sub(" ", str(words)).translate(_ENTITIES)


@lru_cache(maxsize=4096)
def _escaped(words: str) -> Markup:
    return Markup(as_text(words))


def drawing(svg: str) -> Markup:
    """An SVG whose text is already escaped for HTML, though not for Markdown."""
    return Markup(_CONTROLS.sub(" ", svg).replace("`", "&#96;").replace("~", "&#126;"))


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def volume_page(
    volume: Volume, file: str, title: str, *, template: str = "", label: str = "", blurb: str = "", **values: object
) -> Page:
    """A page in an ordinance's folder. Its template has the file's name, unless another is given."""
    html = render(template or file, volume=volume, title=title, **values)
    return Page(f"{volume.id}/{file.removesuffix('.html')}", title, html, label, blurb)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(data_folder("site") / "pages"),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else _escaped(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "cite": named,
        "numbered": numbered,
        "counted": counted,
        "capitalized": capitalized,
        "listed": listed,
        "day": lambda day: show(day, DATE),
    }
    return environment
