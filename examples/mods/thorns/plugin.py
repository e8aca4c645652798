"""A new component, an event of its own, a handler, and a system that is a plain esper.Processor."""

from dataclasses import dataclass

import esper

from ecs_game.api import (
    App,
    Count,
    Damage,
    Damaged,
    Health,
    Positive,
    Share,
    World,
    component,
    resource,
)


@component("thorns:Thorns", requires=(Health,))
@dataclass
class Thorns:
    """Returns a share of melee damage to the attacker. Each prick breaks a spine off."""

    share: Share = 0.25
    spines: Count = 3
    regrowth: Positive = 4.0
    """Seconds for each spine."""
    broken: int = 0
    growing_for: float = 0.0


@dataclass(frozen=True)
class Pricked:
    victim: int


@resource("thorns:Pricks")
@dataclass
class Pricks:
    count: int = 0


def reflect_damage(world: World, hit: Damaged) -> None:
    thorns = world.get(hit.target, Thorns)
    if hit.melee and thorns and thorns.broken < thorns.spines:
        thorns.broken += 1
        world.send(Damage(hit.source, hit.amount * thorns.share))
        world.send(Pricked(hit.source))


def count_pricks(world: World, pricked: Pricked) -> None:
    world.resource(Pricks).count += 1


class Regrowth(esper.Processor):
    def process(self, dt: float) -> None:
        for _, thorns in esper.get_component(Thorns):
            if thorns.broken:
                thorns.growing_for += dt
            if thorns.growing_for >= thorns.regrowth:
                thorns.broken, thorns.growing_for = thorns.broken - 1, 0.0


def plugin(app: App) -> None:
    app.add_component(Thorns)
    app.add_resource(Pricks)
    app.on(Damaged, reflect_damage)
    app.on(Pricked, count_pricks)
    app.add_system(Regrowth())
