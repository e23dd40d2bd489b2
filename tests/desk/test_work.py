"""What the page asks of Python, asked natively through the same door."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from ordc.desk.work.calls import call
from support.sheds import CHAPTER, in_word

ROOT = Path(__file__).resolve().parents[2]
STARTER = (ROOT / "site" / "starter.ord").read_text(encoding="utf-8")
HEADER = "ordinance: T\n  id: t\n  closed: Saturday, Sunday\n\n§ 1. Rules.\n\n"
SIGNS = f"""{HEADER}A. No sign shall be over 30 square feet, nor any lamp on it over 40 feet high.

  list: signs, each a sign
  list: lamps, each a lamp, for each sign
  fact: face area, an area in square feet, for each sign
  fact: lamp height, a length in feet, for each lamp
  require: size standard, for each sign, that face area <= 30 square feet
  require: lamp standard, for each lamp, that lamp height <= 40 feet
"""


class RefusedError(Exception):
    pass


def ask(function, text=None, /, *, blobs=(), **request):
    request |= {} if text is None else {"draft": text if isinstance(text, dict) else {"name": "t.ord", "text": text}}
    reply, files = call(function, json.dumps(request), blobs)
    answer = json.loads(reply, object_hook=lambda found: files[found["blob"]] if "blob" in found else found)
    if "faults" in answer:
        raise RefusedError(" ".join(fault["message"] for fault in answer["faults"]))
    return answer["result"]


def read(name, data):
    return ask("read", name=name, data={"blob": 0}, blobs=[data])


def cut(text, start, end=None):
    """By JavaScript's count."""
    return text.encode("utf-16-le")[2 * start : None if end is None else 2 * end].decode("utf-16-le")


def changed(text, change):
    return cut(text, 0, change["from"]) + change["insert"] + cut(text, change["to"])


def words_of(data):
    return zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml").decode()


@pytest.fixture(scope="module")
def sheds():
    return read("sheds.docx", in_word())["text"]


def test_findings_are_those_of_the_command(sheds, ordc, tmp_path):
    (tmp_path / "t.ord").write_text(sheds, encoding="utf-8")
    printed = json.loads(ordc("check", tmp_path / "t.ord", "--json").stdout)["diagnostics"]
    codes = [each["code"] for each in ask("review", sheds)["findings"]]
    assert codes == [each["code"] for each in printed]
    assert {"missing-target", "leftover-name", "unused-term"} <= set(codes)
    assert "14-3E" in words_of(ask("corrections", sheds)["data"])


def test_every_fix_answers_its_finding_even_after_an_emoji(sheds):
    text = sheds.replace("removed by", "removed 🏚 by")
    for finding in ask("review", text)["findings"]:
        assert cut(text, finding["from"], finding["to"]) == finding["words"]
        assert finding["fixes"]
        for fix in finding["fixes"]:
            mended = changed(text, fix["change"] | {"insert": fix["change"]["insert"] + "Meant." * fix["needsReason"]})
            left = [each["code"] for each in ask("review", mended)["findings"]]
            assert finding["code"] not in left and len(left) == 2, fix["title"]


def test_hover_gives_the_cited_words_as_text_and_completion_gives_names():
    text = f"{HEADER}A. See Subsection B.\n\nB. <b>Bold</b> *stars* [x](y)\n\n  fact: lot area, a date\n  only: when lo"
    found = ask("hover", text, at=text.index("B.\n"))
    assert "".join(run["text"] for run in found["paragraphs"][0]["runs"]) == "§ 1B <b>Bold</b> *stars* [x](y)"
    assert found["target"]["from"] == text.index("B. <b>")
    assert "lot area" in [offer["text"] for offer in ask("complete", text, at=len(text))]


def test_wrapped_words_are_joined_and_a_table_is_given_in_cells():
    text = f"{HEADER}A. One\n   two.\n\n| a | b\\|c |\n| --- | --- |\n| 1 | 2 |\n\n  reading: Three\n    four.\n"
    blocks = ask("look", text)["blocks"]
    assert [text[start:end] for block in blocks for start, end in block["joins"]] == ["\n   ", "\n    "]
    assert [block["rows"] for block in blocks if block["kind"] == "table"] == [[["a", "b|c"], ["1", "2"]]]


