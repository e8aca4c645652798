"""Stage 2. Two wings lead to a cistern; beyond it, a serpent's coils lead to the sanctum."""

from art.plans.plan import Plan
from ecs_game.games.theseus.dressing import Ground

PAVED, WALL, POOL = Ground.PAVED, Ground.WALL, Ground.POOL


def plan() -> Plan:
    level = Plan("Glittering Scales", "scales", 205, 85, seed=8)
    for part in (_porch, _north_wing, _south_wing, _cistern, _vaults, _coils, _sanctum):
        part(level)
    return level


def _porch(level: Plan) -> None:
    level.box(4, 36, 21, 48, cut=1)
    level.box(6, 39, 12, 45, PAVED)
    level.path(3, (12, 42), (34, 42), ground=PAVED)
    level.emblem(9, 42)
    level.box(14, 37, 19, 39, POOL)
    level.box(14, 45, 19, 47, POOL)
    level.obstacles((4, 37), (4, 47))
    level.put("start", (9, 42))
    level.put("chest", (9, 36))
    level.put("brazier", (7, 36), (11, 36))
    level.sign(
        12,
        38,
        "My mother prayed here, before the snakes came. Some bite deep; others leave venom "
        "that burns on. Let neither kind reach you.",
    )
    # A fountain court, where the wings part.
    level.box(27, 34, 43, 50, cut=2)
    level.path(3, (26, 42), (32, 42), ground=PAVED)
    level.box(31, 38, 39, 46, PAVED)
    level.box(33, 40, 37, 44, POOL)
    level.columns((29, 37), (41, 37), (29, 46), (41, 46))
    level.put("damage_snake", (41, 42))
    level.put("poison_snake", (35, 48))


def _north_wing(level: Plan) -> None:
    # A hall of columns, with a vestry behind it.
    level.path(3, (35, 37), (35, 22), ground=PAVED)
    level.box(24, 8, 51, 23)
    level.box(26, 14, 49, 17, PAVED)
    level.box(34, 18, 36, 24, PAVED)
    level.columns(*((x, y) for x in (27, 32, 38, 43, 48) for y in (11, 19)))
    level.put("damage_snake", (30, 15), (45, 10))
    level.put("poison_snake", (41, 21), (46, 16))
    level.path(4, (24, 16), (19, 16), (19, 26), (10, 26), (10, 18))
    level.box(4, 7, 13, 18, cut=1)
    level.box(6, 9, 11, 14, PAVED)
    level.obstacles((4, 8), (13, 8), (4, 9), (4, 17))
    level.relics((7, 11))
    level.put("chest", (8, 7))
    level.put("poison_snake", (7, 15), (15, 26))

    # Baths, crossed by narrow walks.
    level.path(4, (51, 16), (57, 16), (57, 9), (63, 9))
    level.box(63, 5, 87, 23)
    for left in (66, 77):
        level.box(left, 8, left + 7, 12, POOL)
        level.box(left, 16, left + 7, 20, POOL)
    level.path(3, (75, 7), (75, 33), ground=PAVED)
    level.obstacles((63, 5), (87, 23))
    level.put("damage_snake", (69, 14), (86, 10))
    level.put("poison_snake", (81, 14), (70, 22))
    level.put("chest", (87, 5))
    level.path(3, (64, 23), (64, 29), (53, 29), (53, 36))
    level.box(49, 36, 57, 43, cut=1)
    level.monuments((50, 39), (55, 39), kind=1)
    level.put("chest", (53, 43))
    level.put("damage_snake", (53, 38))


def _south_wing(level: Plan) -> None:
    # A canal with two bridges, and a grotto at its source.
    level.path(3, (35, 47), (35, 61), ground=PAVED)
    level.box(22, 60, 61, 72)
    level.box(22, 65, 61, 67, POOL)
    level.box(34, 59, 36, 70, PAVED)
    level.box(49, 62, 51, 70, PAVED)
    level.box(41, 60, 44, 64, WALL)
    level.obstacles((22, 60), (23, 60), (40, 60), (45, 60))
    level.put("damage_snake", (26, 62), (55, 62))
    level.put("poison_snake", (42, 70), (57, 70))
    level.path(4, (24, 72), (24, 79), (13, 79), (13, 72))
    level.box(4, 57, 16, 73, cut=2)
    level.box(7, 62, 13, 68, POOL, cut=1)
    level.relics((7, 70))
    level.put("chest", (10, 57))
    level.put("poison_snake", (6, 60))
    level.put("damage_snake", (14, 60))

    level.path(4, (59, 72), (59, 79), (69, 79), (69, 74))
    level.box(66, 63, 83, 76, cut=2)
    level.box(71, 66, 79, 72, PAVED)
    level.emblem(75, 69)
    level.monuments((68, 66), (81, 66))
    level.path(3, (75, 66), (75, 52), ground=PAVED)
    level.path(3, (56, 60), (56, 52), (63, 52), (63, 43), (70, 43))
    level.put("chimera", (77, 70))
    level.put("chest", (79, 76))
    level.sign(
        66,
        72,
        "A chimera has two minds. Stand on its left and the lion pounces; stand on its right "
        "and the goat charges. Choose which you would rather dodge.",
    )


