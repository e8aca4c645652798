"""The process that reruns one recording: a `Job` on standard input, a `Verdict` on its output."""

import math
import os
import sys
import time
from contextlib import suppress
from threading import Lock, Thread
from typing import NoReturn

import msgspec

from ecs_game.net.leaderboard.verdict import OPENING, Job, Status, Verdict
from ecs_game.net.operating_system import on_stdin_closed

_GRACE_SECONDS = 5
_answering = Lock()


def main() -> None:
    """An exception leaves its traceback in the server's log, and the run pending."""
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=Job)
    on_stdin_closed(lambda: os._exit(1))
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr

    def answer(verdict: Verdict) -> NoReturn:
        with _answering:
            pipe.write(msgspec.json.encode(verdict))
            pipe.flush()
            os._exit(0)  # taking a world apart is a waste of time

    def answer_when_out_of_time() -> None:
        while time.process_time() < deadline:
            time.sleep(0.1)
        reason = f"the rerun took more than {job.seconds} s"
        answer(Verdict(Status.UNVERIFIED, reason, timed_out=True))

    if sys.platform != "win32":
        os.nice(10)
    _limit(RLIMIT_DATA=job.megabytes * 2**20, RLIMIT_CORE=0)
    from ecs_game.assembly import create_app
    from ecs_game.core.parallel import use_one_thread
    from ecs_game.net.leaderboard.rerun import judge, try_mode

    use_one_thread()
    app = create_app()
    try_mode(app, job.claim.mode)
    pipe.write(OPENING)
    pipe.flush()

    # Processor time, so that a busy machine is not held against the run.
    deadline = time.process_time() + job.seconds
    Thread(target=answer_when_out_of_time, daemon=True).start()
    _limit(RLIMIT_CPU=math.ceil(deadline) + _GRACE_SECONDS)  # a kernel can keep that thread waiting
    try:
        verdict = judge(app, job.claim)
    except MemoryError:
        if sys.platform != "linux":  # where no limit holds, it is the machine that ran out
            raise
        verdict = Verdict(Status.UNVERIFIED, "the rerun needs more memory than it is allowed")
    answer(verdict)


def _limit(**limits: int) -> None:
    if sys.platform != "win32":
        import resource

        for name, most in limits.items():
            with suppress(ValueError, OSError):  # a stricter one is in force, or macOS declines
                resource.setrlimit(getattr(resource, name), (most, most))
