"""What Theseus tells a new player, in the real window."""

import pytest

from ecs_game.api import Damage, Setup
from ecs_game.games.theseus.bosses import BossDefeated
from ecs_game.games.theseus.hero import hero_of


@pytest.fixture
def begin(open_window):
    """On the smallest canvas."""

    def start(mode, **options):
        window = open_window(size=(800, 480))
        window.shell.settings.large_text = True
        window.shell.start(Setup(mode, 1, options=options))
        window.frames(30)
        return window

    return start


def test_each_control_is_named_until_it_is_used(begin):
    window = begin("theseus:endless")
    assert {"W A S D", "walk", "Left click", "cast", "Right click"} <= set(window.texts())
    assert not window.layout_faults()
    window.press("UP", "C")
    window.frames(2)
    assert {"walk", "cast", "sword", "sprint"} & set(window.texts()) == {"sword", "sprint"}


def test_the_horde_names_no_key_for_casting_since_the_hero_fires_by_himself(begin):
    window = begin("theseus:horde")
    assert {"walk", "cast", "dodge"} & set(window.texts()) == {"walk", "dodge"}
    assert not window.layout_faults()


def test_the_hints_go_away_by_themselves(begin):
    window = begin("theseus:story", stage=2)
    assert window.shows("walk")
    window.frames(310, 0.1)
    assert window.shell.scene is window.play
    assert not window.shows("walk")


def test_the_map_has_a_legend_keeps_the_health_in_sight_and_closes_with_escape(begin):
    window = begin("theseus:story", stage=2)
    window.press("M")
    window.frames(2)
    assert {"You", "Chest", "Boss", "Stairs", "close", "100/100"} <= set(window.texts())
    assert not window.layout_faults()
    window.press("ESCAPE")
    assert not window.shows("Stairs") and not window.shows("Paused")
    window.press("ESCAPE")
    assert window.shows("Paused")


def test_a_bosss_death_says_where_to_go_and_a_fall_can_be_saved(begin):
    window = begin("theseus:story")
    window.press("ESCAPE")  # the opening scene
    world = window.play.world
    world.send(BossDefeated())
    window.frames(20)
    assert window.shows("stairs") and not window.shows("Victory")
    world.send(Damage(hero_of(world), 999))
    window.frames(20, 0.1)
    window.choose("Save and leave")
    window.shell.resume("theseus:story")
    window.frames(20, 0.1)
    assert window.shows("You have fallen")


def test_a_fall_in_practice_offers_no_save(begin):
    window = begin("theseus:story", stage=2)
    window.play.world.send(Damage(hero_of(window.play.world), 999))
    window.frames(20, 0.1)
    assert window.shows("You have fallen") and not window.shows("Save")


def test_an_arenas_summary_is_of_the_tick_at_which_it_ended(begin):
    window = begin("theseus:endless")
    world = window.play.world
    world.send(Damage(hero_of(world), 999))
    window.frames(130)
    assert world.tick > 90
    assert window.shows("Fallen in wave 1") and window.shows("0:00")
