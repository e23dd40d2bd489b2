"""Each request of the Language Server Protocol that ordc answers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from ordc.base.diagnostics import OrdcError, Span
from ordc.base.words import counted
from ordc.editor.edits import Edit, text_at
from ordc.editor.highlighting import Role, highlights
from ordc.editor.layout import formatted
from ordc.editor.server import symbols
from ordc.editor.server.completion import completions
from ordc.editor.server.fixes import fixes
from ordc.editor.server.names import Named
from ordc.editor.server.open_files import Open, Server, as_shown, path_of
from ordc.editor.server.positions import Buffer, opened
from ordc.editor.server.renaming import rename
from ordc.editor.server.structure import Part, folds, outline
from ordc.editor.source import Source

_TOKEN_TYPES: dict[Role, str] = {
    "comment": "comment", "heading": "namespace", "marker": "namespace", "term": "class", "citation": "macro",
    "keyword": "keyword", "operator": "operator", "fact": "variable", "definition": "property", "outcome": "function",
    "number": "number", "unit": "type", "choice": "string", "words": "string",
}  # fmt: skip
_LEGEND = list(dict.fromkeys(_TOKEN_TYPES.values()))
_ITEM_KINDS = {
    "name": types.CompletionItemKind.Variable,
    "choice": types.CompletionItemKind.EnumMember,
    "unit": types.CompletionItemKind.Unit,
    "address": types.CompletionItemKind.Reference,
    "keyword": types.CompletionItemKind.Keyword,
}
_SYMBOL_KINDS = {
    "section": types.SymbolKind.Module,
    "provision": types.SymbolKind.Namespace,
    "term": types.SymbolKind.Class,
    "fact": types.SymbolKind.Variable,
    "list": types.SymbolKind.Array,
    "define": types.SymbolKind.Property,
    "outcome": types.SymbolKind.Function,
    "require": types.SymbolKind.Function,
}

server = Server()


def _file(params: Any) -> Open:
    if params.text_document.uri not in server.files:
        raise JsonRpcInvalidParams(f"{params.text_document.uri} is not open")
    return server.files[params.text_document.uri]


def _symbol(params: Any) -> tuple[Source, symbols.Symbol | None]:
    file = _file(params)
    source = server.current(file)
    return source, symbols.symbol_at(source, file.buffer.cursor(params.position))


def _locations(places: list[symbols.Place]) -> list[types.Location]:
    views = {source: server.view(source) for source in {each.source for each in places}}
    return [types.Location(views[source][0], views[source][1].range(span)) for source, span in places]


def _refusal(message: str) -> JsonRpcException:
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    buffer = opened(item.text, path_of(item.uri), server.workspace.position_codec)
    server.put(item.uri, item.version, buffer, is_edit=False)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    buffer = _file(params).buffer
    for change in params.content_changes:
        buffer = buffer.changed(change)
    server.put(params.text_document.uri, params.text_document.version, buffer, is_edit=True)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        if change.uri not in server.files:
            server.recheck(Path(path_of(change.uri)).resolve())


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
    file = _file(params)
    asked = file.buffer.span(params.range)
    return [
        types.CodeAction(
            fix.title,
            types.CodeActionKind.QuickFix,
            [as_shown(file.buffer, found)],
            is_preferred=not index and found.replacement is not None,
            edit=types.WorkspaceEdit({file.uri: [file.buffer.text_edit(fix.edit)]}),
        )
        for found in file.diagnostics
        if found.span and found.span.line <= asked.end_line and asked.line <= found.span.end_line
        for index, fix in enumerate(fixes(file.source.document, found))
    ]


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    source, symbol = _symbol(params)
    if not symbol or not (words := symbols.explained(source, symbol)):
        return None
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, words), _file(params).buffer.range(symbol.span))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location]:
    source, symbol = _symbol(params)
    return _locations(symbols.defined_at(source, symbol) if symbol else [])


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(params: types.ReferenceParams) -> list[types.Location]:
    source, symbol = _symbol(params)
    places = symbols.used_at(source, symbol) if symbol else []
    places += symbols.defined_at(source, symbol) if symbol and params.context.include_declaration else []
    return _locations(sorted(places, key=lambda each: (each.source.path, each.span)))


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "§", "("]))
def completion(params: types.CompletionParams) -> types.CompletionList:
    file = _file(params)
    items = [
        types.CompletionItem(
            offer.text,
            kind=_ITEM_KINDS[offer.kind],
            detail=offer.detail or None,
            sort_text=f"{index:06}",
            text_edit=file.buffer.text_edit(Edit(span, offer.text)),
        )
        for index, (span, offer) in enumerate(completions(file.source, file.buffer.cursor(params.position)))
    ]
    return types.CompletionList(True, items)


def _named(params: Any) -> tuple[Source, Named]:
    source, symbol = _symbol(params)
    if isinstance(symbol, symbols.Cited):
        raise _refusal('To change a provision\'s number, use "ordc renumber".')
    if not isinstance(symbol, Named):
        raise _refusal("Only the name of a fact, a list, an item, a definition or an outcome can be renamed.")
    return source, symbol


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
    buffer, span = _file(params).buffer, _named(params)[1].span
    return types.PrepareRenamePlaceholder(buffer.range(span), " ".join(text_at(buffer.lines, span).split()))


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename_name(params: types.RenameParams) -> types.WorkspaceEdit:
    try:
        edits = rename(*_named(params), params.new_name)
    except OrdcError as error:
        raise _refusal(error.diagnostics[0].message) from None
    views = ((*server.view(source), made) for source, made in edits.items())
    return types.WorkspaceEdit({uri: [*map(buffer.text_edit, made)] for uri, buffer, made in views})


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbol(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    buffer = _file(params).buffer

    def shown(part: Part) -> types.DocumentSymbol:
        whole = types.Range(buffer.position(part.label.line, 1), buffer.line_end_position(part.last_line))
        kind, parts = _SYMBOL_KINDS.get(part.kind, types.SymbolKind.Event), [*map(shown, part.parts)]
        return types.DocumentSymbol(part.name, kind, whole, buffer.range(part.label), part.detail, children=parts)

    return [*map(shown, outline(buffer.source.document))]


@server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
def folding_range(params: types.FoldingRangeParams) -> list[types.FoldingRange]:
    return [types.FoldingRange(first - 1, last - 1) for first, last in folds(_file(params).source.document)]


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(_LEGEND, []))
async def semantic_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
    file = _file(params)
    await server.checked(file)
    data: list[int] = []
    line, start = 1, 0
    for span, role in await server.aside(highlights, file.source):
        first, end = (file.buffer.character(span.line, column) for column in (span.column, span.end_column))
        step = first - start if span.line == line else first
        data += [span.line - line, step, end - first, _LEGEND.index(_TOKEN_TYPES[role]), 0]
        line, start = span.line, first
    return types.SemanticTokens(data)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    buffer = _file(params).buffer
    try:
        return [*map(buffer.text_edit, _changed_lines(buffer, formatted(buffer.source)))]
    except OrdcError as error:
        found = error.diagnostics[0]
        message = f"Not formatted: on line {found.span.line if found.span else 1}, {found.message}."
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))
        return []


def _changed_lines(buffer: Buffer, text: str) -> Iterator[Edit]:
    """One edit of the whole text would move the cursor."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", each) for each in (buffer.source.text, text))
    for change, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if change != "equal":
            stop = (end + 1, 1) if end < len(buffer.lines) else (end, len(buffer.lines[-1]) + 1)
            yield Edit(Span(*min((start + 1, 1), stop), *stop), "".join(new[first:last]))