@pytest.mark.parametrize(
    ("function", "request_", "expected"),
    [
        ("insert", {"where": "after", "address": "14-2A", "words": "New."}, ["B. New.", "Subsection C pro", "14-2E."]),
        ("insert", {"where": "after", "address": "14-2D", "words": "New."}, ["E. New.", "§ 14-2D."]),
        ("insert", {"where": "within", "address": "14-2C", "words": "New."}, ["$75.\n\n  (1) New."]),
        ("insert", {"where": "before", "address": "14-2", "words": "", "title": "Scope"}, ["14-2. Scope.", "14-3D."]),
        ("move", {"moved": "14-2D", "where": "before", "address": "14-2A"}, ["A. The Town shall", "§ 14-2A."]),
        ("move", {"moved": "14-2D", "where": "after", "address": "14-3A"}, ["B. The Town", "waive Subsection C"]),
        ("move", {"moved": "14-1", "where": "after", "address": "14-3"}, ["14-3. Definitions.", "§ 14-1D."]),
        ("delete", {"address": "14-2C"}, ["C. The Town shall", "§ 14-2C."]),
    ],
)
def test_arranging_renumbers(function, request_, expected):
    text = read("sheds.docx", in_word(CHAPTER.replace("§ 14-3E", "this section")))["text"]
    done = ask(function, text, **request_)
    assert [words for words in expected if words not in done["text"]] == []
    assert [each for each in ask("review", done["text"])["findings"] if each["severity"] == "error"] == []


def test_a_cited_provision_is_not_deleted_nor_one_moved_into_itself(sheds):
    with pytest.raises(RefusedError, match="14-2D"):
        ask("delete", sheds, address="14-2D")
    with pytest.raises(RefusedError, match="within itself"):
        ask("move", sheds, moved="14-2", where="after", address="14-2A")


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("No fence shall be taller than six feet.", "that fence height is at most 6 feet"),
        ("A fence shall not exceed six (6) feet in height.", "that fence height is at most 6 feet"),
        ("A drive shall be not less than 12 ft. wide.", "that drive width is at least 12 feet"),
        ("No well shall be closer than 50 feet to a drain.", "that well distance is at least 50 feet"),
        ("No person shall clear more than one acre of woodland without a permit.", "yes when woodland is more than 1"),
        ("LARGE SITE\nOne with 20,000 square feet or more of paving.", "site is (paving is at least 20,000 square"),
        ("A. A shed under 120 square feet is exempt from this section.", "section when shed area is less than 120"),
        ("A shed under 120 square feet is exempt from this section.", "only: when not (shed area is less than 120"),
        ("This chapter does not apply to farming.", "exempt: from this chapter when farming"),
        ("The Clerk shall reply within ten business days of the request.", "is 10 business days after request date"),
        ("Notice shall be mailed at least 14 days before the hearing.", "is 14 days before hearing date"),
        ("A sign shall not exceed six feet ten inches in height.", "sign height is at most 6 feet 10 inches"),
        ("A sign shall not flash and shall be set back at least 3 feet.", "sign setback is at least 3 feet"),
        ("No person may obtain more than four permits.", "that permits count is at most 4"),
        ("A blade shall have ground clearance of no less than 20 feet.", "ground clearance is at least 20 feet"),
        ("File at least three days prior to the date set for the hearing.", "3 days before hearing date"),
        ("A. Sheds need a permit.\n\nB. A playhouse is exempt from Subsection A.", "from 1A when playhouse"),
        ("A stay shall be no longer than 14 consecutive days.", "stay duration is at most 14 days"),
        ("A renter must be at least 18 years of age.", "that age is at least 18 years"),
        ("The review fee is $50 per acre.", "review fee is $50 per acre * acres charged for"),
    ],
)
def test_a_draft_from_the_words_compiles_to_what_they_say(words, line):
    text = f"{HEADER}{words}\n"
    (draft,) = ask("drafts", text)
    composed = ask("compose", text, at=draft["from"], proposal=draft["proposal"])
    assert composed["faults"] == [] and composed["english"]
    assert line in composed["lines"][-1]
    assert ask("drafts", composed["text"]) == []


def test_each_figure_of_a_paragraph_stays_a_draft_until_it_has_a_rule():
    text = f"{HEADER}A sign shall not exceed 6 feet in height, and shall be set back at least 6 feet.\n"
    for left in (2, 1):
        drafts = ask("drafts", text)
        assert len(drafts) == left
        proposal = drafts[0]["proposal"] | {"condition": "corner lot"}
        text = ask("compose", text, at=drafts[0]["from"], proposal=proposal)["text"]
    assert ask("drafts", text) == []
    assert "sign setback is at least 6 feet when corner lot" in text


