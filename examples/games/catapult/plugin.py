"""The game itself. It knows no window: commands come in, and state and events go out."""

from dataclasses import dataclass

from ecs_game import api
from ecs_game.api import TICK, Collided, Collider, Joint, Outcome, Position, Velocity, World, maths

GRAVITY, MAX_SPEED = 400, 720  # px/s², px/s
AXLE, CUP = (130, 444), (130, 392)
SPEED_PER_PX = 3  # of the distance from the cup to the aim


@api.component("catapult:Material")
@dataclass
class Material:
    colour: api.Colour = (0, 0, 0)
    strength: float = 0.0
    """The impulse that it can still take; 0 for what never breaks."""
    seconds: float = 0.0
    """Until it vanishes; 0 for what stays."""


@api.component("catapult:Pumpkin")
class Pumpkin:
    """Marks what has to be smashed."""


@api.resource("catapult:Siege")
@dataclass
class Siege:
    stones: int = 8
    ready_at: int = 30
    arm: api.Entity = 0


@dataclass(frozen=True)
class Noise:
    sound: str
    at: tuple[float, float]


def start(world: World) -> None:
    api.enter_level(world, api.load_map(world, "catapult:castle.tmx", "catapult").level)
    world.set_resource(api.Terrain())  # no walls at the map's edges
    world.set_resource(api.PhysicsSettings(gravity=(0, GRAVITY)))
    arm = world.resource(Siege).arm = api.spawn(world, "catapult:arm", AXLE[0] - 22, AXLE[1])
    world.spawn(Joint("pivot", a=arm, anchor_a=(22, 0), anchor_b=AXLE))
    world.spawn(Joint("rotary_spring", a=arm, stiffness=16_000, damping=5000))
    world.spawn(Joint("rotary_limit", a=arm, limits=(-1.5, 0.1)))


def launch_velocity(aim: tuple[float, float]) -> tuple[float, float]:
    x, y = (aim[0] - CUP[0]) * SPEED_PER_PX, (aim[1] - CUP[1]) * SPEED_PER_PX
    share = MAX_SPEED / max(maths.hypot(x, y), MAX_SPEED)
    return x * share, y * share


def is_loaded(world: World) -> bool:
    siege = world.resource(Siege)
    return siege.stones > 0 and world.tick >= siege.ready_at and world.outcome == Outcome.RUNNING


def throw(world: World) -> None:
    siege, command = world.resource(Siege), world.commands[0]
    if "throw" in command.actions and command.aim and is_loaded(world):
        siege.stones, siege.ready_at = siege.stones - 1, world.tick + api.to_ticks(2.5)
        api.spawn(world, "catapult:stone", *CUP, Velocity(*launch_velocity(command.aim)))
        world.require(siege.arm, api.RigidBody).angular_velocity = 40
        world.send(Noise("throw", CUP))


def damage(world: World, hit: Collided) -> None:
    for entity in (hit.a, hit.b) if hit.impulse > 60 and world.tick > 30 else ():
        if (material := world.get(entity, Material)) and material.strength > 0:
            material.strength -= hit.impulse
            if material.strength <= 0:
                shatter(world, entity, material)


def shatter(world: World, entity: int, material: Material) -> None:
    """Into four triangles, which fly apart and meet nothing but the scenery and the castle."""
    at, shape = world.require(entity, Position), world.require(entity, Collider)
    velocity, angle = world.require(entity, Velocity), world.require(entity, api.Rotation).angle
    x, y = shape.width / 2, shape.height / 2
    corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
    for place, (dx, dy) in enumerate(world.random("catapult:shards").uniform(-90, 90, (4, 2))):
        points = ((0, 0), corners[place - 1], corners[place])
        world.spawn(
            *(Position(at.x, at.y), api.Rotation(angle), api.RigidBody(mass=0.05)),
            Velocity(velocity.x / 2 + dx, velocity.y / 2 + dy - 40),
            Collider("polygon", points=points, layer=2, mask=1),
            Material(material.colour, seconds=2),
        )
    world.send(Noise("crack", (at.x, at.y)))
    world.despawn(entity)


def judge(world: World) -> None:
    for entity, material, at in world.query(Material, Position):
        if 0 < material.seconds <= TICK or at.y > 1000:
            world.despawn(entity)
        material.seconds = max(0.0, material.seconds - TICK)
    siege = world.resource(Siege)
    if world.outcome == Outcome.RUNNING and not world.query(Pumpkin):
        world.outcome = Outcome.WON
    elif (
        world.outcome == Outcome.RUNNING and not siege.stones and world.tick > siege.ready_at + 240
    ):
        world.outcome = Outcome.LOST


def bot(world: World) -> api.Command:
    """Lobs at the nearest pumpkin, and tries another arc with each stone."""
    targets = sorted((at.x, at.y) for _, _, at in world.query(Pumpkin, Position))
    if not targets or world.tick < world.resource(Siege).ready_at + 45:
        return api.Command()
    (x, y), seconds = targets[0], 2.2 + 0.2 * (world.resource(Siege).stones % 3)
    speed = (x - CUP[0]) / seconds, (y - CUP[1]) / seconds - GRAVITY * seconds / 2
    aim = CUP[0] + speed[0] / SPEED_PER_PX, CUP[1] + speed[1] / SPEED_PER_PX
    return api.Command.of(aim=aim, actions=["throw"])


def scores(world: World) -> list[api.Score]:
    return [api.Score(value=world.resource(Siege).stones)] * (world.outcome == Outcome.WON)


SIEGE = api.Mode(
    id="catapult:siege",
    title="Pumpkin Siege",
    start=start,
    actions=("throw",),
    bot=lambda seat: bot,
    stats=lambda world: {"stones_left": world.resource(Siege).stones},
    scoring=api.Scoring(of=scores, describe=lambda stones, _: f"{stones:.0f} stones left"),
    saves=True,
    difficulties=("normal",),
    view=f"{__package__}.view:SiegeView",
)


def plugin(app: api.App) -> None:
    app.add_component(Material, Pumpkin)
    app.add_resource(Siege)
    app.add_mode(SIEGE)
    app.add_system(throw, api.Phase.INPUT, modes=SIEGE.id)
    app.add_system(judge, api.Phase.FINISH, modes=SIEGE.id)
    app.on(Collided, damage, modes=SIEGE.id)
