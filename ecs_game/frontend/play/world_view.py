"""Draws a world: scenery, sprites, light and effects."""

from __future__ import annotations

import math
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np
from arcade.gl import Framebuffer

from ecs_game.core.clock import to_ticks
from ecs_game.core.errors import UsageError
from ecs_game.core.names import name_code
from ecs_game.core.world import World
from ecs_game.features.appearance.sprites import Light, Sprite, SpriteType
from ecs_game.features.combat.projectiles import Projectile
from ecs_game.features.combat.weapons import WeaponType
from ecs_game.features.levels.scenery import Scenery
from ecs_game.features.loot.tables import Dropped
from ecs_game.features.powerups.collecting import FALL_SECONDS, PowerUp
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import TILE, Terrain
from ecs_game.frontend.graphics.backdrops import Backdrop, draw_backdrop_layer
from ecs_game.frontend.graphics.camera import Camera
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.graphics.effects import Effects
from ecs_game.frontend.graphics.lighting import Lighting, Lights
from ecs_game.frontend.graphics.scaled_scenery import ScaledScenery
from ecs_game.frontend.graphics.scenery import SceneryRenderer
from ecs_game.frontend.graphics.sprite_kernels import NEUTRAL, SHOT_HEIGHT, FrameState
from ecs_game.frontend.graphics.sprite_layout import SpriteLayout
from ecs_game.frontend.graphics.telegraphs import draw_telegraphs
from ecs_game.frontend.play.reactions import Reactions
from ecs_game.frontend.theme import Rgba, Theme

if TYPE_CHECKING:
    from ecs_game.frontend.play.play_scene import Play

Painter = Callable[[Canvas], None]
"""Draws on a canvas whose coordinates are the world's."""

_VIEW_HEIGHT = 330  # px of the world, give or take what a whole-number zoom needs
_MIN_ZOOM, _MAX_ZOOM = 0.2, 8.0  # times the usual one
_MAX_SHOT_LIGHTS = 32
_CROWD_QUADS = 400  # quads in view; health bars and damage numbers would then hide the fight
_DENSITY = {"low": 0.0, "medium": 0.5, "high": 1.0}


