from pathlib import Path
from textwrap import dedent

import pytest

from ecs_game.mods.portability import find_unportable, is_simulation_file

ROOT = Path(__file__).parents[2]
SIMULATION = (
    "ecs_game/core",
    "ecs_game/features",
    "ecs_game/content",
    "ecs_game/games",
    "examples/mods",
    "examples/games",
)
IMPORTS = "import math, random\nimport numpy as np\nfrom ecs_game.api import kernel, maths\n"


def found_in(code):
    return [finding.what for finding in find_unportable(IMPORTS + dedent(code))]


@pytest.mark.parametrize("folder", SIMULATION)
def test_the_simulation_uses_only_portable_maths(folder):
    files = [path.relative_to(ROOT) for path in (ROOT / folder).rglob("*.py")]
    assert files
    findings = [
        f"{path}, {finding}"
        for path in filter(is_simulation_file, files)
        for finding in find_unportable((ROOT / path).read_text("utf-8"))
    ]
    assert not findings, "\n".join(findings)


@pytest.mark.parametrize(
    ("code", "what"),
    [
        ("math.sin(x)", "math.sin"),
        ("from math import cos as c\nc(x)", "math.cos"),
        ("from math import *\nhypot(x, y)", "math.hypot"),
        ("list(map(np.arctan2, ys, xs))", "numpy.arctan2"),
        ("np.linalg.norm(x)", "numpy.linalg"),
        ("x ** 0.5", "**"),
        ("x **= 2", "**"),
        ("pow(x, y)", "pow"),
        ("a @ b", "@"),
        ("a * 1j", "a complex number"),
        ("world.random('a').normal()", "the generator's normal"),
        ("dice = world.random('a')\ndice.exponential()", "the generator's exponential"),
        ("random.gauss(0, 1)", "the generator's gauss"),
        ("distances.argsort()", "argsort's order of equal values"),
        ("sum(x / 2 for x in xs)", "sum of floats"),
        ("hash(name)", "hash"),
        ("np.zeros(3, np.long)", "numpy.long"),
        ("njit(fastmath=True)", "fastmath"),
        ("import pymunk\nbody.velocity.rotated(1)", "pymunk's rotated"),
    ],
)
def test_each_kind_of_difference_is_found(code, what):
    assert found_in(code) == [what]


@pytest.mark.parametrize(
    "code",
    [
        "maths.sin(math.sqrt(x) * math.pi)",
        "from ecs_game.api.maths import pow\npow(x, y)",
        "2**20",
        "n ** 2  # portable: integers",
        "@kernel\ndef square(x):\n    return x**2",
        "@kernel(parallel=True)\ndef square(x):\n    return x**2",
        "distances.argsort(kind='stable')",
        "world.random('a').integers(3)",
        "def wobble(t):\n    return math.sin(t)\ndef draw(canvas):\n    wobble(1)",
        "from ecs_game.api.view import ModeView\nclass Mine(ModeView):\n    tilt = math.sin(1)",
    ],
)
def test_portable_code_and_drawing_are_left_alone(code):
    assert found_in(code) == []


def test_a_helper_that_a_system_shares_with_drawing_is_not_left_alone():
    code = """
        def wobble(t):
            return math.sin(t)
        def draw(canvas):
            wobble(1)
        def system(world):
            wobble(2)
    """
    assert found_in(code) == ["math.sin"]


def test_mod_check_warns_with_the_line_and_what_to_use(command, make_mod):
    code = """
        import math
        def plugin(app):
            app.add_mode(Mode(id="wavy:mode", title="", start=lambda world: math.sin(1)))
    """
    folder = make_mod("wavy", "", code)
    (folder / "view.py").write_text("import math\nmath.cos(1)\n")
    (folder / "rules.py").write_bytes(b"\xef\xbb\xbfimport math\r\n\r\nmath.exp(1)\r\n")
    (folder / "draft.py").write_text("def unfinished(")
    status, report, _ = command("mod", "check", folder, "--ticks", 2, "--json")
    advice = "may differ between machines; use maths.{} from ecs_game.api"
    assert status == 0
    assert sorted(report["warnings"]) == [
        f"plugin.py, line 6: math.sin {advice.format('sin')}",
        f"rules.py, line 3: math.exp {advice.format('exp')}",
    ]
