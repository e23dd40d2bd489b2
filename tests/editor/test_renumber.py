import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings, strategies

from ordc.api import Ordinance
from ordc.base.diagnostics import EvaluationError, SourceError
from ordc.editor.renumbering.renumber import renumber
from ordc.editor.source import Source
from ordc.pipeline import compile_source
from ordc.text.document.citations import citations
from support.programs import AS_OF, generated, random_facts

ROOT = Path(__file__).resolve().parents[2]


def done(text, earlier=None):
    return renumber(Source(text, "test.ord"), earlier)


def source(body, numbering="A. (1) (a) [1]"):
    """One paragraph a line."""
    return f"ordinance: Test\n  id: test\n  numbering: {numbering}\n\n" + body.replace("\n", "\n\n") + "\n"


def moved(text, start, end, before, indent=""):
    """Cuts from `start` up to `end`, and pastes above `before`."""
    cut = text[text.index(start) : text.index(end)]
    pasted = re.sub(r"(?m)^(?=.)", indent, cut)
    return text.replace(cut, "").replace(before, pasted + before)


def test_an_insertion_rewrites_prose_rules_examples_errata_and_notes(fences):
    result = done(fences.replace("B. These", "[new] Gates open inward.\n\nB. These"))
    wanted = fences.replace("C. Fences", "D. Fences").replace("B. These", "B. Gates open inward.\n\nC. These")
    wanted = wanted.replace("Subsection B", "Subsection C").replace("5-2B(", "5-2C(").replace("5-2C(7)", "5-2B(7)")
    assert result.result.text == wanted
    assert [(move.old, move.new) for move in result.moves][:3] == [
        (None, "5-2B"),
        ("5-2B", "5-2C"),
        ("5-2B(1)", "5-2C(1)"),
    ]
    assert [each.message for each in result.reviews] == ['"§ 5-2B(7)" was left as it is, though § 5-2B is now § 5-2C']


