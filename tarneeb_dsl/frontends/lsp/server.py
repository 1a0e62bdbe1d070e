"""Speaks the Language Server Protocol."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from tarneeb_dsl import __version__
from tarneeb_dsl.app.edit.document import Document
from tarneeb_dsl.diagnostics import Diagnostic, Source, Span
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.pipeline import format_source
from tarneeb_dsl.store import plain_newlines

server = LanguageServer("tarneeb-dsl", __version__, lsp.TextDocumentSyncKind.Full)

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "file": lsp.CompletionItemKind.Module,
    "option": lsp.CompletionItemKind.Constant,
    "add": lsp.CompletionItemKind.EnumMember,
    **dict.fromkeys(("function", "define"), lsp.CompletionItemKind.Function),
}


@lru_cache(maxsize=32)
def _analysed(source: Source, unsaved: tuple[Source, ...]) -> Document:
    return Document(source, DiskStore({it.path: it.text for it in unsaved}))


def _open_files() -> list[str]:
    return [document.uri for document in server.workspace.text_documents.values()]


def _source(uri: str) -> Source:
    text = server.workspace.get_text_document(uri).source
    return Source(to_fs_path(uri) or uri, plain_newlines(text))


def _document(uri: str) -> Document:
    return _analysed(_source(uri), tuple(map(_source, _open_files())))


def _units(text: str) -> int:
    """The length of a text in the units that the editor counts columns in."""
    encoding, size = _UNITS[server.workspace.position_encoding or "utf-16"]
    return len(text.encode(encoding, "surrogatepass")) // size


def _position(source: Source, offset: int) -> lsp.Position:
    place = Span(source, offset, offset)
    return lsp.Position(place.line - 1, _units(source.text[offset - place.column + 1 : offset]))


def _offset(source: Source, position: lsp.Position) -> int:
    lines = source.text.split("\n")
    start = sum(len(line) + 1 for line in lines[: position.line])
    units = 0
    for letter in "".join(lines[position.line : position.line + 1]):
        if (units := units + _units(letter)) > position.character:
            break
        start += 1
    return min(start, len(source.text))


def _range(span: Span) -> lsp.Range:
    return lsp.Range(_position(span.source, span.start), _position(span.source, span.end))


def _location(span: Span) -> lsp.Location:
    path = span.source.path
    opened = (uri for uri in _open_files() if (to_fs_path(uri) or uri) == path)
    return lsp.Location(next(opened, None) or Path(path).absolute().as_uri(), _range(span))


def _diagnostic(found: Diagnostic, document: Document) -> lsp.Diagnostic:
    """A mistake that lies in another file is shown at the nearest place in this one."""
    span, related = document.where_to_show(found)
    is_error = found.severity == "error"
    return lsp.Diagnostic(
        _range(span),
        f"{found.message}\n{found.hint}".strip(),
        severity=lsp.DiagnosticSeverity.Error if is_error else lsp.DiagnosticSeverity.Warning,
        source="tarneeb-dsl",
        related_information=[
            lsp.DiagnosticRelatedInformation(_location(label.span), label.message)
            for label in related
        ],
    )


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _publish(params: lsp.DidChangeTextDocumentParams | None = None) -> None:
    """Any open file may extend the one that changed."""
    _analysed.cache_clear()
    for uri in _open_files():
        document = _document(uri)
        found = [_diagnostic(it, document) for it in document.diagnostics]
        server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found))


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _close(params: lsp.DidCloseTextDocumentParams) -> None:
    server.text_document_publish_diagnostics(
        lsp.PublishDiagnosticsParams(params.text_document.uri, [])
    )
    _publish()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION)
def _complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    document = _document(params.text_document.uri)
    found = document.completions(_offset(document.source, params.position))
    return [
        lsp.CompletionItem(
            name, kind=_KINDS.get(what, lsp.CompletionItemKind.Variable), detail=what
        )
        for name, what in found.items()
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    document = _document(params.text_document.uri)
    text = document.hover(_offset(document.source, params.position))
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text)) if text else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    document = _document(params.text_document.uri)
    span = document.definition(_offset(document.source, params.position))
    return _location(span) if span else None


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    source = _source(params.text_document.uri)
    try:
        text = format_source(source)
    except RulesError:
        return []
    whole = _range(Span(source, 0, len(source.text)))
    return [] if text == source.text else [lsp.TextEdit(whole, text)]
