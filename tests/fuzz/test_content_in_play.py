"""Content that loads must also play: a patch with any value is refused, or else it runs."""

import json
import re

import msgspec
import pytest

from ecs_game.api import (
    Health,
    InputError,
    Outcome,
    Player,
    Position,
    Prototype,
    Setup,
    Simulation,
    create_app,
    spawn,
)
from ecs_game.api.testing import play_out
from ecs_game.content.loading import load_content
from ecs_game.features.combat.weapons import WeaponType, WeaponUsed

CREATURES = ("entity", "weapon", "behaviour", "status", "loot", "difficulty")
MODES = dict.fromkeys((*CREATURES, "endless", "wave"), "theseus:endless")
MODES |= dict.fromkeys(("story", "stage", "cutscene", "spirit"), "theseus:story")
MODES |= dict.fromkeys(("quest", "region"), "calcula:quest")
MODES |= dict.fromkeys(("floor", "mini_game"), "party:squares")
MODES |= dict.fromkeys(("board", "square", "character"), "party:adventure")
MODES |= dict.fromkeys(("party_level", "party_rules", "word_list"), "party:adventure")
MODES |= {f"carnival_{part}": "party:carnival" for part in ("board", "item", "rules", "square")}
MODES |= {"horde": "theseus:horde", "duel": "theseus:duel"}
RIGID = "patch:crate"  # a slime has a Body, and so can have none of these:
OF_RIGID = ("RigidBody", "Collider", "CharacterController", "Joint")
ENTITY_FIELDS = (("Joint", "a"), ("Joint", "b"))  # only a run can tell whether they name a body
LARGE = (10**9, 100_000, 10_000, 1000, 500, 360, 255, 100, 10, 3)


def toml(value):
    if isinstance(value, dict):
        pairs = (f"{toml(key)} = {toml(each)}" for key, each in value.items() if each is not None)
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


class Workshop:
    def __init__(self, folder):
        self._file = folder / "patch.toml"
        self.app = create_app({"patch": lambda app: app.add_assets(folder)})
        self.tables = {
            (section, id): self._written(entry)
            for section, cls in self.app.catalog.data.sections.items()
            for id, entry in self.app.catalog.all(cls).items()
            if section in MODES
        }

    def _written(self, entry):
        """With every default spelt out, since a patch may set any of them."""
        if isinstance(entry, Prototype):
            entry = {type(part).__name__: part for part in entry.components}
        return json.loads(msgspec.json.encode(entry))

    def load(self, section, id, values):
        if id == RIGID:
            values = {"RigidBody": {}, "Collider": {}} | values
        self._file.write_text(f"{section}.{toml(id)} = {toml(values)}", "utf-8")
        load_content(self.app)

    def play(self, section, id):
        """A refusal is still in time as the run starts, but not once it is under way."""
        mode = self.app.mode(MODES[section])
        options = {"labyrinth": "shifting"} if section == "stage" else {}
        simulation = Simulation(self.app, Setup(mode.id, options=options))
        try:
            if section in CREATURES:
                self._bring_on(simulation, section, id)
            play_out(simulation, "idle", ticks=65)  # or the bot would kill it before it acts
            play_out(simulation, ticks=45)
            for _, health in simulation.world.query(Health):
                health.current = 0
            simulation.world.outcome = Outcome.RUNNING
            play_out(simulation, ticks=5)
            json.dumps(simulation.stats(), allow_nan=False)
            Simulation.load(self.app, simulation.save()).step()
        except InputError as error:
            raise AssertionError(f"refused in the middle of a run: {error}") from error

    def _bring_on(self, simulation, section, id):
        world, names = simulation.world, {(section, id)}
        for _ in range(3):  # a status is named by a weapon, by a behaviour, by an entity
            wanted = re.compile("|".join(f"'{name}'" for _, name in names))
            names |= {key for key, values in self.tables.items() if wanted.search(str(values))}
        hero, _, at = world.query(Player, Position)[0]
        x, y = at.x, at.y
        entities = sorted(name for kind, name in names if kind == "entity")
        for kind in [id] if section == "entity" else entities[:2]:
            spawn(world, kind, x + 24, y)
        spawn(world, "theseus:slime", x + 30, y + 4)
        for weapon in sorted(name for kind, name in names if kind == "weapon")[:2]:
            world.send(WeaponUsed(hero, weapon, x, y, (1.0, 0.0), 30.0, 1.0))


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("patch"))