def test_a_range_that_covers_more_is_put_up_for_review(fences):
    result = done(fences.replace("  (2) A", "  [new] A snow fence.\n\n  (2) A"))
    assert [each.message for each in result.reviews] == ['"Subsection B(1) through (4)" now also covers § 5-2B(2)']


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("A. a\n  (1) b\n  [new] c\nB. d", "A. a\n  (1) b\n  (2) c\nB. d"),
        ("A. a\n  (1) b\n[new] c\nB. d", "A. a\n  (1) b\nB. c\nC. d"),
        ("A. a\n  (1) b\n  [new] c", "A. a\n  (1) b\n  (2) c"),
        ("A. a\n  (1) b\n[NEW]. c", "A. a\n  (1) b\nB. c"),
        ("A. a\n  (1) b\n[new] c\n  (2) d", "A. a\n  (1) b\n(2) c\n  (3) d"),
        ("A. a\n[new] b\n  (1) c", "A. a\n(1) b\n  (2) c"),
        ("A. a\n(1) b\n[new] c\n(2) d\nB. e", "A. a\n(1) b\n(2) c\n(3) d\nB. e"),
        ("[new] a\n[new] b\nA. c", "A. a\nB. b\nC. c"),
        ("A. a\n[new] b\n  [new] c\n    [new] d\n  [new] e\nB. f", "A. a\nB. b\n  (1) c\n    (a) d\n  (2) e\nC. f"),
        (
            "A. a\n[new] b:\n  (1) c\n  (2) see paragraph (1)\nB. see Subsection B",
            "A. a\nB. b:\n  (1) c\n  (2) see paragraph (1)\nC. see Subsection C",
        ),
        ("A. a\n  (1) b\n[new] c\n  (1) d\nB. e", "A. a\n  (1) b\nB. c\n  (1) d\nC. e"),
        ("A. a\n  [new] b\nB. c", "A. a\n  (1) b\nB. c"),
        ("[new] n\nA. a\n  reading: Not (1), and 5-1A.", "A. n\nB. a\n  reading: Not (1), and 5-1B."),
        ("A. see Subsection C\nC. c", "A. see Subsection B\nB. c"),
        ("B. b\nC. see § 5-1B", "A. b\nB. see § 5-1A"),
        ("C. c\nA. a\nB. see Subsections A and C", "A. c\nB. a\nC. see Subsections B and A"),
        ("(a) a\n  (1) b\n(i) see subsection (i)", "(a) a\n  (1) b\n(b) see subsection (b)"),
        ("[new] n\n(a) a\n(a-1) b\n(b) see subsection (a-1)", "(a) n\n(b) a\n(b-1) b\n(c) see subsection (b-1)"),
        (
            "(a) a\n  (i) b\n  [new] c\n  (ii) d\n  (iii) see clause (iii)",
            "(a) a\n  (i) b\n  (ii) c\n  (iii) d\n  (iv) see clause (iv)",
        ),
        ("[new] n\n(a)(1) a\n  (2) see subsection (a)(1)", "(a) n\n(b)(1) a\n  (2) see subsection (b)(1)"),
        (
            "[new] n\nA. a\n  (1) b\nB. see Sec. 5–1(A) (1), § 5-1.A.",
            "A. n\nB. a\n  (1) b\nC. see Sec. 5–1(B) (1), § 5-1.B.",
        ),
        (
            "[new] n\n(a) a\n  (1) b\n(b) see paragraph (1) of subsection (a)",
            "(a) n\n(b) a\n  (1) b\n(c) see paragraph (1) of subsection (b)",
        ),
        ("[new] n\nA. see § 60.61(2), Wis. Stats., and § 9-1A", "A. n\nB. see § 60.61(2), Wis. Stats., and § 9-1A"),
        (
            '[new] n\nA. a\nE. e\n  dismiss: skipped-number "E." because: So enacted.',
            'A. n\nB. a\nE. e\n  dismiss: skipped-number "E." because: So enacted.',
        ),
        (
            "[new] n\nA. Reserved.\nB. see Subsection A\n"
            '  dismiss: reserved-target "Subsection A" in 5-1B because: So enacted.',
            "A. n\nB. Reserved.\nC. see Subsection B\n"
            '  dismiss: reserved-target "Subsection B" in 5-1C because: So enacted.',
        ),
        (
            '[new] n\nA. a\nB. see Subsections A and F\n  erratum: "Subsections A and F" means A, B',
            'A. n\nB. a\nC. see Subsections B and F\n  erratum: "Subsections B and F" means B, C',
        ),
    ],
)
def test_markers_and_citations(typed, wanted):
    numbering = "(a) (1)" if "(a) " in wanted[:4] else "A. (1) (a) [1]"
    result = done(source(f"§ 5-1. One.\n{typed}", numbering)).result.text
    assert result == source(f"§ 5-1. One.\n{wanted}", numbering)
    assert done(result).result.text == result


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (
            "§ 5-1. A.\n§ [new]. N.\nA. n\nB. see Subsection A, § 5-2\n§ 5-2. B.",
            "§ 5-1. A.\n§ 5-2. N.\nA. n\nB. see Subsection A, § 5-3\n§ 5-3. B.",
        ),
        ("§ [new] N.\n§ 5-40. A.\nSee § 5-40.", "§ 5-40 N.\n§ 5-41. A.\nSee § 5-41."),
        ("§ 5-1. A.\n§ 5-3. C.\nSee § 5-3.\n§ [new]. N.", "§ 5-1. A.\n§ 5-2. C.\nSee § 5-2.\n§ 5-3. N."),
        ("§ 5-2. B.\n§ 5-1. A.\nSee §§ 5-1 and 5-2.", "§ 5-1. B.\n§ 5-2. A.\nSee §§ 5-2 and 5-1."),
        (
            "§ 5-1. A.\n§ [new]. N.\n§ 5-2. B.\n§ 5-2.1. C.\n§ 5-99. Fines.",
            "§ 5-1. A.\n§ 5-2. N.\n§ 5-3. B.\n§ 5-3.1. C.\n§ 5-99. Fines.",
        ),
        (
            "§ 5-1. A.\n§ [new]. N.\n§§ 5-2—5-9. Reserved.\n§ 5-10. B.",
            "§ 5-1. A.\n§ 5-2. N.\n§§ 5-3—5-9. Reserved.\n§ 5-10. B.",
        ),
        (
            "§ 2.4.010. A.\n§ [new]. N.\n§ 2.4.020. B.\n§ [new]. M.",
            "§ 2.4.010. A.\n§ 2.4.015. N.\n§ 2.4.020. B.\n§ 2.4.030. M.",
        ),
        ("§ 5-1. A.\n§ [new]. N.\nChapter 6. Six\n§ 6-1. B.", "§ 5-1. A.\n§ 5-2. N.\nChapter 6. Six\n§ 6-1. B."),
        ("Section I. A.\nSection [new]. N.\nSection II. B.", "Section I. A.\nSection II. N.\nSection III. B."),
    ],
)
def test_sections(typed, wanted):
    assert done(source(typed)).result.text == source(wanted)


@pytest.mark.parametrize("knows_earlier", [False, True])
@pytest.mark.parametrize(
    ("start", "end"), [("  (1) A", "  (2) A"), ("  (3) A", "C. Fences"), ("B. In a", "C. The fee")]
)
def test_it_refuses_where_a_target_is_gone(fences, start, end, knows_earlier):
    with pytest.raises(SourceError, match="which is not there now"):
        done(fences.replace(fences[fences.index(start) : fences.index(end)], ""), fences if knows_earlier else None)


