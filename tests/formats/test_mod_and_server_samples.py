"""A mod, a map and score databases of earlier versions. The samples are never made again."""

import shutil
from contextlib import closing
from pathlib import Path

from ecs_game.api import Health, Kind, Level, Prototype, Recording, Setup, Simulation, spawn
from ecs_game.api.testing import mod_code, play_out, sandbox_app
from ecs_game.frontend.asset_check import check_mods_assets
from ecs_game.net import protocol
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.page import Page
from ecs_game.net.leaderboard.protocol import Submission, TableId

SAMPLES = Path(__file__).with_name("samples") / "0.1"


def test_the_mod_loads_whole_and_plays():
    app = sandbox_app(mods=[SAMPLES / "mod.zip"])
    check_mods_assets(app)
    assert app.mods == (("sample", "1.2.3"),)
    patched = app.catalog.get(Prototype, "theseus:big_slime")
    assert mod_code("sample").Thorns(0.5) in patched.components
    simulation = Simulation(app, Setup("theseus:endless"))
    assert simulation.world.resource(Level).title == "Cell"
    bat = spawn(simulation.world, "sample:bat", 60, 40)
    assert simulation.world.require(bat, Health).maximum > 0
    play_out(simulation, ticks=60)
    assert simulation.world.tick == 60


def test_a_mod_for_the_second_api_loads_whole_and_its_overlay_is_answered():
    app = sandbox_app(mods=[SAMPLES.with_name("0.2") / "mod.zip"])
    check_mods_assets(app)
    simulation, rules = Simulation(app, Setup("theseus:endless", 2)), mod_code("level_up").rules
    play_out(simulation, ticks=2400)
    experience = rules.experience_of(simulation.world, 0)
    assert (experience.level > 1, experience.offer) == (True, [])


def test_the_map_loads_whole_and_plays(games):
    simulation = Simulation(games, Setup("theseus:story", map=str(SAMPLES / "map/cell.tmx")))
    level = simulation.world.resource(Level)
    assert (level.title, level.ground.shape, (level.ground == 0).sum()) == ("Cell", (8, 8), 36)
    kinds = [thing.kind.removeprefix("theseus:") for thing in level.placements]
    assert kinds == ["start", "start", "slime", "torch", "lizard", "exit", "exit_gate", "chest"]
    things = simulation.world.query(Kind, Health)
    assert [health.maximum for _, kind, health in things if kind.id == "theseus:slime"] == [5]
    play_out(simulation, ticks=20)
    assert simulation.world.tick == 20


def test_the_score_database_is_read_whole_and_takes_more(games, tmp_path):
    path = Path(shutil.copy(SAMPLES / "leaderboard.sqlite", tmp_path))
    table = TableId("theseus:endless", "insane")
    with closing(ScoreDatabase(path, Page(games).scorings, Limits())) as database:
        assert database.counts() == {"scores": 4, "pending": 1}
        database.add(Submission(*table[:2], "Eve", 20), "here")
        standings = database.standings(table, 10)
        assert [(row.name, row.score, row.verified, row.pending) for row in standings.scores] == [
            ("Eve", 20, False, False),
            ("名前", 12.5, False, False),
            ("Ann", 1, True, False),
            ("Di", 1, False, True),
        ]
        assert [row.edition for row in standings.scores] == [2, 1, 1, 1]
        assert standings.tables == ["2031-05-06"]
        assert database.standings(table._replace(table="2031-05-06"), 10).scores[0].name == "Cy"
        assert Recording.from_bytes(database.next_to_rerun().replay).setup.difficulty == "insane"


def test_the_second_version_of_the_score_database_is_read(games, tmp_path):
    path = Path(shutil.copy(SAMPLES.with_name("0.2") / "leaderboard.sqlite", tmp_path))
    with closing(ScoreDatabase(path, Page(games).scorings, Limits())) as database:
        (row,) = database.standings(TableId("theseus:horde", "easy"), 10).scores
    assert (row.name, row.score, row.tiebreak, row.edition) == ("Zoë", 300, 5000, 2)


def test_games_and_servers_of_any_two_versions_can_tell_that_they_differ():
    assert protocol.encode(protocol.Hello(1, "", (), "", ""))[1:3] == b"\x00\x01"
    assert protocol.decode_reply(b"\x94\x01\xa2no\xc2\xa4more") == protocol.Refused("no")
