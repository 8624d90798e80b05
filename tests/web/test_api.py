import httpx
import pytest

from ppstream import Store
from ppstream.web.guard import MAX_BODY, MAX_TEXT, MAX_URL, Hosts

TUPLE = {"verb": "wartet", "noun": "Tage", "preposition": "auf", "object": "Züge"}
PAIR = {"word": "warten", "preposition": "auf"}


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=60, **options)


def test_query_answers_as_the_library_does(client, dated_store):
    answer = client.get("/api/query", params={**TUPLE, "examples": 2}).json()
    decision = dated_store.query(*TUPLE.values())
    assert (answer["attachment"], answer["evidence"]) == ("verb", decision.evidence)
    assert len(answer["examples"]["verb"]) == 2


def test_offsets_count_code_points(client):
    text = "😀 Sie ruft uns aus Berlin an. Es regnet."
    answer = client.post("/api/annotate", json={"text": text}).json()
    (pp,) = answer["pps"]
    assert text[pp["start"] : pp["end"]] == "aus Berlin"
    words = {text[word["start"] : word["end"]]: word["lemma"] for word in answer["words"]}
    assert words == {"ruft": "anrufen", "Berlin": "Berlin", "regnet": "regnen"}
    assert len(answer["sentences"]) == 2


def test_the_views_of_a_word(client):
    (profile,) = client.get("/api/profile", params={"word": "wartete"}).json()
    assert (profile["word"], profile["prepositions"][0]["word"]) == ("warten", "auf")
    assert len(client.get("/api/examples", params={**PAIR, "limit": 3}).json()) == 3
    months = client.get("/api/trend", params=PAIR).json()["months"]
    assert [month["month"] for month in months] == ["2026-01", "2026-03"]
    assert client.get("/api/rising").json()[0]["word"] == "Streit"


def test_stats_do_not_tell_where_the_store_is(client, dated_store):
    response = client.get("/api/stats")
    assert response.json()["sentences"] == dated_store.stats()["sentences"]
    assert str(dated_store.path) not in response.text


def test_an_unknown_word_gets_near_matches(client):
    response = client.get("/api/profile", params={"word": "Antwrot"})
    assert (response.status_code, response.json()["suggestions"]) == (404, ["Antwort"])


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/api/query?verb=a&noun=b&preposition=in&method=dice", 400, "Unknown method"),
        ("/api/query?verb=a&noun=b&preposition=in&min_confidence=nan", 422, "min_confidence"),
        ("/api/query?verb=a", 422, "noun"),
        ("/api/profile?word=", 400, "Give a word"),
        ("/api/profile?word=%00", 400, "Give a word"),
        ("/api/profile?word=warten&limit=101", 422, "limit"),
        ("/api/rising?month=1999-01", 400, "spans 2026-01 to 2026-03"),
        ("/api/annotate", 405, "/docs"),
        ("/static/missing.js", 404, "/docs"),
        pytest.param("/api/stats?" + "a" * MAX_URL, 414, "at most", id="long URL"),
    ],
)
def test_a_refusal_names_its_cause(client, path, status, message):
    response = client.get(path)
    assert response.status_code == status
    assert message in response.json()["error"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        pytest.param(b'{"text": ""}', 200, id="empty"),
        pytest.param(b'{"text": "%s"}' % (rb"\ud83d\ude00" * MAX_TEXT), 200, id="longest"),
        pytest.param(b'{"text": "%s"}' % (b"a" * (MAX_TEXT + 1)), 422, id="too long"),
        pytest.param(rb'{"text": "\ud83d"}', 422, id="half a character"),
        pytest.param(rb'{"text": "", "\ud83d": 1}', 422, id="half a character as a field"),
        pytest.param(b'{"text": ', 422, id="cut off"),
        pytest.param(b"\xff\xfe\xfd", 400, id="not UTF-8"),
        pytest.param(b" " * (MAX_BODY + 1), 413, id="large"),
        pytest.param([b" " * MAX_BODY, b" "], 413, id="large, in chunks"),
        pytest.param([b'{"text": ', b'"Gut."}'], 200, id="small, in chunks"),
    ],
)
def test_bodies(client, body, status):
    json = {"content-type": "application/json"}
    assert client.post("/api/annotate", content=body, headers=json).status_code == status


def test_examples_of_a_pp_that_is_not_there(client):
    response = client.post("/api/annotate/examples", json={"text": "Es regnet.", "pp": 0})
    assert response.status_code == 400


def test_a_foreign_host_header_is_refused(client):
    response = client.get("/api/stats", headers={"host": "elsewhere.example"})
    assert response.status_code == 400
    assert "--allowed-host" in response.json()["error"]
    assert "default-src 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("bound", "header", "allowed"),
    [
        ("127.0.0.1", "LocalHost:9", True),
        ("127.0.0.1", "[::1]:9", True),
        ("127.0.0.1", "news.example:443", True),
        ("127.0.0.1", "localhost.example", False),
        ("127.0.0.1", "x@localhost", False),
        ("127.0.0.1", "", False),
        ("127.0.0.1", "192.0.2.1", False),
        ("192.0.2.1", "192.0.2.1:9", True),
        ("0.0.0.0", "192.0.2.1:9", True),
        ("0.0.0.0", "elsewhere.example", False),
    ],
)
def test_which_hosts_are_allowed(bound, header, allowed):
    assert Hosts(bound, ["News.example"]).allow(header) is allowed


def test_without_a_store_the_base_decides(serve):
    url = serve(Store())
    assert get(url + "api/stats").json()["has_store"] is False
    assert get(url + "api/query", params=TUPLE).json()["attachment"] == "verb"
    response = get(url + "api/profile?word=warten")
    assert response.status_code == 409
    assert "ppstream ingest" in response.json()["error"]
