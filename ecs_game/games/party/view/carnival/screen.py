"""The Carnival's opening card, and what each player has."""

from ecs_game.api.view import Box, Canvas, Theme
from ecs_game.games.party.carnival.content import rules_of
from ecs_game.games.party.carnival.rounds import rounds_of
from ecs_game.games.party.carnival.state import Carnival, board_of, item_of
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Waiting
from ecs_game.games.party.view import cards, desk, widgets
from ecs_game.games.party.view.carnival.choosing import HEIGHT, Choosing
from ecs_game.games.party.view.carnival.show import CarnivalShow
from ecs_game.games.party.view.screen import TurnScreen
from ecs_game.games.party.view.wording import ordinal


class CarnivalScreen(TurnScreen):
    _show: CarnivalShow
    _asking: Choosing

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self._show.standings:
            return
        world, game = self._play.world, self._show.state
        rows = [
            (seats_of(world)[seat], _place(game, seat), [str(n) for n in _mark(game, seat)[::-1]])
            for seat in game.ranking()
        ]
        above = f"After round {game.round} of {rounds_of(world)}"
        cards.draw_table(canvas, above, "Standings", ("Coins", "Trophies"), rows, "")

    def _covered(self) -> int:
        return HEIGHT

    def _draw_card(self, canvas: Canvas, prompt: str) -> None:
        world, board = self._play.world, board_of(self._play.world)
        price, bonuses = rules_of(world).trophy_price, rules_of(world).bonuses
        rules = (
            (
                "trophy",
                f"Reach the trophy with {price} coins to buy it. Most trophies wins, and "
                f"{bonuses} more are given for feats at the end.",
            ),
            (
                "die",
                "Roll two dice, and move by either or by both. Sums, words and "
                "the mini game after each round earn coins.",
            ),
            ("stall", "Pass a shop to buy items: they speed you up, or hinder a rival."),
            (_ICONS[board.mechanic], board.text),
        )
        order = [seats_of(world)[seat] for seat in self._show.game.order]
        cards.draw_rules(
            canvas, f"Carnival: {rounds_of(world)} rounds", board.title, rules, order, prompt
        )

    def _draw_plates(self, canvas: Canvas) -> None:
        world, game = self._play.world, self._show.state
        boxes = widgets.draw_plates(
            canvas, [(seats_of(world)[n], "") for n in game.order], self._seat
        )
        for seat, box in zip(game.order, boxes, strict=True):
            player, x, y = game.players[seat], box.x + 25, box.y + 12
            canvas.sprite("party:trophy", x + 5, y + 12, scale=0.5)
            canvas.text(str(player.trophies), x + 12, y, Theme.BRIGHT)
            canvas.sprite("party:coin", x + 34, y + 7)
            canvas.text(str(player.coins), x + 42, y)
            if box.width > 120:
                place = ordinal(_place(game, seat))
                canvas.text(place, box.x + box.width - 6, y, Theme.MUTED, align="right")
            if gain := self._show.gains.get(seat):
                widgets.draw_tab(canvas, box, f"{gain:+}")
            for index, id in enumerate(player.items):
                across = box.x + box.width - 10 - 15 * index
                canvas.sprite(item_of(world, id).sprite, across, box.y + 37)
        if canvas.width >= 512 and game.round:  # a narrow window has it in the banner alone
            box = Box(2, canvas.height - 34, 56, 32)
            widgets.draw_plaque(canvas, *box, Theme.EDGE)
            count = f"{game.round} of {rounds_of(world)}"
            canvas.paragraph(f"Round\n{count}", box.x, box.y + 3, box.width, align="centre")
            self._play.reserve(box)

    def _draw_choices(self, canvas: Canvas) -> bool:
        asking = self._asking
        shown = asking.open and (asking.awaited is not None or len(asking.options) > 1)
        if shown:
            asking.draw(canvas, self._seat)
            self._play.reserve(desk.room(canvas, HEIGHT))
        return shown or asking.awaited is Waiting.CHOICE


def _mark(game: Carnival, seat: int) -> tuple[int, int]:
    return game.players[seat].trophies, game.players[seat].coins


def _place(game: Carnival, seat: int) -> int:
    """Until the end, those with equal trophies and coins share one."""
    return 1 + sum(_mark(game, other) > _mark(game, seat) for other in game.order)


_ICONS = {"none": "square_coin", "tide": "duck", "wind": "square_vane", "eruption": "square_lava"}
