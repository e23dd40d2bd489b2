"""From sources to a finished site."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from ordc.base.collector import collector_paused
from ordc.base.scratch import scratch_folder
from ordc.base.visit import current_visit
from ordc.base.words import counted
from ordc.outputs.site.folder import files_made, install
from ordc.outputs.site.order import Order
from ordc.outputs.site.outline import Page
from ordc.outputs.site.project import CONFIGURATION, HOLLOW, write_project
from ordc.outputs.site.volume import Volume, read_volumes


@collector_paused()
def publish(order: Order, folder: Path, *, as_project: bool = False) -> int:
    """Returns the number of pages. Raises `OrdcError`, and then leaves `folder` as it was."""
    files_made(folder)
    volumes = read_volumes(order.sources, order.official)
    if errors := sum(each.severity == "error" for volume in volumes for each in volume.compilation.diagnostics):
        current_visit().note(f'The imported words have {counted(errors, "fault")}, which "ordc check" lists.')
    return publish_volumes(volumes, order, folder, as_project=as_project)


def publish_volumes(volumes: Sequence[Volume], order: Order, folder: Path, *, as_project: bool = False) -> int:
    with collector_paused(), scratch_folder() as scratch:
        project, built = Path(scratch, "project"), Path(scratch, "built")
        pages = write_project(volumes, order, project, hollow=not as_project)
        if not as_project:
            run_mkdocs(project, built)
            _fill(pages, built)
            # Without this, GitHub Pages would put a branch's files through Jekyll.
            (built / ".nojekyll").touch()
        install(project if as_project else built, folder)
    return len(pages)


def _fill(pages: Sequence[Page], built: Path) -> None:
    """Markdown would spend most of the build reading our HTML only to hand it back, so mkdocs makes the frames."""
    for page in pages:
        file = built / f"{page.path}.html"
        file.write_bytes(file.read_bytes().replace(HOLLOW.encode(), page.html.encode(), 1))


def run_mkdocs(project: Path, built: Path) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    build(load_config(str(project / CONFIGURATION), site_dir=str(built)))
