"""The duel in the window."""

from ecs_game.api import Command, Health, Movement, Outcome, World
from ecs_game.api.view import (
    Banner,
    Box,
    Canvas,
    Device,
    ModeView,
    Play,
    Summary,
    Theme,
    WorldView,
    key_names,
)
from ecs_game.games.theseus.bots.duellist import DuelBot
from ecs_game.games.theseus.duel import Respawned, Scored, points_by_seat
from ecs_game.games.theseus.hero import Fizzled, Hero, hero_of
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.duelling import RIVAL, how_to_win, show_point, show_respawn
from ecs_game.games.theseus.view.hit_stop import add_hit_stop
from ecs_game.games.theseus.view.input import chosen_spell, spell_keys, stepped_spell
from ecs_game.games.theseus.view.spell_bar import draw_spell_bar

_SEATS = (0, 1)
_COLOURS = (Theme.BRIGHT, RIVAL)
_SHOOT = ("theseus:auto_shoot", "theseus:p2_shoot")
_SPRINT = ("theseus:sprint", "theseus:p2_sprint")
_COUNTDOWN = 2.5  # seconds


class DuelView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._stage = WorldView(play, fit=True)
        add_hit_stop(play, self._stage)
        self._banner = Banner()
        self._kinds = [self.world.option(f"player_{seat + 1}") for seat in _SEATS]
        self._bots = [DuelBot(seat) for seat in _SEATS]
        self._waiting = 0.0 if play.watching else _COUNTDOWN
        self._banner.show("Duel", how_to_win(self.world), _COUNTDOWN)
        self.shell.audio.play_music("theseus:boss")
        play.simulation.watch(Scored, self._scored)
        play.simulation.watch(
            Respawned, lambda world, event: show_respawn(self._stage, world, event.entity)
        )
        play.simulation.watch(
            Fizzled, lambda world, fizzled: self.shell.audio.play("theseus:no_mana")
        )

    @property
    def holding(self) -> bool:
        return self._waiting > 0

    @property
    def cursor(self) -> str:
        return ""

    def commands(self) -> list[Command]:
        return [self._command(seat) for seat in _SEATS]

    def update(self, seconds: float) -> None:
        if 0 < self._waiting <= seconds:
            self.shell.audio.play("theseus:wave_start")
        self._waiting -= seconds
        self._stage.update(seconds)
        self._banner.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self._stage.draw(canvas, above=self._draw_markers)
        for seat in _SEATS:
            x = canvas.width - hud.MARGIN - hud.VITALS_WIDTH if seat else hud.MARGIN
            self.play.reserve(
                hud.draw_vitals(canvas, self.world, hero_of(self.world, seat), x, hud.MARGIN)
            )
            edge = canvas.width - hud.MARGIN if seat else hud.MARGIN
            canvas.text(
                self._controls_of(seat),
                edge,
                canvas.height - 18 - 16 * self.play.watching,
                _COLOURS[seat],
                align="right" if seat else "left",
                max_width=canvas.width / 2 - 12,
            )
            self._draw_spells(canvas, seat)
        score = "{} : {}".format(*points_by_seat(self.world))
        canvas.text(score, canvas.width / 2, hud.MARGIN, Theme.BRIGHT, align="centre", scale=2)
        self.play.reserve(Box(canvas.width // 2 - 40, 0, 80, hud.MARGIN + 24))
        self.play.reserve(Box(0, canvas.height - 18 - 16 * self.play.watching, canvas.width, 34))
        self._banner.draw(canvas)

    def summary(self) -> Summary:
        points = points_by_seat(self.world)
        finished = self.world.outcome == Outcome.FINISHED
        title = f"Player {points.index(max(points)) + 1} wins" if finished else "Unfinished"
        return Summary(title, [(f"Player {seat + 1}", str(points[seat])) for seat in _SEATS])

    def _device(self, seat: int) -> Device:
        """A seat whose gamepad is missing falls back to its keys."""
        pads = self.controls.gamepads
        place = self._kinds[:seat].count("gamepad")
        return pads[place] if self._kinds[seat] == "gamepad" and place < len(pads) else "keyboard"

    def _command(self, seat: int) -> Command:
        if self._kinds[seat] == "bot":
            return self._bots[seat](self.world)
        device, prefix = self._device(seat), f"theseus:p{seat + 1}"
        ways = (f"{prefix}_left", f"{prefix}_right", f"{prefix}_up", f"{prefix}_down")
        bound = {"shoot": _SHOOT[seat], "sprint": _SPRINT[seat]}
        held = [name for name, action in bound.items() if self.controls.held(action, device)]
        hero = hero_of(self.world, seat)
        if seat:
            held += stepped_spell(self.controls, self.world, hero, "theseus:p2_", device)
        else:
            held += chosen_spell(self.controls, self.world, hero, device)
        return Command.of(self.controls.direction(*ways, device), None, held)

    def _controls_of(self, seat: int) -> str:
        name = f"P{seat + 1}"
        if self.play.watching or self._kinds[seat] == "bot":
            return name if self.play.watching else f"{name}: bot"
        device = self._device(seat)
        ways = [f"theseus:p{seat + 1}_{way}" for way in ("up", "left", "down", "right")]
        walk = key_names(self.controls, *ways, device=device) if device == "keyboard" else "stick"
        return f"{name}: {walk}, {self.controls.label(_SHOOT[seat], device)} to fire"

    def _draw_spells(self, canvas: Canvas, seat: int) -> None:
        """Only if a mod has given him a choice."""
        world, hero, device = self.world, hero_of(self.world, seat), self._device(seat)
        if len(world.require(hero, Hero).spells) < 2:
            return
        is_played = self._kinds[seat] != "bot" and not self.play.watching
        has_keys = is_played and seat == 0 and device == "keyboard"
        keys = spell_keys(self.controls, world, hero) if has_keys else []
        width = canvas.width // 2 - 2 * hud.MARGIN
        left = canvas.width - hud.MARGIN - width if seat else hud.MARGIN
        room = Box(left, 0, width, canvas.height - 22 - 16 * self.play.watching)
        prefix = "theseus:p2_" if seat else "theseus:"
        steps = key_names(
            self.controls, f"{prefix}previous_spell", f"{prefix}next_spell", device=device
        )
        note = steps if is_played and not has_keys else ""
        self.play.reserve(
            draw_spell_bar(canvas, world, hero, keys, room, note=note, from_right=bool(seat))
        )

    def _draw_markers(self, canvas: Canvas) -> None:
        for seat in _SEATS:
            hero = hero_of(self.world, seat)
            if not self.world.require(hero, Health).dead:
                (x, y), facing = self._stage.position_of(hero), self.world.require(hero, Movement)
                canvas.text(f"P{seat + 1}", x, y - 35, _COLOURS[seat], align="centre")
                canvas.disc(
                    x + facing.facing_x * 18, y - 6 + facing.facing_y * 18, 2, _COLOURS[seat]
                )

    def _scored(self, world: World, scored: Scored) -> None:
        show_point(self._stage, world, scored.entity)
        self.shell.audio.play("theseus:point")
