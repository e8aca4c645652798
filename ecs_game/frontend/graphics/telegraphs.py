"""Shows where each attack that is being wound up will land, and how soon."""

import math

import numpy as np

from ecs_game.core.clock import to_ticks
from ecs_game.core.world import World
from ecs_game.features.ai.behaviours import Behaviour
from ecs_game.features.ai.thinking import AI, Mood
from ecs_game.features.bodies.movement import Body
from ecs_game.features.combat.weapons import WeaponType
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import LOW, Terrain, trace
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.theme import Theme, faded

_DANGER = (255, 48, 48)  # purer than the palette's red, which turns grey over a teal floor
_MAX_SHOWN = 40
_REACH = 200  # px outside the view from which an attack can come into it
_SHOT_LINE = 34  # px


def draw_telegraphs(canvas: Canvas, world: World, view: Box) -> None:
    rows = np.flatnonzero(world.columns(AI)["mood"] == Mood.WINDING_UP)
    near = Box(view.x - _REACH, view.y - _REACH, view.width + 2 * _REACH, view.height + 2 * _REACH)
    for entity in world.entities[rows[:_MAX_SHOWN]].tolist():
        mind, at = world.require(entity, AI), world.require(entity, Position)
        attacks = world.catalog.get(Behaviour, mind.behaviour).attacks
        if mind.attack < len(attacks) and near.holds(at.x, at.y):
            attack = attacks[mind.attack]
            progress = 1 - mind.timer / max(1, to_ticks(attack.wind_up))
            weapon = world.catalog.get(WeaponType, attack.weapon)
            _draw(canvas, world, at, mind, weapon, world.require(entity, Body).radius, progress)


def _draw(
    canvas: Canvas,
    world: World,
    at: Position,
    mind: AI,
    weapon: WeaponType,
    girth: float,
    progress: float,
) -> None:
    x, y = at.x, at.y
    angle = math.atan2(mind.aim_y - y, mind.aim_x - x)
    dx, dy = math.cos(angle), math.sin(angle)
    area, filling, edge = faded(_DANGER, 0.36), faded(_DANGER, 0.5), Theme.BAD
    if swing := weapon.swing:
        heading = math.degrees(angle)
        canvas.disc(x, y, swing.reach, area, arc=swing.arc, heading=heading)
        canvas.disc(
            x, y, 4 * round(swing.reach * progress / 4), filling, arc=swing.arc, heading=heading
        )
        canvas.disc(x, y, swing.reach, edge, thickness=1, arc=swing.arc, heading=heading)
    if dash := weapon.dash:
        length = dash.speed * dash.seconds
        length *= trace(world.resource(Terrain).cells, x, y, x + dx * length, y + dy * length, LOW)
        canvas.line(x, y, x + dx * length, y + dy * length, area, 2 * girth)
        canvas.line(
            x, y, x + dx * length * progress, y + dy * length * progress, filling, 2 * girth
        )
        tip_x, tip_y = x + dx * (length + girth / 2), y + dy * (length + girth / 2)
        for side in (-girth, girth):
            canvas.line(
                x + dx * length - dy * side, y + dy * length + dx * side, tip_x, tip_y, edge
            )
    if shot := weapon.shot:
        for index in range(min(shot.count, 16)):
            turned = angle + math.radians(shot.spread) * (index - (shot.count - 1) / 2)
            for step in range(int(girth) + 4, int(girth + _SHOT_LINE * progress), 5):
                canvas.rect(
                    x + math.cos(turned) * step - 1, y + math.sin(turned) * step - 1, 2, 2, edge
                )
        if shot.lands_on_aim:
            canvas.disc(mind.aim_x, mind.aim_y, 10, edge, thickness=1)
    if summon := weapon.summon:
        canvas.disc(
            x,
            y,
            summon.distance,
            edge,
            thickness=1,
            arc=360 * progress,
            heading=180 * progress - 90,
        )
