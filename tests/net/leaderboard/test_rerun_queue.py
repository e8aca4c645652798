"""The order of reruns, and what a failure costs. The clock jumps to whatever is due next."""

import asyncio
import errno
import selectors
import sqlite3
import sys
from pathlib import Path

import pytest

from ecs_game.api import InputError, Scoring
from ecs_game.core.envelope import RECORDING, Format
from ecs_game.net.leaderboard import service
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.net.leaderboard.rerun import judge
from ecs_game.net.leaderboard.rerun_queue import EXPRESS_SECONDS, MAX_FAILURES, RerunQueue
from ecs_game.net.leaderboard.verdict import OPENING, Job, Status, Verdict

DAY = 86_400
VERIFIED = Verdict(Status.VERIFIED)


class JumpingLoop(asyncio.SelectorEventLoop):
    now = 0.0

    def __init__(self):
        selector = selectors.SelectSelector()
        super().__init__(selector)
        selector.select = self.jump

    def jump(self, seconds):
        self.now += seconds
        return []

    def time(self):
        return self.now


class Trial:
    """A queue on a real database. A run's score is the seconds that its rerun takes."""

    def __init__(self, outcome=lambda: VERIFIED):
        scorings = {"a:b": Scoring(of=list, describe=str)}
        self.database, self.outcome = ScoreDatabase(":memory:", scorings, Limits()), outcome
        self.finished = {}

    async def query(self, function):
        await asyncio.sleep(0)
        return function(self.database)

    async def rerun(self, job):
        await asyncio.sleep(min(job.claim.score, job.seconds))
        if job.claim.score > job.seconds:
            return Verdict(Status.UNVERIFIED, timed_out=True)
        self.finished.setdefault(job.claim.name, []).append(asyncio.get_running_loop().time())
        return self.outcome()

    def run(self, seconds, *arrivals):
        """An arrival is a name and a length; one comes each second, all from one address."""

        async def main():
            queue = RerunQueue(self.query, self.rerun, Limits())
            task = asyncio.create_task(queue.run())
            for name, length in arrivals:
                claim = Submission("a:b", "easy", name, length, run_id=name, replay=bytes(length))
                self.database.add(claim, "a school")
                queue.wake()
                await asyncio.sleep(1)
            await asyncio.sleep(seconds)
            assert task.cancel()

        with asyncio.Runner(loop_factory=JumpingLoop) as runner:
            runner.run(main())
        return self

    def status(self, name):
        return self.database.receipt(name).status


def test_a_short_run_does_not_wait_for_long_ones_and_they_all_get_their_turn():
    long = [(f"long {number}", 600) for number in range(5)]
    trial = Trial().run(DAY, *long, ("short", 3), ("endless", 2000))
    assert trial.finished["short"] == [1 + EXPRESS_SECONDS + 3]
    assert [trial.finished[name] for name, _ in long] == [[600], [1200], [1800], [2400], [3000]]
    assert {trial.status(name) for name in trial.finished} == {"verified"}
    assert (trial.status("endless"), trial.database.counts()["pending"]) == ("unverified", 0)


@pytest.mark.parametrize(
    "fault",
    [Verdict(Status.PENDING, "it died"), OSError("no memory"), sqlite3.Error(), ValueError()],
)
def test_a_run_outlasts_the_servers_fault_and_holds_up_no_other(fault):
    outcomes = iter([fault, VERIFIED, fault, fault, VERIFIED])

    def outcome():
        if isinstance(result := next(outcomes), Exception):
            raise result
        return result

    trial = Trial(outcome).run(DAY, ("unlucky", 1), ("next", 1))
    assert trial.finished == {"unlucky": [1, 12, 33, 74], "next": [2]}
    assert (trial.status("unlucky"), trial.database.receipt("unlucky").reason) == ("verified", "")


def test_a_recording_that_always_fails_is_given_up_after_a_week():
    trial = Trial(lambda: Verdict(Status.PENDING, "it died")).run(30 * DAY, ("bad", 1))
    assert (trial.status("bad"), len(trial.finished["bad"])) == ("unverified", MAX_FAILURES)
    assert 6 * DAY < trial.finished["bad"][-1] < 9 * DAY


def test_a_broken_server_keeps_every_recording_until_it_is_mended():
    trial = Trial(lambda: Verdict(Status.PENDING, "it died", opened=False))
    trial.run(100 * DAY, ("Ann", 1))
    assert (trial.status("Ann"), trial.database.receipt("Ann").reason) == ("pending", "it died")
    trial.outcome = lambda: VERIFIED
    assert trial.run(2).status("Ann") == "verified"


@pytest.mark.parametrize("opened", [False, True])
def test_a_worker_that_dies_leaves_the_run_pending(monkeypatch, opened):
    script = f"import os; os.write(1, {OPENING * opened!r}); os._exit(9)"
    monkeypatch.setattr(service, "own_command", lambda *_: [sys.executable, "-c", script])
    verdict = asyncio.run(service._run_worker(Job(Submission("a:b", "easy", "Ann", 1), 1, 256)))
    assert (verdict.status, verdict.opened) == ("pending", opened)


def test_a_recording_is_not_blamed_for_an_old_server_or_its_disk(games, short_run, monkeypatch):
    def claim(data):
        return Submission("theseus:endless", "insane", "Ann", 1, replay=data)

    later = Format(RECORDING.name, RECORDING.tag, RECORDING.version + 1).pack(short_run.tape)
    assert judge(games, claim(later)).status == "pending"

    def fail(*_, **__):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="Input/output"):
        patch.setattr(Path, "open", fail)
        judge(games, claim(short_run.to_bytes()))
