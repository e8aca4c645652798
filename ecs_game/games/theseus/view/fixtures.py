"""Doors and wares: the signs over them, and the words for the one that a hero stands at."""

import math

from ecs_game.api import Catalog, Position, World
from ecs_game.api.view import Box, Canvas, Theme, draw_key_hints, faded
from ecs_game.games.theseus.boons.content import God
from ecs_game.games.theseus.boons.describing import describe_stats
from ecs_game.games.theseus.descent.dealing import is_anyone_choosing
from ecs_game.games.theseus.descent.rules import Reward, RoomType
from ecs_game.games.theseus.descent.state import Descent, Door, Ware, hardship

_WIDTH = 250  # px, of the words


def _icon(catalog: Catalog, reward: str, god: str) -> str:
    own = catalog.get(Reward, reward).icon if reward else ""
    return catalog.get(God, god).icon if god else own


def draw_signs(canvas: Canvas, world: World) -> None:
    """In the world's px."""
    catalog, bob = world.catalog, round(math.sin(canvas.time * 3) * 1.5)
    for _, door, at in world.query(Door, Position):
        room = catalog.get(RoomType, door.room)
        prize = "" if room.boss else _icon(catalog, door.reward, door.god)
        if main := prize or room.icon:
            canvas.disc(at.x, at.y - 34, 11, faded(Theme.INK, 0.85))
            canvas.sprite(main, at.x, at.y - 34)
        if prize and room.icon:
            canvas.disc(at.x + 14, at.y - 27, 7, faded(Theme.INK, 0.85))
            canvas.sprite(room.icon, at.x + 14, at.y - 27)
    for _, ware, at in world.query(Ware, Position):
        if icon := _icon(catalog, ware.reward, ware.god):
            canvas.sprite(icon, at.x, at.y - 22 + bob)
        if ware.price:
            colour = Theme.BRIGHT if ware.price <= world.resource(Descent).gold else Theme.BAD
            canvas.text(str(ware.price), at.x, at.y + 4, colour, align="centre")


def _in_words(world: World, id: str, god: str) -> tuple[str, str]:
    reward = world.catalog.get(Reward, id)
    giver = world.catalog.get(God, god).title if god else "any god"
    healed = reward.heal * hardship(world, "healing")
    parts = (
        (reward.boons, f"Choose a boon of {giver}."),
        (reward.rank_ups == 1, "Raise one of your boons by a rank."),
        (reward.rank_ups > 1, f"Raise your boons by {reward.rank_ups} ranks."),
        (reward.gold, f"{reward.gold} gold."),
        (reward.heal > 0, f"Heals {healed:.0%} of your health."),
        (reward.heal < 0, f"Costs {-reward.heal:.0%} of your health."),
        (True, describe_stats(reward.gives)),
    )
    return reward.title, " ".join(text for applies, text in parts if applies and text)


def draw_fixture(canvas: Canvas, world: World, fixture: int, key: str, bottom: float) -> Box:
    """Returns what it covers."""
    descent = world.resource(Descent)
    if ware := world.get(fixture, Ware):
        title, text = _in_words(world, ware.reward, ware.god)
        verb = f"buy for {ware.price}" if ware.price else "take"
        obstacle = f"You need {ware.price} gold" if ware.price > descent.gold else ""
    else:
        door = world.require(fixture, Door)
        room = world.catalog.get(RoomType, door.room)
        title, text, verb = room.title, f"{room.text}." * bool(room.text), "go through"
        if door.reward and not room.boss:
            text = f"{text} Reward: {_in_words(world, door.reward, door.god)[1]}".strip()
        obstacle = "Take your reward first" if descent.phase == "reward" else ""
        obstacle = "Someone is still choosing" if is_anyone_choosing(world) else obstacle
    lines = canvas.wrap(text, _WIDTH) if text else ()
    height = 12 * len(lines) + 46
    box = Box((canvas.width - _WIDTH) // 2 - 12, bottom - height, _WIDTH + 24, height)
    canvas.panel(*box)
    middle = canvas.width // 2
    for place, line in enumerate((title, *lines)):
        canvas.text(
            line,
            middle,
            box.y + 8 + 12 * place,
            Theme.TEXT if place else Theme.ACCENT,
            align="centre",
        )
    if obstacle:
        canvas.text(obstacle, middle, bottom - 23, Theme.BAD, align="centre")
    else:
        draw_key_hints(canvas, {key: verb}, middle, bottom - 23, align="centre")
    return box
