"""A mod hears of each step of a run: once, and in order."""

import subprocess
import sys

import pytest

from ecs_game.api import (
    AI,
    Command,
    Damage,
    Health,
    InputError,
    Kind,
    Outcome,
    Position,
    Setup,
    Simulation,
    create_app,
    spawn,
)
from ecs_game.api.testing import run
from ecs_game.games.theseus import api as theseus
from ecs_game.games.theseus.api import (
    Boss,
    BossDied,
    BossPhaseEntered,
    ChestOpened,
    RunEnded,
    SignRead,
    StageEntered,
    WaveBegan,
    WaveCleared,
    hero_of,
)

EVENTS = [
    cls
    for cls in map(vars(theseus).get, theseus.__all__)
    if isinstance(cls, type) and cls.__doc__.startswith("An event")
]
FOURTH_STAGE = """
[stage.crypt]
map = "theseus:nest.tmx"
[story."theseus:main"]
stages.append = ["crypt"]
"""
_heard = []


def listen(app):
    for event in EVENTS:
        app.on(event, lambda world, each: _heard.append(each))
    for base in theseus.SOLO_MODES:
        app.extend_mode(base, id=base.replace("theseus", "mine"), title="Mine")


@pytest.fixture(scope="module")
def app():
    return create_app({"mine": listen})


@pytest.fixture
def heard():
    _heard.clear()
    return _heard


def begin(app, mode, **options):
    simulation = Simulation(app, Setup(mode, options=options))
    simulation.world.require(hero_of(simulation.world), Health).shielded = True
    return simulation


def names(events):
    return [type(event).__name__ for event in events]


def test_the_module_needs_no_window():
    program = "import sys, ecs_game.games.theseus.api; sys.exit('arcade' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("mode", ["theseus:story", "mine:story"])
def test_the_whole_story_in_order(app, heard, steps, mode):
    simulation = Simulation(app, Setup(mode))
    steps.die_and_retry(simulation)
    for _ in range(3):
        steps.finish_stage(simulation)
    run(simulation, 5)
    stage = "StageEntered BossWoke BossPhaseEntered BossDied BossDefeated StageFinished".split()  # noqa: SIM905
    assert names(heard) == ["StageEntered", "RunEnded", *stage * 3, "RunEnded"]
    assert [(e.stage, e.number, e.retry) for e in heard if isinstance(e, StageEntered)] == [
        ("theseus:nest", 1, False),
        ("theseus:nest", 1, True),
        ("theseus:scales", 2, False),
        ("theseus:hall", 3, False),
    ]
    assert (heard[1], heard[-1]) == (RunEnded(Outcome.LOST), RunEnded(Outcome.WON))
    assert heard[-2].ticks == simulation.world.resource(theseus.Story).splits[-1][1]


def test_loading_a_save_repeats_nothing_and_skips_nothing(app, heard, steps):
    simulation = Simulation.load(app, begin(app, "theseus:story", stage=3).save())
    steps.go_to(simulation, Boss, -90)
    ((boss, _),) = simulation.world.query(Boss)
    for share in (0.45, 0, 0.3, 0):
        simulation.world.send(Damage(boss, share * simulation.world.require(boss, Health).maximum))
        run(simulation, 2)
        simulation = Simulation.load(app, simulation.save())
    assert names(heard[:2]) == ["StageEntered", "BossWoke"]
    assert heard[2:] == [BossPhaseEntered(boss, phase) for phase in (1, 2, 3)]


@pytest.mark.parametrize("mode", [*theseus.SOLO_MODES, "mine:horde"])
def test_a_boss_tells_each_phase_once_and_its_death_in_every_mode(app, heard, mode):
    simulation = begin(app, mode)
    world, hero = simulation.world, hero_of(simulation.world)
    here = world.require(hero, Position)
    boss = spawn(world, "theseus:minotaur", here.x + 30, here.y)
    for share, phase in ((1, 1), (0.6, 1), (0.1, 3), (1, 1), (0.5, 2)):
        world.require(boss, Health).current = 2000 * share
        simulation.step()
        assert theseus.boss_phase(world, boss) == phase
    world.require(boss, Health).safe_until = 0
    world.send(Damage(boss, 1e6, source=hero))
    run(simulation, 2)
    assert [event for event in heard if not isinstance(event, StageEntered)] == [
        *(BossPhaseEntered(boss, phase) for phase in (1, 2, 3)),
        BossDied(boss, hero),
    ]


@pytest.mark.parametrize("mode", theseus.SOLO_MODES)
def test_a_chest_a_sign_and_a_fall_are_told_in_every_mode(app, heard, mode):
    simulation = begin(app, mode)
    world, hero = simulation.world, hero_of(simulation.world)
    x, y = world.require(hero, Position).x, world.require(hero, Position).y
    simulation.step()
    heard.clear()
    chest = spawn(world, "theseus:boss_chest", x + 4, y)
    simulation.step(Command.of(actions=["interact"]))
    (opened,) = heard
    assert (type(opened), opened.chest, opened.hero) == (ChestOpened, chest, hero)
    assert len([world.require(item, Kind) for item in opened.items]) == 4
    simulation.step()
    sign = world.spawn(Position(x, y), theseus.Sign("Hello"))
    run(simulation, 5, Command.of(actions=["interact"]))
    world.require(hero, Health).current = 0
    run(simulation, 5)
    assert heard[1:] == [SignRead(sign, hero), RunEnded(Outcome.LOST)]


def test_waves_begin_and_are_cleared_in_turn_across_saves(app, heard):
    simulation = begin(app, "theseus:endless")
    while len(heard) < 3:
        run(simulation, 80)
        simulation = Simulation.load(app, simulation.save())
        for entity, _ in simulation.world.query(AI):
            simulation.world.send(Damage(entity, 1e6))
    assert heard == [WaveBegan(1), WaveCleared(1), WaveBegan(2)]
    assert theseus.wave_reached(simulation.world) == 2


def test_the_horde_outlasted_and_a_duel_decided_end_their_runs(app, heard):
    run(Simulation(app, Setup("theseus:horde", overrides={"horde.main.seconds": 0.1})), 20)
    duel = Simulation(app, Setup("theseus:duel", overrides={"duel.main.points": 1}))
    duel.world.send(Damage(hero_of(duel.world, 1), 1e6, source=hero_of(duel.world)))
    run(duel, 5)
    assert heard == [RunEnded(Outcome.WON), RunEnded(Outcome.FINISHED)]


@pytest.mark.parametrize("mode", ["theseus:story", "mine:story"])
def test_an_added_stage_can_be_practised(modded, heard, steps, mode):
    app = modded(FOURTH_STAGE, listen)
    simulation = begin(app, mode, stage=4)
    steps.finish_stage(simulation)
    assert (heard[0].stage, heard[0].number, heard[-1].outcome) == ("mine:crypt", 4, Outcome.WON)
    assert simulation.mode.scoring.of(simulation.world) == []
    with pytest.raises(InputError, match="from 1 to 4"):
        begin(app, mode, stage=5)


def test_an_added_stage_is_in_the_menu(modded, open_window):
    window = open_window(modded(FOURTH_STAGE))
    for label in ("Theseus", "Story"):
        window.click(label)
    window.choose("Practise from stage")
    window.press("RIGHT", "RIGHT")
    window.choose("Start")
    assert theseus.stage_id(window.play.world) == "mine:crypt" and not window.play.saves
