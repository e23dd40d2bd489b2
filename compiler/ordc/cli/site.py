"""`ordc site`"""

from __future__ import annotations

import atexit
import gc
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ordc.base.words import counted
from ordc.cli.options import FILE
from ordc.outputs.site.brand import DEFAULT_COLOR, Brand, read_color
from ordc.outputs.site.order import Order


def _color(context: click.Context, parameter: click.Parameter, written: str) -> str:
    try:
        read_color(written)
    except ValueError as cause:
        raise click.BadParameter(str(cause)) from None
    return written


def order_options(command: Callable[..., None]) -> Callable[..., None]:
    """What `site` and `serve` both take, handed to them as an `Order`."""

    @click.argument("sources", metavar="ORD...", nargs=-1, required=True)
    @click.option("--official", metavar="[ID=]FILE", multiple=True, help="Show the enacted words beside the source's.")
    @click.option("--name", default="", help="The name at the top of every page.")
    @click.option("--logo", type=FILE, metavar="FILE", help="A PNG, JPEG, GIF, WebP or SVG image.")
    @click.option("--color", metavar="HEX", default=DEFAULT_COLOR, callback=_color, help='Such as "#7a1f2b".')
    @click.option("--no-findings", is_flag=True, help="Leave out the page of drafting findings.")
    @wraps(command)
    def with_order(
        sources: tuple[str, ...],
        official: tuple[str, ...],
        name: str,
        logo: Path | None,
        color: str,
        no_findings: bool,
        **rest: Any,
    ) -> None:
        command(Order(sources, official, Brand(" ".join(name.split()), logo, color), not no_findings), **rest)

    return with_order


@click.command("site")
@order_options
@click.option("-o", "--output", type=FILE, metavar="DIR", required=True, help="A new folder, or one that ordc made.")
@click.option("--no-build", "project", is_flag=True, help="Write the mkdocs project, and do not build it.")
def command(order: Order, output: Path, project: bool) -> None:
    """Build a static website that explains the ordinances.

    ORD is a source, a bundled ordinance, or a folder of sources, which is published as one code.
    """
    from ordc.outputs.site.build import publish

    # Otherwise Python ends by walking and freeing the whole site, object by object.
    atexit.register(gc.freeze)
    pages = counted(publish(order, output, as_project=project), "page")
    ending = "Build them there with mkdocs or Zensical." if project else f"Open {output / 'index.html'}"
    click.echo(f"Wrote {pages} to {output}. {ending}")
