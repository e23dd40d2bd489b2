"""How the checkers' cost grows with the number of items, when the items' facts are given and when they are not.

python benchmarks/items.py
"""

import shutil
import sys
import tempfile
from pathlib import Path

from checkers import HERE, build, calling, costs, in_node

SOURCE = HERE.parent / "tests" / "generate" / "signs.ord"
COUNTS = (1000, 10_000)
SIGNS = {"given": {"height": 9.5, "faces": [{"face_area": 0.25}]}, "missing": {"faces": [{}]}}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        sys.path.insert(0, scratch)
        checker = build(SOURCE, Path(scratch))
        print(f"{'ms a site':<28}" + "".join(f"{f'{count:,} signs':>14}" for count in COUNTS) + f"{'ratio':>8}")
        for title, sign in SIGNS.items():
            sites = [{"signs": [sign] * count} for count in COUNTS]
            loops = {at: calling(checker.decide, [(site,)]) for at, site in enumerate(sites)}
            rows = {"Python": costs(loops, 3).values()}
            if shutil.which("node"):
                rows["JavaScript"] = [next(iter(in_node([site], Path(scratch) / "signs.mjs"))) for site in sites]
            for language, (few, many) in rows.items():
                print(f"{f'{language}, facts {title}':<28}{few * 1e3:>14,.0f}{many * 1e3:>14,.0f}{many / few:>8.1f}")


if __name__ == "__main__":
    main()
