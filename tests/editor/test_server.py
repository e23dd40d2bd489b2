"""`ordc lsp`, through a real client."""

import asyncio
import itertools
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import ClientServerConfig, LanguageClient

pytestmark = pytest.mark.asyncio(loop_scope="module")
NUMBERS = itertools.count()


@pytest_lsp.fixture(
    scope="module", loop_scope="module", config=ClientServerConfig(server_command=[sys.executable, "-m", "ordc", "lsp"])
)
async def client(lsp_client: LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    # Waiting for one notification at a time would miss the second of two that arrive together.
    features, method = lsp_client.protocol.fm.features, types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
    keep, lsp_client.published = features[method], asyncio.Queue()
    features[method] = lambda params: (lsp_client.published.put_nowait(params), keep(params))[1]
    lsp_client.served = await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


def units(text):
    return len(text.encode("utf-16-le")) // 2


class File:
    """An open file, kept as an editor keeps it."""

    def __init__(self, client, text, uri=None):
        self.client, self.text, self.version = client, text, 1
        self.uri = uri or f"file:///source-{next(NUMBERS)}.ord"
        self.id = types.TextDocumentIdentifier(self.uri)
        client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(self.uri, "ord", 1, text)))

    def position(self, offset):
        lines = self.text[:offset].split("\n")
        return types.Position(len(lines) - 1, units(lines[-1]))

    def offset(self, position):
        lines = self.text.split("\n")
        start = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(line) + 1 for line in lines[: position.line]) + len(start)

    def at(self, words):
        """The place of the ^ in `words`."""
        return self.position(self.text.index(words.replace("^", "")) + words.index("^"))

    def words(self, range):
        return self.text[self.offset(range.start) : self.offset(range.end)]

    def applied(self, edits):
        text = self.text
        for edit in sorted(edits, key=lambda edit: self.offset(edit.range.start), reverse=True):
            text = text[: self.offset(edit.range.start)] + edit.new_text + text[self.offset(edit.range.end) :]
        return text

    async def edit(self, old, new):
        """The first answer to the edit."""
        start = self.text.index(old)
        change = types.TextDocumentContentChangePartial(
            types.Range(self.position(start), self.position(start + len(old))), new
        )
        self.text, self.version = self.text.replace(old, new, 1), self.version + 1
        identifier = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))
        while True:
            answer = await asyncio.wait_for(self.client.published.get(), 60)
            if (answer.uri, answer.version) == (self.uri, self.version):
                return list(answer.diagnostics)

    async def lenses(self):
        return await self.client.text_document_code_lens_async(types.CodeLensParams(self.id))

    async def settled(self):
        """The findings of the whole check, which the lenses wait for."""
        await self.lenses()
        return list(self.client.diagnostics[self.uri])

    async def hover(self, words):
        found = await self.client.text_document_hover_async(types.HoverParams(self.id, self.at(words)))
        return found and found.contents.value.replace("\\", "")

    async def fixes(self, found):
        params = types.CodeActionParams(self.id, found.range, types.CodeActionContext([found]))
        actions = await self.client.text_document_code_action_async(params)
        return {action.title: self.applied(action.edit.changes[self.uri]) for action in actions}


@pytest.fixture(params=["plain", "as saved on Windows"])
def text(request, fences):
    if request.param == "plain":
        return fences
    odd = fences.replace("needs a permit,", "🏠 needs\u2028a 𝔭ermit,").replace(
        "a front yard the", "a front yard 🌳 the"
    )
    return odd.replace("# An invented", "# An\x0cinvented").replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("old", "new", "code", "shown"),
    [
        ("when fence height", "when fence hieght", "unknown-name", "fence hieght"),
        ("Subsection B provides", "Subsection F provides", "missing-target", "Subsection F"),
        ("despite A", "despite Q", "missing-target", "Q"),
        ("limit is 6 feet", "limit is 6 acres", None, "6 acres"),
        ('yard is "front"', 'yard is "frnt"', None, '"frnt"'),
        ("limit is 6 feet", "limit is is", None, "is"),
        ("  outcome: fee", "  outcom: fee", "stray-formal", "outcom:"),
    ],
)
async def test_the_first_answer_has_the_fault_just_typed(client, fences, old, new, code, shown):
    file = File(client, fences.replace("needs a permit,", "🏠 needs\u2028a permit,").replace("\n", "\r\n"))
    first = [each for each in await file.edit(old, new) if each.severity == types.DiagnosticSeverity.Error]
    assert [file.words(each.range) for each in first] == [shown]
    assert code in (None, first[0].code)
    assert await file.edit(new, old) == []


