"""A Descent's start, its figures and its score."""

from typing import Any

from ecs_game.api import InputError, Outcome, PhysicsSettings, Score, World
from ecs_game.games.theseus.boons.build import boons_taken
from ecs_game.games.theseus.coop import seats_of
from ecs_game.games.theseus.descent.heroes import add_hero, hero_id
from ecs_game.games.theseus.descent.rooms import enter_room
from ecs_game.games.theseus.descent.state import Descent, Door, rules_of
from ecs_game.games.theseus.story import daily_table
from ecs_game.games.theseus.tally import solo_stats, to_seconds

_ITERATIONS = 10  # nothing is stacked here, so the solver needs no more than for plain bodies


def start_descent(world: World) -> None:
    if world.setup.map:
        raise InputError("the Descent builds its own rooms, and takes no map")
    world.set_resource(PhysicsSettings(rigid_iterations=_ITERATIONS))
    enter_room(world, Door(rules_of(world).first_room))
    named = world.setup.options.get("hero")
    for seat in seats_of(world):
        add_hero(world, seat, hero_id(named) if named else "")


def seconds_played(world: World) -> float:
    return to_seconds(world.resource(Descent).ended_at or world.tick)


def descent_stats(world: World) -> dict[str, Any]:
    descent, stats = world.resource(Descent), solo_stats(world)
    del stats["power_ups"]
    return {
        "region": descent.region + 1,
        "depth": descent.depth,
        "seconds": seconds_played(world),
        "bosses_defeated": descent.deeds.get("bosses", 0),
        "gold": descent.gold,
        "slams": descent.deeds.get("slams", 0),
        "killer": descent.killer if world.outcome == Outcome.LOST else "",
        **stats,
        "boons": boons_taken(world),
    }


def descent_scores(world: World) -> list[Score]:
    """The rooms left behind, and then the least time."""
    hardship = world.option("hardship")
    table = f"hardship-{hardship}" if hardship else ""
    if world.setup.options.get("run") == "daily":
        table = daily_table(world)
    rooms = world.resource(Descent).depth - (world.outcome != Outcome.WON)
    return [Score(value=max(0, rooms), tiebreak=seconds_played(world), table=table)]
