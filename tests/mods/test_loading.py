"""Manifests, order, patches, and what a mod's code can add."""

import codecs
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game import api
from ecs_game.api import Health, InputError, Setup, Simulation, create_app, spawn
from ecs_game.api.testing import mod_code, play_out, run, sandbox, sandbox_app
from ecs_game.mods.discovery import Mod
from ecs_game.mods.manifest import Manifest
from ecs_game.mods.order import load_order

ENDLESS = Setup("theseus:endless", seed=3)
SLIME = '[entity."theseus:slime"]\n'


def part(app, kind, cls):
    parts = app.catalog.get(api.Prototype, kind).components
    return next(each for each in parts if isinstance(each, cls))


def test_order_follows_the_manifests_and_then_the_ids(make_mod):
    mods = [
        make_mod("a", requires=["d >= 1, < 2", "D> = 0.9 ,!=3", "d ~= 1.0", "d == 1.*", "d==1"]),
        make_mod("b", optional=["absent"], after=["gone"]),
        make_mod("c", optional=["e"]),
        make_mod("d"),
        make_mod("e", before=["b"]),
    ]
    assert "".join(id for id, _ in create_app(mods=mods).mods) == "daebc"


@given(st.data())
def test_any_order_of_discovery_gives_one_order_that_keeps_every_constraint(data):
    ids = data.draw(st.permutations("abcdefg"))
    mods = []
    for place, id in enumerate(ids):
        after = tuple(other for other in ids[:place] if data.draw(st.booleans()))
        mods.append(Mod(Manifest(id=id, version="1", api=1, after=after), id, ""))
    order = load_order(mods)
    assert load_order(data.draw(st.permutations(mods))) == order
    for place, mod in enumerate(order):
        assert set(mod.manifest.after) <= {earlier.id for earlier in order[:place]}


def test_shuffling_discovery_changes_no_state_hash(make_mod):
    code = """
        def meddle(world):
            for _, _, health in world.query(AI, Health):
                health.current = health.current * 0.99 + {}
        def plugin(app):
            app.add_system(meddle)
    """
    mods = [
        make_mod(id, f"{SLIME}Movement.speed = {40 + n}", code.format(n / 10))
        for n, id in enumerate(["north", "east", "south", "west"])
    ]

    def final_hash(mods):
        simulation = Simulation(create_app(games=["theseus"], mods=mods), ENDLESS)
        play_out(simulation, ticks=200)
        return simulation.state_hash()

    hashes = {final_hash(random.Random(seed).sample(mods, 4)) for seed in range(4)}
    assert len(hashes) == 1
    make_mod("west", f"{SLIME}Movement.speed = 43", before=["east"])
    assert final_hash(mods) not in hashes