async def test_findings_move_with_their_lines_and_distant_ones_follow(client, text):
    file = File(client, text.replace("when temporary", "when temporery"))
    assert [each.code for each in await file.settled()] == ["unknown-name"]
    assert [file.words(each.range) for each in await file.edit("A lot on", "A lot\nthat lies\non")] == ["temporery"]
    await file.edit("fact: temporary", "fact: temporery")
    assert await file.settled() == []
    client.text_document_did_close(types.DidCloseTextDocumentParams(file.id))


async def test_quick_fixes(client, text):
    file = File(client, text.replace("when temporary", "when temporery"))
    assert await file.fixes((await file.settled())[0]) == {'Change to "temporary"': text}
    file = File(client, text.replace("Subsection B provides", "Subsection B(4) provides"))
    fixes = await file.fixes((await file.settled())[0])
    assert len(fixes) == 2
    for mended in fixes.values():
        assert await File(client, mended).settled() == []
        assert "\r" not in text or not re.search("[^\r]\n", mended)


async def test_a_warning_can_be_dismissed(client, fences):
    file = File(client, fences.replace("fence or hedge", "fence"))
    mended = (await file.fixes((await file.settled())[0]))["Dismiss this finding, with a reason"]
    assert await File(client, mended.replace("because: ", "because: So enacted.")).settled() == []


async def test_hover(client, text):
    file = File(client, text)
    assert "These need no permit:\n\n(1) A fence of 3 feet" in await file.hover("Subsection ^B provides")
    assert "§ 5-3A" in await file.hover("despite ^A")
    assert "erratum reads this as § 5-2B(3)" in await file.hover("see § 5-^2B(7)")
    assert "between a house and its street" in await file.hover("In a fr^ont yard")
    assert "How tall will the fence be?" in await file.hover("when fence hei^ght")
    assert "Decided by § 5-3A and § 5-3B" in await file.hover("expect height li^mit")
    assert await file.hover("The ground bet^ween") is None


async def test_the_law_s_words_stay_words_in_a_hover(client, fences):
    file = File(client, fences.replace("These need", "[These](http://x) <b>need</b>"))
    found = await client.text_document_hover_async(types.HoverParams(file.id, file.at("Subsection ^B provides")))
    assert r"\[These\](http://x) \<b\>" in found.contents.value


@pytest.mark.parametrize(
    ("cursor", "target", "uses"),
    [
        ("Subsection ^B provides", "^B. These", ["Subsection B"]),
        ("under 5-2^B(2)", "^(2) A fence", ["Subsection B(1) through (3)", "5-2B(2)"]),
        ("^A. No fence", "^A. No fence", ["§ 5-3A and B", "A"]),
        ("when ^temporary", "fact: ^temporary", ["temporary"]),
        ("a cor^ner lot see", "^CORNER LOT", ["corner lot"]),
    ],
)
async def test_targets_and_who_cites_them(client, text, cursor, target, uses):
    file = File(client, text)
    found = await client.text_document_definition_async(types.DefinitionParams(file.id, file.at(cursor)))
    assert [each.range.start for each in found] == [file.at(target)]
    params = types.ReferenceParams(types.ReferenceContext(False), file.id, file.at(cursor))
    assert [file.words(each.range) for each in await client.text_document_references_async(params)] == uses


@pytest.mark.parametrize(
    ("typed", "label", "completed", "absent"),
    [
        ("  only: when fence h", "fence height", "  only: when fence height", "fee"),
        ("  rule: ", "height limit", "  rule: height limit", "yard"),
        ("  only: when yard is ", '"rear"', '  only: when yard is "rear"', "feet"),
        ('  only: when yard is "s', '"side"', '  only: when yard is "side"', '"rear"'),
        ("  fact: lot, an area in square f", "square feet", "  fact: lot, an area in square feet", "fee"),
        ("  only: when fence height > 3 in", "inches", "  only: when fence height > 3 inches", "feet"),
        ("  exempt: from ", "B", "  exempt: from B", "yard"),
        ("  exempt: from 5-2B(", "5-2B(2)", "  exempt: from 5-2B(2)", "5-3A"),
        ("  rule: fee is $1\n    sub", "subject to", "    subject to", "despite"),
        ("  fact: lot, yes or no\n    ask: Is it?\n    ass", "assume:", "    assume:", "ask:"),
        ("example: One\n  given ", "yard", "  given yard", "fee"),
        ("  exe", "exempt:", "  exempt:", "fact:"),
        ("🌳 See § 5-2", "5-2B(1)", "🌳 See § 5-2B(1)", "5-3"),
    ],
)
async def test_completion_on_a_half_typed_line(client, fences, typed, label, completed, absent):
    file = File(client, fences.replace("C. The fee", f"{typed}\n\nC. The fee"))
    found = await client.text_document_completion_async(types.CompletionParams(file.id, file.at(f"{typed}^\n\nC.")))
    items = {item.label: item for item in found.items}
    assert f"\n{completed}\n" in file.applied([items[label].text_edit])
    assert absent not in items


