"""Files open as people save them, and none is lost."""

import codecs
import json
import os
import subprocess
import sys

import pytest

from ordc.base.decoding import decode, encoded_like
from ordc.base.diagnostics import FactError, SourceError
from ordc.base.files import write_file
from ordc.base.scratch import scratch_folder
from ordc.cli import terminal
from ordc.outputs.site.folder import install
from ordc.run.facts.files import read_facts_file

SOURCE = """ordinance: Café fees
  id: fees

§ 1-1. Fees.

A. The “fee” is the cost.

  fact: cost, money
  outcome: fee, money
  rule: fee is cost
"""
SAVED = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (b"", "cp1252"),
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell")


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "fees.ord").write_text(SOURCE, encoding="utf-8")
    return path


def shell(command):
    return subprocess.run(
        ["bash", "-c", f'ordc() {{ "{sys.executable}" -m ordc "$@"; }}; {command}'], capture_output=True
    )


@pytest.mark.parametrize(("mark", "encoding"), SAVED)
def test_a_source_opens_and_is_rewritten_as_it_was_saved(ordc, source, mark, encoding):
    source.write_bytes(mark + SOURCE.replace("  fact", "     fact").replace("\n", "\r\n").encode(encoding))
    done = ordc("decide", source)
    assert "Café fees" in done.stdout
    assert done.stderr.count(f"was read as {encoding}") == (encoding != "utf-8")
    assert ordc("fmt", source).exit_code == 0
    assert source.read_bytes() == mark + SOURCE.replace("\n", "\r\n").encode(encoding)


def test_the_encoding_may_be_named_for_all_files_or_for_one(ordc, source, tmp_path):
    (tmp_path / "sites.csv").write_bytes("who,cost\nPeña,5\n".encode("cp437"))
    assert "Peña,5,5" in ordc("batch", source, "sites.csv", "--encoding", "sites.csv=cp437").stdout
    source.write_bytes(SOURCE.encode("mac-roman"))
    done = ordc("decide", source, "--encoding", "mac-roman")
    assert "Café fees" in done.stdout and not done.stderr
    assert "cannot be read as utf-8" in ordc("decide", source, "--encoding", "utf8").stderr
    assert "is not an encoding" in ordc("decide", source, "--encoding", "zip").stderr


@pytest.mark.parametrize(
    ("declared", "encoding", "words"),
    [
        ("windows-1250", "cp1250", "Łódź"),
        ("", "cp1252", "§ 5 “é”"),
        ("ISO-8859-1", "cp1252", "“é”"),
        ("koi8-r", "utf-8", "é"),
    ],
)
def test_a_page_is_read_by_its_declared_charset(declared, encoding, words):
    page = (f'<meta charset="{declared}">' if declared else "") + f"<p>{words}</p>"
    assert decode(page.encode(encoding), html=True) == page


def test_a_letter_that_the_encoding_lacks_is_refused():
    with pytest.raises(SourceError, match='cp1252, which has no "≥"'):
        encoded_like(b"\xa7 1", "§ ≥ 1")


@pytest.mark.parametrize("command", [("compile", "--to", "python"), ("export", "--to", "akn")], ids=lambda c: c[0])
def test_an_output_never_replaces_a_source(ordc, source, tmp_path, command):
    (other := tmp_path / "other.ORD").write_text("kept")
    assert ordc(*command, source, "-o", other).exit_code and other.read_text() == "kept"


def test_an_output_never_replaces_an_input(ordc, source, tmp_path):
    (dismissals := tmp_path / "notes.md").write_text("")
    assert ordc("check", source, "--dismissals", dismissals, "--report", dismissals).exit_code
    source.rename(odd := tmp_path / "fees.csv")
    (tmp_path / "sites.csv").write_text("cost\n5\n")
    assert "a file that this command reads" in ordc("batch", odd, "sites.csv", "-o", odd).stderr
    assert (dismissals.read_text(), odd.read_text(encoding="utf-8")) == ("", SOURCE)


