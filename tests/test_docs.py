"""Every example in the README and the docs runs, page by page, in a folder of its own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.M | re.S)
HEADER = "ordinance: Example\n  id: example\n  closed: Saturday, Sunday\n\n"


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env={**os.environ, "PATH": path, "COLUMNS": "100"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_console(block, folder):
    for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, shown = step.partition("\n")
        done = run(command, folder)
        statuses = {1} if command.endswith("# exits 1") else {0, 1} if "error" in shown else {0}
        assert done.returncode in statuses, f"{command}\n{done.stdout}"
        if shown.strip():
            pattern = ".*?".join(re.escape(" ".join(piece.split())) for piece in shown.split("..."))
            assert re.fullmatch(pattern, " ".join(done.stdout.split())), f"{command}\n{done.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run(page, tmp_path, ordc):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(block, encoding="utf-8")
        elif language == "ord":
            source = tmp_path / "block.ord"
            source.write_text(block if "ordinance:" in block else HEADER + block, encoding="utf-8")
            done = ordc("test", source)
            assert done.exit_code == 0, block + done.output
        elif language == "python":
            (tmp_path / "block.py").write_text(block, encoding="utf-8")
            run_console("$ python block.py\n", tmp_path)
        elif language == "console":
            run_console(block, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", re.sub(r"`[^`\n]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []
