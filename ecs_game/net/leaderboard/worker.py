"""The process that reruns one recording: a `Job` on standard input, a `Verdict` on its output."""

import os
import sys
from contextlib import redirect_stdout, suppress
from threading import Thread

import msgspec

from ecs_game.net.leaderboard.verdict import Job, Status, Verdict


def main() -> None:
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=Job)
    Thread(target=_end_with_the_server, daemon=True).start()
    _confine(job)
    try:
        with redirect_stdout(sys.stderr):
            from ecs_game.assembly import create_app
            from ecs_game.net.leaderboard.rerun import judge

            verdict = judge(create_app(), job.claim)
    except MemoryError:
        verdict = Verdict(Status.UNVERIFIED, "the rerun needs more memory than it is allowed")
    sys.stdout.buffer.write(msgspec.json.encode(verdict))
    sys.stdout.buffer.flush()
    os._exit(0)  # taking a world apart is a waste of time


def _confine(job: Job) -> None:
    """The server keeps the clock too, which on Windows is the only limit."""
    if sys.platform != "win32":
        import resource

        os.nice(10)
        for kind, most in (
            (resource.RLIMIT_DATA, job.megabytes * 2**20),
            (resource.RLIMIT_CPU, job.seconds + 1),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # a stricter limit is in force already
                resource.setrlimit(kind, (most, most))


def _end_with_the_server() -> None:
    """The server holds the pipe open, so it closes even if the server is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
