from pathlib import Path

import pytest

SHOP = """\
farm = false
filed = 2026-06-01
footing_certified = true

[letter]
addressee = "The Owner"
address = "1 Main Street\\nMarlow"
parcel = "M-12"

[signs.front]
sign_kind = "wall"
top = 12
face_area = 50

[signs.road]
sign_kind = "pole"
top = 18
face_area = 32

[signs.roof]
sign_kind = "flag"
top = 20
"""


@pytest.fixture
def signs():
    return Path(__file__).parent / "signs.ord"


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop.toml").write_text(SHOP, encoding="utf-8")
    return tmp_path / "shop.toml"