def edges(value, own_id):
    """Yields a field's path, and copies with that field at an edge: of each list, the first."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(2, len(value))):
            for path, choices in edges(value[key], own_id):
                copies = [value.copy() for _ in choices]
                for copy, choice in zip(copies, choices, strict=True):
                    copy[key] = choice
                yield (key, *path), copies
        yield ("empty",), [type(value)()]
    elif isinstance(value, bool):
        yield (not value,), [not value]
    elif isinstance(value, int | float):
        yield ("zero",), [0]
        yield ("tiny",), [1e-9 if isinstance(value, float) else 1]
        yield ("large",), list(LARGE)
        yield ("negative",), [-(10**9), -3, -1]
    elif isinstance(value, str):
        yield ("blank",), [""]
        yield ("itself",), [own_id]


def extreme_patches(workshop):
    """Each field once, with the first of its choices that its type allows."""
    seen, catalog = set(), workshop.app.catalog
    classes = {each.cls.__name__: each.cls for each in workshop.app.registry.declared("component")}
    tables = dict(workshop.tables)
    slime = tables["entity", "theseus:slime"]
    unused = {name: workshop._written(cls()) for name, cls in classes.items() if name not in slime}
    cases = [*tables.items()]
    for name, fields in unused.items():
        cases.append((("entity", RIGID if name in OF_RIGID else "theseus:slime"), {name: fields}))
    for (section, id), values in cases:
        for path, choices in edges(values, id):
            if (section, path) in seen or path[:2] in ENTITY_FIELDS:
                continue
            seen.add((section, path))
            for choice in choices:
                try:
                    if section != "entity":
                        msgspec.convert(choice, catalog.data.sections[section])
                    elif path[0] in classes:
                        msgspec.convert(choice[path[0]], classes[path[0]])
                except msgspec.ValidationError:
                    continue
                yield section, id, path, choice
                break


def removals(workshop):
    """Each component taken from each entity that a mode relies on."""
    for (section, id), values in workshop.tables.items():
        if section == "entity" and id.startswith("theseus:") and not {"AI", "PowerUp"} & {*values}:
            for name in values:
                yield section, id, (name, "removed"), {name: False}


@pytest.mark.slow
def test_every_field_at_its_edges(workshop):
    faults, played = [], 0
    for section, id, path, values in (*extreme_patches(workshop), *removals(workshop)):
        try:
            workshop.load(section, id, values)
            workshop.play(section, id)
            played += 1
        except InputError:
            continue
        except Exception as error:
            faults.append(f"{section} {id} {path}: {error!r}")
    assert not faults, "\n".join(faults)
    assert played > 500


@pytest.mark.slow
def test_patches(fuzz, workshop):
    def load(case):
        for name, values in case.items() if isinstance(case, dict) else ():
            section, _, id = name.partition(" ")
            workshop.load(section or "none", id, values)
            workshop.play(section, id)

    everything = {f"{section} {id}": values for (section, id), values in workshop.tables.items()}
    fuzz(load, [{name: everything[name]} for name in everything], rounds=30)


@pytest.mark.parametrize(
    ("section", "id", "values", "cause"),
    [
        ("entity", "theseus:slime", {"Movement": {"bonus": 1e300}}, "bonus: .*too large"),
        ("entity", "theseus:slime", {"Body": {"mass": 5e-324}}, "mass: .*too near 0"),
        ("entity", "theseus:slime", {"Kinematic": {}}, "cannot have both Body and Kinematic"),
        ("entity", "theseus:slime", {"Collider": {}}, "cannot have both Collider and Body"),
        ("entity", RIGID, {"Movement": {}}, r"RigidBody and Body \(which Movement requires\)"),
        ("floor", "party:main", {"radius": 1e6}, "radius: .*100"),
        ("entity", "theseus:chest", {"Chest": {"loot": ""}}, "loot: cannot be empty"),
        ("weapon", "theseus:axe", {"summon": {"entities": [" "]}}, r"\[0\]: cannot be empty"),
    ],
)
def test_what_could_not_be_played_is_refused_with_its_key(workshop, section, id, values, cause):
    with pytest.raises(InputError, match=rf"patch\.toml: .*{cause}"):
        workshop.load(section, id, values)


def test_a_blank_id_takes_away_what_is_optional(workshop):
    workshop.load("weapon", "theseus:freeze", {"status": "", "damage": 1e9})
    assert workshop.app.catalog.get(WeaponType, "theseus:freeze").status == ""
    workshop.play("weapon", "theseus:freeze")
