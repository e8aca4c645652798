"""Stage 3. A processional way past the three shrines, to the Minotaur."""

from art.plans.plan import Plan
from ecs_game.games.theseus.dressing import Ground

PAVED, WALL, POOL = Ground.PAVED, Ground.WALL, Ground.POOL


def plan() -> Plan:
    level = Plan("The Final Hall", "hall", 130, 30, seed=5)
    _procession(level)
    _bull_court(level)
    return level


def _procession(level: Plan) -> None:
    level.box(3, 10, 17, 20, cut=1)
    # The first and last shrines flank the way; the second stands in it.
    level.box(22, 5, 37, 19, cut=1)
    level.box(42, 6, 62, 25, cut=2)
    level.box(67, 11, 82, 26, cut=1)
    level.box(17, 13, 90, 17)
    level.path(3, (6, 15), (92, 15), ground=PAVED)
    level.box(5, 12, 11, 18, PAVED)
    level.emblem(8, 15)
    level.obstacles((3, 11), (3, 19), (4, 20), (16, 20))
    level.put("start", (8, 15))
    level.sign(
        13,
        12,
        "All that you killed has come here ahead of you. The spirits bear no grudge. "
        "Strike them free, and take what they leave.",
    )

    level.box(27, 7, 33, 13, PAVED)
    level.shrine(30, 9, "green")
    level.columns((25, 7), (35, 7), (25, 11), (35, 11))
    level.obstacles((22, 6), (23, 19), (24, 19), (36, 19))

    level.box(48, 11, 56, 19, PAVED, cut=1)
    level.shrine(52, 15, "red")
    level.box(48, 22, 56, 24, POOL)
    level.monuments((47, 7), (56, 7), kind=1)
    level.columns((45, 11), (59, 11), (45, 18), (59, 18))

    level.box(71, 17, 77, 24, PAVED)
    level.shrine(74, 22, "orange")
    level.columns((69, 18), (79, 18), (69, 22), (79, 22))
    level.obstacles((68, 11), (81, 11), (82, 25), (81, 26))
    level.relics((72, 11))


def _bull_court(level: Plan) -> None:
    level.box(86, 11, 92, 19)
    level.box(96, 6, 121, 24, cut=1)
    level.path(3, (85, 15), (126, 15), ground=PAVED)
    level.box(102, 10, 116, 20, PAVED, cut=2)
    level.emblem(109, 15)
    level.columns((100, 9), (118, 9), (100, 20), (118, 20))
    level.monuments((105, 6), (112, 6))
    level.relics((103, 22), (117, 12))
    level.put("brazier", (92, 12), (92, 18))
    level.sign(
        88,
        11,
        "He is my brother, and I have given you the way to him. Step aside when he lowers his "
        "horns. The more he bleeds, the worse he gets. Come back to me.",
    )
    level.gate("entry_gate", 95, 14, 16)
    level.put("minotaur", (112, 15))
    level.gate("exit_gate", 122, 14, 16)
    level.put("exit", (126, 15))
