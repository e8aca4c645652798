"""The Descent, the Horde's levels and co-op, in the real window."""

import pytest

from ecs_game.api import AI, Damage, Movement, Position, Projectile, Setup
from ecs_game.games.theseus.api import Boon, Build, Descent, give_boon, hero_of, offer_boons
from ecs_game.games.theseus.descent.rooms import enter_room
from ecs_game.games.theseus.descent.state import Door, Ware


@pytest.fixture
def small(open_window):
    window = open_window(size=(800, 480))
    window.shell.settings.detail = "low"
    return window


def stand_at(window, cls, place=0):
    world = window.play.world
    at = world.query(cls, Position)[place][2]
    world.add(hero_of(world), Position(at.x, at.y + 12))
    window.frames(2)


def test_a_run_goes_from_the_menu_to_the_chronicle(small):
    small.press("ENTER")
    for item in ("Descent", "Start", "Medea"):
        small.choose(item)
    world = small.play.world
    small.frames(3, 0.1)
    small.hold("D")
    small.press("LSHIFT")
    assert world.require(hero_of(world), Movement).dash_x > 0
    small.release("D")
    small.frames(30, 0.1)
    stand_at(small, Door)
    assert small.shows("Reward: Choose a boon of") and not small.layout_faults()
    small.press("SPACE")
    small.frames(25, 0.1)
    world.send(Damage(hero_of(world), 999, world.query(AI)[0][0]))
    small.frames(30, 0.1)
    assert small.shows("Ariadne")
    small.press("ENTER", "ENTER")
    assert small.shows("Daedalus")
    small.press("ESCAPE")
    small.frames(20, 0.1)
    assert small.shows("The thread is cut") and small.shows("Felled by")
    small.choose("Leave")
    for book, text in (("History", "Medea, 20"), ("Bestiary", "1 of"), ("Achievements", "0 of")):
        small.choose(book)
        assert small.shows(text) and not small.layout_faults()
        small.press("ESCAPE")


def test_every_boons_card_and_page_fits_the_smallest_screen(small, games):
    small.shell.start(Setup("theseus:descent"))
    world, boons = small.play.world, list(games.catalog.all(Boon))
    build = world.require(hero_of(world), Build)
    build.boons = dict.fromkeys(boons, 1)
    for first in range(0, len(boons), 3):
        build.offer = tuple(boons[first : first + 3])
        small.frames()
        assert not small.layout_faults()
        ends = [text for text in small.texts() if text.endswith(".")]
        assert len(ends) >= len(build.offer)
    build.offer = ()
    small.frames()
    small.press("TAB", "DOWN", "DOWN")
    assert small.shows("Your boons") and not small.layout_faults()


def test_a_run_that_is_left_on_a_choice_comes_back_to_it(small):
    small.shell.start(Setup("theseus:descent"))
    offer_boons(small.play.world, hero_of(small.play.world), "theseus:zeus")
    small.frames(40)
    shown = small.texts()
    small.press("ESCAPE")
    small.choose("Save and leave")
    small.shell.resume("theseus:descent")
    small.frames(40)
    assert small.texts() == shown and small.shows("A boon of Zeus")
    small.click("new")
    small.frames(2)
    assert len(small.play.simulation.stats()["boons"]) == 1


def test_a_shop_says_what_is_lacking(small):
    small.shell.start(Setup("theseus:descent"))
    enter_room(small.play.world, Door("theseus:shop"))
    small.frames(30, 0.1)
    stand_at(small, Ware)
    assert small.shows("You need 120 gold") and not small.layout_faults()
    small.play.world.resource(Descent).gold = 120
    small.frames()
    assert small.shows("buy for 120")


def test_the_hordes_hud_shows_the_build(small):
    small.shell.start(Setup("theseus:horde"))
    give_boon(small.play.world, hero_of(small.play.world), "theseus:war_cry")
    small.frames(45, 0.1)
    assert small.shows("War Cry") and small.shows("Level 1") and not small.layout_faults()


def test_two_share_a_keyboard(small):
    small.shell.start(Setup("theseus:descent_coop"))
    world = small.play.world
    for seat, keys in ((1, ["ENTER"]), (2, ["DOWN", "ENTER"])):
        small.frames(40)
        assert small.shows(f"Player {seat}: Who goes down?")
        small.press(*keys)
    before = [world.require(hero_of(world, seat), Position).y for seat in (0, 1)]
    small.hold("UP")
    small.hold("ENTER")
    small.frames(15)
    after = [world.require(hero_of(world, seat), Position).y for seat in (0, 1)]
    assert after[0] == pytest.approx(before[0], abs=2) and after[1] < before[1] - 15
    assert set(world.table(Projectile).columns()["source"]) == {hero_of(world, 1)}
