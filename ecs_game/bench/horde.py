"""The horde workload on the engine's own systems."""

import math
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ecs_game.api import (
    App,
    Command,
    Health,
    Hit,
    Level,
    Mode,
    Phase,
    Projectile,
    Setup,
    Simulation,
    WeaponType,
    World,
    create_app,
    enter_level,
    spawn,
    spawn_batch,
)
from ecs_game.bench.arena import Arena, player_heading


class Horde:
    """Other kinds of `enemy` leave parts of the work out, to time one system on its own."""

    def __init__(self, arena: Arena, seed: int, enemy: str = "bench:enemy") -> None:
        self._arena, self._enemy = arena, enemy
        self.work: Counter[str] = Counter()
        self.simulation = Simulation(
            create_app({"bench": self._plugin}), Setup("bench:horde", seed)
        )

    def tick(self) -> None:
        self.simulation.step(Command.of(player_heading(self.simulation.world.tick)))

    @property
    def timings(self) -> Mapping[str, float]:
        return self.simulation.timings

    def _plugin(self, app: App) -> None:
        app.add_assets(Path(__file__).parent / "content")
        capacity = self._arena.enemies + 1
        app.add_mode(Mode(id="bench:horde", title="Horde", start=self._start, capacity=capacity))
        app.add_system(self.count_hits, Phase.RESOLVE, before="daedalus:apply_damage")
        app.add_system(self.replace_enemies, Phase.FINISH)
        app.add_system(self.replace_projectiles, Phase.FINISH)

    def _start(self, world: World) -> None:
        world.set_resource(self._arena.physics)
        enter_level(world, Level("Benchmark", self._arena.cells))
        spawn(world, "bench:player", *self._arena.middle)
        self.replace_enemies(world)
        self.replace_projectiles(world)

    def count_hits(self, world: World) -> None:
        lingering = world.table(Hit).columns()["lingering"]
        pulses = int(np.count_nonzero(lingering))
        self.work["hits"] += len(lingering) - pulses
        self.work["poison_pulses"] += pulses

    def replace_enemies(self, world: World) -> None:
        missing = self._arena.enemies + 1 - len(world.rows(Health))
        self.work["replaced"] += missing
        if missing:
            points = self._arena.random_points(world.random("bench:enemies"), missing)
            spawn_batch(world, self._enemy, points[:, 0], points[:, 1])

    def replace_projectiles(self, world: World) -> None:
        table, random = world.table(Projectile), world.random("bench:projectiles")
        missing = self._arena.projectiles - len(table)
        dart = world.catalog.get(WeaponType, "bench:dart")
        if not missing or dart.shot is None:
            return
        points = self._arena.random_points(random, missing)
        angles = random.uniform(0, math.tau, missing)
        table.add(
            missing,
            x=points[:, 0],
            y=points[:, 1],
            speed_x=np.cos(angles) * dart.shot.speed,
            speed_y=np.sin(angles) * dart.shot.speed,
            range=dart.shot.range,
            radius=dart.shot.radius,
            damage=dart.damage,
            knockback=dart.knockback,
            team=1,
            weapon="bench:dart",
            status=dart.status,
            sprite=dart.shot.sprite,
        )