def test_a_mods_random_numbers_shift_no_one_elses(make_mod, games):
    code = """
        def plugin(app):
            app.add_system(lambda world: world.random("dice:rolls").random(7), name="roll")
    """
    runs = [
        Simulation(app, ENDLESS) for app in (games, create_app(mods=[make_mod("dice", "", code)]))
    ]
    for simulation in runs:
        play_out(simulation, ticks=600)
    plain, modded = runs
    assert plain.state_hash() != modded.state_hash()
    del modded.world.internals.streams["dice:rolls"]
    assert plain.state_hash() == modded.state_hash()


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ({"requires": ["otter"]}, "requires: needs otter, which is missing.*did you mean 'other'"),
        ({"requires": ["other >= 1.10"]}, "needs other >= 1.10, and found version 1.9"),
        ({"requires": ["other ~= 1.8.0"]}, "needs other ~= 1.8.0, and found version 1.9"),
        ({"requires": ["other >= new"]}, "requires: cannot read"),
        ({"optional": ["other < 1"]}, "optional: needs other < 1"),
        ({"conflicts": ["other"]}, "cannot be on together with other"),
        ({"after": ["other"], "before": ["other"]}, "other -> mine"),
        ({"requries": []}, "unknown key 'requries'; did you mean 'requires'"),
        ({"requires": ["other ~ 1"]}, "requires: cannot read"),
        ({"after": ["mine"]}, "after: names the mod itself"),
        ({"api": 99, "novelty": 1}, "needs API 99"),
        ({"version": "one"}, "version: write it as"),
        ({"version": 1.0}, "version: Expected `str`"),
    ],
)
def test_a_faulty_manifest_is_named(make_mod, manifest, message):
    with pytest.raises(InputError, match=f"(?=.*mine).*{message}"):
        create_app(games=(), mods=[make_mod("mine", **manifest), make_mod("other", version="1.9")])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SLIME + "Helth.maximum = 1", "unknown component 'Helth'; did you mean 'Health'"),
        (SLIME + "Health.maximun = 1", "Health: unknown key 'maximun'; did you mean 'maximum'"),
        (SLIME + "Health.maximum = nan", "Health.maximum: must be a finite number"),
        (SLIME + "Health.maximum = -5", "Health.maximum: Expected `float` > 0"),
        (SLIME + 'Sprite.name = "theseus:slim"', "Sprite.name: .*did you mean 'theseus:slime'"),
        (SLIME + 'Sprite.name = "slime"', "Sprite.name: .*did you mean 'theseus:slime'"),
        ('[entity."theseus:slim"]', "nothing to patch; did you mean 'theseus:slime'"),
        ('[entity."gone:imp"]', "list it under requires or optional"),
        ('[loot."theseus:chest"]\npool.apend = []', "did you mean 'append'"),
        ('[sprite."theseus:slime"]\nimage = "../x.png"', "must be a path inside"),
        (
            '[sprite."theseus:slime"]\nimage = "theseus:sprites/slim.png"',
            "did you mean 'theseus:sprites/slime.png'",
        ),
    ],
)
def test_faulty_content_names_the_mod_the_file_and_the_key(make_mod, content, message):
    later = make_mod("later", SLIME + "Movement.speed = 1")
    with pytest.raises(InputError, match=f"^bad: .*bad.content.toml: .*{message}"):
        create_app(games=["theseus"], mods=[make_mod("bad", content), later])


def test_a_component_name_that_two_mods_share_is_never_guessed(make_mod):
    code = """
        @component("{}:Aura")
        @dataclass
        class Aura: ...
        def plugin(app): app.add_component(Aura)
    """
    mods = [make_mod(id, "", code.format(id)) for id in ("fire", "ice")]
    with pytest.raises(InputError, match='write "fire:Aura" or "ice:Aura"'):
        create_app(games=(), mods=[*mods, make_mod("mine", "[entity.a]\nAura = {}")])
    mine = make_mod("mine", "[entity.a]\nAura = {}", requires=["fire"])
    assert part(create_app(games=(), mods=[*mods, mine]), "mine:a", mod_code("fire").Aura)


def test_patches_change_only_their_fields_and_lists_can_be_shared(make_mod, games):
    chest = '[loot."theseus:chest"]\npool.append = [{ entity = "theseus:%s" }]\n'
    heir = '[loot.mine]\nextends = "theseus:chest"\npool.append = { entity = "theseus:sign" }\n'
    app = create_app(
        mods=[
            make_mod("b", chest % "lizard" + SLIME + "Body.mass = 9"),
            make_mod("a", heir + chest % "slime" + SLIME + "Body = { mass = 4, grip = 2 }"),
            make_mod("c", '[entity."absent:imp"]\nHealth.maximum = 1', optional=["absent"]),
        ]
    )
    assert part(app, "theseus:slime", api.Body) == api.Body(radius=5, mass=9, grip=2)
    own = [drop.entity for drop in games.catalog.get(api.LootTable, "theseus:chest").pool]
    pool = [drop.entity for drop in app.catalog.get(api.LootTable, "a:mine").pool]
    assert pool == [*own, "theseus:slime", "theseus:lizard", "theseus:sign"]


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
def test_files_read_the_same_as_windows_saves_them(make_mod, tmp_path, mark, encoding):
    folder = make_mod("wide", '[entity.gem]\nPowerUp.title = "Gemme bleutée"\n', title="Größe")
    folder = folder.rename(tmp_path / "моды é")
    for path in folder.iterdir():
        path.write_bytes(mark + path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert part(create_app(mods=[folder]), "wide:gem", api.PowerUp).title == "Gemme bleutée"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1 / 0", "plugin.py, line 3: ZeroDivisionError"),
        ("def plugin(app:", "plugin.py, line 3: SyntaxError"),
        ("raise SystemExit", "line 3: SystemExit"),
        ("x = 1", r"must define the function plugin\(app\)"),
        ("def plugin(app): app.disable_system('daedalus:aply_damage')", "'daedalus:apply_damage'"),
        ("def plugin(app): app.on(Died, print, modes='theseus:endles')", "'theseus:endless'"),
        ("def plugin(app): app.add_system(print, after='daedalus:run_dash')", "run_dashes"),
        ("def plugin(app): app.add_action('jump')", "there is no action 'bad:jump'"),
    ],
)
def test_faulty_code_is_named_at_load(make_mod, code, message):
    with pytest.raises(InputError, match=f"^bad: .*{message}"):
        create_app(games=["theseus"], mods=[make_mod("bad", "", code)])


