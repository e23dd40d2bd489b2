"""The hooks and the sample workflow's own commands, run in a town's repository."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "examples" / "town-repository"
HOOKS = {hook["id"]: hook["entry"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
STEPS = yaml.safe_load((SAMPLE / ".github/workflows/ordinances.yml").read_text())["jobs"]["check"]["steps"]
SOURCE = """ordinance: Fees
  id: fees

§ 1-1. Fees.

A. The fee is $20.

  outcome: fee, money
  rule: fee is $20

B. It is paid as § 1-1A says.
"""


def run(command, town):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = {"PATH": path, "RUNNER_TEMP": str(town / "temp"), "HOME": str(town)}
    return subprocess.run(["bash", "-ec", command], cwd=town, env=settings, capture_output=True, encoding="utf-8")


def step(words):
    return next(each["run"] for each in STEPS if words in each.get("name", ""))


@pytest.fixture
def town(tmp_path):
    (tmp_path / "ordinances").mkdir()
    (tmp_path / "ordinances" / "permit fees.ord").write_text(SOURCE, encoding="utf-8")
    return tmp_path


def test_the_sample_uses_every_hook_and_each_passes_a_sound_source(town):
    [repository] = yaml.safe_load((SAMPLE / ".pre-commit-config.yaml").read_text())["repos"]
    assert [hook["id"] for hook in repository["hooks"]] == list(HOOKS)
    commands = [*(f"{entry} ordinances/*.ord" for entry in HOOKS.values()), step("layout"), step("references")]
    assert [run(command, town).returncode for command in commands] == [0] * 5


@pytest.mark.parametrize("command", [f"{HOOKS['ordc-check']} ordinances/*.ord", step("references")], ids=["hook", "ci"])
def test_one_faulty_source_among_several_fails(town, command):
    (town / "ordinances" / "a.ord").write_text(SOURCE.replace("1-1A", "1-1C"), encoding="utf-8")
    done = run(command, town)
    assert done.returncode == 1 and "1-1C" in done.stdout + done.stderr and "permit fees.ord" in done.stdout


def test_an_amendment_gets_a_packet_and_neither_a_new_source_nor_another_amendment_does(town):
    git = "git -c user.name=Clerk -c user.email=clerk@example.org"
    merged = f"""
        cp "ordinances/permit fees.ord" ordinances/other.ord
        git init -qb main; git add .; {git} commit -qm First
        git switch -qc amendment
        sed -i s/20/25/ "ordinances/permit fees.ord"; cp ordinances/other.ord ordinances/new.ord
        git add .; {git} commit -qm Amendment
        git switch -q main; sed -i s/20/30/ ordinances/other.ord; {git} commit -qam Meanwhile
        {git} merge -q --no-edit amendment
    """
    assert run(merged, town).returncode == 0
    assert run(step("packet"), town).returncode == 0
    assert [path.name for path in (town / "temp" / "packets").iterdir()] == ["permit fees.docx"]
