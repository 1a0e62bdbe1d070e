import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp

from tests.support import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")
SERVER = pytest_lsp.ClientServerConfig(server_command=[sys.executable, "-m", "tarneeb_dsl", "lsp"])
OURS = """ruleset ours extends lebanese\r
replace define first_leader = dealer\r
rule high on bid\r
  overrides bids_rise\r
  must number>lowest_bid\r
"""


@pytest_lsp.fixture(config=SERVER, scope="module", loop_scope="module")
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(lsp.InitializeParams(lsp.ClientCapabilities()))
    yield
    await lsp_client.shutdown_session()


async def settled(client, uri):
    """The server answers in order, so after this request all that came before is published."""
    await client.text_document_hover_async(
        lsp.HoverParams(lsp.TextDocumentIdentifier(uri), lsp.Position(0, 0))
    )
    return client.diagnostics[uri]


async def opened(client, path, text):
    path.write_text(text)
    item = lsp.TextDocumentItem(path.as_uri(), "tarneeb-rules", 1, text)
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    await settled(client, item.uri)
    return lsp.TextDocumentIdentifier(item.uri)


def change(client, document, text):
    client.text_document_did_change(
        lsp.DidChangeTextDocumentParams(
            lsp.VersionedTextDocumentIdentifier(2, document.uri),
            [lsp.TextDocumentContentChangeWholeDocument(text)],
        )
    )


async def test_diagnostics_follow_typing_with_columns_in_utf16(client, tmp_path):
    line = '  ar "الهدف 🂡 هو {targt}"'
    text = f"ruleset ours extends tarneeb\nnote ملاحظة\n{line}\n"
    document = await opened(client, tmp_path / "قواعد الطاولة.rules", text)
    (found,) = client.diagnostics[document.uri]
    start = line.index("targt") + 1
    assert found.range == lsp.Range(lsp.Position(2, start), lsp.Position(2, start + 5))
    assert "Did you mean `target`?" in found.message
    change(client, document, text.replace("targt", "target"))
    assert not await settled(client, document.uri)


async def test_an_unsaved_change_reaches_the_files_that_extend_it(client, tmp_path):
    base = await opened(
        client, tmp_path / "base.rules", "ruleset base extends tarneeb\nstate n: int"
    )
    top = await opened(client, tmp_path / "top.rules", "ruleset top extends base\ndefine m = n + 1")
    assert not client.diagnostics[top.uri]
    change(client, base, "ruleset base extends tarneeb")
    assert "no value called `n`" in (await settled(client, top.uri))[0].message


@pytest.mark.parametrize(
    ("line", "column", "file", "declared"),
    [
        (3, 14, "auction", "rule bids_rise"),
        (4, 16, "auction", "option lowest_bid"),
        (2, 14, "auction", "move bid"),
        (1, 18, "tarneeb", "replace define first_leader"),
        (0, 24, "lebanese", "ruleset lebanese"),
    ],
)
async def test_definition_across_extends(client, tmp_path, line, column, file, declared):
    document = await opened(client, tmp_path / "ours.rules", OURS)
    place = await client.text_document_definition_async(
        lsp.DefinitionParams(document, lsp.Position(line, column))
    )
    (path,) = (ROOT / "rulesets").rglob(f"{file}.rules")
    assert place.uri == path.as_uri()
    assert path.read_text().splitlines()[place.range.start.line].startswith(declared)


async def test_hover_gives_the_handbook_words(client, tmp_path):
    text = "ruleset ours extends dealer_forced_bid\nrule free on call overrides dealer_must_bid"
    document = await opened(client, tmp_path / "ours.rules", text)
    hover = await client.text_document_hover_async(lsp.HoverParams(document, lsp.Position(1, 30)))
    assert "must bid 7" in hover.contents.value
    assert "للموز" in hover.contents.value


@pytest.mark.long
@pytest.mark.parametrize(
    ("typed", "wanted", "unwanted"),
    [
        ("rule r on ", {"bid", "call", "play"}, {"contract"}),
        ("rule r on bid\n  overrides bi", {"bids_rise"}, {"bid"}),
        ("rule r on bid\n  must (co", {"contract", "count", "number", "player"}, {"bids_rise"}),
        ("replace option ", {"target"}, {"contract"}),
        ("ru", {"rule", "replace"}, {"contract"}),
    ],
)
async def test_completion_in_a_file_with_mistakes(client, tmp_path, typed, wanted, unwanted):
    text = f"ruleset ours extends tarneeb\n{typed}"
    document = await opened(client, tmp_path / "ours.rules", text)
    end = lsp.Position(text.count("\n"), len(text.split("\n")[-1]))
    items = await client.text_document_completion_async(lsp.CompletionParams(document, end))
    assert {item.label for item in items} & (wanted | unwanted) == wanted


@pytest.mark.long
async def test_formatting(client, tmp_path):
    document = await opened(client, tmp_path / "ours.rules", OURS)
    params = lsp.DocumentFormattingParams(document, lsp.FormattingOptions(4, True))
    (edit,) = await client.text_document_formatting_async(params)
    assert edit.range == lsp.Range(lsp.Position(0, 0), lsp.Position(5, 0))
    assert edit.new_text.endswith("  must number > lowest_bid\n")
    change(client, document, "rule  (")
    assert not await client.text_document_formatting_async(params)
