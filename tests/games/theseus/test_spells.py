"""Any number of spells, each with its action, key, wheel stop and slot."""

import pytest

from ecs_game.api import (
    AI,
    Body,
    Command,
    Health,
    InputAction,
    InputError,
    Mana,
    Movement,
    Recording,
    Replay,
    Setup,
    Simulation,
    Weapon,
    WeaponUsed,
    spawn,
)
from ecs_game.api.testing import events_of, play_out, run
from ecs_game.games.theseus.api import SOLO_MODES, Hero, hero_of, learn_spell, spell_action

pytestmark = pytest.mark.filterwarnings("error:.*has no action")


def chosen(world, seat=0):
    return world.require(hero_of(world, seat), Weapon).kind


def slots_of(app):
    return [a for id, a in app.catalog.all(InputAction).items() if id.startswith("theseus:spell_")]


def test_every_spell_is_cast_in_every_solo_mode_and_replays(modded, spellbook):
    app = modded(
        spellbook(14), lambda app: app.extend_mode("theseus:endless", id="mine:rush", title="Rush")
    )
    for mode in (*SOLO_MODES, "mine:rush"):
        simulation = Simulation(app, Setup(mode), record=True)
        used = events_of(simulation, WeaponUsed)
        for slot in (4, 9, 10, 14):
            simulation.step(Command.of(actions=[spell_action(slot), "auto_shoot"]))
            run(simulation, 18)
        assert [each.weapon for each in used] == [f"mine:bolt_{slot}" for slot in (4, 9, 10, 14)]
        replay = Replay(app, Recording.from_bytes(simulation.recording().to_bytes()))
        while not replay.finished:
            replay.step()
        assert (replay.diverged_at, chosen(replay.simulation.world)) == (None, "mine:bolt_14")


def test_slots_take_the_number_row_then_free_letters_and_then_no_key(modded, spellbook):
    app = modded(spellbook(40))
    slots = slots_of(app)
    keys = [key for slot in slots for key in slot.keys]
    assert keys[:14] == [*"1234567890", "MINUS", "EQUAL", "Z", "X"]
    others = [
        key
        for id, action in app.catalog.all(InputAction).items()
        if id.startswith(("theseus:", "daedalus:")) and action not in slots
        for key in action.keys
    ]
    assert len(set(keys)) == len(keys) and not set(keys) & set(others)
    assert (slots[39].title, slots[39].keys, slots[39].hidden) == ("Bolt 40", (), False)


def test_a_slot_gives_way_to_a_mods_key_and_a_mod_can_choose_a_slots(modded, spellbook):
    own = """
    [action.dash]
    title = "Dash"
    keys = ["4", "0"]
    [action."theseus:spell_5"]
    keys = ["Q"]
    """
    slots = slots_of(modded(spellbook(5) + own))
    assert [slot.keys for slot in slots[2:6]] == [("3",), ("MINUS",), ("Q",), ("6",)]


def test_only_slots_that_could_be_filled_are_listed(games, modded):
    def listed(app):
        return [slot.title for slot in slots_of(app) if not slot.hidden]

    assert listed(games) == ["Fireball", "Lightning", "Freeze"]
    assert listed(modded("[weapon.nova]\nswing.reach = 50"))[3:] == ["Spell 4"]


def test_a_spell_is_learnt_once_and_a_wrong_id_is_named(yard):
    world, hero = (scene := yard()).world, scene.hero
    assert [learn_spell(world, hero, f"theseus:{id}") for id in ("axe", "axe", "freeze")] == [
        4,
        4,
        3,
    ]
    with pytest.raises(InputError, match="theseus:freeze"):
        learn_spell(world, hero, "theseus:freez")


@pytest.mark.parametrize(
    ("spell", "is_used"),
    [
        ("damage = 90\nmana = 10\nshot.speed = 200", True),
        ("damage = 90\nmana = 10\nswing = { reach = 120, arc = 360 }", True),
        ('mana = 10\nsummon.entities = ["theseus:slime"]', True),
        ("damage = 9000\nmana = 500\nshot.speed = 200", False),
    ],
)
def test_the_bot_casts_an_added_spell_if_it_can(modded, open_map, spell, is_used):
    app = modded(f'[weapon.nova]\n{spell}\n[entity."theseus:hero"]\nHero.spells.append = ["nova"]')
    level = open_map([("start", 400, 400), ("exit", 790, 790)])
    simulation = Simulation(app, Setup("theseus:story", map=level))
    simulation.world.remove(spawn(simulation.world, "theseus:slime", 500, 400, Health(999)), AI)
    used = events_of(simulation, WeaponUsed)
    play_out(simulation, ticks=10)
    assert used[0].weapon == ("mine:nova" if is_used else "theseus:fireball")


