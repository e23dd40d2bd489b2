"""Web pages that stand alone, from the templates that ship with the package."""

from __future__ import annotations

from ordc.base.bundled import data_folder


def page(folder: str, template: str, /, **values: object) -> str:
    """A template in a folder of `site`, filled in. Every value comes out as text."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(data_folder("site") / folder)
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template(template).render(values)