def test_an_exemption_reaches_no_further_than_its_words_say():
    text = f"{HEADER}ARTICLE I. Signs\n\n§ 2. Signs.\n\n§ 3. Flags.\n\nThis article does not apply to flags.\n\n"
    text += "ARTICLE II. Towers\n\n§ 4. Wires.\n\nGuy wires are exempt from the setback.\n"
    flags, wires = ask("drafts", text)
    assert ask("compose", text, at=flags["from"], proposal=flags["proposal"])["english"][0].count("§ 2") == 1
    assert "exempt from" in ask("compose", text, at=wires["from"], proposal=wires["proposal"])["faults"][0]


def test_a_rule_for_words_that_stand_is_no_amendment():
    before = f"{HEADER}A. No fence shall be taller than six feet.\n\nB. No wall shall be taller than 3 feet.\n"
    text = before.replace("3 feet", "4 feet")
    same, amended = (
        ask("adopt", text, before={"name": "a.ord", "text": before}, at=each["from"], proposal=each["proposal"])
        for each in ask("drafts", text)
    )
    assert "at most 6 feet\n\nB. No wall shall be taller than 3 feet" in same
    assert amended is None


def test_a_first_count_of_business_days_says_when_the_office_is_closed():
    text = "ordinance: A\n  id: a\n\n§ 1. Time.\n\nThe Clerk shall reply within ten business days of the request.\n"
    (draft,) = ask("drafts", text)
    composed = ask("compose", text, at=draft["from"], proposal=draft["proposal"] | {"closed": "Sunday"})
    assert composed["english"] and "id: a\n  closed: Sunday\n" in composed["text"]


def test_a_new_section_is_headed_like_its_neighbour():
    text = "ordinance: A\n  id: a\n\nSec. 4-1. - Dogs.\n\nWords.\n\nSec. 4-2. - Cats.\n\nWords.\n"
    assert "\nSec. 4-2. - Hens.\n" in ask("insert", text, where="after", address="4-1", words="", title="Hens")["text"]


def test_advice_names_the_desk_s_buttons_and_no_command():
    (finding,) = ask("review", f"{HEADER}[new] Words.\n")["findings"]
    assert finding["help"].startswith("Press Renumber")


def test_the_words_go_to_word_and_come_back_to_their_rules():
    text = f"{HEADER}A. The fee is $5.\n\n  outcome: fee, money\n  rule: fee is $5\n"
    _, (data,) = call("as_word", json.dumps({"draft": {"name": "a.ord", "text": text}}))
    assert ask("bring_in", text, name="a.docx", data={"blob": 0}, blobs=[data])["text"] == text


def test_a_form_that_cannot_be_a_rule_says_why():
    text = f"{HEADER}A. Sheds are 9 feet.\n"
    offer = ask("propose", text, start=text.index("9"), end=text.index("9") + 6)
    assert "compared" in ask("compose", text, at=offer["from"], proposal=offer["proposal"])["faults"][0]
    proposal = offer["proposal"] | {"comparison": "at most", "fact": "height and width"}
    assert "cannot be a name" in ask("compose", text, at=offer["from"], proposal=proposal)["faults"][0]
    left_out = changed(text, ask("leave_out", text, at=offer["from"], reason="It only\ndescribes."))
    assert ask("review", left_out)["coverage"]["1A"] == "no rule"


def test_a_site_with_a_missing_or_unreadable_answer_never_complies():
    assert ask("try_site", STARTER, answers={"fence_height": "5 ft", "yard": "rear"})["verdict"] == "complies"
    assert ask("try_site", STARTER, answers={"fence_height": "5 ft", "gone": "x"})["verdict"] == "incomplete"
    tried = ask("try_site", STARTER, answers={"fence_height": "5 acres", "yard": "rear"})
    assert (tried["verdict"], tried["faults"]) == ("incomplete", 1)
    assert "an area" in tried["questions"][0]["fault"]