def test_systems_can_be_replaced_and_disabled_and_processors_run(make_mod):
    code = """
        import esper
        class Plain(esper.Processor):
            def process(self):
                for _, mana in esper.get_component(Mana):
                    mana.current += 1
        class WithWorld(esper.Processor):
            def process(self, world):
                for _, mana in world.query(Mana):
                    mana.maximum += 2
        def plugin(app):
            app.replace_system("daedalus:regenerate_mana", Plain())
            app.add_system(WithWorld(), after="daedalus:regenerate_mana")
            app.disable_system("daedalus:apply_damage", modes="sandbox:empty")
    """
    app = sandbox_app(mods=[make_mod("calm", "", code)])
    for simulation, health in ((sandbox(app), 100), (Simulation(app, ENDLESS), 70)):
        world = simulation.world
        entity = world.spawn(Health(), api.Mana(50, 0, regeneration=600))
        world.send(api.Damage(entity, 30))
        run(simulation, 5)
        assert world.require(entity, api.Mana) == api.Mana(60, 5, 600)
        assert world.require(entity, Health).current == health


@pytest.mark.parametrize("columns", [False, True])
def test_a_mods_component_is_saved_and_hashed_and_open_to_other_mods(make_mod, columns):
    code = f"""
        @component("base:Age", columns={columns})
        @dataclass
        class Age:
            ticks: int = 0
        def plugin(app):
            app.add_component(Age)
    """
    ageing = """
        from ecs_game_mods.base.plugin import Age
        def grow(world):
            for _, age in world.query(Age):
                age.ticks += 1
        def plugin(app):
            app.add_system(grow)
    """
    mods = [make_mod("base", SLIME + "Age.ticks = 5", code)]
    app = sandbox_app(mods=[*mods, make_mod("ageing", "", ageing, requires=["base"])])
    simulation = sandbox(app)
    slime = spawn(simulation.world, "theseus:slime", 0, 0)
    run(simulation, 3)
    loaded = Simulation.load(app, simulation.save())
    age = loaded.world.require(slime, mod_code("base").Age)
    assert (age.ticks, loaded.state_hash()) == (8, simulation.state_hash())
    age.ticks += 1
    assert loaded.state_hash() != simulation.state_hash()


def test_a_save_that_needs_a_missing_or_changed_mod_says_so_and_is_untouched(make_mod, home, games):
    code = """
        @resource("luck:Luck")
        @dataclass
        class Luck:
            charm: {} = {}
        def plugin(app):
            app.add_resource(Luck)
            app.add_system(lambda world: world.resource(Luck), name="touch")
    """
    app = create_app(mods=[make_mod("luck", "", code.format("int", 1), version="2.1")])
    simulation, slot = Simulation(app, ENDLESS, record=True), api.SaveSlot(ENDLESS.mode)
    run(simulation, 2)
    slot.save(simulation)
    before = {path: path.read_bytes() for path in (home / "saves").iterdir()}
    changed = create_app(mods=[make_mod("luck", "", code.format("str", "''"), version="3")])
    for other, message in ((games, "needs the mod luck 2.1"), (changed, "saved with luck 2.1")):
        with pytest.raises(InputError, match=message):
            slot.load(other)
        assert {path: path.read_bytes() for path in (home / "saves").iterdir()} == before
    assert slot.load(app).world.tick == 2
    assert simulation.recording().mods == (("luck", "2.1"),)
    with pytest.raises(InputError, match=r"recording needs the mod luck 2\.1"):
        api.Replay(games, simulation.recording())
