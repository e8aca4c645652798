"""Wolves and sheep on a grid of grass: all sheep act in a random order, and then all wolves."""

from dataclasses import dataclass, field

import numpy as np

from ecs_game.api import App, Mode, Option, World, component, kernel, resource

SIDE, REGROWTH = 100, 10  # cells, steps


@component("wolf_sheep:Sheep", columns=True)
@dataclass
class Sheep:
    x: int = 0
    y: int = 0
    energy: float = 0.0
    gain: float = 5.0
    fertility: float = 0.4


@component("wolf_sheep:Wolf", columns=True)
@dataclass
class Wolf(Sheep):
    gain: float = 13.0
    fertility: float = 0.2


@resource("wolf_sheep:Grass")
@dataclass
class Grass:
    countdown: np.ndarray = field(default_factory=lambda: np.zeros((SIDE, SIDE), np.int64))


def start(world: World) -> None:
    random, grass = world.random("wolf_sheep:start"), world.resource(Grass).countdown
    grass[:] = random.integers(1, REGROWTH + 1, grass.shape) * random.integers(0, 2, grass.shape)
    for kind, count in ((Sheep, 1000), (Wolf, 500)):
        rows, herd = world.rows_of(world.spawn_batch(count, kind())), world.columns(kind)
        herd["x"][rows], herd["y"][rows] = random.integers(0, SIDE, (2, count))
        herd["energy"][rows] = random.integers(1, 2 * kind().gain + 1, count)


@kernel
def act(order, dice, animals, grass, flock, sheep, reach):
    """Sheep have a reach of -1. Returns the rows that die, and those that give birth."""
    first, following = np.full((SIDE, SIDE), -1, np.int32), np.empty(len(sheep), np.int32)
    for row in flock if reach >= 0 else flock[:0]:  # a linked list of the sheep in each cell
        following[row], first[sheep[row].y, sheep[row].x] = first[sheep[row].y, sheep[row].x], row
    fate, prey = np.zeros(len(animals), np.int8), np.empty_like(flock)
    for turn, row in enumerate(order):
        one, count = animals[row], 0
        left, top = max(one.x - 1, 0), max(one.y - 1, 0)
        wide, high = min(one.x + 2, SIDE) - left, min(one.y + 2, SIDE) - top
        cell = int(dice[turn, 0] * (wide * high - 1))
        cell += cell >= (one.y - top) * wide + one.x - left  # any but its own
        one.x, one.y, one.energy = left + cell % wide, top + cell // wide, one.energy - 1
        for y in range(max(one.y - reach, 0), min(one.y + reach + 1, SIDE)):
            for x in range(max(one.x - reach, 0), min(one.x + reach + 1, SIDE)):
                other = first[y, x]
                while other >= 0:
                    prey[count], count, other = other, count + (fate[other] == 0), following[other]
        if count:
            fate[prey[int(dice[turn, 1] * count)]], one.energy = -1, one.energy + one.gain
        elif reach < 0 and grass[one.y, one.x] == 0:
            grass[one.y, one.x], one.energy = REGROWTH, one.energy + one.gain
        if one.energy < (1 if reach < 0 else 0):
            fate[row] = -1
        elif dice[turn, 2] < one.fertility:
            fate[row], one.energy = 1, one.energy / 2
    return np.flatnonzero(fate < 0), np.flatnonzero(fate > 0)


def step(world: World) -> None:
    random, grass = world.random("wolf_sheep:steps"), world.resource(Grass).countdown
    for kind, reach in ((Sheep, -1), (Wolf, world.option("reach"))):
        order, flock = random.permutation(world.rows(kind).copy()), world.rows(Sheep)
        dice, sheep = random.random((len(order), 3)), world.columns(Sheep)
        dead, parents = act(order, dice, world.columns(kind), grass, flock, sheep, reach)
        world.despawn_batch(world.entities[dead])
        young = world.rows_of(world.spawn_batch(len(parents), kind()))
        world.columns(kind).put(young, world.columns(kind).take(parents))
        world.flush()
    grass -= grass > 0


def stats(world: World) -> dict[str, int]:
    grown = int((world.resource(Grass).countdown == 0).sum())
    return {"sheep": len(world.rows(Sheep)), "wolves": len(world.rows(Wolf)), "grass": grown}


def plugin(app: App) -> None:
    app.add_component(Sheep, Wolf)
    app.add_resource(Grass)
    app.add_system(step, modes="wolf_sheep:model")
    options = {"reach": Option(label="A wolf's reach, in cells", choices=(1, 0))}
    shown = {"title": "Wolves and sheep", "view": f"{__package__}.view:PastureView"}
    app.add_mode(Mode(id="wolf_sheep:model", start=start, stats=stats, options=options, **shown))