def test_a_site_with_lists_is_tried_kept_as_an_example_and_opened_again():
    lamps = [{"name": "", "answers": {"lamp_height": "41 feet"}}]
    front = {"name": "front", "answers": {"face_area": "20 square feet", "lamps": lamps}}
    answers = {"signs": [front, {"name": "road", "answers": {"face_area": "32 square feet", "lamps": []}}]}
    assert ask("try_site", SIGNS, answers={})["verdict"] == "incomplete"
    assert ask("try_site", SIGNS, answers={"signs": []})["verdict"] == "complies"
    tried = ask("try_site", SIGNS, answers=answers)
    assert "32 square feet" in json.dumps(next(at for at in tried["groups"][0]["lines"] if "road" in at["place"]))
    kept = changed(SIGNS, ask("keep_example", SIGNS, answers=answers)["change"])
    assert 'size standard is "not met" for sign "road"' in kept
    (example,) = ask("review", kept)["examples"]
    assert example["faults"] == []
    lamps[0]["name"] = "1"
    assert ask("example_site", kept, at=example["from"])["answers"] == answers
    assert ask("review", kept.replace("<= 30", "<= 35"))["examples"][0]["faults"]


def test_a_bundled_example_opens_as_a_site():
    text = (ROOT / "ordinances" / "bellevue.ord").read_text(encoding="utf-8")
    site = ask("example_site", text, at=text.rindex("\nexample:") + 1)
    assert ask("try_site", text, answers=site["answers"], as_of=site["asOf"])["faults"] == 0
    assert ask("review", text, hurried=True)["examplesDue"]


def test_a_witness_opens_as_a_site_that_shows_the_conflict():
    pytest.importorskip("z3")
    text = STARTER.replace("    despite A\n", "")
    proof = ask("prove", text)
    assert not proof["sound"]
    tried = ask("try_site", text, answers=proof["entries"][0]["site"]["answers"])
    assert "conflict" in [line["kind"] for line in tried["groups"][0]["lines"]]


def test_a_newer_file_keeps_the_rules_and_the_packet_shows_its_words(sheds):
    draft = next(each for each in ask("drafts", sheds) if "twelve" in each["words"])
    ruled = ask("compose", sheds, at=draft["from"], proposal=draft["proposal"])["text"]
    newer = in_word(CHAPTER.replace("twelve (12)", "fourteen (14)"))
    text = ask("bring_in", ruled, name="new.docx", data={"blob": 0}, blobs=[newer])["text"]
    assert "fourteen (14)" in text and "shed height is at most 12 feet" in text
    assert "fourteen" in words_of(ask("amendment", text, before={"name": "old.ord", "text": ruled})["packet"]["data"])


def test_the_chapters_of_a_code_are_checked_and_tried_together():
    other = "ordinance: U\n  id: a\n\n§ 9. Farms.\n\n  fact: farm, yes or no\n  exempt: from 10-2 when farm\n"
    draft = {"name": "code/b.ord", "text": STARTER + "\nSee § 10-7.\n", "beside": {"code/a.ord": other}}
    (finding,) = ask("review", draft | {"in_code": True})["findings"]
    assert draft["text"][finding["from"] : finding["to"]] == "§ 10-7"
    site = {"fence_height": "9 feet", "yard": "rear", "farm": "yes"}
    assert ask("try_site", draft, answers=site)["verdict"] == "does_not_comply"
    assert ask("try_site", draft | {"in_code": True, "text": STARTER}, answers=site)["verdict"] == "complies"


def test_a_source_is_saved_as_it_was_encoded():
    data = STARTER.replace("\n", "\r\n").encode("cp1252")
    assert read("t.ord", data)["text"] == STARTER
    assert ask("encode", STARTER, like={"blob": 0}, blobs=[data])["data"] == data


@pytest.mark.parametrize(("name", "data"), [("a.docx", b"PK\3\4 cut"), ("a.txt", b""), ("a.ord", b"\0\1\2" * 9)])
def test_a_bad_file_gets_the_message_of_the_command(name, data, ordc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_bytes(data)
    with pytest.raises(RefusedError) as refusal:
        read(name, data)
    assert str(refusal.value) in ordc("check", name).stderr


def test_a_first_quick_proof_claims_nothing_of_dead_rules():
    text = f"{HEADER}A. Over 5 feet, $5.\n\n  fact: height, a length in feet\n  outcome: fee, money\n"
    text += "  rule: fee is $5 when height > 5 feet and height < 5 feet\n"
    quick, whole = (ask("prove", text, thorough=thorough) for thorough in (False, True))
    assert "no dead rule" not in quick["summary"]
    assert len(whole["entries"]) > len(quick["entries"])
