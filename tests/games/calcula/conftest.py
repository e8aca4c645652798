import pytest

from ecs_game.api import Command, Health, Kind, Position, Setup, Simulation
from ecs_game.games.calcula import land, state
from ecs_game.games.calcula.exploring import others


class Game:
    """A run, with ways to type into it and to set a scene."""

    def __init__(self, simulation):
        self.simulation, self.world = simulation, simulation.world

    quest = property(lambda self: self.world.resource(state.Quest))
    wizard = property(lambda self: state.wizard_of(self.world))
    health = property(lambda self: state.health_of(self.world, self.quest.hero))
    cell = property(lambda self: state.cell_of(self.world, self.quest.hero))
    question = property(lambda self: state.question_of(self.world))

    def type(self, *lines):
        for line in lines:
            self.simulation.step(Command.of(text=line))
        return " ".join(self.quest.messages)

    def find(self, kind):
        kind = kind if ":" in kind else f"calcula:{kind}"
        return next(entity for entity, each in self.world.query(Kind) if each.id == kind)

    def put(self, entity, cell):
        position = self.world.require(entity, Position)
        position.x, position.y = state.centre_of(cell)

    def clear_ground(self):
        """An open field with the hero at (5, 5), and everything else along the bottom."""
        self.quest.ground = [land.GRASS * len(row) for row in self.quest.ground]
        for column, (entity, _) in enumerate(self.world.query(Position)):
            self.put(entity, (2 * column, len(self.quest.ground) - 1))
        self.put(self.quest.hero, (5, 5))

    def stand_by(self, kind):
        entity = self.find(kind)
        x, y = state.cell_of(self.world, entity)
        assert (x - 1, y) not in others(self.world)
        self.put(self.quest.hero, (x - 1, y))
        return entity

    def fight(self, kind, health=None):
        entity = self.stand_by(kind)
        if health:
            self.set_health(entity, health)
        self.type("e d", "fight")
        return entity

    def set_health(self, entity, amount):
        health = self.world.require(entity, Health)
        health.current = health.maximum = amount

    def answer(self, right=True):
        return self.type(str(self.question.answer + (not right)))


@pytest.fixture
def new_game(games):
    def start(seed=1, app=games, **setup):
        return Game(Simulation(app, Setup("calcula:quest", seed, **setup), record=True))

    return start


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def as_game():
    return Game
