"""The window's half: every collider is drawn as the polygon or circle that it is."""

import cmath

import numpy as np

from ecs_game.api import Collider, Command, Joint, Position, Sprite, World, joint_anchors
from ecs_game.api.view import Backdrop, Canvas, ModeView, Play, Theme, WorldView, draw_key_hints

from . import plugin as rules
from .plugin import AXLE, CUP, GRAVITY, Material, Noise, Pumpkin, Siege

WAYS = ("daedalus:left", "daedalus:right", "daedalus:up", "daedalus:down")
TIMBER, DARK, STONE, GRASS = (122, 82, 50), (58, 44, 44), (84, 88, 104), (96, 150, 84)
GROUND = 480  # px


class SiegeView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.stage = WorldView(play, smooth=True, side_view=True)
        self.stage.background = (200, 228, 244)
        self.stage.backdrops = [
            Backdrop("catapult:cloud", (0.2, 0.6), y=-40, drift=(5, 0)),
            Backdrop("catapult:far", (0.3, 0.9), y=450),
            Backdrop("catapult:near", (0.6, 0.95), y=540),
        ]
        self.aim, self.pointer, self.height = (CUP[0] + 130.0, CUP[1] - 90.0), self.shell.pointer, 0
        self.shape = 16 / 9
        play.simulation.watch(Noise, self.hear)

    def commands(self) -> list[Command]:
        dx, dy = self.controls.direction(*WAYS)
        self.aim = self.aim[0] + dx, self.aim[1] + dy
        if self.pointer != self.shell.pointer:  # whichever moved last aims
            self.aim, self.pointer = self.stage.pointer, self.shell.pointer
        is_thrown = self.controls.tapped("catapult:throw")
        return [Command.of(aim=self.aim, actions=["throw"]) if is_thrown else Command()]

    def hear(self, world: World, noise: Noise) -> None:
        self.stage.sound(f"catapult:{noise.sound}", *noise.at)
        self.stage.shake(2)

    def update(self, seconds: float) -> None:
        """The camera draws back to keep the highest thing in view."""
        top = min(at.y for _, _, at in self.world.query(Material, Position))
        wanted = max(1120 / self.shape, (GROUND - top + 40) / 0.88)
        self.height += (wanted - self.height) * (min(1, 4 * seconds) if self.height else 1)
        self.stage.height, self.stage.centre = self.height, (580, GROUND - 0.38 * self.height)
        self.stage.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.shape, stones = canvas.width / canvas.height, self.world.resource(Siege).stones
        self.stage.draw(canvas, below=self.draw_bodies)
        canvas.circles([(16 + 15 * place, 16, 6) for place in range(stones)], STONE)
        for place in range(len(self.world.query(Pumpkin))):
            canvas.sprite("catapult:pumpkin", 17 + 18 * place, 35, scale=0.6)
        if stones == Siege.stones:
            hints = {"Mouse": "aim", self.controls.label("catapult:throw"): "throw"}
            draw_key_hints(canvas, hints, canvas.width / 2, canvas.height - 24, align="centre")

    def draw_bodies(self, canvas: Canvas) -> None:
        world, (x, y) = self.world, AXLE
        for entity, shape, material in world.query(Collider, Material, without=(Sprite,)):
            at, opacity = self.stage.position_of(entity), min(1, 2 * material.seconds) or 1
            fill = (*material.colour, round(255 * opacity))
            if shape.shape == "circle":
                canvas.circle(*at, shape.radius, fill)
                continue
            half = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (shape.width, shape.height) / 2
            corners = np.array(shape.points or half) @ (1, 1j)
            corners = corners * cmath.rect(1, self.stage.rotation_of(entity)) + complex(*at)
            points = np.column_stack((corners.real, corners.imag))
            canvas.polygon(points, fill)
            canvas.polygon(points, (*DARK, round(150 * opacity)), width=1.2)
        canvas.rect(-4000, GROUND - 1, 9000, 2000, GRASS)
        canvas.rect(-4000, GROUND + 14, 9000, 2000, (112, 84, 62))
        ties = [joint_anchors(world, joint) for _, joint in world.query(Joint) if joint.break_force]
        canvas.lines([(*one, *other) for one, other in ties], DARK, width=1.5)
        canvas.circles([(*end, 1.8) for ends in ties for end in ends], DARK)
        frame = [(x - 26, y + 24), (x, y), (x + 26, y + 24), (x - 44, y + 24)]
        canvas.polyline(frame, TIMBER, width=6)
        canvas.circles([(x - 34, y + 26, 10), (x + 24, y + 26, 10), (x, y, 3)], DARK, width=4)
        if rules.is_loaded(world):
            canvas.circle(x - 52, y - 11, 9, STONE)
            (across, down), time = rules.launch_velocity(self.aim), np.arange(0.05, 0.9, 0.07)
            path = CUP[0] + across * time, CUP[1] + (down + GRAVITY * time / 2) * time, 4 - 3 * time
            canvas.circles(np.column_stack(path), (*Theme.INK, 170))
