"""For the pre-commit hooks, which are given many files at once: `python -m ordc.cli.hook COMMAND FILE...`"""

from __future__ import annotations

import subprocess
import sys

from ordc.cli import speak_utf8


def main(command: str, *files: str) -> int:
    speak_utf8()
    failed = False
    for file in files:
        print(f"{file}:", flush=True)
        failed |= subprocess.run([sys.executable, "-m", "ordc", command, "--", file]).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
