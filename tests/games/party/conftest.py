import copy

import pytest

from ecs_game.api import Command, Setup, Simulation, create_app
from ecs_game.games.party import move_pawn, pawn_of
from ecs_game.games.party.state import Adventure, Waiting, squares_of


class Table:
    """An adventure past its first card, played a turn at a time."""

    def __init__(self, app, board, seed=0, difficulty="easy", extras=None, **options):
        extras = {"boards": board, **(extras or {})}
        setup = Setup("party:adventure", seed, difficulty, options=options, extras=extras)
        self.simulation = Simulation(app, setup)
        self.world = self.simulation.world
        self.game = self.world.resource(Adventure)
        self.do("confirm")

    @property
    def pawn(self):
        return pawn_of(self.world, self.game.seat)

    def do(self, *actions, text=""):
        command = Command.of(actions=actions, text=text)
        self.simulation.step(*(command if n == self.game.seat else Command() for n in range(4)))

    def lay(self, kinds):
        """Changes the squares from the first after the start, and makes the rest colourless."""
        for _, square in squares_of(self.world, 0)[1:-1]:
            square.kind = f"party:{kinds.get(square.step, 'a')}"

    def roll(self, value, at=None):
        """Uses up the player's rolls until this one comes, and rolls it. Returns their pawn."""
        pawn = self.pawn
        assert self.game.waiting is Waiting.ROLL
        if at is not None:
            move_pawn(self.world, pawn, at)
        die = self.world.random(f"party:die:{pawn.seat}")
        while copy.deepcopy(die).integers(1, 7) != value:
            die.integers(1, 7)
        self.do("confirm")
        return pawn

    def answer(self, right):
        pawn = self.pawn
        self.do(text=str(self.game.question.answer + (not right)))
        return pawn


@pytest.fixture(scope="session")
def table(games):
    return lambda board, app=games, **more: Table(app, board, **more)


@pytest.fixture
def modded(tmp_path):
    """Makes an app with a mod of this TOML and this code."""

    def make(toml, code=lambda app: None):
        (tmp_path / "mod").mkdir(exist_ok=True)
        (tmp_path / "mod/content.toml").write_text(toml)

        def plugin(app):
            app.add_assets(tmp_path / "mod")
            code(app)

        return create_app({"mine": plugin}, games=["party"])

    return make


@pytest.fixture
def seeded(display, monkeypatch):
    monkeypatch.setattr("ecs_game.games.party.view.starting.new_seed", lambda: 5)


@pytest.fixture
def open_small(open_window):
    """With large text, a small window has the smallest canvas."""

    def open_one(size):
        window = open_window(size=size)
        window.shell.settings.large_text = size[0] < 1000
        window.frames()
        return window

    return open_one
