"""Tandem Rafts: two paddlers push one rigid body, each from their own end."""

from dataclasses import dataclass

from ecs_game.api import (
    App,
    Collider,
    Position,
    RigidBody,
    Rotation,
    World,
    apply_impulse,
    component,
    maths,
    to_ticks,
)
from ecs_game.games.party.api import (
    Contestant,
    Cue,
    MiniGameBot,
    add_mini_game,
    contestants,
    spawn_contestants,
)

ROCKS = ((0.0, 0.0), (-85.0, 40.0), (85.0, -40.0))
_BANK = ((-184, -82), (184, -82), (184, 84), (-184, 84), (-184, -82))
_SEAT = 11.0  # px from the raft's middle
_STROKE = 30.0  # px/s
_IN_TIME = 1.9  # times as strong
_STROKE_COOLDOWN, _TOGETHER = to_ticks(0.55), to_ticks(0.2)
_DUCKS = 3
_REACH = 25.0  # px


@component("party:Raft", requires=(RigidBody,))
@dataclass
class Raft:
    team: int = 0


@component("party:Duck", requires=(Position,))
class Duck:
    pass


def start(world: World) -> None:
    spawn_contestants(
        world, [(x + side, 0.0) for x in (-140, 140) for side in (-_SEAT, _SEAT)], lambda _: ()
    )
    for team, x in enumerate((-140, 140)):
        hull = Collider(width=44, height=22, radius=5, bounce=0.7, friction=0.1)
        world.spawn(
            Raft(team), Position(x, 0), RigidBody(moment=500, damping=1.3, angular_damping=3), hull
        )
    world.spawn(Collider(shape="segment", points=_BANK, radius=2, friction=0.1))
    for rock in ROCKS:
        world.spawn(Position(*rock), Collider(shape="circle", radius=9, friction=0))
    for _ in range(_DUCKS):
        world.spawn(Duck(), Position(*_open_water(world)))


def play(world: World) -> None:
    crews = contestants(world)
    for entity, raft, middle, turned in world.query(Raft, Position, Rotation):
        along_x, along_y = maths.cos(turned.angle) * _SEAT, maths.sin(turned.angle) * _SEAT
        crew = crews[2 * raft.team : 2 * raft.team + 2]
        for side, (_, each, at, _), (_, partner, _, _) in zip(
            (-1, 1), crew, crew[::-1], strict=True
        ):
            at.x, at.y = middle.x + side * along_x, middle.y + side * along_y
            if each.held and not each.cooldown:
                in_time = partner.cooldown > _STROKE_COOLDOWN - _TOGETHER
                (x, y), push = maths.normalise(*each.facing), _STROKE * (_IN_TIME if in_time else 1)
                apply_impulse(world, entity, x * push, y * push, (at.x, at.y))
                each.cooldown = _STROKE_COOLDOWN
                world.send(
                    Cue("party:splash" if in_time else "party:paddle", at.x - x * 14, at.y - y * 14)
                )
        for _, _, duck in world.query(Duck, Position):
            if maths.hypot(duck.x - middle.x, duck.y - middle.y) < _REACH:
                nearer = (duck.x - middle.x) * along_x + (duck.y - middle.y) * along_y > 0
                crew[nearer][1].score += 1
                world.send(Cue("party:quack", duck.x, duck.y, "+1"))
                duck.x, duck.y = _open_water(world)


def _open_water(world: World) -> tuple[float, float]:
    taken = [*ROCKS, *((at.x, at.y) for _, _, at in world.query(Raft, Position))]
    while True:
        x, y = world.random("party:rafts").uniform((-160, -60), (160, 66)).tolist()
        if all(maths.hypot(x - other_x, y - other_y) > 36 for other_x, other_y in taken):
            return x, y


class Bot(MiniGameBot):
    """It goes for the nearest duck, or for one that its partner is pointing at."""

    momentum = 0.35

    def plan(self, world: World) -> tuple[float, float]:
        partner, at = self._partner(world)
        x, y = (at.x + self.position.x) / 2, (at.y + self.position.y) / 2

        def effort(duck: Position) -> float:
            way_x, way_y = maths.normalise(duck.x - x, duck.y - y)
            agreement = way_x * partner.move[0] + way_y * partner.move[1]
            return maths.hypot(duck.x - x, duck.y - y) * (2 - agreement)

        duck = min((at for _, _, at in world.query(Duck, Position)), key=effort)
        return duck.x + self.position.x - x, duck.y + self.position.y - y

    def wants_button(self, world: World) -> bool:
        leading = self._partner(world)[0].cooldown > _STROKE_COOLDOWN - _TOGETHER
        return self.random.random() < (0.2 if leading else 0.09) / self.reaction

    def _partner(self, world: World) -> tuple[Contestant, Position]:
        team = (
            (each, at) for _, each, at, _ in contestants(world) if each.team == self.contestant.team
        )
        return next(found for found in team if found[0].seat != self.contestant.seat)


def plugin(app: App) -> None:
    app.add_component(Raft, Duck)
    add_mini_game(
        app,
        "party:rafts",
        title="Tandem Rafts",
        description="Two against two: paddle in time, and rescue the ducks.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.rafts:View",
    )
