import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).resolve().parents[2]


def test_everything_is_pinned():
    wheels = tomllib.loads((ROOT / "site/desk/wheels.toml").read_text(encoding="utf-8"))["archives"]
    assert all(re.fullmatch(r"[\w-]+==[\d.]+", pin) for pins in wheels.values() for pin in pins)
    assert not re.search(r'": "[\^~>*]', (ROOT / "site/desk/package.json").read_text(encoding="utf-8"))


def test_a_missing_npm_is_named_and_nothing_is_written(ordc, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    done = ordc("desk", "-o", tmp_path / "desk")
    assert done.exit_code == 1 and "needs npm" in done.stderr and "Node.js" in done.stderr
    assert not (tmp_path / "desk").exists()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")
def test_a_failed_fetch_is_explained_and_not_cached(ordc, tmp_path, monkeypatch):
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'network unreachable' >&2\nexit 1\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    done = ordc("desk", "-o", tmp_path / "desk")
    assert done.exit_code == 1 and "network unreachable" in done.stderr and "check the network" in done.stderr
    assert list((tmp_path / "cache" / "ordc" / "desk").iterdir()) == []


def test_a_folder_of_other_files_is_refused(ordc, tmp_path):
    (tmp_path / "minutes.docx").touch()
    assert "did not make" in ordc("desk", "-o", tmp_path).stderr


def test_an_installed_wheel_serves_the_same_page_from_the_cache(built, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    command = [sys.executable, "-m", "ordc", "desk", "--port", "0", "--no-open"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline() or server.stderr.read())[0]
            # The page names every other file by its contents.
            assert build_opener(ProxyHandler({})).open(url).read() == (built / "index.html").read_bytes()
        finally:
            server.terminate()
        assert "Fetching" not in server.stderr.read()
    assert server.returncode == 0
