"""What `ordc site` does to the folder that it is given, and how it refuses."""

import pytest

from support.websites import SHEDS


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def source(tmp_path):
    file = tmp_path / "fences.ord"
    file.write_text("ordinance: Fences\n  id: fences\n\n§ 1-1. Height.\n\nLow.\n\n§ 1-2. Paint.\n\nWhite.\n", "utf-8")
    return file


@pytest.fixture
def site(ordc, source, tmp_path):
    assert ordc("site", source, "-o", tmp_path / "out").exit_code == 0
    return tmp_path / "out"


def test_a_folder_that_ordc_did_not_make_is_left_alone(ordc, source, tmp_path):
    before = contents(tmp_path)
    done = ordc("site", source, "-o", tmp_path)
    assert done.exit_code == 1 and "holds files that ordc did not make" in done.stderr
    assert "is a file" in ordc("site", source, "-o", source).stderr
    assert contents(tmp_path) == before


def test_a_failed_build_leaves_the_last_good_site(ordc, source, site):
    before = contents(site)
    source.write_text(source.read_text("utf-8") + "\n  rule: nothing is yes\n", "utf-8")
    done = ordc("site", source, "-o", site)
    assert done.exit_code == 1 and "fences.ord:12" in done.stderr
    assert contents(site) == before


def test_a_new_build_removes_its_own_stale_pages_and_nothing_else(ordc, source, site):
    (site / "CNAME").write_text("ours")
    (site / "fences" / "plat.pdf").write_text("ours too")
    source.write_text(source.read_text("utf-8").replace("1-2", "1-3"), "utf-8")
    assert ordc("site", source, "-o", site).exit_code == 0
    after = contents(site)
    assert "fences/section-1-3.html" in after and "fences/section-1-2.html" not in after
    assert (after["CNAME"], after["fences/plat.pdf"]) == (b"ours", b"ours too")


def test_a_file_of_the_users_is_not_overwritten(ordc, source, site):
    (site / "fences" / "section-1-3.html").write_text("ours")
    before = contents(site)
    source.write_text(source.read_text("utf-8").replace("1-2", "1-3"), "utf-8")
    assert "foreign-file" in ordc("site", source, "-o", site).stderr
    assert contents(site) == before


def test_the_list_of_files_cannot_reach_outside_the_folder(ordc, source, site):
    with (site / ".ordc-site").open("a") as listing:
        listing.write(f"../fences.ord\n{source}\n")
    assert ordc("site", source, "-o", site).exit_code == 0
    assert source.exists()


def test_the_same_sources_give_the_same_site(ordc, source, site):
    before = contents(site)
    assert ordc("site", source, "-o", site).exit_code == 0
    assert contents(site) == before


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--color", "red;}"], 2, "write it in hexadecimal"),
        (["--logo", SHEDS], 1, "is not an image"),
        (["--logo", "nowhere.png"], 1, "cannot read nowhere.png"),
        (["--official", "nowhere.txt"], 1, "nowhere.txt"),
        (["--official", "other=enacted.txt"], 1, "write --official sheds=FILE"),
        ([SHEDS], 1, 'both have the id "sheds"'),
        (["belevue"], 1, 'did you mean "bellevue"'),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(ordc, tmp_path, arguments, status, message):
    done = ordc("site", SHEDS, *arguments, "-o", tmp_path / "out")
    assert (done.exit_code, message in done.stderr) == (status, True), done.stderr
    assert not (tmp_path / "out").exists()
