"""The scenarios that `ecs-game bench` knows."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ecs_game.api import App, InputError, Mode, Setup, create_app, suggest
from ecs_game.assembly import players_app
from ecs_game.bench import classics, systems
from ecs_game.bench.arena import Arena
from ecs_game.bench.boxes import Boxes
from ecs_game.bench.horde import Horde
from ecs_game.bench.measuring import Workload
from ecs_game.bench.per_entity import PerEntityHorde
from ecs_game.bench.recordings import open_recording
from ecs_game.bench.rendering import SpritePreparation
from ecs_game.bench.runs import BotRun, RecordedRun
from ecs_game.content.maps import ground_of
from ecs_game.content.tiled import read_tiled_map
from ecs_game.features.physics.settings import PhysicsSettings


@dataclass(frozen=True)
class Size:
    enemies: int
    projectiles: int
    seed: int = 0


@dataclass(frozen=True)
class Scenario:
    description: str
    make: Callable[[Size], Workload]
    must_do: tuple[str, ...]
    """The counts of work that have to be above zero, or the timing means nothing."""
    enemies: int = 0
    """By default; 0 if it has no size."""
    projectiles: int = 0
    ticks: int = 300
    warm_up: int = 120
    baseline: Callable[[Size], Workload] | None = None
    same_physics: bool = True
    """As its baseline. If not, its crowd lies otherwise and may take more hits, but not fewer."""
    check_size: Callable[[int], object] | None = None
    """Raises InputError for a size that it does not take. Without it, it takes any."""
    smallest: int = 0
    """Of the sizes that it takes, if not any."""


def _crowd(size: Size) -> Arena:
    return Arena.for_crowd(size.enemies, size.projectiles)


def _tuned(size: Size) -> Arena:
    settings = PhysicsSettings.for_crowd(size.enemies)
    return dataclasses.replace(_crowd(size), physics=settings)


def _nest(size: Size) -> Arena:
    tiled = read_tiled_map(create_app(games=["theseus"]).catalog.asset("theseus:nest.tmx"))
    return Arena.on(ground_of(tiled), size.enemies, size.projectiles)


def _horde(
    description: str, ours: Callable[[Size], Arena], theirs: Callable[[Size], Arena], **sizes: Any
) -> Scenario:
    return Scenario(
        description,
        lambda size: Horde(ours(size), size.seed),
        ("hits", "poison_pulses"),
        same_physics=ours is theirs,
        baseline=lambda size: PerEntityHorde(theirs(size), size.seed),
        **sizes,
    )


def _classic(workload: Callable[[int], Workload], must_do: str, ticks: int) -> Scenario:
    description = (workload.__doc__ or "").splitlines()[0]
    return Scenario(
        description, lambda size: workload(size.enemies), (must_do,), 10_000, 0, ticks, ticks // 10
    )


SCENARIOS = {
    "horde": _horde(
        "A crowd chases a moving player, and is shot, poisoned and replaced.",
        _crowd,
        _crowd,
        enemies=5000,
        projectiles=5000,
    ),
    "horde-tuned": _horde(
        "The same, with the physics settings that the horde mode plays with.",
        _tuned,
        _crowd,
        enemies=5000,
        projectiles=5000,
    ),
    "stage": _horde(
        "The same work at the size of a story stage, on the map of The Nest.",
        _nest,
        _nest,
        enemies=50,
        projectiles=10,
        ticks=1200,
    ),
    "pathfinding": Scenario(
        f"A whole flow field on a cluttered map of {systems.FIELD_SIDE} cells a side.",
        lambda size: systems.FullFlowFields(size.seed),
        ("cells_reached",),
        ticks=100,
        warm_up=5,
    ),
    "projectiles": Scenario(
        "Shots among bodies that stand still.",
        lambda size: Horde(_crowd(size), size.seed, "bench:post"),
        ("hits",),
        5000,
        20_000,
    ),
    "collision": Scenario(
        "A chasing crowd, one in twenty knocked back each tick.",
        lambda size: systems.Shoves(_crowd(size), size.seed),
        ("hits",),
        5000,
    ),
    "status": Scenario(
        "A crowd with no bodies, one in twenty poisoned each tick.",
        lambda size: systems.Poisonings(_crowd(size), size.seed),
        ("afflicted", "poison_pulses"),
        20_000,
    ),
    "spawning": Scenario(
        "A chasing crowd, one in fifty replaced each tick.",
        lambda size: systems.Turnover(_crowd(size), size.seed),
        ("replaced",),
        5000,
    ),
    "render": Scenario(
        "Moving, animated sprites and 200 damage numbers, made ready for the GPU.",
        lambda size: SpritePreparation(size.enemies, size.seed),
        ("sprites_in_view", "damage_numbers"),
        20_000,
        warm_up=10,
    ),
    "boxes": Scenario(
        "Rigid boxes that tumble into a heap, made ready for the GPU.",
        lambda size: Boxes(size.enemies, size.seed),
        ("boxes", "contacts"),
        2000,
        warm_up=20,
    ),
    "insert": _classic(classics.Insert, "inserted", 20),
    "insert-batch": _classic(classics.InsertBatch, "inserted", 60),
    "iterate": _classic(classics.Iterate, "moved", 300),
    "fragmented": _classic(classics.Fragmented, "changed", 300),
    "add-remove": _classic(classics.AddRemove, "removed", 20),
    "add-remove-batch": _classic(classics.AddRemoveBatch, "removed", 60),
    "churn": _classic(classics.Churn, "replaced", 300),
    "serialise": _classic(classics.Serialise, "loaded", 20),
}


def _size_option(mode: Mode) -> str:
    """The option that `--entities` sets: one so named, or a benchmark's only number; else ""."""
    numbers = [name for name, each in mode.options.items() if not isinstance(each.default, str)]
    named = [name for name in numbers if name in ("entities", "enemies")]
    return named[0] if named else numbers[0] if mode.benchmark and len(numbers) == 1 else ""


def _of_mode(app: App, mode: Mode, setup_of: Callable[[App, int], Setup]) -> Scenario:
    option = _size_option(mode)

    def make(size: Size) -> BotRun:
        setup = setup_of(app, size.seed)
        sized = {option: size.enemies} if option and size.enemies else {}
        return BotRun(app, dataclasses.replace(setup, options=setup.options | sized))

    if not option:
        return Scenario(mode.description, make, ("ticks",), ticks=1200)
    choices = mode.options[option]
    size = choices.checked(option, setup_of(app, 0).options.get(option, choices.default))
    return Scenario(
        mode.description,
        make,
        ("ticks",),
        int(size),
        ticks=1200,
        check_size=partial(choices.checked, option),
        smallest=math.ceil(min((float(each) for each in choices.menu_values() if each), default=0)),
    )


def find_scenario(
    name: str, mods: Sequence[Path], setup_of: Callable[[App, int], Setup]
) -> Scenario:
    """By its own name, by the id of a mode, or by the path of a recording."""
    if name in SCENARIOS:
        return SCENARIOS[name]
    app = players_app(mods)
    if name in app.modes:
        return _of_mode(app, app.modes[name], setup_of)
    if not Path(name).is_file():
        known = [*SCENARIOS, *app.modes]
        raise InputError(f"there is no scenario, mode or recording {name!r}{suggest(name, known)}")
    app, recording = open_recording(Path(name), mods)
    warm_up = min(60, recording.ticks // 2)
    return Scenario(
        f"A recording of {recording.setup.mode}.",
        lambda size: RecordedRun(app, recording),
        ("ticks", "as_recorded"),
        ticks=max(1, recording.ticks - warm_up),
        warm_up=warm_up,
    )