async def test_rename(client, text):
    file = File(client, text)
    cursor = file.at("when ya^rd")
    assert (
        await client.text_document_prepare_rename_async(types.PrepareRenameParams(file.id, cursor))
    ).placeholder == "yard"
    renamed = await client.text_document_rename_async(types.RenameParams(file.id, cursor, "side of lot"))
    assert file.applied(renamed.changes[file.uri]) == re.sub(r"(fact:|when|by|given) yard", r"\1 side of lot", text)


@pytest.mark.parametrize(
    ("cursor", "name", "reason"),
    [("when ya^rd", "Fee", "already declared"), ("when ya^rd", "this or that", "cannot be a name"),
     ("when ya^rd", "a, b", "cannot be a name"), ("despite ^A", "B", "ordc renumber"),
     ("when ^temporary", "fence height <", "cannot be a name"), ("fact: fence ^height", "height", "has an error")],
)  # fmt: skip
async def test_an_unsafe_rename_is_refused(client, fences, cursor, name, reason):
    file = File(client, fences.replace("from A when fence", "A when fence"))
    with pytest.raises(JsonRpcException, match=reason):
        await client.text_document_rename_async(types.RenameParams(file.id, file.at(cursor), name))
    assert not [each for each in client.messages if each.type == types.MessageType.Error]


async def test_outline_and_folding(client, text):
    file = File(client, text)
    top = await client.text_document_document_symbol_async(types.DocumentSymbolParams(file.id))
    assert [each.name for each in top] == ["§ 5-1", "§ 5-2", "§ 5-3", "A low fence", "In front"]
    assert [each.name for each in top[1].children[1].children] == ["(1)", "(2)", "(3)"]
    assert file.words(top[1].children[1].range).endswith("the Town puts up.")
    folds = await client.text_document_folding_range_async(types.FoldingRangeParams(file.id))
    assert (file.at("^§ 5-2.").line, file.at("^C. Fences").line) in [(each.start_line, each.end_line) for each in folds]


async def test_highlighting(client, text):
    file = File(client, text)
    data = (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(file.id))).data
    legend, seen, line, start = client.served.capabilities.semantic_tokens_provider.legend.token_types, set(), 0, 0
    for down, across, length, kind in zip(data[::5], data[1::5], data[2::5], data[3::5], strict=True):
        line, start = line + down, across + (0 if down else start)
        seen.add(
            (file.words(types.Range(types.Position(line, start), types.Position(line, start + length))), legend[kind])
        )
    wanted = {("exempt:", "keyword"), ("fence height", "variable"), ("fee", "function"), ("feet", "type")}
    assert wanted | {("5-2B(7)", "macro"), ('"front"', "string"), ("HEDGE", "class")} <= seen


@pytest.mark.parametrize("ending", ["", "\n", "\n\n\n  "])
async def test_formatting(client, text, ending):
    file = File(client, text.replace("  fact: yard", "     fact:  yard").replace("| $5  |", "|$5|").rstrip() + ending)
    params = types.DocumentFormattingParams(file.id, types.FormattingOptions(2, True))
    assert file.applied(await client.text_document_formatting_async(params)).replace("\r", "") == text.replace("\r", "")


async def test_each_example_shows_its_result(client, text):
    file = File(client, text.replace("fee is $40", "fee is $45"))
    assert [lens.command.title for lens in await file.lenses()] == [
        "✓ Passes 1 expectation",
        "✗ Fails 1 of 2 expectations",
    ]
    whole = types.Range(types.Position(0, 0), types.Position(10_000, 0))
    hints = await client.text_document_inlay_hint_async(types.InlayHintParams(file.id, whole))
    assert [hint.label for hint in hints] == ["✓", "✓", "✗ in fact, fee is $40 because 5-3C"]
    assert hints[-1].position == file.at("fee is $45^")
    assert [each.code for each in await file.settled()] == ["example-failed"]
    await file.edit("is 6 feet", "is")
    assert "Not run" in (await file.lenses())[0].command.title