def test_a_read_only_file_is_left_alone(ordc, source, tmp_path):
    source.write_text(untidy := SOURCE + "\n\n\n", encoding="utf-8")
    (tmp_path / "sites.csv").write_text("cost\n5\n")
    (results := tmp_path / "results.csv").write_text("kept")
    for path, command in {source: ("fmt", source), results: ("batch", source, "sites.csv", "-o", results)}.items():
        path.chmod(0o444)
        assert "it is read-only" in ordc(*command).stderr
    assert (source.read_text(encoding="utf-8"), results.read_text()) == (untidy, "kept")


@posix_only
@pytest.mark.parametrize("output", ["-o out.xlsx", "-o out.parquet", "-o out.csv", "> printed"])
def test_a_write_that_fails_gets_a_plain_message(source, tmp_path, output):
    (tmp_path / "sites.csv").write_text("cost\n" + "".join(f"{cost**3}\n" for cost in range(3000)))
    done = shell(f"ulimit -f 4; export PYTHONDONTWRITEBYTECODE=1; ordc batch fees.ord sites.csv {output}")
    assert done.returncode == 1
    assert [line.split(b":")[0] for line in done.stderr.splitlines()] == [b"error[unwritable-file]", b"help"]
    assert {path.name for path in tmp_path.iterdir()} <= {"fees.ord", "sites.csv", "printed"}


@posix_only
def test_a_closed_pipe_ends_quietly(source, tmp_path):
    (tmp_path / "sites.csv").write_text("cost\n" + "5\n" * 50_000)
    assert shell("ordc batch fees.ord sites.csv | head -c 4").stderr == b""


def test_what_a_killed_run_leaves_is_cleared_but_not_what_a_live_one_holds(tmp_path):
    (site := tmp_path / "site").mkdir()
    killed = "import os, pathlib, sys; from ordc.base.scratch import scratch_folder\n"
    killed += "with scratch_folder(pathlib.Path(sys.argv[1])) as folder: (folder / 'half').touch(); os._exit(9)"
    subprocess.run([sys.executable, "-c", killed, site])
    assert list(site.rglob("half"))
    write_file(tmp_path / "built" / "index.html", "page")
    install(tmp_path / "built", site)
    with scratch_folder(site) as live:
        write_file(site / "CNAME", "")
        assert live.is_dir()
    assert sorted(os.listdir(site)) == [".ordc-site", "CNAME", "index.html"]


def test_the_hook_prints_any_name(source):
    source.rename("Łódź.ord")
    command = [sys.executable, "-m", "ordc.cli.hook", "check", "Łódź.ord"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and done.stdout.decode().startswith("Łódź.ord:")


def test_a_table_prints_brackets_and_keeps_long_words_whole(capsys):
    terminal.table([("[a] [repealed] :x:", "one"), ("a_key_that_is_too_long", "two")], (10, 5))
    assert capsys.readouterr().out.split() == ["[a]", "one", "[repealed]", ":x:", "a_key_that_is_too_long", "two"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", '[parts."The “Annex”"]\ncost = "5"'),
        ("a.json", json.dumps({"parts": {"The “Annex”": {"cost": "5"}}}, ensure_ascii=False)),
        ("a.yaml", "parts:\n  The “Annex”:\n    cost: 5"),
    ],
)
def test_curly_quotes_in_a_sound_facts_file_are_kept(tmp_path, name, text):
    write_file(tmp_path / name, text)
    assert read_facts_file(tmp_path / name) == {"parts": {"The “Annex”": {"cost": "5"}}}


def test_yaml_merges_with_own_entries_first_and_then_the_earlier(tmp_path):
    write_file(
        path := tmp_path / "a.yaml", "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: {<<: *b}"
    )
    facts = read_facts_file(path)
    assert (facts["c"], facts["d"]) == ({"x": "3", "y": "1", "z": "2"}, facts["b"])
    write_file(path, "<<: 5")
    with pytest.raises(FactError, match="takes names with values"):
        read_facts_file(path)
