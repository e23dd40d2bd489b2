import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def test_the_wheel_holds_its_data_and_works_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"ordc/py.typed", "ordc/_data/grammar/ord.lark"} <= set(archive.namelist())
        archive.extractall(tmp_path / "installed")

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed"), "XDG_CACHE_HOME": str(tmp_path)}
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    assert str(tmp_path) in run("-c", "from ordc.base.bundled import locate; print(locate('somerset'))")
    assert "§ 400-46C(1)(a)[1]" in run("-m", "ordc", "decide", "bellevue", ROOT / "examples" / "bellevue-shop.toml")
    run("-m", "ordc", "new", "fences")
    run("-m", "ordc", "site", "fences.ord", "-o", "public")
    assert (tmp_path / "public" / "index.html").is_file()