@server.feature(types.TEXT_DOCUMENT_CODE_LENS)
async def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
    file = _file(params)
    checked = await server.checked(file)
    titles = {}
    for _, span, expectations, faults in checked.trials:
        total = counted(len(expectations), "expectation")
        titles[span.line] = f"✗ Fails {len(faults)} of {total}" if faults else f"✓ Passes {total}"
    unrun = "Not run until the errors are mended"
    return [
        types.CodeLens(file.buffer.range(each.lines[0].span), types.Command(titles.get(each.span.line, unrun), ""))
        for each in file.source.document.statements
        if each.keyword == "example"
    ]


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hint(params: types.InlayHintParams) -> list[types.InlayHint]:
    file = _file(params)
    asked = file.buffer.span(params.range)
    hints = []
    for title, _, spans, faults in (await server.checked(file)).trials:
        said = {fault.span: fault.message.removeprefix(f"{title}: ") for fault in faults}
        # A fault in working something out, such as a zero divisor, stands at its rule and not at an expectation.
        elsewhere = next((words for span, words in said.items() if span not in spans), "")
        for span in spans:
            if asked.line <= span.end_line <= asked.end_line and (span in said or not elsewhere):
                label = f"✗ {said[span]}" if span in said else "✓"
                hints.append(types.InlayHint(file.buffer.line_end_position(span.end_line), label, padding_left=True))
    return hints
