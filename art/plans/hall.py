"""Stage 3. A maze of palace corridors, with a shrine in three of its corners, and the Minotaur."""

from art.plans.plan import Plan
from ecs_game.games.theseus.dressing import Ground

PAVED, WALL, POOL = Ground.PAVED, Ground.WALL, Ground.POOL

# Each + is a crossing of 3 by 3 cells, and each - or | a corridor. Letters are shrines.
_MAZE = """
+-+-+ g-g +-+-+ +-+-+ o-o +-+
|   | | | |   | |   | | | | |
+ +-+ g-g + +-+ + +-+ o-o + +
| |     | | |   | |     | | |
+ + +-+ +-+ + +-+ + r-r +-+ +
  | | | |   | |   | | | |
+-+-+ +-+ +-+-+-+ +-r-r-+-+-+
"""
_LEFT, _TOP, _ACROSS, _DOWN = 17, 5, 5, 6  # cells
_SPIRITS = {"g": "green", "r": "red", "o": "orange"}


def plan() -> Plan:
    level = Plan("The Final Hall", "hall", 130, 30, seed=5)
    _porch(level)
    _maze(level)
    _bull_court(level)
    return level


def _porch(level: Plan) -> None:
    level.box(3, 10, 13, 20, cut=1)
    level.box(5, 12, 11, 18, PAVED)
    level.path(3, (11, 17), (_LEFT, 17))
    level.emblem(8, 15)
    level.obstacles((3, 11), (3, 19), (4, 20), (12, 20))
    level.put("start", (8, 15))
    level.sign(
        12,
        12,
        "All that you killed has come here ahead of you. The spirits bear no grudge. "
        "Find them, strike them free, and take what they leave.",
    )


def _maze(level: Plan) -> None:
    shrines: dict[str, list[tuple[int, int]]] = {}
    for row, line in enumerate(_MAZE.strip("\n").splitlines()):
        for column, char in enumerate(line):
            x, y = _LEFT + column // 2 * _ACROSS, _TOP + row // 2 * _DOWN
            if char in "-|":
                level.path(3, (x, y), (x + _ACROSS, y) if char == "-" else (x, y + _DOWN))
            elif char in _SPIRITS:
                shrines.setdefault(char, []).append((x, y))
    for char, corners in shrines.items():
        (left, top), (right, bottom) = corners[0], corners[-1]
        level.box(left - 1, top - 1, right + 1, bottom + 1)
        level.box(left, top, right, bottom, PAVED)
        level.shrine(left + 2, top + 3, _SPIRITS[char])
    level.relics((16, 22), (41, 22), (56, 22))


def _bull_court(level: Plan) -> None:
    level.box(90, 11, 93, 19)
    level.box(96, 6, 121, 24, cut=1)
    level.path(3, (88, 15), (126, 15), ground=PAVED)
    level.box(102, 10, 116, 20, PAVED, cut=2)
    level.emblem(109, 15)
    level.columns((100, 9), (118, 9), (100, 20), (118, 20))
    level.monuments((105, 6), (112, 6))
    level.relics((103, 22), (117, 12))
    level.put("brazier", (93, 12), (93, 18))
    level.sign(
        91,
        11,
        "He is my brother, and I have given you the way to him. Step aside when he lowers his "
        "horns. The more he bleeds, the worse he gets. Come back to me.",
    )
    level.gate("entry_gate", 95, 14, 16)
    level.put("minotaur", (112, 15))
    level.gate("exit_gate", 122, 14, 16)
    level.put("exit", (126, 15))
