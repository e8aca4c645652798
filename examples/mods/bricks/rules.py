"""The game itself. It knows no window: commands come in, and state and events go out."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from ecs_game.api import (
    TICK,
    Command,
    Controller,
    Outcome,
    Position,
    World,
    component,
    maths,
    resource,
)

WIDTH, HEIGHT = 288, 200  # px
BRICK = (24, 10)
BAT_Y, BAT_REACH = 188, 22
_BAT_SPEED, _BALL_SPEED = 260, 170  # px/s
_STEEPEST = 1.05  # radians from upright, off the end of the bat


@dataclass(frozen=True)
class Wall:
    """A `[wall.NAME]` table."""

    rows: tuple[Annotated[str, Meta(pattern=r"^[.1-3]{1,12}$")], ...]


@component("bricks:Ball", columns=True, requires=(Position,))
@dataclass
class Ball:
    """It lies in columns, so that one line moves any number of balls."""

    dx: float = 0.0
    dy: float = 0.0


@component("bricks:Brick", requires=(Position,))
@dataclass
class Brick:
    hits: int = 1


@resource("bricks:Court")
@dataclass
class Court:
    bat: float = WIDTH / 2
    spare_balls: int = 3
    points: int = 0


@dataclass(frozen=True)
class Knocked:
    """A ball struck a brick."""


def build_wall(world: World) -> None:
    for line, row in enumerate(world.catalog.get(Wall, "bricks:first").rows):
        for column, cell in enumerate(row):
            if cell != ".":
                world.spawn(Brick(int(cell)), Position(column * BRICK[0], (line + 2) * BRICK[1]))


def serve(world: World, x: float, y: float) -> None:
    angle = world.random("bricks:serves").uniform(-0.6, 0.6)
    world.spawn(
        Ball(_BALL_SPEED * maths.sin(angle), -_BALL_SPEED * maths.cos(angle)), Position(x, y)
    )


def move_bat(world: World) -> None:
    court, command = world.resource(Court), world.commands[0]
    court.bat += command.move[0] * _BAT_SPEED * TICK
    court.bat = min(max(court.bat, BAT_REACH), WIDTH - BAT_REACH)
    if "serve" in command.actions and court.spare_balls and not world.query(Ball):
        court.spare_balls -= 1
        serve(world, court.bat, BAT_Y - 3)


def move_balls(world: World) -> None:
    rows = world.rows(Ball)
    balls, at = world.columns(Ball)[rows], world.columns(Position)[rows]
    x, y, dx, dy = at["x"], at["y"], balls["dx"], balls["dy"]
    x += dx * TICK
    y += dy * TICK
    dx[((x < 2) & (dx < 0)) | ((x > WIDTH - 2) & (dx > 0))] *= -1
    dy[(y < 2) & (dy < 0)] *= -1
    offset = (x - world.resource(Court).bat) / (BAT_REACH + 2)
    batted = (dy > 0) & (np.abs(y - BAT_Y) < 3) & (np.abs(offset) <= 1)
    dx[batted] = _BALL_SPEED * maths.sin(offset[batted] * _STEEPEST)
    dy[batted] = -_BALL_SPEED * maths.cos(offset[batted] * _STEEPEST)
    world.columns(Ball)[rows], world.columns(Position)[rows] = balls, at


def break_bricks(world: World) -> None:
    bricks = {
        (at.x // BRICK[0], at.y // BRICK[1]): (entity, brick)
        for entity, brick, at in world.query(Brick, Position)
    }
    for _, ball, at in world.query(Ball, Position):
        column, line = at.x // BRICK[0], at.y // BRICK[1]
        if (column, line) in bricks:
            entity, brick = bricks.pop((column, line))
            at.x, at.y = at.x - ball.dx * TICK, at.y - ball.dy * TICK
            if at.y // BRICK[1] == line:
                ball.dx = -ball.dx
            else:
                ball.dy = -ball.dy
            brick.hits -= 1
            world.resource(Court).points += 10
            world.send(Knocked())
            if not brick.hits:
                world.despawn(entity)


def judge(world: World) -> None:
    if not world.query(Brick):
        world.outcome = Outcome.WON
    elif not world.query(Ball) and not world.resource(Court).spare_balls:
        world.outcome = Outcome.LOST
    for entity, _, at in world.query(Ball, Position):
        if at.y > HEIGHT:
            world.despawn(entity)


def bot(seat: int) -> Controller:
    def play(world: World) -> Command:
        # Off centre, and differently each time, so that the ball does not repeat its path.
        aside = (world.tick // 150 * 7 % 5 - 2) * 6
        goals = [at.x + aside for _, _, at in world.query(Ball, Position)]
        push = (goals[0] - world.resource(Court).bat) / 5 if goals else 0.0
        return Command.of((push, 0), actions=["serve"])

    return play
