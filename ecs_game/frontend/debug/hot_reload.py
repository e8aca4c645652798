"""`play --watch`: edits to content, art, maps and mods' code reach the run in progress."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ecs_game.assembly import players_app
from ecs_game.content.loading import load_content
from ecs_game.core.catalog import Prototype
from ecs_game.core.declarations import declaration_of
from ecs_game.core.errors import InputError
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Player
from ecs_game.features.health.hits import Health
from ecs_game.features.levels.level import Level
from ecs_game.features.levels.scenery import Scenery
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import Kind
from ecs_game.features.tiles.terrain import Terrain
from ecs_game.frontend.asset_check import check_assets
from ecs_game.frontend.play.play_scene import Play, current_play
from ecs_game.mods.code import Stamps, describe, stamps_of

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_POLL_SECONDS = 0.4  # seconds
_MAPS = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".json"}
_WATCHED = _MAPS | {".toml", ".py", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"}
_WATCHED |= {".wav", ".ogg", ".opus", ".mp3", ".flac", ".json", ".ttf", ".otf"}


class HotReloader:
    """An edit that is at fault is reported, and the run goes on as it was."""

    def __init__(self, shell: Shell, world: World) -> None:
        custom_map, scenery = world.setup.map, world.resource(Scenery)
        self._shell = shell
        self._map = Path(custom_map).resolve() if custom_map else None
        self._waited = 0.0
        self._pictures = {tile.image for tile in scenery.tiles.values()}
        self._seen = self._applied = self._stamps()

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited < _POLL_SECONDS:
            return
        self._waited, stamps = 0.0, self._stamps()
        if stamps == self._seen:
            return
        self._seen = stamps
        # Against the last success, so that what came with a faulty edit is not forgotten.
        changed = {path for path, _ in stamps.items() ^ self._applied.items()}
        self._shell.internals.notices.clear()
        try:
            self._reload(changed)
        except Exception as error:  # a mod's code may raise anything
            self._shell.notify(f"Not reloaded. {describe(error)}")
        else:
            self._applied = stamps
            self._shell.notify(f"Reloaded {', '.join(sorted(path.name for path in changed)[:3])}")

    def _stamps(self) -> Stamps:
        files: list[Path] = []
        for folders in self._shell.app.catalog.data.folders.values():
            for folder in folders:
                for part in folder.glob("[!.]*"):
                    files += part.rglob("*") if part.is_dir() else [part]
        if self._map:
            files += [self._map, *self._map.parent.glob("*.ts[xj]")]
            files += self._map.parent.glob("tiles/*")
            files += map(Path, self._pictures)
        return stamps_of([path for path in files if path.suffix.lower() in _WATCHED])

    def _reload(self, changed: set[Path]) -> None:
        shell, play = self._shell, current_play(self._shell)
        before = dict((play.world if play else shell.app).catalog.all(Prototype))
        suffixes = {path.suffix.lower() for path in changed}
        simulation = play.simulation if play else None
        if ".py" in suffixes or any(path.name == "mod.toml" for path in changed):
            app = players_app(shell.app.load_log.given_mods)
            check_assets(app.catalog, app.registry.plugins)
            simulation = simulation and Simulation.load(app, simulation.save())
        else:
            app = shell.app
            self._reload_content(changed)
            if simulation and simulation.world.setup.overrides:  # it has a catalog of its own
                simulation = Simulation.load(app, simulation.save())
        if simulation:
            simulation.world.internals.caches.clear()
            apply_prototype_changes(simulation.world, before)
            if suffixes & _MAPS:
                simulation = restarted(simulation)
        shell.internals.set_app(app)
        if play and simulation and simulation is not play.simulation:
            self._replace(
                play, Play(shell, simulation, play.internals.screens, profile=play.profile)
            )

    def _replace(self, play: Play, successor: Play) -> None:
        was_paused = self._shell.scene is not play  # as it is while the editor has the focus
        if successor.world.tick == play.world.tick:
            successor.internals.saver.scores = (
                play.internals.saver.scores
            )  # a run that has ended is scored once
        play.internals.saver.saves_on_close = False  # its successor saves in its stead
        self._shell.close(play)
        self._shell.push(successor)
        if was_paused:
            successor.pause()

    def _reload_content(self, changed: set[Path]) -> None:
        app = self._shell.app
        catalog, kept = app.catalog, (app.catalog.data.entries, app.catalog.data.authors)
        ids = filter(None, map(catalog.data.asset_id, changed))
        try:
            load_content(app)
            check_assets(catalog, {id.split(":")[0] for id in ids})
        except InputError:
            catalog.data.entries, catalog.data.authors = kept
            raise


def apply_prototype_changes(world: World, before: Mapping[str, Prototype]) -> None:
    """Gives living entities what has changed in their prototypes, and leaves the rest be."""
    now = world.catalog.all(Prototype)
    for entity, kind in world.query(Kind):
        if kind.id not in before or kind.id not in now:
            continue
        # By id, because reloaded code makes new classes.
        old = {_id_of(part): part for part in before[kind.id].components}
        for part in now[kind.id].components:
            was, live = old.pop(_id_of(part), None), world.get(entity, type(part))
            if was is None and live is None:
                world.add(entity, copy.deepcopy(part))
            elif live is not None:
                _copy_changes(was, part, live)
        for id in old.keys() & world.internals.app.registry.declarations.keys():
            cls = world.internals.app.registry.declarations[id].cls
            parts = (declaration_of(type(part), "component") for part in world.components(entity))
            if not any(cls in part.requires for part in parts):
                world.remove(entity, cls)


def _copy_changes(was: object, now: object, live: object) -> None:
    for field in dataclasses.fields(now):  # type: ignore[arg-type]
        value = getattr(now, field.name)
        unchanged = repr(getattr(was, field.name, field.default)) == repr(value)
        if not unchanged and not (isinstance(live, Health) and live.dead):
            object.__setattr__(live, field.name, copy.deepcopy(value))


def _id_of(component: object) -> str:
    return declaration_of(type(component), "component").id


def restarted(old: Simulation) -> Simulation:
    """The run from its start, with each player where they were if that is still floor."""
    new = Simulation(old.world.internals.app, old.world.setup, record=True)
    if new.world.resource(Level).title == old.world.resource(Level).title:
        places = {player.seat: at for _, player, at in old.world.query(Player, Position)}
        for _, player, at in new.world.query(Player, Position):
            was = places.get(player.seat)
            if was and new.world.resource(Terrain).is_open(was.x, was.y):
                at.x, at.y = was.x, was.y
    return new
