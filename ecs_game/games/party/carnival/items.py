"""What items do. Those that change the roll are read where the dice are thrown."""

from ecs_game.api import World
from ecs_game.games.party.carnival.changes import move_trophy
from ecs_game.games.party.carnival.content import CarnivalItem, rules_of
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import Carnival, Trap, Visitor, item_of, pay, report

_PASSIVE = ("shield", "discount")


def usable_items(world: World, game: Carnival) -> list[str]:
    items = {id: item_of(world, id) for id in game.player.items}
    return [
        id
        for id, item in items.items()
        if item.effect not in _PASSIVE and (not item.hinders or rivals_for(game, item))
    ]


def rivals_for(game: Carnival, item: CarnivalItem) -> list[int]:
    """The seats that it would do something to, the leader first."""

    def is_affected(rival: Visitor) -> bool:
        return {
            "swap": rival.square != game.player.square,
            "steal_coins": rival.coins > 0,
            "steal_item": bool(rival.items),
            "slow": not rival.slowed,
        }[item.effect]

    return [
        seat for seat in game.ranking() if seat != game.seat and is_affected(game.players[seat])
    ]


def held(world: World, player: Visitor, effect: str) -> str:
    """The id of the player's first item with this effect, or ""."""
    return next((id for id in player.items if item_of(world, id).effect == effect), "")


def has_room(world: World, player: Visitor) -> bool:
    return len(player.items) < rules_of(world).bag


def trophy_price(world: World, player: Visitor) -> int:
    coupon = held(world, player, "discount")
    return max(0, rules_of(world).trophy_price - (item_of(world, coupon).amount if coupon else 0))


def draw_items(world: World, count: int) -> list[str]:
    ids = list(world.catalog.all(CarnivalItem))
    return [ids[index] for index in world.random("party:items").permutation(len(ids))[:count]]


def is_shielded(world: World, game: Carnival, seat: int) -> bool:
    """Uses up the seat's shield, if it has one."""
    if shield := held(world, game.players[seat], "shield"):
        game.players[seat].items.remove(shield)
        report(world, "shielded", seat, thing=shield)
    return bool(shield)


def use_item(world: World, game: Carnival, rival: int = 0) -> None:
    seat, player, item = game.seat, game.player, item_of(world, game.item)
    player.items.remove(game.item)
    player.count("items")
    report(world, "aimed" if item.hinders else "used", seat, other=rival, thing=game.item)
    if item.hinders:
        if not is_shielded(world, game, rival):
            _hinder(world, game, item, rival)
    elif item.effect == "fly":
        before = layout_of(world).distances(game, game.trophy, backward=True)
        player.square = min(before, key=lambda square: abs(before[square] - item.amount))
        report(world, "flew", seat)
    elif item.effect == "scatter":
        move_trophy(world, game)
        report(world, "trophy_moved", seat)
    elif item.effect == "trap":
        game.traps.append(Trap(player.square, seat, game.item))
    elif item.effect == "double_prize":
        player.prize_doubled = True


def _hinder(world: World, game: Carnival, item: CarnivalItem, seat: int) -> None:
    player, rival, amount, thing = game.player, game.players[seat], 0, ""
    if item.effect == "swap":
        player.square, rival.square = rival.square, player.square
    elif item.effect == "steal_coins":
        amount = pay(player, -pay(rival, -item.amount))
    elif item.effect == "steal_item":
        thing = rival.items.pop(world.random("party:items").integers(len(rival.items)))
        player.items.append(thing)
    else:
        rival.slowed = True
    report(world, item.effect, game.seat, amount, seat, thing)
