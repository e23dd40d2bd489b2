"""The page of drafting findings."""

from ordc.backends import z3 as prover
from support.websites import SHEDS, faulty_links, texts

ALDER = SHEDS.parent / "alder"


def test_faults_come_first_and_then_clashes_each_with_a_repair(sheds):
    page = sheds / "sheds" / "findings.html"
    fault, *others = texts(page, "//*[@class='findings']/li")
    assert fault.endswith("Proposed repair: Strike “§ 12-3B” and insert “§ 12-2B”.")
    assert "We count a gravel drive as paved" in others[-1]
    assert "not compared with the enacted text" in texts(page, "//*[@id='quoted']")[0]
    if prover.available():
        assert "onflict" in others[0] and "“Notwithstanding § 12-9.9B(1),”" in others[0]


def test_a_fault_that_is_dismissed_as_enacted_is_still_a_fault(code):
    page = code / "alder" / "findings.html"
    assert texts(page, "//*[@class='findings']/li")[0].endswith("Strike “City” and insert “Town”.")
    assert "our restatement, not the enacted text" in texts(page, "//*[@id='quoted']")[0]


def test_the_enacted_text_is_checked_and_quoted(build, tmp_path):
    (tmp_path / "enacted.txt").write_text(
        "§ 12-2. Applicability.\n\nA. No shed shall stand, save under Subsection F.\n\nB. Saving small ones.\n\n"
        "§ 12-9.1. Rain.\n\nRain shall be retained, saving always § 12-3B.\n\n"
        "§ 12-20. Dogs.\n\nA. See Subsection Q.\n\nB. Bark not.\n",
        "utf-8",
    )
    page = build("findings", SHEDS, "--official", tmp_path / "enacted.txt") / "sheds" / "findings.html"
    quoted = " ".join(texts(page, "//blockquote"))
    assert "save under Subsection F" in quoted and "saving always § 12-3B" in quoted
    assert "Subsection Q" not in quoted and "exempts it" not in quoted
    assert "Strike “§ 12-3B” and insert “§ 12-2B”." in texts(page, "//*[@id='page']")[0]
    assert "enacted text was checked" in texts(page, "//*[@id='quoted']")[0]


def test_one_chapter_of_a_code_may_have_its_enacted_text(build, tmp_path):
    (tmp_path / "fees.txt").write_text("§ 5-1. Fees.\n\nPay ten (20) dollars.\n\n§ 5-2. Lots.\n\nWide.\n", "utf-8")
    site = build("chapter", ALDER, "--official", f"money={tmp_path / 'fees.txt'}") / "alder"
    assert sorted(texts(site / "findings.html", "//*[@class='findings']//*[@class='tag']")) == [
        "As enacted",
        "As on this site",
    ]
    assert "Pay ten (20) dollars." in texts(site / "section-5-1.html", "//*[@class='enacted']/p")


def test_without_the_prover_the_page_claims_nothing(build, monkeypatch):
    monkeypatch.setattr(prover, "available", lambda: False)
    (words,) = texts(build("unproved", SHEDS) / "sheds" / "findings.html", "//*[@id='page']")
    assert "were not checked for conflicts and gaps" in words


def test_a_town_can_leave_the_page_out(build):
    site = build("no-findings", ALDER, "--no-findings")
    assert not (site / "alder" / "findings.html").exists()
    assert faulty_links(site) == []