def test_a_move_to_another_section_needs_the_earlier_text(fences):
    typed = moved(fences, "B. These", "C. Fences", "C. The fee")
    with pytest.raises(SourceError, match="--since"):
        done(typed)
    text = done(typed, fences).result.text
    for words in (
        "as Subsection 5-3C provides",
        "exempt: from 5-2A when",
        "Subsection 5-3C(1) through (3)",
        "because 5-3C(1)",
    ):
        assert words in text
    assert not compile_source(text, "").errors


def test_a_move_to_another_level_takes_that_level_s_style():
    apples, figs, pears = "§ 5-1. One.\nA. Apples:\n  (1) Red.", "B. Figs, and Subsection {}.", "{} Pears:\n{} Green."
    earlier = source("\n".join([apples, figs.format("C(1)"), pears.format("C.", "  (1)")]))
    typed = source("\n".join([apples, pears.format("  C.", "    (1)"), figs.format("C(1)")]))
    wanted = source("\n".join([apples, pears.format("  (2)", "    (a)"), figs.format("A(2)(a)")]))
    assert done(typed, earlier).result.text == wanted
    back = source("\n".join([apples, figs.format("A(2)(a)"), pears.format("(2)", "  (a)")]))
    assert done(back, wanted).result.text == earlier


def test_a_move_that_breaks_a_range_or_a_direction_is_not_passed_over(fences):
    with pytest.raises(SourceError, match="no longer run in order"):
        done(moved(fences, "  (3) A", "C. Fences", "  (1) A"))
    assert "is below, not above" in done(source("§ 5-1. One.\nB. See Subsection A above.\nA. a")).reviews[0].message


def test_a_citation_that_was_always_broken_is_left_when_the_earlier_text_shows_so():
    earlier = source("§ 5-1. One.\nA. Apples.\nB. See Subsection C.")
    result = done(earlier.replace("A. Ap", "[new] Figs.\n\nA. Ap"), earlier)
    assert "C. See Subsection C." in result.result.text
    assert "by accident" in result.reviews[0].message


def test_comments_and_choices_are_never_rewritten():
    body = '§ 5-1. One.\n[new] n\nA. a\n  # It was § 5-1A.\n  fact: paper, one of "form of § 5-1A", "other"'
    result = done(source(body))
    assert (result.result.text.count("5-1A"), len(result.reviews)) == (2, 2)


def test_a_new_marker_in_a_doubtful_place_is_queried(fences):
    assert "if a new section was meant" in done(source("§ 5-1. One.\n[new] Two.\n§ 5-2. Three.")).reviews[0].help
    with pytest.raises(SourceError, match="blank line above"):
        done(fences.replace("puts up.\n", "puts up.\n  [new] A gate.\n"))


def test_the_command(fences, saved, ordc):
    typed = fences.replace("  (1) A", "  [new] A “snow” fence.\n\n  (1) A").replace("\n", "\r\n").encode("cp1252")
    path = saved(typed)
    assert "ordc renumber" in ordc("check", path).stdout
    trial = ordc("renumber", "--dry-run", path)
    assert "+  (2) A fence of 3 feet" in trial.stdout
    assert re.search(r"5-2B\(1\) +5-2B\(2\)", trial.stdout)
    assert path.read_bytes() == typed
    report = json.loads(ordc("renumber", "--json", path).stdout)
    assert report["addresses"][:2] == [{"old": None, "new": "5-2B(1)"}, {"old": "5-2B(1)", "new": "5-2B(2)"}]
    assert "  (1) A “snow” fence.\r\n".encode("cp1252") in path.read_bytes()
    assert ordc("test", path).exit_code == 0
    assert "needs no renumbering" in ordc("renumber", path).stderr


def test_a_refusal_writes_nothing(fences, saved, ordc):
    typed = fences.replace("  (3) A fence that the Town puts up.\n\n", "")
    assert ordc("renumber", path := saved(typed)).exit_code == 1
    assert path.read_text(encoding="utf-8") == typed


def commit(path):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", path.name], [*identity, "commit", "-m", "Enact"]):
        subprocess.run(["git", *arguments], cwd=path.parent, check=True, capture_output=True)


def test_the_last_commit_is_evidence_until_the_file_is_renumbered(fences, saved, ordc):
    commit(path := saved(fences))
    saved(moved(fences, "B. These", "C. Fences", "C. The fee"))
    assert ordc("renumber", path).exit_code == ordc("test", path).exit_code == 0
    once = path.read_text(encoding="utf-8")
    assert "is not used" in ordc("renumber", path).stderr
    assert path.read_text(encoding="utf-8") == once
    assert ordc("renumber", path, "--since", saved(fences, "old.ord")).exit_code == 1