def test_for_its_mana_the_fireball_hurts_one_enemy_most_and_lightning_a_crowd(games, open_map):
    def damage(slot, enemies):
        level = open_map([("start", 400, 400), ("exit", 790, 790)])
        simulation = Simulation(games, Setup("theseus:story", map=level))
        world = simulation.world
        world.require(hero_of(world), Mana).regeneration = 0
        for place in range(enemies):
            slime = spawn(world, "theseus:slime", 450, 400 + 24 * place, Health(999))
            world.remove(slime, AI)
            world.require(slime, Body).mass = 1000
        run(simulation, 300, Command.of(aim=(450, 400), actions=[spell_action(slot), "shoot"]))
        return sum(999 - each.current for _, each in world.query(Health) if each.maximum == 999)

    assert damage(1, 1) > 1.1 * damage(2, 1)
    assert damage(2, 5) > 1.5 * damage(1, 5)


def test_a_duel_is_fireballs_only_unless_a_mod_arms_the_duellists(games, modded, spellbook):
    plain = Simulation(games, Setup("theseus:duel"))
    plain.step(Command.of(actions=["spell_2"]))
    assert chosen(plain.world) == "theseus:fireball"
    app = modded(spellbook(3, "duellist", has=1).replace("damage = 5", "damage = 25"))
    simulation = Simulation(app, Setup("theseus:duel"))
    simulation.step(Command(), Command.of(actions=["spell_3"]))
    assert [chosen(simulation.world, seat) for seat in (0, 1)] == [
        "theseus:fireball",
        "mine:bolt_3",
    ]
    used = events_of(simulation, WeaponUsed)
    play_out(simulation, ticks=400)
    assert {each.weapon for each in used} == {"mine:bolt_2"}


def start(window, mode="theseus:endless"):
    window.shell.start(Setup(mode, 1))
    window.frames(2)
    return window.play.world


def scroll(window, step):
    window.window.on_mouse_scroll(0, 0, 0, -step)
    window.frames(2)


def test_keys_and_the_wheel_reach_every_spell(open_window, modded, spellbook):
    window = open_window(modded(spellbook(14)))
    world = start(window)
    for key, slot in (("4", 4), ("0", 10), ("EQUAL", 12), ("X", 14)):
        window.press(key)
        assert chosen(world) == f"mine:bolt_{slot}" and window.shows(f"Bolt {slot}")
    stops = []
    for step in [1] * 14 + [-1]:
        scroll(window, step)
        stops.append(chosen(world))
    assert stops == [*world.require(hero_of(world), Hero).spells, "mine:bolt_13"]


def test_a_spell_learnt_in_play_has_its_key_and_a_double_does_not_trap_the_wheel(window):
    world = start(window)
    learn_spell(world, hero_of(world), "theseus:venom_fan")
    window.press("4")
    assert chosen(world) == "theseus:venom_fan" and window.shows("Venom fan")
    hero = world.require(hero_of(world), Hero)
    hero.spells = ("theseus:venom_fan", "theseus:venom_fan", "theseus:freeze")
    scroll(window, 1)
    assert chosen(world) == "theseus:freeze"


@pytest.mark.parametrize("count", [14, 40])
def test_the_slots_fit_beside_the_rest_of_the_hud(open_window, modded, spellbook, count):
    app = modded(spellbook(count))
    for size, large in (((1280, 720), False), ((800, 480), True)):
        window = open_window(app, size)
        window.shell.settings.large_text = large
        world = start(window)
        weapon = world.require(hero_of(world), Weapon)
        weapon.melee_bonus = weapon.ranged_bonus = 1.5
        world.require(hero_of(world), Movement).bonus = 1
        scroll(window, -1)
        assert window.shows(f"Bolt {count}") and window.shows("walk")
        assert count > 14 or set("1234567890-=ZX"[:count]) <= set(window.texts())
        assert not window.layout_faults()
        window.play.internals.saver.saves_on_close = False


def test_an_added_slot_is_rebound_and_the_help_names_its_new_key(open_window, modded, spellbook):
    window = open_window(modded(spellbook(10)))
    for label in ("Options", "Controls", "Theseus"):
        window.click(label)
    window.choose("Bolt 10")
    window.press("Q", "ESCAPE", "ESCAPE", "ESCAPE")
    for label in ("Help", "Theseus"):
        window.click(label)
    window.press("RIGHT")
    assert {"1: Fireball. 10 damage, 10 mana.", "Q: Bolt 10. 5 damage, 5 mana."} <= {
        *window.texts()
    }
    world = start(window)
    window.press("Q")
    assert chosen(world) == "mine:bolt_10"


def test_each_duellist_chooses_with_his_own_keys(open_window, modded, spellbook):
    window = open_window(modded(spellbook(4, "duellist", has=1)))
    world = start(window, "theseus:duel")
    window.frames(30, 0.1)
    window.press("3", "PERIOD")
    assert [chosen(world, seat) for seat in (0, 1)] == ["mine:bolt_3", "mine:bolt_4"]
    assert window.shows("Bolt 3") and window.shows("Bolt 4") and not window.layout_faults()
