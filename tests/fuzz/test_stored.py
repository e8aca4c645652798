"""Saves, recordings, settings and scores. The trees are packed with a true checksum."""

import contextlib
import json
import struct
from hashlib import sha256

import msgspec
import zstandard

from ecs_game.api import InputError, Recording, Replay, Score, Setup, Simulation
from ecs_game.api.testing import play_out
from ecs_game.games.theseus.descent import chronicle
from ecs_game.storage.scores import ScoreBook
from ecs_game.storage.settings import settings_document

RUNS = [
    Setup("theseus:endless", 4, options={"wave": 12}),
    Setup("theseus:story", 1),
    Setup("theseus:duel", 1),
    Setup("theseus:descent", 1),
    Setup("calcula:quest", 1),
    Setup("calcula:journey", 1),
    Setup("party:adventure", 1),
    Setup("party:squares", 1),
    Setup("party:carnival", 1),
]
HEADER = 54  # bytes
ZSTANDARD = b"\x28\xb5\x2f\xfd"


def opened(value, key=None):
    """The value with the MessagePack and Zstandard inside it laid open too."""
    if isinstance(value, dict):
        return {k: opened(v, key if key == "resources" else k) for k, v in value.items()}
    if isinstance(value, list):
        return [opened(each) for each in value]
    if isinstance(value, bytes) and value.startswith(ZSTANDARD):
        with contextlib.suppress(zstandard.ZstdError):  # unless it leans on another keyframe
            return {"zstandard": opened(zstandard.decompress(value), "objects")}
    if isinstance(value, bytes) and value and key in ("objects", "resources"):
        return {"msgpack": opened(msgspec.msgpack.decode(value))}
    return value


def closed(value):
    if isinstance(value, list):
        return [closed(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "msgpack" in value:
        return msgspec.msgpack.encode(closed(value["msgpack"]))
    if "zstandard" in value and isinstance(inner := closed(value["zstandard"]), bytes):
        return zstandard.compress(inner, 1)
    return {key: closed(each) for key, each in value.items()}


def file_of(case, tag):
    if isinstance(case, bytes):
        return case
    payload = closed({"zstandard": {"msgpack": case}})
    checksum = sha256(b"\0\1" + payload).digest()
    return struct.pack("<8s4sHQ", b"DAEDALUS", tag, 1, len(payload)) + checksum + payload


def samples_of(files):
    return [files[0], *(opened(file[HEADER:])["zstandard"]["msgpack"] for file in files)]


def played(games, setup, ticks, *, record):
    simulation = Simulation(games, setup, record=record)
    play_out(simulation, ticks=ticks)
    return simulation


@contextlib.contextmanager
def any_error_but_memory():
    """A forged world may break a game's rules, which is an error in play, like any other.

    It must not hang, exhaust memory or end the process.
    """
    try:
        yield
    except MemoryError:
        raise
    except Exception:
        pass


def test_saves(fuzz, games):
    def load(case):
        simulation = Simulation.load(games, file_of(case, b"SNAP"))
        simulation.state_hash()
        with any_error_but_memory():
            for _ in range(2):
                simulation.step()

    fuzz(
        load, samples_of([played(games, run, 150, record=False).save() for run in RUNS]), rounds=120
    )


def test_recordings(fuzz, games):
    def load(case):
        replay = Replay(games, Recording.from_bytes(file_of(case, b"RECD")), resync=True)
        for _ in range(8):
            replay.step()

    recordings = [played(games, run, 6, record=True).recording() for run in RUNS]
    fuzz(load, samples_of([each.to_bytes() for each in recordings]), rounds=80)


def fuzz_document(fuzz, file, read):
    """A damaged document is set aside with a notice, which is its way of being refused."""
    sample = file.read_bytes()

    def load(case):
        for old in file.parent.glob(f"{file.name}*"):
            old.unlink()
        data = case if isinstance(case, bytes) else json.dumps(case).encode()
        file.write_bytes(data)
        if notices := read():
            assert file.with_name(f"{file.name}.damaged-1").read_bytes() == data
            raise InputError(notices[0])

    fuzz(load, [sample, json.loads(sample)])


def test_settings(fuzz, home):
    def read():
        document = settings_document()
        assert 0 <= document.read().master_volume <= 1
        return document.notices

    settings_document().update(lambda kept: kept.bindings.update({"daedalus:up": {"keys": ["W"]}}))
    fuzz_document(fuzz, home / "settings.json", read)


def test_scores(fuzz, games, home):
    scored = [mode for mode in games.modes.values() if mode.scoring]

    def read():
        book = ScoreBook()
        for mode in scored:
            for entry in book.tables(mode, "easy")[""]:
                assert mode.scoring.describe(entry.value, entry.tiebreak)
            if book.notices:
                break
        return book.notices

    for mode in scored:
        ScoreBook().add(mode, "easy", Score(value=12, tiebreak=3), "Zoë", None)
    fuzz_document(fuzz, home / "scores.json", read)


def test_the_descents_chronicle(fuzz, games, home):
    run = chronicle.PastRun("2031-05-06", "theseus:medea", "easy", won=True, boons=["theseus:a"])

    def read():
        document = chronicle.chronicle_document()
        assert document.read().open_hardship >= 0
        chronicle.with_chronicle(Setup("theseus:descent"))
        chronicle.write_up(games.catalog, run, {"kills": 1})
        return document.notices

    chronicle.write_up(games.catalog, run, {"wins": 1, "theseus:harpy": 30})
    fuzz_document(fuzz, home / "theseus" / "chronicle.json", read)