class WorldView:
    """Draws a world's tiles, sprites and lights, and the effects of the engine's events.

    With `fit`, the zoom shows the whole level; otherwise the camera follows `subject`.
    Pixel art is drawn at its own resolution and enlarged by a whole number. With `smooth`, or at
    any other zoom, all is drawn at the window's resolution and moves between px.
    With `side_view`, y is a height: it sorts no sprites, and shots are not lifted off the ground.
    """

    def __init__(
        self, play: Play, *, fit: bool = False, smooth: bool = False, side_view: bool = False
    ) -> None:
        self.subject: int = 0
        """The entity that the camera follows."""
        self.lead: tuple[float, float] = (0.0, 0.0)
        """px that the camera looks ahead of it."""
        self.centre: tuple[float, float] | None = None
        """A point that the camera shows in the middle, instead of following `subject`."""
        self.zoom: float = 1.0
        """Multiplies the usual zoom, which shows about 360 px from top to bottom: 0.2 to 8."""
        self.height: float | None = None
        """The px from top to bottom to show at a `zoom` of 1, in a window of any size."""
        self.backdrops: list[Backdrop] = []
        """Drawn behind the tiles, the first furthest back."""
        self.background: Rgba = Theme.INK
        """What shows where there are no tiles."""
        self._play, self._shell, self._gpu = play, play.shell, play.shell.internals.gpu
        self._fit, self._smooth, self._side_view = fit, smooth, side_view
        self.effects: Effects = Effects(self._gpu)
        self._camera = Camera()
        self._lighting = Lighting(self._gpu)
        self._buffer: Framebuffer | None = None
        self._scenery: SceneryRenderer | None = None
        self._scaled_scenery: ScaledScenery | None = None
        self._zoom = 1.0  # px of the window to one of the world
        self._density = 1.0  # px of the buffer to one of the world
        self._tile_density = 1
        self._snaps = True  # to whole px of the world
        self._crowded = False
        self._time = 0.0
        self._falling: dict[int, tuple[float, float]] = {}
        self._load_sprites()
        self._reactions = Reactions(play, self, lambda: self._crowded)
        play.simulation.watch(Dropped, self._note_drop)
        play.internals.before_tick.append(lambda: self._layout.remember(play.world))
        play.internals.world_view = self

    @property
    def area(self) -> Box:
        """The part of the world that was last drawn."""
        return self._camera.view

    @property
    def pointer(self) -> tuple[float, float]:
        """The point of the world under the mouse."""
        x, y = self._shell.controls.internals.pointer
        return self.area.x + x / self._zoom, self.area.y + y / self._zoom

    def position_of(self, entity: int) -> tuple[float, float]:
        """Returns where an entity is drawn in the world, interpolated between ticks."""
        return self._layout.shown_at(self._play.world, entity, self._play.between)

    def rotation_of(self, entity: int) -> float:
        """Returns the angle in radians that an entity is drawn at, interpolated between ticks."""
        return self._layout.shown_angle(self._play.world, entity, self._play.between)

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        """Returns where a point of the world is on the interface's canvas."""
        ratio = self._zoom / self._shell.internals.scale
        return (x - self.area.x) * ratio, (y - self.area.y) * ratio

    def shake(self, strength: float) -> None:
        """Shakes the camera by up to this many px, unless the player has turned that off."""
        if self._shell.settings.shake:
            self._camera.shake(strength)

    def sound(self, id: str, x: float, y: float, volume: float = 1.0) -> None:
        """Plays a sound from a place: to one side, and fainter outside the view."""
        area = self.area
        across = (x - area.x) / area.width * 2 - 1
        outside = max(abs(across), abs((y - area.y) / area.height * 2 - 1)) - 1
        if id and outside < 0.6:
            fading = 1 - max(0.0, outside) / 0.6
            self._shell.audio.play(id, volume * fading, max(-0.7, min(0.7, across * 0.6)))

    def update(self, seconds: float) -> None:
        """Advances the camera and the effects. Call it each frame."""
        self._time += seconds
        self.effects.density = _DENSITY[self._shell.settings.detail]
        self.effects.update(seconds)
        self._reactions.new_frame()
        if self.centre is not None:
            self._camera.look_at(*self.centre, seconds)
        elif self._play.world.get(self.subject, Position):
            self._camera.follow(*self.position_of(self.subject), self.lead, seconds)

    def draw(
        self, canvas: Canvas, *, below: Painter | None = None, above: Painter | None = None
    ) -> None:
        """Draws the world over the whole screen.

        `below` and `above` draw under and over its sprites, in the world's coordinates.
        """
        canvas.flush()
        world, batch = self._play.world, self._gpu.batch
        if self._layout.sheets is not self._gpu.sheets:
            self._load_sprites()
        area, buffer = self._frame(world)
        colour = world.resource(Scenery).background
        background = (*colour, 255) if colour else self.background
        with batch.into(buffer, area.x, area.y, 1 / self._density, filters=not self._snaps):
            buffer.clear(color=background)
            layer = self._layer(area)
            for backdrop in self.backdrops:
                draw_backdrop_layer(layer, self._gpu.sheets, backdrop, area)
            layer.flush()
            self._draw_scenery(world.resource(Scenery), area, background)
            self._draw_world(world, area, below, above)
        zoom = self._zoom / self._density / self._shell.internals.scale
        self._gpu.blitter.draw(buffer.color_attachments[0], 0, 0, zoom)

    def _load_sprites(self) -> None:
        """All of the mode's own now, so that none is cut up in the middle of a fight."""
        sheets, namespace = self._gpu.sheets, self._play.world.setup.mode.split(":")[0]
        for id in sheets.catalog.all(SpriteType):
            if id.startswith(f"{namespace}:"):
                sheets.get(id)
        self._layout = SpriteLayout(sheets)
        self._scenery = None
        self._shot_glows = {
            name_code(id): np.array(weapon.shot.glow) / 255
            for id, weapon in sheets.catalog.all(WeaponType).items()
            if weapon.shot and any(weapon.shot.glow)
        }

    def _frame(self, world: World) -> tuple[Box, Framebuffer]:
        width, height = pixels = self._shell.internals.window.pixels
        lines, columns = world.resource(Terrain).cells.shape
        usual = max(1, min(2, height // 240), round(height / _VIEW_HEIGHT))
        if self._fit and lines:  # half of the outer wall may fall off the screen
            usual = max(
                1, min(width // ((columns - 1) * TILE or 1), height // ((lines - 1) * TILE or 1))
            )
        if not (self.zoom > 0 and (self.height is None or self.height > 0)):
            raise UsageError("a WorldView's zoom and height must be above 0")
        zoom = self.zoom * (height / self.height if self.height else usual)
        self._zoom = zoom = min(max(zoom, _MIN_ZOOM * usual), _MAX_ZOOM * usual)
        self._snaps = not self._smooth and zoom == round(zoom)
        scenery = world.resource(Scenery)
        self._tile_density = self._density_for(scenery, round(zoom) if self._snaps else usual)
        self._density, size = zoom, (width / zoom, height / zoom)
        if self._snaps:
            self._density, size = self._tile_density, (math.ceil(size[0]), math.ceil(size[1]))
            pixels = round(size[0] * self._density), round(size[1] * self._density)
        if self._buffer is None or self._buffer.size != pixels:
            self._buffer = self._gpu.batch.new_buffer(*pixels)
        return self._camera.frame(*size, columns * TILE, lines * TILE, self._snaps), self._buffer

    def _density_for(self, scenery: Scenery, zoom: int) -> int:
        """Tiles of more than 16 px keep the detail that the screen has room for."""
        wanted = 1 if self._shell.settings.detail == "low" else max(scenery.tile_size) / TILE
        divisors = (each for each in range(1, zoom) if zoom % each == 0)
        return next((each for each in divisors if each >= wanted), zoom)

    def _layer(self, area: Box) -> Canvas:
        size, density = (int(area.width), int(area.height)), 1 if self._snaps else self._density
        return Canvas(self._gpu, *size, self._time, density, in_world=True, snaps=self._snaps)

    def _draw_scenery(self, scenery: Scenery, area: Box, background: Rgba) -> None:
        renderer, style = self._scenery, (self._tile_density, not self.backdrops)
        if not renderer or renderer.scenery is not scenery or renderer.style != style:
            renderer = self._scenery = SceneryRenderer(self._gpu, scenery, *style)
        seconds = 0 if self._shell.settings.detail == "low" else self._time
        if self._snaps:
            renderer.draw(area, seconds, background)
        elif scenery.layers:
            self._scaled_scenery = self._scaled_scenery or ScaledScenery(self._gpu)
            self._scaled_scenery.draw(renderer, area, seconds, background)
        for problem in renderer.take_problems():
            self._shell.notify(problem)

    def _draw_world(
        self, world: World, area: Box, below: Painter | None, above: Painter | None
    ) -> None:
        settings, batch, scenery = self._shell.settings, self._gpu.batch, world.resource(Scenery)
        plain = settings.detail == "low"
        layer = self._layer(area)
        self.effects.draw_clips(layer, on_ground=True)
        draw_telegraphs(layer, world, area)
        if below:
            below(layer)
        layer.flush()

        started = perf_counter()
        left, top, width, height = map(float, area)
        moment = FrameState(
            left,
            top,
            width,
            height,
            world.tick,
            self._play.between,
            not plain,
            settings.flashes,
            not self._crowded,
            self._snaps,
            self._side_view,
        )
        self._lift_power_ups(world)
        sprites = self._layout.sprites(world, moment)
        self._shell.internals.frame_times.preparation += perf_counter() - started
        self._crowded = sprites[1] > _CROWD_QUADS
        batch.draw(*sprites, gain=255 / NEUTRAL)
        if not plain and min(scenery.ambient) < 1:
            self._lighting.apply(
                area, scenery.ambient, self._lights(world, area), fine=settings.detail == "high"
            )

        started = perf_counter()
        shots = self._layout.shots(world, moment)
        self._shell.internals.frame_times.preparation += perf_counter() - started
        batch.draw(*shots)
        self.effects.draw_in_air(layer)
        layer.flush()
        self._draw_subject_again(world, moment)
        if above:
            above(layer)
        for overlay in self._shell.internals.world_overlays:
            overlay(layer, world, area, self.subject)
        layer.flush()

    def _draw_subject_again(self, world: World, moment: FrameState) -> None:
        """Faintly, on top, so that no boss or crowd can hide the player."""
        if not self._side_view and world.get(self.subject, Sprite) is not None:
            quads, count = self._layout.sprites(world, moment._replace(shadows=False), self.subject)
            quads.colours[:count, 3] //= 2
            self._gpu.batch.draw(quads, count, gain=255 / NEUTRAL)

    def _note_drop(self, world: World, dropped: Dropped) -> None:
        self._falling[dropped.entity] = dropped.x, dropped.y

    def _lift_power_ups(self, world: World) -> None:
        """They bob, and a fresh drop flies in an arc from where it came out."""
        rows, offsets = world.rows(PowerUp), self._layout.offsets(world)
        offsets[rows, 1] = -5 + 1.5 * np.sin(self._time * 4 + rows)
        for entity, (x, y) in list(self._falling.items()):
            power_up = world.get(entity, PowerUp)
            if power_up is None or power_up.lands_at <= world.tick:
                del self._falling[entity]
                continue
            left = (power_up.lands_at - world.tick - self._play.between) / to_ticks(FALL_SECONDS)
            at = world.require(entity, Position)
            offsets[world.row_of(entity)] += (
                (x - at.x) * left,
                (y - at.y) * left - 80 * left * (1 - left),
            )

    def _lights(self, world: World, area: Box) -> Lights:
        rows = world.rows(Light)
        lamps, positions = world.columns(Light)[rows], world.columns(Position)[rows]
        waver = np.sin(self._time * 9 + rows * 2.3) * np.sin(self._time * 5.7 + rows)
        radius = lamps["radius"] * (1 + lamps["flicker"] * waver * self._shell.settings.flashes)
        parts = [
            np.column_stack(
                (
                    positions["x"],
                    positions["y"],
                    radius,
                    lamps["red"],
                    lamps["green"],
                    lamps["blue"],
                )
            ),
            self.effects.lights(),
        ]
        shots = world.table(Projectile).columns()
        for code, glow in self._shot_glows.items() if len(shots) else ():
            lit = np.flatnonzero(shots["weapon"] == code)[:_MAX_SHOT_LIGHTS]
            if len(lit):
                rest = np.tile((44, *glow), (len(lit), 1))
                parts.append(
                    np.column_stack((shots["x"][lit], shots["y"][lit] - SHOT_HEIGHT, rest))
                )
        lights = np.concatenate(parts)
        in_view = (
            np.abs(lights[:, 0] - area.x - area.width / 2) < area.width / 2 + lights[:, 2]
        ) & (np.abs(lights[:, 1] - area.y - area.height / 2) < area.height / 2 + lights[:, 2])
        visible: Lights = lights[in_view]
        return visible
