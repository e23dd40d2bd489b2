"""The patterns of `grammar/addresses.toml`."""

from __future__ import annotations

import re
import tomllib
from functools import cache

from ordc.base.bundled import data_folder

_PATTERNS: dict[str, str] = tomllib.loads((data_folder("grammar") / "addresses.toml").read_text(encoding="utf-8"))


@cache
def pattern(name: str) -> str:
    """One group that does not capture, fit to stand in any other pattern."""
    return "(?x:{})".format(re.sub(r"<<(\w+)>>", lambda other: pattern(other[1]), _PATTERNS[name]))
