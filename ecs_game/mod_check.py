"""`mod check`: loads a mod and all its files, and then plays it with no window."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from ecs_game.assembly import assemble
from ecs_game.content.map_check import map_warnings
from ecs_game.content.maps import read_asset_map
from ecs_game.content.tiled_kit import map_kits
from ecs_game.core.app import App
from ecs_game.core.errors import InputError, ModError
from ecs_game.core.modes import Mode, Outcome, Setup
from ecs_game.core.players import make_players
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.features.ai.thinking import Prey
from ecs_game.features.bodies.movement import Body
from ecs_game.features.combat.weapons import Weapon, WeaponUsed
from ecs_game.features.health.hits import Health
from ecs_game.features.rigid_bodies.components import RigidBody
from ecs_game.features.rigid_bodies.joints import Joint
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import spawn
from ecs_game.frontend.asset_check import check_assets
from ecs_game.mods.code import describe
from ecs_game.mods.discovery import CODE, GAMES, Mod, installed_mods, read_mod
from ecs_game.mods.order import with_requirements
from ecs_game.mods.packages import files_of, unportable
from ecs_game.mods.portability import find_unportable, is_simulation_file

_PEN = "sandbox:pen"
_TICKS_IN_THE_PEN = 180


@dataclass
class Report:
    id: str
    version: str
    passed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def check_mod(path: Path, others: list[Path], ticks: int, begun: Callable[[int], None]) -> Report:
    """Raises InputError if it does not load. What goes wrong in play is in the report."""
    mod = read_mod(path)
    given = {other.id: other for other in map(read_mod, others)} | {mod.id: mod}
    available = installed_mods().mods | given
    app = assemble(
        [available[id] for id in with_requirements(given, available)], plugins={"sandbox": _pen}
    )
    check_assets(app.catalog, [mod.id])
    report = Report(mod.id, mod.manifest.version)
    _check_files(app, mod, report)
    for (section, id), authors in app.catalog.data.authors.items():
        if section in ("entity", "weapon") and any(each.plugin == mod.id for each in authors):
            with _trial(report, f"{section} {id}"):
                _try_in_the_pen(app, section, id)
    for number, mode in enumerate(_modes_touched(app, mod)):
        begun(number)
        with _trial(report, f"mode {mode.id}"):
            _play(app, mode, ticks)
    return report


def _pen(app: App) -> None:
    app.add_mode(Mode(id=_PEN, title="Pen", start=lambda world: None, benchmark=True))


@contextmanager
def _trial(report: Report, label: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        report.failures.append(f"{report.id}: {label}: {describe(error)}")
    else:
        report.passed.append(label)


def _check_files(app: App, mod: Mod, report: Report) -> None:
    folder, world = app.catalog.data.folders[mod.id][0], World(app, Setup(_PEN), 1)
    names = [path.relative_to(folder).as_posix() for path in files_of(folder)]
    code = [name for name in names if name.endswith(".py") and not name.startswith("tests/")]
    if code and not mod.module:
        report.warnings.append(f"{code[0]} never runs, because there is no {CODE}")
    if mod.module:
        report.warnings += _unportable_code(folder, code)
    if fault := unportable(names):
        report.warnings.append(f"{fault}, so a zip of the mod would be refused")
    for name in names:
        if name.lower().endswith((".tmx", ".tmj")):
            try:
                tiled = read_asset_map(world, f"{mod.id}:{name}")
            except InputError as error:
                raise ModError(mod.id, str(error)) from None
            games = (each for each in map_kits(world.catalog) if each in _mods_needed(mod))
            game = next(games, mod.id)
            report.warnings += [f"{name}: {each}" for each in map_warnings(world, tiled, game)]
            report.passed.append(f"map {name}")


def _unportable_code(folder: Path, names: list[str]) -> Iterator[str]:
    for name in names:
        if is_simulation_file(PurePosixPath(name)):
            with suppress(SyntaxError, ValueError):  # a file that is never imported
                source = decode_source((folder / name).read_bytes())
                yield from (f"{name}, {finding}" for finding in find_unportable(source))


def _mods_needed(mod: Mod) -> list[str]:
    return [other.id for other in mod.manifest.related("requires", "optional")]


def _modes_touched(app: App, mod: Mod) -> list[Mode]:
    """Its own, those that it names, and those of what it needs or patches; or else of a game."""
    owners = {mod.id, *_mods_needed(mod)}
    for authors in app.catalog.data.authors.values():
        if any(author.plugin == mod.id for author in authors):
            owners.add(authors[0].plugin)
    named = app.load_log.modes_named.get(mod.id, ())
    modes = [mode for mode in app.modes.values() if not mode.lobby]
    touched = [mode for mode in modes if mode.id.split(":")[0] in owners or mode.id in named]
    return touched or [mode for mode in modes if mode.id.startswith(f"{GAMES[0]}:")]


def _try_in_the_pen(app: App, section: str, id: str) -> None:
    """A mode may not come to it for many minutes. Here it meets an opponent at once."""
    simulation = Simulation(app, Setup(_PEN))
    world = simulation.world
    opponent = world.spawn(Position(40, 0), Body(), Health(1e6, team=1), Prey(), Weapon())
    if section == "entity":
        subject = spawn(world, id, 0, 0)
    else:
        subject = world.spawn(Position(20, 0), Body(), Health(1e6))
        world.send(WeaponUsed(opponent, id, 40.0, 0.0, (-1.0, 0.0), 20.0, 1.0))
    if joint := world.get(subject, Joint):  # it needs something to hold
        joint.a = joint.a or world.spawn(Position(-40, 0), RigidBody())
    for _ in range(_TICKS_IN_THE_PEN):
        simulation.step()
    Simulation.load(app, simulation.save())
    if health := world.get(subject, Health):
        health.current = 0
    simulation.step()


def _play(app: App, mode: Mode, ticks: int) -> None:
    """Half way, the run is saved; from there, it and its loaded copy must stay the same."""
    setup = Setup(mode.id, seed=1)
    first = Simulation(app, mode.prepare(setup) if mode.prepare else setup)
    players = make_players(mode, "bot" if mode.bot else "random", 1)
    runs = [first]
    for tick in range(ticks):
        if tick == ticks // 2:
            runs.append(Simulation.load(app, first.save()))
        if first.world.outcome != Outcome.RUNNING:
            break
        commands = [play(first.world) for play in players]
        for run in runs:
            run.step(*commands)
    first.stats()
    if len({run.state_hash() for run in runs}) > 1:
        raise InputError(
            "a saved and loaded run goes differently; keep all state in components, resources "
            "and tables, and draw only from world.random"
        )
