"""The HTTP API and the page, on a real server."""

import json
from base64 import b64encode
from hashlib import sha256
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest

from ecs_game.net.leaderboard.protocol import MAX_REQUEST_BYTES


@pytest.fixture
def table(request):
    return sha256(request.node.nodeid.encode()).hexdigest()[:20]


def test_it_is_healthy_and_on_loopback(server):
    status, health = server.request("GET", "/health")
    assert (status, health["status"]) == (200, "ok")
    assert server.address.startswith("http://127.0.0.1:")


def test_every_scored_mode_sorts_its_own_way(server, games, table):
    scored = [mode for mode in games.modes.values() if mode.scoring]
    assert {"theseus:story", "theseus:endless", "theseus:horde"} <= {mode.id for mode in scored}
    for mode in scored:
        entries = [("a", 5, 1), ("b", 9, 1), ("c", 5, 2), ("d", 2, 1), ("e", 5, 1)]
        for name, score, tiebreak in entries:
            assert server.post(name, score, mode=mode.id, tiebreak=tiebreak, table=table)[0] == 201
        entries.sort(key=lambda entry: mode.scoring.rank(*entry[1:]))
        assert server.rows(mode=mode.id, table=table) == [(*each[:2], False) for each in entries]
        assert server.request("GET", f"/?mode={mode.id}&table={table}")[0] == 200
    assert server.rows(mode="theseus:story", table=table, limit=1) == [("d", 2, False)]
    assert server.rows(mode="theseus:endless", table=table, limit=1) == [("b", 9, False)]
    assert server.rows(difficulty="hard", table=table) == []


def test_a_worse_score_never_replaces_a_better_one(server, table):
    for score in (7, 3, 9, 8):
        server.post("Ann", score, table=table)
        server.post("Ann", score, table=table, mode="theseus:story")
    assert server.rows(table=table) == [("Ann", 9, False)]
    assert server.rows(table=table, mode="theseus:story") == [("Ann", 3, False)]


def test_a_repeated_run_id_counts_once(server, table):
    first = server.post("Ann", 4, table=table, run_id=f"{table}/1")
    again = server.post("Bob", 90, table=table, run_id=f"{table}/1")
    assert (first[0], again[0], first[1]) == (201, 200, again[1])
    assert server.rows(table=table) == [("Ann", 4, False)]
    assert server.verdict(f"{table}/1") == first[1]


def test_each_day_has_a_table(server):
    for day in ("2031-01-01", "2031-01-02"):
        server.post(day, 100.25, mode="theseus:story", difficulty="beginner", table=day)
    query = {"mode": "theseus:story", "difficulty": "beginner"}
    assert server.standings(**query)["tables"] == ["2031-01-02", "2031-01-01"]
    assert server.rows(**query) == []
    assert server.rows(**query, table="2031-01-01") == [("2031-01-01", 100.25, False)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": ""}, "name"),
        ({"name": "   "}, "name"),
        ({"name": "x" * 31}, "name"),
        ({"name": "two\nlines"}, "U+000A"),
        ({"name": "a\0"}, "U+0000"),
        ({"name": "\u202eback"}, "U+202E"),
        ({"name": "\u3164\u200d"}, "seen"),
        ({"name": "\ud800"}, "JSON"),
        ({"name": 7}, "name"),
        ({"score": "7"}, "score"),
        ({"score": True}, "score"),
        ({"score": -1}, "score"),
        ({"score": 10**30}, "score"),
        ({"score": float("nan")}, "JSON"),
        ({"tiebreak": 1e300}, "tiebreak"),
        ({"mode": "theseus:endles"}, "theseus:endless"),
        ({"mode": "theseus:duel"}, "mode"),
        ({"difficulty": "brutal"}, "difficulty"),
        ({"run_id": "x" * 101}, "run_id"),
        ({"replay": "not base64!"}, "replay"),
        ({"table": "x" * 41}, "table"),
    ],
)
def test_a_bad_score_is_refused_with_its_cause(server, table, change, cause):
    status, answer = server.post(**{"name": "Ann", "score": 1, "table": table} | change)
    assert status in (400, 422)
    assert cause in answer["reason"]
    assert server.rows(table=table) == []


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("POST", "/v1/scores", b"", 400),
        ("POST", "/v1/scores", b"\xff\xfe\xfd", 400),
        ("POST", "/v1/scores", b"[]", 422),
        ("POST", "/v1/scores", b'{"mode": "theseus:endless"}', 422),
        pytest.param("POST", "/v1/scores", b'{"x":' + b"[" * 100_000, 400, id="nested"),
        ("GET", "/v1/scores", None, 422),
        ("GET", "/v1/scores?mode=theseus:story&limit=0", None, 422),
        ("GET", "/v1/scores?mode=theseus:story&limit=ten", None, 422),
        ("GET", "/v1/runs/none", None, 404),
        ("GET", "/elsewhere", None, 404),
        ("DELETE", "/v1/scores", None, 405),
    ],
)
def test_every_refusal_has_a_reason_in_json(server, method, path, body, expected):
    status, answer = server.request(method, path, body)
    assert (status, bool(answer["reason"])) == (expected, True)


def test_an_oversized_request_is_refused_whether_or_not_it_says_so(server):
    announced = {"Content-Length": str(MAX_REQUEST_BYTES + 1)}
    assert server.request("POST", "/v1/scores", headers=announced)[0] == 413
    status, answer = server.request("POST", "/v1/scores", iter([b" " * MAX_REQUEST_BYTES, b"{}"]))
    assert (status, "8 MiB" in answer["reason"]) == (413, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_on_windows_is_read(server, table, encoding):
    body = {"mode": "Theseus:Endless", "difficulty": "EASY", "name": " Zoe\u0308 ", "score": 3}
    text = json.dumps(body | {"table": table}, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert server.request("POST", "/v1/scores", text.encode(encoding))[0] == 201
    assert server.rows(table=table) == [("Zoë", 3, False)]


class _Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else "", data))


def test_names_stay_text_in_the_database_and_on_the_page(server):
    names = [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "'); DROP TABLE scores;--",
        '"&amp; {0} %s </bdi>',
        "007",
        "می\u200cروم",
        "迷" * 30,
    ]
    table = '"></title><b onclick=x>'
    for place, name in enumerate(names):
        assert server.post(name, 100 - place, table=table)[0] == 201
    assert [name for name, _, _ in server.rows(table=table)] == names

    page = _Parsed(
        server.request("GET", "/?" + urlencode({"mode": "theseus:endless", "table": table}))[1]
    )
    assert [text for tag, text in page.texts if tag == "bdi"] == names
    assert not {"script", "img", "b"} & set(page.tags)
    assert not {"onerror", "onclick"} & page.attributes
    [style] = [text for tag, text in page.texts if tag == "style"]
    policy = server.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert b64encode(sha256(style.encode()).digest()).decode() in policy
