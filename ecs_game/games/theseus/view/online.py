"""The online duel in the window."""

import math

from ecs_game.api import (
    Command,
    Died,
    Health,
    Mana,
    Player,
    Weapon,
    WeaponType,
    WeaponUsed,
    World,
)
from ecs_game.api.online import Board, Stage
from ecs_game.api.online_view import OnlineView
from ecs_game.api.view import Banner, Box, Canvas, Play, Theme, WorldView, faded
from ecs_game.games.theseus.duel import Respawned, Scored
from ecs_game.games.theseus.hero import Hero, PickedUp, hero_of
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.duelling import RIVAL, how_to_win, show_point, show_respawn
from ecs_game.games.theseus.view.hit_stop import add_hit_stop
from ecs_game.games.theseus.view.input import HeroInput, spell_keys
from ecs_game.games.theseus.view.spell_bar import draw_spell_bar

_LEADERS = 3
_NEWS_SECONDS = 4.0
_MAX_NEWS = 3


class FreeForAllView(OnlineView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._stage = WorldView(play, fit=True)
        add_hit_stop(play, self._stage)
        self._input = HeroInput(self.controls, self._stage)
        self._banner = Banner()
        self._known = Board()
        self._news: list[tuple[float, str]] = []
        self._time = 0.0
        self.shell.audio.play_music("theseus:boss")
        watch = play.simulation.watch
        watch(Scored, self._scored)
        watch(Respawned, lambda world, event: show_respawn(self._stage, world, event.entity))
        watch(PickedUp, self._picked_up)
        watch(Died, self._died)
        watch(WeaponUsed, self._weapon_used)

    @property
    def cursor(self) -> str:
        return "daedalus:crosshair"

    def commands(self) -> list[Command]:
        hero = hero_of(self.world, self.seat)
        if not hero:
            return []
        given = self._input.command(self.world, hero)
        if any(self.controls.tapped(f"theseus:{name}") for name in ("shoot", "auto_shoot")):
            self._warn_of_low_mana(hero)
        actions = {
            action for action in given.actions if action in self.play.simulation.mode.actions
        }
        if "auto_shoot" in given.actions:  # with no aim, it goes the way that he faces
            return [Command(given.stick, None, tuple(sorted({*actions, "shoot"})))]
        return [Command(given.stick, given.aim, tuple(sorted(actions)))]

    def update(self, seconds: float) -> None:
        self._time += seconds
        self._stage.subject = hero_of(self.world, self.seat)
        self._stage.update(seconds)
        self._banner.update(seconds)
        self._notice_changes(self.board)

    def draw(self, canvas: Canvas) -> None:
        self._stage.draw(canvas, below=self._draw_ring, above=self._draw_names)
        if hero := hero_of(self.world, self.seat):
            self.play.reserve(hud.draw_vitals(canvas, self.world, hero, hud.MARGIN, hud.MARGIN))
            if len(self.world.require(hero, Hero).spells) > 1:
                keys = (
                    []
                    if self.controls.using_gamepad
                    else spell_keys(self.controls, self.world, hero)
                )
                room = Box(canvas.width // 2, 0, canvas.width // 2 - hud.MARGIN, canvas.height - 22)
                self.play.reserve(
                    draw_spell_bar(canvas, self.world, hero, keys, room, from_right=True)
                )
        self._draw_leaders(canvas)
        self.draw_connection(canvas)
        if self.shell.scene is not self.play:
            return
        self._draw_news(canvas)
        self._banner.draw(canvas)
        if self._known.stage is Stage.WAITING:
            self._draw_invitation(canvas)
        if self.controls.held("theseus:scoreboard"):
            self.draw_scoreboard(canvas)

    def _warn_of_low_mana(self, hero: int) -> None:
        spell = self.world.catalog.get(WeaponType, self.world.require(hero, Weapon).kind)
        if self.world.require(hero, Mana).current < spell.mana:
            self.shell.audio.play("theseus:no_mana")

    def _notice_changes(self, board: Board) -> None:
        known, self._known = self._known, board
        if board.match != known.match and board.stage is Stage.PLAYING:
            self._banner.show("Fight!", how_to_win(self.world))
            self.shell.audio.play("theseus:wave_start")
        if board.stage is Stage.OVER and known.stage is Stage.PLAYING:
            won = board.winner_seat == self.seat
            self._banner.show("Victory" if won else "Defeat", seconds=1.4)
            self.shell.audio.play("daedalus:victory" if won else "daedalus:defeat")
        if known.standings:
            before, now = ({line.name for line in each.standings} for each in (known, board))
            for name in sorted(before ^ now):
                self._report(f"{name} {'joined' if name in now else 'left'}")

    def _report(self, text: str) -> None:
        self._news = [*self._news, (self._time + _NEWS_SECONDS, text)][-_MAX_NEWS:]

    def _draw_news(self, canvas: Canvas) -> None:
        for line, (until, text) in enumerate(reversed(self._news)):
            if until > self._time:
                colour = faded(Theme.TEXT, 2 * (until - self._time))
                canvas.text(text, hud.MARGIN, canvas.height - 32 - 12 * line, colour)

    def _draw_leaders(self, canvas: Canvas) -> None:
        standings = self._known.standings
        shown = [*standings[:_LEADERS], *(s for s in standings[_LEADERS:] if s.seat == self.seat)]
        right = canvas.width - hud.MARGIN
        names = ["You" if line.seat == self.seat else line.name for line in shown]
        width = max(map(canvas.measure, names), default=0) + 20
        backing = faded(Theme.INK, 0.7)
        box = Box(right - width - 4, hud.MARGIN - 2, width + 8, 12 * len(shown) + 4)
        canvas.rect(*box, backing)
        self.play.reserve(box)
        for number, (line, name) in enumerate(zip(shown, names, strict=True)):
            colour = Theme.BRIGHT if line.seat == self.seat else Theme.TEXT
            canvas.text(name, right - width, hud.MARGIN + 12 * number, colour)
            canvas.text(str(line.points), right, hud.MARGIN + 12 * number, colour, align="right")

    def _draw_invitation(self, canvas: Canvas) -> None:
        middle, top = canvas.width // 2, hud.MARGIN
        canvas.panel(middle - 72, top, 144, 66)
        canvas.text("Waiting for a rival", middle, top + 8, align="centre")
        canvas.text(self.code, middle, top + 20, Theme.BRIGHT, align="centre", scale=2)
        canvas.text("is this room's code", middle, top + 44, Theme.MUTED, align="centre")

    def _draw_ring(self, canvas: Canvas) -> None:
        """So that a player finds himself in a crowd that looks like him."""
        if hero := hero_of(self.world, self.seat):
            x, y = self._stage.position_of(hero)
            radius = 10 + math.sin(self._time * 5)
            canvas.disc(x, y - 1, radius, faded(Theme.BRIGHT, 0.8), thickness=1)

    def _draw_names(self, canvas: Canvas) -> None:
        lines = {line.seat: line for line in self._known.standings}
        for entity, player, health in self.world.query(Player, Health):
            if health.dead or (line := lines.get(player.seat)) is None:
                continue
            (x, y), own = self._stage.position_of(entity), player.seat == self.seat
            name = "You" if own else line.name if line.present else f"{line.name} (away)"
            canvas.text(name, x, y - 40, Theme.BRIGHT if own else RIVAL, align="centre")
            canvas.bar(x - 10, y - 28, 20, 4, health.current / health.maximum, Theme.HEALTH)

    def _name_of(self, entity: int) -> str:
        player = self.world.get(entity, Player)
        names = (line.name for line in self._known.standings if player and line.seat == player.seat)
        return next(names, "Someone")

    def _is_own(self, entity: int) -> bool:
        return entity == hero_of(self.world, self.seat)

    def _died(self, world: World, died: Died) -> None:
        if world.get(died.entity, Player):
            self._report(f"{self._name_of(died.killer)} felled {self._name_of(died.entity)}")

    def _picked_up(self, world: World, picked: PickedUp) -> None:
        x, y = self._stage.position_of(picked.entity)
        self._stage.effects.word(picked.gain, x, y - 52, Theme.BRIGHT, 1.2)
        self._stage.sound("theseus:pickup", x, y)

    def _scored(self, world: World, scored: Scored) -> None:
        show_point(self._stage, world, scored.entity)
        if self._is_own(scored.entity):
            self.shell.audio.play("theseus:point")

    def _weapon_used(self, world: World, used: WeaponUsed) -> None:
        if self._is_own(used.entity):
            self._input.note_attack(world, used)
