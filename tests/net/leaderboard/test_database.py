"""What the tables show, and the limits, with no server in between."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import InputError, Scoring
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import BusyError, Limits, UploadBudget
from ecs_game.net.leaderboard.presenting import verified_then_not
from ecs_game.net.leaderboard.protocol import MAX_REQUEST_BYTES, Submission, TableId
from ecs_game.net.leaderboard.verdict import Status, Verdict
from ecs_game.net.rate_limits import RateLimiter, address_key

SCORING = Scoring(of=lambda world: [], describe=lambda value, tiebreak: "")
TABLE = TableId("a:b", "easy")


def opened(path=":memory:", **limits):
    return ScoreDatabase(path, {"a:b": SCORING}, Limits(**limits))


def claim(name, score, replay=None):
    return Submission("a:b", "easy", name, score, 0.0, replay=replay)


def enter(database, name, score, *fingerprints):
    database.add(claim(name, score, b"x" if fingerprints else None), "here")
    if fingerprints:
        verdict = Verdict(Status.VERIFIED, fingerprints=list(fingerprints))
        database.settle(database.next_to_rerun(), verdict)


def plain(rows):
    return [(row.name, row.score, row.verified) for row in rows]


@given(
    st.lists(st.tuples(st.sampled_from("abcdefg"), st.integers(0, 30), st.booleans()), max_size=30),
    st.integers(1, 8),
)
def test_the_best_verified_scores_always_have_their_places(entries, limit):
    database = opened()
    for number, (name, score, verified) in enumerate(entries):
        enter(database, name, score, *[str(number)] * verified)
    standings = database.standings(TABLE, limit)
    best = {name: score for name, score, verified in sorted(entries) if verified}
    shown = plain(standings.scores)
    assert len(shown) <= limit
    assert shown == sorted(shown, key=lambda row: -row[1])
    assert [row[1] for row in shown if row[2]] == sorted(best.values(), reverse=True)[:limit]
    assert all(score > best.get(name, -1) for name, score, verified in shown if not verified)
    if entries:  # nor does an honest player on another processor vanish
        leaders = [rows[0].score for rows in verified_then_not(standings) if rows]
        assert max(leaders) == max(score for _, score, _ in entries)


def test_a_claim_in_the_same_name_does_not_hide_a_verified_score():
    database = opened()
    enter(database, "Ann", 5, "run")
    enter(database, "Ann", 999)
    assert plain(database.standings(TABLE, 10).scores) == [("Ann", 999, False), ("Ann", 5, True)]


def test_copies_of_one_run_cannot_crowd_out_another():
    database = opened()
    enter(database, "Ann", 5, "modest")
    for number in range(10):
        enter(database, f"copy {number}", 50, "great")
    names = [row.name for row in database.standings(TABLE, 3).scores]
    assert names == ["copy 0", "copy 1", "Ann"]


def test_an_excluded_run_gives_its_place_back():
    database = opened()
    enter(database, "Ann", 5)
    database.add(claim("Ann", 50, b"x"), "here")
    assert database.standings(TABLE, 10).scores[0].pending
    database.settle(database.next_to_rerun(), Verdict(Status.EXCLUDED, "mods"))
    assert plain(database.standings(TABLE, 10).scores) == [("Ann", 5, False)]


def test_senders_take_turns_and_the_queue_is_bounded():
    database = opened(waiting_per_sender=3, waiting_bytes=10)
    for name in "abc":
        database.add(claim(name, 1, b"x"), "eager")
    with pytest.raises(BusyError, match="this address"):
        database.add(claim("d", 1, b"x"), "eager")
    with pytest.raises(BusyError, match="too many"):
        database.add(claim("e", 1, b"x" * 8), "large")
    database.add(claim("z", 1, b"x"), "patient")
    order = []
    while waiting := database.next_to_rerun():
        order.append(waiting.name)
        database.settle(waiting, Verdict(Status.UNVERIFIED))
    assert order == ["a", "z", "b", "c"]
    assert database.counts() == {"scores": 4, "pending": 0}


def test_a_full_server_still_takes_a_recording():
    database = opened(scores=1)
    enter(database, "a", 1)
    with pytest.raises(BusyError, match="full"):
        enter(database, "b", 1)
    enter(database, "c", 2, "run")
    assert [row.name for row in database.standings(TABLE, 10).scores] == ["c", "a"]


@pytest.mark.parametrize("kind", ["later", "foreign", "rubbish"])
def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path, kind):
    path = tmp_path / "scores.sqlite"
    if kind == "later":
        opened(path).close()
    with closing(sqlite3.connect(path)) as other:
        other.executescript("CREATE TABLE more (x); PRAGMA user_version = 99")
    if kind == "rubbish":
        path.write_text("a shopping list\n" * 100)
    before = path.read_bytes()
    cause = {"later": "version 99", "foreign": "not a Daedalus", "rubbish": "not a database"}
    with pytest.raises(InputError, match=cause[kind]):
        opened(path)
    assert path.read_bytes() == before


def test_the_rate_is_counted_for_each_sender_and_recovers():
    rate = RateLimiter(60)
    assert [rate.allows("a", now=0) for _ in range(61)] == [True] * 60 + [False]
    assert rate.allows("b", now=0)
    assert [rate.allows("a", now=1) for _ in range(2)] == [True, False]


def test_an_ipv6_subscriber_is_one_sender():
    assert (
        address_key("2001:db8::1")
        == address_key("2001:db8::ffff:2")
        != address_key("2001:db8:1::1")
    )
    assert address_key("::ffff:192.0.2.1") == address_key("192.0.2.1")


def test_one_sender_cannot_take_all_the_room_for_uploads():
    uploads = UploadBudget()
    with uploads.reserve("a", 2 * MAX_REQUEST_BYTES):
        with pytest.raises(BusyError), uploads.reserve("a", 5000):
            pass
        with uploads.reserve("a", 200), uploads.reserve("b", MAX_REQUEST_BYTES):
            pass
    with uploads.reserve("a", MAX_REQUEST_BYTES):
        pass


def test_a_verdict_does_not_undo_a_moderator(tmp_path):
    with closing(opened(tmp_path / "scores.sqlite")) as database:
        database.add(claim("Minos", 50, b"x"), "here")
        waiting = database.next_to_rerun()
        with closing(sqlite3.connect(tmp_path / "scores.sqlite")) as moderator, moderator:
            moderator.execute("UPDATE scores SET status = 'excluded', shown = 0")
        database.settle(waiting, Verdict(Status.VERIFIED, fingerprints=["run"]))
        assert database.standings(TABLE, 10).scores == []
        assert database.next_to_rerun() is None
