"""Writes one sample of each stored format into a new folder under tests/formats/samples.

Run it for a release that changes a format: `.venv/bin/python scripts/format_samples.py 0.2`.
The samples of earlier releases are never made again, since the tests prove that they still open.
"""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from ecs_game.api import App, Document, Recording, SaveSlot, Setup, Simulation, create_app
from ecs_game.api.sweeps import sweep
from ecs_game.api.testing import play_out
from ecs_game.frontend.online.memory import Remembered, Ticket
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning import exchange
from ecs_game.games.calcula.learning.assigning import assign_skills
from ecs_game.games.calcula.learning.estimate import Mark
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Marked
from ecs_game.games.calcula.skills.curriculum import Curriculum
from ecs_game.games.theseus.descent import chronicle
from ecs_game.mods.discovery import choices_document
from ecs_game.net.leaderboard.client import Copy, ScoreClient
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.page import Page
from ecs_game.net.leaderboard.protocol import Row, Standings, Submission
from ecs_game.storage.scores import ScoreBook
from ecs_game.storage.settings import Binding, settings_document

SAMPLES = Path(__file__).resolve().parent.parent / "tests/formats/samples"

_NAME = "Zoë"
_SAVED_AT = {
    "calcula:quest": 40,
    "calcula:journey": 20,
    "calcula:drill": 5,
    "party:adventure": 60,
    "party:carnival": 3600,
}  # ticks; others are saved at 400
_RECORDED = (
    (Setup("theseus:endless", 4, options={"wave": 20}), "random"),
    (Setup("calcula:quest", 1), "bot"),
    (Setup("party:adventure", 1), "bot"),
    (Setup("party:squares", 1, "insane"), "random"),
)


def main(folder: Path) -> None:
    folder.mkdir()
    os.environ["ECS_GAME_HOME"] = str(home := folder / "home")
    app = create_app()
    expected = {"saves": _saves(app), "recordings": _recordings(app, folder)}
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
    bench = [sys.executable, "-m", "ecs_game", "bench", "stage", "--ticks", "100", "--json"]
    (folder / "bench.json").write_bytes(subprocess.check_output(bench))
    _scores(app)
    _documents(home)
    _chronicle(app)
    _records(app, folder)
    _score_database(app, folder)
    _sweep_rows(app, folder)
    for leftover in (*folder.rglob(".*"), *home.rglob("*.previous")):
        leftover.unlink()


def _facts(simulation: Simulation) -> dict[str, Any]:
    world = simulation.world
    return {"tick": world.tick, "outcome": world.outcome, "stats": simulation.stats()}


def _saves(app: App) -> dict[str, Any]:
    facts = {}
    for mode in app.modes.values():
        if mode.saves:
            simulation = Simulation(app, Setup(mode.id, 1), record=True)
            play_out(simulation, ticks=_SAVED_AT.get(mode.id, 400))
            SaveSlot(mode.id).save(simulation)
            facts[mode.id] = _facts(simulation)
    return facts


def _recordings(app: App, folder: Path) -> dict[str, Any]:
    facts = {}
    for setup, player in _RECORDED:
        simulation = Simulation(app, setup, record=True)
        play_out(simulation, player)
        name = f"{setup.mode.replace(':', '-')}.ecsrec"
        (folder / name).write_bytes(simulation.recording().to_bytes())
        facts[name] = _facts(simulation)
    return facts


def _scores(app: App) -> None:
    simulation = Simulation(app, Setup("theseus:endless", 1), record=True)
    play_out(simulation, "idle")
    mode, recording = simulation.mode, simulation.recording()
    assert mode.scoring
    (score,) = mode.scoring.of(simulation.world)
    entry = ScoreBook().add(mode, "easy", score, _NAME, recording)
    proof = Recording(recording.tape.without_keyframes()).to_bytes()
    client = ScoreClient()
    client.enqueue(
        Submission(mode.id, "easy", _NAME, score.value, score.tiebreak, "", entry.run_id, proof)
    )
    standings = Standings([Row(_NAME, score.value, True, score.tiebreak, entry.day)])
    url = "http://127.0.0.1:8000/v1/scores?mode=theseus:endless&difficulty=easy"
    client._document.update(lambda kept: kept.tables.update({url: Copy(standings, 1.8e9)}))


def _chronicle(app: App) -> None:
    simulation = Simulation(app, Setup("theseus:descent", 1, "insane"))
    play_out(simulation, "novice")
    world, hero = simulation.world, "theseus:theseus"
    chronicle.write_up(
        app.catalog, chronicle.past_run(world, hero), chronicle.figures_of(world, hero)
    )


def _records(app: App, folder: Path) -> None:
    curriculum, learner = Curriculum(app.catalog), Learner(_NAME, app.catalog)
    learner.set("grade", "4")
    for right in (True, False):
        learner.keep(Marked(Mark(day=1, topic="calcula:clocks", right=right, text="What time?")))
    assign_skills(curriculum, ["calcula:coins"], _NAME)
    exchange.export(curriculum).rename(folder / "calcula-records.json")


def _score_database(app: App, folder: Path) -> None:
    path = folder / "leaderboard.sqlite"
    with closing(ScoreDatabase(path, Page(app).scorings, Limits())) as database:
        database.add(Submission("theseus:horde", "easy", _NAME, 300, 5000), "here")


def _sweep_rows(app: App, folder: Path) -> None:
    for name in ("rows.csv", "rows.jsonl"):
        out = folder / name
        sweep(app, "theseus:endless", [1], difficulties=["easy", "hard"], ticks=600, out=out)


def _documents(home: Path) -> None:
    settings = {"difficulty": "hard", "detail": "low", "large_text": True, "shake": False}
    settings |= {"music_volume": 0.25, "name": _NAME, "score_server": "127.0.0.1:8000"}
    settings |= {"bindings": {"daedalus:up": Binding(["I"], ["y"])}}
    settings_document().update(lambda kept: vars(kept).update(settings))
    choices_document().update(lambda kept: kept.enabled.update(thorns="thorns"))
    record = profiles.Record(3, 2, [True, False, True])
    profile = profiles.Profile(["calcula:sums"], {"calcula:sums": record}, pictures=False)
    profiles.change(_NAME, lambda kept: vars(kept).update(vars(profile)))
    ticket = Ticket("theseus:online", "127.0.0.1", "ABCD", "sample", 1.8e9)
    Document(home / "online.json", Remembered, version=1).update(
        lambda kept: vars(kept).update(name=_NAME, address="127.0.0.1", size=4, ticket=ticket)
    )


if __name__ == "__main__":
    if len(sys.argv) != 2 or (SAMPLES / sys.argv[1]).exists():
        sys.exit("Give the name of a release that has no samples yet.")
    main(SAMPLES / sys.argv[1])
