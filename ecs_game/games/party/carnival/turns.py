"""One player's turn: perhaps an item, the dice, the walk, and what the square does."""

from typing import get_args

from ecs_game.api import Checkpoint, Command, World
from ecs_game.api.teaching import Operation
from ecs_game.games.party import quiz
from ecs_game.games.party.carnival import items
from ecs_game.games.party.carnival.changes import move_trophy, turn_wind
from ecs_game.games.party.carnival.content import CarnivalItem, rules_of
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import (
    COINS,
    LEAVE,
    ROLL,
    Carnival,
    Decision,
    item_of,
    kind_of,
    pay,
    report,
)
from ecs_game.games.party.state import Waiting


def begin_turn(world: World, game: Carnival, seat: int) -> None:
    game.seat, game.turn = seat, game.turn + 1
    game.item, game.dice, game.question, game.word, game.typed = "", [], None, "", ""
    report(world, "turn", seat)
    game.offer(Decision.TURN, [ROLL, *items.usable_items(world, game)])


def play_turn(world: World, game: Carnival) -> None:
    """A command's text names a choice. "confirm" takes the first; "give_up" passes a question."""
    command = world.commands[game.seat]
    if game.waiting is Waiting.CHOICE:
        if command.text in game.choices or quiz.CONFIRM in command.actions:
            choice = command.text if command.text in game.choices else game.choices[0]
            _CHOOSERS[game.decision](world, game, choice)
            world.send(Checkpoint())
    elif game.waiting is Waiting.READY:
        quiz.show_word(world, game, command)
    elif game.waiting in (Waiting.ANSWER, Waiting.WORD):
        _judge(world, game, command)


def _open(world: World, game: Carnival, choice: str) -> None:
    if choice == ROLL:
        _roll(world, game)
        return
    game.item = choice
    if (item := item_of(world, choice)).hinders:
        game.offer(Decision.RIVAL, items.rivals_for(game, item))
    else:
        _use(world, game, str(game.seat))


def _use(world: World, game: Carnival, rival: str) -> None:
    items.use_item(world, game, int(rival))
    game.offer(Decision.TURN, [ROLL])


def _roll(world: World, game: Carnival) -> None:
    # Three are always drawn, from the seat's own stream, so that no choice changes a coming roll.
    thrown = world.random(f"party:die:{game.seat}").integers(1, 7, 3).tolist()
    item = item_of(world, game.item) if game.item else None
    effect, amount = (item.effect, item.amount) if item else ("", 0)
    game.dice = thrown if effect == "third_die" else thrown[:2]
    report(world, "rolled", game.seat)
    moves = {min(game.dice)} if game.player.slowed else {*game.dice, sum(game.dice)}
    game.player.slowed = False
    if effect == "pick":
        moves |= set(range(1, amount + 1))
    game.offer(Decision.DICE, [steps + amount * (effect == "boost") for steps in sorted(moves)])


def _set_out(world: World, game: Carnival, steps: str) -> None:
    game.steps_left = int(steps)
    _walk(world, game)


def _take_fork(world: World, game: Carnival, square: str) -> None:
    if _step(world, game, int(square)):
        _walk(world, game)


def _shop(world: World, game: Carnival, choice: str) -> None:
    if choice != LEAVE:
        price = item_of(world, choice).price
        game.player.coins -= price
        game.player.items.append(choice)
        report(world, "bought", game.seat, price, thing=choice)
    _walk(world, game)


def _take_help(world: World, game: Carnival, choice: str) -> None:
    if choice == COINS:
        report(world, "gained", game.seat, pay(game.player, rules_of(world).help_coins))
    else:
        game.player.items.append(choice)
        report(world, "given", game.seat, thing=choice)
    game.waiting = Waiting.TURN_OVER


def _walk(world: World, game: Carnival) -> None:
    while game.steps_left:
        ways = layout_of(world).exits(game, game.player.square)
        if len(ways) > 1:
            game.offer(Decision.FORK, ways)
        if len(ways) > 1 or not _step(world, game, ways[0]):
            return
    _land(world, game)


def _step(world: World, game: Carnival, square: int) -> bool:
    """Returns False if the walk has to wait for a choice."""
    player, kind = game.player, kind_of(world, game, square)
    player.square, game.steps_left = square, game.steps_left - 1
    player.count("steps")
    report(world, "stepped", game.seat)
    _spring_trap(world, game)
    if square == game.trophy:
        _buy_trophy(world, game)
    if kind.effect == "pass":
        report(world, "passed", game.seat, pay(player, kind.coins))
    elif kind.effect == "shop" and items.has_room(world, player):
        stock = world.catalog.all(CarnivalItem)
        if wares := [id for id, item in stock.items() if item.price <= player.coins]:
            game.offer(Decision.SHOP, [LEAVE, *wares])
            return False
    return True


def _spring_trap(world: World, game: Carnival) -> None:
    for trap in game.traps:
        if trap.square == game.player.square and trap.owner != game.seat:
            game.traps.remove(trap)
            if not items.is_shielded(world, game, game.seat):
                toll = -pay(game.player, -item_of(world, trap.item).amount)
                pay(game.players[trap.owner], toll)
                game.steps_left = 0
                report(world, "trapped", game.seat, toll, trap.owner, trap.item)
            return


def _buy_trophy(world: World, game: Carnival) -> None:
    player, price = game.player, items.trophy_price(world, game.player)
    if player.coins < price:
        report(world, "too_poor", game.seat, price)
        return
    if coupon := items.held(world, player, "discount"):
        player.items.remove(coupon)
    player.coins, player.trophies = player.coins - price, player.trophies + 1
    report(world, "trophy", game.seat, price)
    move_trophy(world, game)
    report(world, "trophy_moved", game.seat)


def _land(world: World, game: Carnival) -> None:
    seat, player, kind = game.seat, game.player, kind_of(world, game, game.player.square)
    game.waiting = Waiting.TURN_OVER
    if kind.effect == "question":
        operations = get_args(Operation)
        drawn = world.random(f"party:sums:{seat}").integers(len(operations))
        game.question = quiz.question_for(world, seat, operations[drawn])
        game.waiting = Waiting.ANSWER
    elif kind.effect == "word":
        game.waiting = Waiting.READY
    elif kind.effect == "reverse":
        turn_wind(world, game)
    elif kind.effect == "gift" and items.has_room(world, player):
        for id in items.draw_items(world, 1):
            player.items.append(id)
            report(world, "given", seat, thing=id)
    elif kind.effect != "pass" and (change := pay(player, kind.coins)):
        report(world, "gained" if change > 0 else "lost", seat, abs(change))


def _judge(world: World, game: Carnival, command: Command) -> None:
    take = quiz.take_answer if game.waiting is Waiting.ANSWER else quiz.take_typing
    right = take(world, game, command)
    if right:
        game.player.count("answers")
        report(
            world,
            "gained",
            game.seat,
            pay(game.player, kind_of(world, game, game.player.square).coins),
        )
    if right is not None or quiz.GIVE_UP in command.actions:
        game.waiting = Waiting.TURN_OVER


_CHOOSERS = {
    Decision.TURN: _open,
    Decision.RIVAL: _use,
    Decision.DICE: _set_out,
    Decision.FORK: _take_fork,
    Decision.SHOP: _shop,
    Decision.HELP: _take_help,
}
