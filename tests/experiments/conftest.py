import pytest

# A walk of a few ticks, with a field of content to vary and several ways to go wrong.
WALK = """
import os
import numpy as np

@dataclass(frozen=True)
class Gait:
    stride: float = 1.0
    name: str = "walk"
    legs: tuple[int, ...] = ()

@resource("walk:Walker")
@dataclass
class Walker:
    x: float = 0.0

def walk(world):
    walker, fault = world.resource(Walker), world.option("fault")
    walker.x += world.catalog.get(Gait, "walk:main").stride * world.random("walk:steps").random()
    if world.setup.seed == 2 and world.tick == 3 and fault != "none":
        print("stumbling")
        if fault == "crash":
            os._exit(9)
        raise ValueError("tripped,\\n over a \\"stone\\"")
    if world.tick == 9:
        world.outcome = Outcome.WON if walker.x > 5 else Outcome.LOST

def stats(world):
    x = world.resource(Walker).x
    late = {"late": "a, \\"b\\"\\nc é"} if world.setup.seed == 3 else {}
    return {"x": np.float64(x), "laps": 7, "halves": [x / 2, x], **late}

def plugin(app):
    app.add_content_type("gait", Gait)
    app.add_resource(Walker)
    app.add_system(walk, modes="walk:about")
    options = {
        "fault": Option(label="Fault", choices=("none", "raise", "crash")),
        "laps": Option(label="Laps", choices=range(1, 9)),
    }
    bot = lambda seat: lambda world: Command()
    rules = {"start": lambda world: None, "stats": stats, "options": options, "bot": bot}
    app.add_mode(Mode(id="walk:about", title="Walk", **rules))
"""


@pytest.fixture
def walk(make_mod):
    return make_mod("walk", "[gait.main]\nstride = 1.0\n", WALK, api=2)
