import json
import re
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from pygments.token import Comment, Generic, Keyword, Name, Text

from ordc.text.document.blocks import KEYWORDS

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def lexer():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return EntryPoint("ord", project["entry-points"]["pygments.lexers"]["ord"], "pygments.lexers").load()()


def test_formal_lines_are_coloured_and_prose_is_not(lexer, fences):
    tokens = list(lexer.get_tokens(fences))
    for wanted in [
        (Keyword, "despite"),
        (Name.Variable, "fence height"),
        (Name.Label, "5-2B(1)"),
        (Generic.Strong, "(2)"),
    ]:
        assert wanted in tokens
    assert tokens[0][0] is Comment.Single
    assert any(kind is Text and "A fence or hedge needs a permit" in words for kind, words in tokens)


def test_no_character_is_lost_even_from_a_fragment(lexer, fences):
    for start in range(0, len(fences), 53):
        fragment = fences[start : start + 400].strip("\n") + "\n"
        assert "".join(words for _, words in lexer.get_tokens(fragment)) == fragment


def test_the_extension_knows_every_keyword_and_has_the_project_s_version():
    folder = ROOT / "editors/vscode"
    grammar = json.loads((folder / "ord.tmLanguage.json").read_text(encoding="utf-8"))
    pattern = next(each["match"] for each in grammar["patterns"] if each["name"] == "keyword.control.ord")
    assert [keyword for keyword in KEYWORDS if not re.match(pattern, f"  {keyword}: words")] == []
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert json.loads((folder / "package.json").read_text(encoding="utf-8"))["version"] == version
