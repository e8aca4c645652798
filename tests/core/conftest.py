from dataclasses import dataclass, field
from types import SimpleNamespace

import esper
import pytest

from ecs_game.api import component
from ecs_game.api.testing import sandbox, sandbox_app


@component("ecs:Heat", columns=True)
@dataclass
class Heat:
    degrees: float = 20.0
    fuel: int = 0


@component("ecs:Pack", requires=(Heat,))
@dataclass
class Pack:
    items: list[str] = field(default_factory=list)
    coins: int = 0


@component("ecs:Frozen")
class Frozen:
    pass


@component("ecs:Tint", columns=True)
@dataclass
class Tint:
    colour: tuple[float, float, float] = (1.0, 1.0, 1.0)
    name: str = "white"


@component("ecs:Handle", saved=False)
@dataclass
class Handle:
    target: object = None


@pytest.fixture(autouse=True)
def no_host_context():
    """The per-entity benchmark leaves a context of its own, which worlds would give back to it."""
    esper.switch_world("default")


@pytest.fixture(scope="session")
def parts():
    """One component of each kind."""
    return SimpleNamespace(Heat=Heat, Pack=Pack, Frozen=Frozen, Tint=Tint, Handle=Handle)


@pytest.fixture(scope="session")
def bare(parts):
    """Makes an empty run with those components, more plugins, and no features."""

    def make(*plugins, features=()):
        def plugin(app):
            app.add_component(*vars(parts).values())
            for each in plugins:
                each(app)

        app = sandbox_app({"ecs": plugin}, features=features)
        return app, sandbox(app)

    return make