def _cistern(level: Plan) -> None:
    level.box(69, 31, 109, 54, cut=2)
    level.box(74, 35, 104, 50, POOL, cut=1)
    level.box(70, 42, 108, 44, PAVED)
    level.box(88, 33, 90, 52, PAVED)
    level.box(83, 39, 95, 47, PAVED, cut=1)
    level.emblem(89, 43)
    level.columns((85, 40), (93, 40), (85, 45), (93, 45))
    level.obstacles((69, 33), (109, 33), (69, 52), (109, 52))
    level.put("chimera", (91, 43))
    level.put("damage_snake", (80, 32), (99, 53))
    level.put("poison_snake", (99, 32), (80, 53))


def _vaults(level: Plan) -> None:
    # North: the treasury, which opens on the coils' far side.
    level.path(3, (101, 31), (101, 24), (94, 24), (94, 11), (101, 11))
    level.box(100, 5, 119, 17, cut=1)
    level.box(104, 8, 115, 14, PAVED)
    level.monuments((102, 6), (116, 6), kind=1)
    level.obstacles((106, 5), (113, 5), (100, 16), (101, 17), (118, 17))
    level.put("chest", (109, 5))
    level.put("chimera", (110, 11))
    level.put("poison_snake", (116, 15))
    level.path(3, (119, 11), (126, 11), (126, 6), (137, 6), (137, 11), (146, 11))
    level.box(145, 5, 160, 15, cut=1)
    level.box(149, 8, 155, 12, POOL, cut=1)
    level.put("chest", (160, 10))
    level.put("damage_snake", (132, 6), (157, 7))
    level.put("poison_snake", (153, 14))

    # South: store rooms in a ring.
    level.path(3, (101, 54), (101, 62), ground=PAVED)
    level.box(89, 61, 121, 80)
    for left, top in ((93, 65), (103, 65), (113, 65), (93, 73), (103, 73), (113, 73)):
        level.box(left, top, left + 5, top + 4, WALL)
    level.box(99, 65, 102, 69, WALL)
    level.box(109, 73, 112, 77, WALL)
    level.box(89, 73, 92, 77, WALL)
    level.box(119, 65, 121, 69, WALL)
    level.obstacles((89, 61), (90, 61), (121, 61), (121, 62))
    level.put("chest", (89, 79))
    level.put("damage_snake", (91, 68), (110, 66), (107, 79))
    level.put("poison_snake", (100, 74), (116, 71), (116, 62))

    level.path(3, (121, 79), (128, 79), (128, 73), (134, 73))
    level.box(133, 68, 153, 80, cut=2)
    level.box(139, 71, 147, 77, PAVED)
    level.emblem(143, 74)
    level.columns((137, 70), (149, 70), (137, 77), (149, 77))
    level.put("chimera", (145, 74))
    level.path(4, (153, 75), (160, 75), (160, 79), (170, 79), (170, 72), (176, 72))
    level.box(175, 66, 194, 79, cut=2)
    level.box(180, 70, 187, 75, POOL, cut=1)
    level.monuments((191, 69), (191, 75))
    level.relics((178, 77))
    level.put("chest", (194, 72))
    level.put("chimera", (190, 72))
    level.put("poison_snake", (165, 79))
    level.put("damage_snake", (183, 67))


def _coils(level: Plan) -> None:
    # Rings within rings, with their doors on alternate sides.
    level.path(3, (108, 43), (118, 43), ground=PAVED)
    level.box(116, 23, 159, 60)
    level.box(120, 27, 155, 56, WALL)
    level.box(123, 32, 152, 52)
    level.box(127, 36, 148, 48, WALL)
    level.box(130, 40, 145, 45)
    level.box(135, 40, 140, 45, PAVED)
    level.box(116, 32, 119, 37, WALL)
    level.box(156, 44, 159, 50, WALL)
    level.box(123, 40, 126, 44, WALL)
    level.path(4, (131, 57), (131, 52), ground=PAVED)
    level.path(4, (127, 32), (127, 26), ground=PAVED)
    level.path(3, (146, 43), (149, 43))
    level.path(3, (143, 68), (143, 60), ground=PAVED)
    level.path(3, (152, 15), (152, 23))
    level.monuments((132, 40), (142, 40), kind=1)
    level.relics((138, 49), (140, 24))
    level.obstacles((116, 60), (159, 60), (159, 23), (123, 52), (152, 32))
    level.put("chest", (130, 44), (116, 31), (158, 51))
    level.put("chimera", (138, 43))
    level.put("damage_snake", (118, 54), (150, 58), (150, 46), (135, 33), (146, 25))
    level.put("poison_snake", (138, 58), (144, 51), (118, 26), (157, 32))


def _sanctum(level: Plan) -> None:
    level.box(162, 36, 168, 46)
    level.box(172, 32, 197, 49, cut=1)
    level.path(3, (159, 41), (201, 41), ground=PAVED)
    level.box(179, 36, 191, 46, PAVED, cut=2)
    level.emblem(185, 41)
    for left in (174, 190):
        level.box(left, 32, left + 5, 33, POOL)
        level.box(left, 48, left + 5, 49, POOL)
    level.monuments((181, 32), (187, 32))
    level.put("brazier", (168, 38), (168, 44))
    level.sign(
        164,
        36,
        "The goddess was kind once. Now she calls her children out of the floor. "
        "Do not stay to count them: strike at her, and mind the staff.",
    )
    level.gate("entry_gate", 171, 40, 42)
    level.put("snake_goddess", (188, 41))
    level.gate("exit_gate", 198, 40, 42)
    level.put("exit", (201, 41))
