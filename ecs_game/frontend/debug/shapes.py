"""The part of the F3 overlay that shows colliders, joints and contacts."""

import numpy as np

from ecs_game.core.world import World
from ecs_game.features.rigid_bodies.components import Collider, RigidBody
from ecs_game.features.rigid_bodies.contacts import Contact
from ecs_game.features.rigid_bodies.joints import Joint, joint_anchors
from ecs_game.features.rigid_bodies.mirror import DYNAMIC, KINEMATIC
from ecs_game.features.rigid_bodies.queries import placed_pieces
from ecs_game.frontend.graphics.canvas import Box, Canvas

COLOURS = {
    "static": (120, 230, 120),
    "kinematic": (110, 180, 255),
    "dynamic": (255, 150, 220),
    "sensor": (255, 220, 80),
    "joint": (255, 255, 255),
    "contact": (255, 70, 60),
}


def draw_rigid_bodies(canvas: Canvas, world: World, area: Box) -> None:
    if not len(world.rows(Collider)) and not len(world.rows(Joint)):
        return
    pieces, points = placed_pieces(world, (*area[:2], area.x + area.width, area.y + area.height))
    pieces = pieces[pieces["row"] >= 0]
    pieces = pieces[world.mask(Collider)[pieces["row"]]]
    kinds = world.columns(RigidBody)["kind"][pieces["row"]]
    choices = [pieces["sensor"], kinds == DYNAMIC, kinds == KINEMATIC]
    palette = np.array([COLOURS[name] for name in ("sensor", "dynamic", "kinematic", "static")])
    colours = palette[np.select(choices, range(3), 3)]
    counts = pieces["end"] - pieces["first"]
    for count in np.unique(counts).tolist():
        chosen = counts == count
        corners = points[pieces["first"][chosen, None] + np.arange(count)]
        radii, tints = pieces["radius"][chosen], colours[chosen]
        rounds = np.column_stack((corners.reshape(-1, 2), radii.repeat(count)))
        canvas.circles(rounds, tints.repeat(count, axis=0), width=0.01)
        if count > 1:
            ends = np.roll(corners, -1, 1)
            out = (ends - corners)[..., ::-1] * (1, -1)
            out *= radii[:, None, None] / np.hypot(out[..., :1], out[..., 1:]).clip(1e-9)
            sides = np.concatenate((corners + out, ends + out), 2).reshape(-1, 4)
            canvas.lines(sides, tints.repeat(count, axis=0), width=0)
    joints = [joint_anchors(world, joint) for _, joint in world.query(Joint) if joint.a]
    canvas.lines([(*one, *other) for one, other in joints], COLOURS["joint"], width=0)
    canvas.circles([(*end, 1.5) for ends in joints for end in ends], COLOURS["joint"])
    touches = world.table(Contact).columns()["point"]
    canvas.circles(np.column_stack((touches, np.ones(len(touches)))), COLOURS["contact"])
