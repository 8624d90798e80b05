"""Makes docs/screenshot.png. Needs the extra `dev`, and chromium on PATH.

The store holds only docs/sample-news.jsonl, so the picture shows no text of any corpus.
"""

import shutil
import sys
import tempfile
import threading
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from ppstream import Store
from ppstream.web.app import listen, make_app, make_server, url_of

DOCS = Path(__file__).resolve().parent.parent / "docs"
VIEW = {"text": "Die Bauern warten seit Tagen auf eine Antwort aus dem Ministerium.", "pp": 1}
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


def photograph(url: str, chromium: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET.split())
        page = browser.new_page(viewport={"width": 1180, "height": 700})
        page.goto(f"{url}#/?{urlencode(VIEW)}")
        page.wait_for_selector(".arc")
        page.screenshot(path=DOCS / "screenshot.png", full_page=True)


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("There is no chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder, listen("127.0.0.1", 0) as listener:
        store = Store(folder)
        store.ingest(DOCS / "sample-news.jsonl")
        server = make_server(make_app(store, "combined"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            photograph(url_of(listener), chromium)
        finally:
            server.should_exit = True
            thread.join()


if __name__ == "__main__":
    main()
