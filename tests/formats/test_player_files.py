"""What each release stored opens, whole. The samples are never changed or made again."""

import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest
import zstandard

from ecs_game.api import InputError, Recording, Replay, SaveSlot, Score, Simulation, create_app
from ecs_game.api.sweeps import sweep
from ecs_game.api.testing import play_out
from ecs_game.experiments.result_files import ResultFile
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning import exchange
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.skills.curriculum import Curriculum
from ecs_game.games.theseus.descent.chronicle import chronicle_document
from ecs_game.mods.discovery import choices_document
from ecs_game.net.leaderboard.client import ScoreClient
from ecs_game.storage.scores import ScoreBook
from ecs_game.storage.settings import settings_document

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("samples/*/expected.json"))
HOMES = sorted(Path(__file__).parent.glob("samples/*/home*"))

NEW_RULES = """
[entity."theseus:hero"]
Movement = { speed = 60 }
Health = { maximum = 400 }

[quest."calcula:main".difficulties]
easy = { extra_tiers = 2.0, damage = 3.0 }

[party_rules."party:main"]
word_seconds = 3

[party_level."party:easy"]
easy_tier = 4

[floor."party:main"]
first_warning = 4.0
"""


def online_memory():
    from ecs_game.frontend.online.memory import Memory

    return Memory(None)._document


DOCUMENTS = {
    "settings.json": settings_document,
    "scores.json": lambda: ScoreBook()._document,
    "mods.json": choices_document,
    "calcula/profiles.json": profiles._document,
    "theseus/chronicle.json": chronicle_document,
    "online.json": online_memory,
    "online_scores.json": lambda: ScoreClient()._document,
    "unsent/scores.json": lambda: ScoreClient()._outbox._document,
}


def samples(kind):
    return [
        pytest.param(release, name, facts, id=f"{release.name}-{name}")
        for release in RELEASES
        for name, facts in json.loads((release / "expected.json").read_bytes())[kind].items()
    ]


def missing(old, new, path=""):
    """The places where `new` lacks something of `old`. It may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in missing(old[key], new.get(key), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return missing(dict(enumerate(old)), dict(enumerate(new)), path)
    return [] if old == new else [path]


def facts_of(simulation):
    world = simulation.world
    facts = {"tick": world.tick, "outcome": world.outcome, "stats": simulation.stats()}
    return json.loads(json.dumps(facts))


def state_in(save):
    """Read with none of the engine's code."""
    state = msgspec.msgpack.decode(zstandard.decompress(save[54:]))["snapshot"]
    for id, packed in state["resources"].items():
        state["resources"][id] = msgspec.msgpack.decode(packed)
    for part in state["parts"].values():
        part["objects"] = part["objects"] and msgspec.msgpack.decode(part["objects"])
    return state


def watched(app, file):
    replay = Replay(app, Recording.from_bytes(file.read_bytes()), resync=True)
    while not replay.finished:
        replay.step()
    return replay


@pytest.fixture(scope="module")
def changed_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "rules.toml").write_text(NEW_RULES)
    return create_app({"tuning": lambda app: app.add_assets(folder)})


def test_the_latest_release_has_a_sample_of_every_file_and_every_saved_mode(games):
    home = RELEASES[-1] / "home"
    assert {file.relative_to(home).as_posix() for file in home.rglob("*.json")} == set(DOCUMENTS)
    saved = json.loads((RELEASES[-1] / "expected.json").read_bytes())["saves"]
    assert set(saved) == {id for id, mode in games.modes.items() if mode.saves}


@pytest.mark.parametrize(("release", "mode", "facts"), samples("saves"))
def test_a_save_opens_whole_and_plays_on(games, home, release, mode, facts):
    shutil.copytree(release / "home", home)
    old = (home / f"saves/{mode.replace(':', '-')}.ecssnap").read_bytes()
    simulation = SaveSlot(mode).load(games)
    assert missing(facts, facts_of(simulation)) == []
    assert missing(state_in(old), state_in(simulation.save())) == []
    play_out(simulation, ticks=30)
    ticks = Simulation.load(games, simulation.save()).recording().ticks
    assert ticks == simulation.world.tick
    assert ticks == facts["tick"] + 30 or simulation.world.outcome == "won"


@pytest.mark.parametrize(("release", "name", "facts"), samples("recordings"))
def test_a_recording_ends_as_it_did_even_after_its_rules_have_changed(
    games, changed_games, release, name, facts
):
    assert missing(facts, facts_of(watched(games, release / name).simulation)) == []
    replay = watched(changed_games, release / name)
    assert replay.diverged_at is not None
    assert missing(facts, facts_of(replay.simulation)) == []


