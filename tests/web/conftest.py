import os
import shutil
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from ppstream.web.app import listen, make_app, make_server, url_of

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@contextmanager
def running(app):
    server = make_server(app)
    with listen("127.0.0.1", 0) as listener:
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    """Starts a real server on loopback, and gives its URL."""
    with ExitStack() as servers:
        yield lambda *args, **kwargs: servers.enter_context(running(make_app(*args, **kwargs)))


@pytest.fixture(scope="module")
def dated_store(new_store, news):
    store = new_store()
    store.ingest_texts(news, date="2026-01-10", source="Talbote")
    later = [
        f"{opening} Streit um {noun} {verb}."
        for opening in ("Der", "Ein", "Dieser", "Ihr")
        for noun in ("Geld", "Land", "Wasser", "Zölle", "Renten")
        for verb in ("dauert", "endet")
    ]
    hostile = "😀😀 Sie warten auf Godot, ruft <img src=x onerror=alert(1)> laut."
    store.ingest_texts([*later, hostile], date="2026-03-10", source="<b>Bote</b>")
    return store


@pytest.fixture(scope="module")
def url(dated_store):
    with running(make_app(dated_store)) as url:
        yield url


@pytest.fixture(scope="module")
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    """Chromium, or with PPSTREAM_FIREFOX=PATH, that Firefox."""
    expect.set_options(timeout=30_000)
    if firefox := os.environ.get("PPSTREAM_FIREFOX"):
        with sync_playwright() as playwright:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        return
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a breach of the CSP, or a request to another host."""
    page, faults = browser.new_page(), []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    page.on("console", on_console)
    page.on("request", on_request)
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert not faults