async def test_every_request_is_answered_at_any_point_in_typing(client, fences):
    for length in range(0, len(fences), 41):
        file = File(client, fences[: max(0, length - 30)])
        await file.edit(file.text, fences[:length])
        cursor = file.position(length)
        await client.text_document_hover_async(types.HoverParams(file.id, cursor))
        await client.text_document_completion_async(types.CompletionParams(file.id, cursor))
        await client.text_document_references_async(
            types.ReferenceParams(types.ReferenceContext(True), file.id, cursor)
        )
        await client.text_document_formatting_async(
            types.DocumentFormattingParams(file.id, types.FormattingOptions(2, True))
        )
        top = await client.text_document_document_symbol_async(types.DocumentSymbolParams(file.id))
        assert sum(each.name.startswith("§") for each in top) >= len(re.findall(r"\n§ 5-\d\.", file.text))
        client.text_document_did_close(types.DidCloseTextDocumentParams(file.id))
    assert not [each for each in client.messages if each.type == types.MessageType.Error]


@pytest.fixture
def chapter(client, code):
    return lambda name: File(client, (code / name).read_text(encoding="utf-8"), (code / name).as_uri())


def places(locations):
    return [(each.uri.rpartition("/")[2], each.range.start.line + 1) for each in locations]


async def test_a_chapter_is_read_with_the_others(client, chapter):
    signs = chapter("signs.ord")
    assert await signs.settled() == []
    assert [lens.command.title for lens in await signs.lenses()] == ["✓ Passes 1 expectation"]
    assert "§ 1-1B of general.ord** The fine is $50." in await signs.hover("fine in § 1-^1B")
    assert "Decided by § 1-1B of general.ord" in await signs.hover("2 * fi^ne")
    assert "A parcel of land" in await signs.hover("on a corner l^ot")
    for words, wanted in [
        ("fine in § 1-^1B", ("general.ord", 16)),
        ("when 1-1^A applies", ("general.ord", 12)),
        ("when lot a^rea", ("general.ord", 14)),
        ("for each si^gn", ("signs.ord", 8)),
    ]:
        found = await client.text_document_definition_async(types.DefinitionParams(signs.id, signs.at(words)))
        assert places(found) == [wanted]
    at = signs.at("when lot^ area")
    offered = await client.text_document_completion_async(types.CompletionParams(signs.id, at))
    assert [item.label for item in offered.items] == ["lot area"]


async def test_references_and_renaming_reach_every_file_that_means_the_same(client, chapter, code):
    general = chapter("general.ord")

    async def references(words):
        params = types.ReferenceParams(types.ReferenceContext(False), general.id, general.at(words))
        return places(await client.text_document_references_async(params))

    assert await references("B^. The fine") == [
        ("county.ord", 8),
        ("county.ord", 11),
        ("signs.ord", 6),
        ("signs.ord", 15),
    ]
    renamed = await client.text_document_rename_async(types.RenameParams(general.id, general.at("e: fi^ne"), "penalty"))
    assert {
        uri.rpartition("/")[2]: [edit.range.start.line + 1 for edit in edits] for uri, edits in renamed.changes.items()
    } == {
        "general.ord": [18, 19],
        "signs.ord": [18],
        "county.ord": [11],
    }
    with pytest.raises(JsonRpcException, match=r"already declared, on line 8 of signs\.ord"):
        await client.text_document_rename_async(types.RenameParams(general.id, general.at("e: fi^ne"), "signs"))


async def test_an_edit_shows_what_it_breaks_in_other_chapters_open_or_not(client, chapter, code):
    general = chapter("general.ord")
    await general.edit("fact: lot area,", "fact: lot size,")
    await general.settled()
    assert [each.code for each in client.diagnostics[(code / "signs.ord").as_uri()]] == ["unknown-name"] * 2
    signs = chapter("signs.ord")
    assert [signs.words(each.range) for each in await signs.settled()] == ["lot area"] * 2
    await general.edit("fact: lot size,", "fact: lot area,")
    assert await signs.settled() == []


async def test_a_chapter_saved_by_another_program_or_closed_unsaved_is_read_again(client, chapter, code):
    signs, general = chapter("signs.ord"), chapter("general.ord")
    await general.edit("fact: lot area,", "fact: lot size,")
    assert await signs.settled()
    client.text_document_did_close(types.DidCloseTextDocumentParams(general.id))
    assert await signs.settled() == []
    (code / "general.ord").write_text(general.text, encoding="utf-8")
    changes = [types.FileEvent(general.uri, types.FileChangeType.Changed)]
    client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(changes))
    assert await signs.settled()