def test_a_swap_that_changes_no_marker_is_made_only_once(saved, ordc):
    body = "§ 5-1. One.\nA. Fruit:\n  (1) {}\nB. Trees:\n  (1) {}\nC. Eat those of Subsection {}(1)."
    commit(path := saved(source(body.format("Apples, red or green.", "Oaks and elms.", "A"))))
    saved(source(body.format("Oaks and elms.", "Apples, red or green.", "A")))
    for _ in range(2):
        ordc("renumber", path)
        assert path.read_text(encoding="utf-8") == source(body.format("Oaks and elms.", "Apples, red or green.", "B"))


def inserted(text, address, words="Snow is stored on open ground."):
    document = Source(text, "").document
    marker, lines = document.by_address[address].marker, list(document.lines)
    lines.insert(marker.number - 1, f"{' ' * (marker.column - 1)}[new] {words}\n")
    return "\n".join(lines)


def test_bellevue_has_both_its_ranges_flagged():
    result = done(inserted((ROOT / "ordinances/bellevue.ord").read_text(encoding="utf-8"), "400-46C(3)(j)"))
    ranges = [each.message for each in result.reviews if "also covers" in each.message]
    assert ranges == ['"§ 400-46C(3)(h) through (m)" now also covers § 400-46C(3)(j)'] * 2


def test_somerset_has_its_misprints_flagged():
    result = done(inserted((ROOT / "ordinances/somerset.ord").read_text(encoding="utf-8"), "15-8-7(c)(4)"))
    flagged = [each.message for each in result.reviews if "erratum" in each.help]
    assert (len(flagged), sum("by accident" in each for each in flagged)) == (4, 2)
    assert not compile_source(result.result.text, "").errors


def amended(text, rng):
    """The source with prose citations and distinct words; and again with insertions, a deletion and a reordering."""
    addresses = [each.address for each in Source(text, "").document.provisions if each.depth]
    count = iter(range(1000))

    def words(_):
        target = rng.choice(addresses)
        return f"Words {next(count)}, under § {target}."

    earlier = re.sub(r"Words\.", words, text) + "\nD. Spare words.\n\nE. Last words.\n"
    typed = earlier.replace("D. Spare words.\n\n", "") if rng.random() < 0.5 else earlier
    for address in rng.sample(addresses, rng.randint(0, 3)):
        marker = Source(earlier, "").document.by_address[address].marker
        line = earlier.split("\n")[marker.number - 1]
        typed = typed.replace(line, f"[new] Added before {address[-2:]}.\n\n{line}")
    head, *sections = re.split(r"(?m)^(?=§ )", typed)
    if rng.random() < 0.5:
        sections.insert(rng.randrange(4), "§ [new]. Added.\n\n")
    if rng.random() < 0.5:
        rng.shuffle(sections)
    if rng.random() < 0.5:
        index = next(n for n, section in enumerate(sections) if section.startswith("§ 1-2"))
        lead, *items = re.split(r"(?m)^(?=[A-C]\. )", sections[index])
        sections[index] = (
            lead + "".join(f"{item}\n" for item in rng.sample(items, len(items)))
            if "[new]" not in sections[index]
            else sections[index]
        )
    return earlier, head + "\n".join(sections)


def decisions(program, facts, became):
    try:
        outcomes = Ordinance(program).decide(facts, as_of=AS_OF).to_dict()["outcomes"]
    except EvaluationError:
        return "a zero divisor"
    return {
        key: (
            each["status"],
            each.get("value"),
            {*each.get("missing", ())},
            {became.get(c, c) for c in each.get("cites", ())},
        )
        for key, each in outcomes.items()
    }


@settings(max_examples=40, phases=[Phase.generate])
@given(strategies.integers(0, 10**6), strategies.booleans())
def test_decisions_are_unchanged_addresses_aside(seed, knows_earlier):
    rng = random.Random(seed)
    earlier, typed = amended(generated(seed)[0], rng)
    result = done(typed, earlier if knows_earlier else None)
    became = {move.old: move.new for move in result.moves}
    before, after = compile_source(earlier, ""), compile_source(result.result.text, "")
    assert not after.errors
    assert not [each for each in after.diagnostics if each.code in ("skipped-number", "repeated-number")]
    cited = {
        (became.get(each.address, each.address), became.get(each.to[0], each.to[0]))
        for each in citations(before.document)
    }
    assert {(each.address, each.to[0]) for each in citations(after.document)} == cited
    for _ in range(5):
        facts = random_facts(before.program, rng)
        assert decisions(after.program, facts, {}) == decisions(before.program, facts, became)
