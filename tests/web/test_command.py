import re
import signal
import subprocess
import sys

import httpx
import pytest

from ppstream import InputError, PpstreamError, StoreError
from ppstream.cli.serve import serve
from ppstream.web.app import listen


def test_serves_with_its_options_until_stopped(news_store):
    options = ["--port=0", "--method=volk", "--no-base", "--allowed-host=news.example"]
    command = [sys.executable, "-m", "ppstream", "serve", f"--store={news_store.path}", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            with httpx.Client(headers={"host": "news.example"}, trust_env=False, timeout=60) as web:
                query = url + "api/query?verb=warten&noun=Antwort&preposition=auf"
                assert web.get(query).json()["confidence"] is None
                rows = web.get(query + "&method=combined").json()["evidence"]
                assert not any("base" in row for row in rows)
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    with pytest.raises(PpstreamError, match=r"pip install '\.\[serve\]'"):
        serve()


def test_a_named_store_must_exist(tmp_path):
    with pytest.raises(StoreError):
        serve(tmp_path / "missing", port=0)


def test_a_port_in_use_names_the_fix():
    with listen("127.0.0.1", 0) as taken, pytest.raises(InputError, match="--port"):
        listen(*taken.getsockname())