@pytest.mark.parametrize(("release", "name", "facts"), samples("recordings"))
def test_a_recording_is_watched_in_the_window_after_its_rules_have_changed(
    open_window, changed_games, release, name, facts
):
    window = open_window(changed_games, (800, 600))
    replay = Replay(changed_games, Recording.from_bytes((release / name).read_bytes()), resync=True)
    window.shell.internals.director.watch_replay(replay)
    play = window.play
    play.speed = 4
    for _ in range(1000):
        if window.shell.scene is play:
            window.frames(50, 0.1)
    assert (replay.finished, play.world.outcome) == (True, facts["outcome"])
    assert type(window.shell.scene).__name__ == "Results"


@pytest.mark.parametrize(
    ("sample", "name"),
    [
        pytest.param(sample, name, id=f"{sample.parent.name}-{sample.name}-{name}")
        for sample in HOMES
        for name in DOCUMENTS
        if (sample / name).exists()
    ],
)
def test_a_document_is_rewritten_with_nothing_lost_and_a_newer_one_is_left_alone(
    display, home, sample, name
):
    shutil.copytree(sample, home)
    file, document = home / name, DOCUMENTS[name]()
    old = json.loads(file.read_bytes())
    document.update(lambda kept: None)
    new = json.loads(file.read_bytes())
    assert (missing(old | {"version": new["version"]}, new), document.notices) == ([], [])

    file.write_text(newer := json.dumps(new | {"version": new["version"] + 1}))
    for attempt in (document.read, lambda: document.update(lambda kept: None)):
        with pytest.raises(InputError, match="update the game"):
            attempt()
    assert file.read_text() == newer


def keys_of(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_of, value.values()))
    return set().union(*map(keys_of, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_gains_no_field_without_a_higher_version_and_a_sample(display, home, name):
    samples = [sample / name for sample in HOMES if (sample / name).exists()]
    shutil.copytree(samples[-1].parents[name.count("/")], home)
    DOCUMENTS[name]().update(lambda kept: None)
    new = json.loads((home / name).read_bytes())
    olds = [json.loads(sample.read_bytes()) for sample in samples]
    first = next(old for old in olds if old["version"] == new["version"])
    assert keys_of(new) == keys_of(first)


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_a_sweeps_rows_are_read_whole_and_another_version_leaves_them_alone(games, tmp_path, name):
    path = Path(shutil.copy(RELEASES[1] / name, tmp_path))
    stored = path.read_bytes()
    rows = ResultFile(path, re.search("v1-[0-9a-f]+", stored.decode())[0], ["difficulty"]).read()
    assert [(row["difficulty"], row["ticks"], row["waves"][0]["wave"]) for row in rows] == [
        ("easy", 600, 1),
        ("hard", 600, 1),
    ]
    with pytest.raises(InputError, match="version of the game"):
        sweep(games, "theseus:endless", [1], difficulties=["easy", "hard"], ticks=600, out=path)
    assert path.read_bytes() == stored


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_score_still_has_its_recording(games, home, release):
    shutil.copytree(release / "home", home)
    mode = games.mode("theseus:endless")
    (entry,) = ScoreBook().tables(mode, "easy")[""]
    (score,) = mode.scoring.of(watched(games, entry.recording_path).simulation.world)
    assert (entry.name, entry.value) == ("Zoë", score.value)


def test_a_score_of_earlier_rules_is_marked_and_never_pushed_out(games, home, open_window):
    from ecs_game.api.view import scores_screen

    shutil.copytree(RELEASES[0] / "home", home)
    mode = games.mode("theseus:endless")
    for wave in range(20, 32):
        ScoreBook().add(mode, "easy", Score(value=wave), "Eve", None)
    entries = ScoreBook().tables(mode, "easy")[""]
    assert [(each.name, each.edition) for each in entries] == [("Eve", 2)] * 10 + [("Zoë", 1)]
    window = open_window(games, (1280, 720))
    window.shell.push(scores_screen(window.shell, mode.id, "easy"))
    window.frames()
    window.shell.scene.menu.focus = next(
        place for place, item in enumerate(window.shell.scene.menu.items) if "Zoë" in item.label
    )
    window.frames()
    assert window.shows("(edition 1)") and not window.shows("(edition 2)")


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_benchmark_result_can_still_be_compared(cli, release):
    compared = cli("compare", release / "bench.json", release / "bench.json")
    assert (compared.returncode, "daedalus:step_physics" in compared.stdout) == (0, True)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
def test_calculas_records_open_in_place_and_from_their_export(games, home, release):
    curriculum = Curriculum(games.catalog)
    exchange.merge(curriculum, exchange.RECORDS(release / "calcula-records.json"))
    merged = Learner("Zoë").pupil()
    shutil.copy(release / "home/calcula/records.sqlite", home / "calcula")
    assert Learner("Zoë").pupil() == merged
    standing = merged.estimate.standing("calcula:clocks")
    assert (merged.estimate.grade, standing.right, standing.asked) == (4, 1, 2)
    assert [task.skills for task in merged.tasks] == [["calcula:coins"]]
