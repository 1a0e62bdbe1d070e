import pytest

from tests.frontends.server import browsers
from tests.frontends.server.servers import server_in_a_thread


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with server_in_a_thread(tmp_path_factory.mktemp("tables")) as running:
        yield running


@pytest.fixture(autouse=True)
def browsers_are_closed(monkeypatch):
    opened, connect = [], browsers.Browser.__init__

    def connect_and_note(browser, *arguments, **keywords):
        connect(browser, *arguments, **keywords)
        opened.append(browser)

    monkeypatch.setattr(browsers.Browser, "__init__", connect_and_note)
    yield
    for browser in opened:
        browser.close()
