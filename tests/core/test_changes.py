import pytest

from ecs_game.api import Phase, Position, Simulation, UsageError
from ecs_game.api.testing import run


@pytest.fixture
def watching(bare):
    """Makes a run with a system that notes (added, removed, changed) each time that it runs."""

    def make(cls, *plugins, **conditions):
        seen = []

        def watch(world):
            kinds = (world.added, world.removed, world.changed)
            seen.append(tuple(ask(cls).tolist() for ask in kinds))

        app, simulation = bare(lambda app: app.add_system(watch, **conditions), *plugins)
        return app, simulation, seen

    return make


def test_a_system_hears_of_each_change_once_however_it_was_made(watching, parts):
    _, simulation, seen = watching(parts.Heat)
    world = simulation.world
    steps = [
        lambda: world.spawn_batch(3, parts.Heat()),
        lambda: None,
        lambda: setattr(world.get(1, parts.Heat), "fuel", 4),
        lambda: world.columns(parts.Heat)["degrees"].__setitem__(slice(1, 3), float("nan")),
        lambda: world.remove(1, parts.Heat),
        lambda: (world.despawn(2), world.flush(), world.spawn(parts.Heat())),  # in the same row
    ]
    for step in steps:
        step()
        simulation.step()
    assert seen == [
        ([1, 2, 3], [], [1, 2, 3]),
        ([], [], []),
        ([], [], [1]),
        ([], [], [2, 3]),
        ([], [1], []),
        ([4], [2], [4]),
    ]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("Pack", lambda pack: pack.items.append("rope")),
        ("Tint", lambda tint: setattr(tint, "colour", (1, 1, 0))),
        ("Tint", lambda tint: setattr(tint, "name", "red")),
    ],
)
def test_every_kind_of_field_is_compared(watching, parts, name, change):
    cls = getattr(parts, name)
    _, simulation, seen = watching(cls)
    simulation.world.spawn_batch(2, cls())
    simulation.step()
    change(simulation.world.get(2, cls))
    simulation.step()
    assert seen[1] == ([], [], [2])


def test_a_system_that_skips_ticks_hears_of_all_since_it_ran(watching):
    _, simulation, seen = watching(Position, every=0.05)
    for _ in range(6):
        simulation.world.spawn(Position())
        simulation.step()
    assert [added for added, _, _ in seen] == [[1, 2, 3], [4, 5, 6]]


def test_a_system_hears_of_other_systems_writes_and_not_of_its_own(watching):
    heard = []

    def drift(world):
        heard.append(world.changed(Position).tolist())
        world.columns(Position)["x"] += 1

    _, simulation, seen = watching(Position, lambda app: app.add_system(drift, Phase.FINISH))
    simulation.world.spawn(Position())
    run(simulation, 3)
    assert heard == [[1], [], []]
    assert [changed for _, _, changed in seen] == [[1], [1], [1]]


@pytest.mark.parametrize("copy", [lambda app, run: Simulation.load(app, run.save()), None])
def test_a_loaded_run_and_a_clone_get_the_originals_answers(watching, copy):
    app, simulation, seen = watching(Position)
    simulation.world.spawn_batch(3, Position())
    simulation.step()
    simulation.world.get(2, Position).x = 1
    twin = copy(app, simulation) if copy else simulation.clone()
    simulation.step()
    twin.step()
    assert seen[1:] == [([], [], [2])] * 2


def test_asking_from_outside_a_system_leaves_no_trace(bare):
    _, simulation = bare()
    simulation.world.spawn(Position())
    before = simulation.save()
    assert simulation.world.changed(Position).tolist() == [1]
    assert simulation.save() == before


def test_a_handler_is_told_to_use_its_event(bare):
    _, simulation = bare(lambda app: app.on(str, lambda world, _: world.added(Position)))
    simulation.world.send("now")
    with pytest.raises(UsageError, match="event's fields"):
        simulation.world.flush()
