"""What the views of every mode against monsters have in common, alone or in a party."""

from collections.abc import Sequence

from ecs_game.api import (
    Command,
    Crashed,
    Damaged,
    Died,
    Health,
    Movement,
    Position,
    Weapon,
    World,
    overlays_open,
)
from ecs_game.api.view import (
    Banner,
    Box,
    Canvas,
    Device,
    ModeView,
    Play,
    Rgba,
    Theme,
    WorldView,
    draw_edge_pointer,
    draw_key_hints,
    faded,
    key_names,
)
from ecs_game.games.theseus.boons.build import Build
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.coop import SEATS
from ecs_game.games.theseus.hero import Fizzled, Hero, PickedUp, hero_of
from ecs_game.games.theseus.props import Chest, Interacted, Sign, within_reach
from ecs_game.games.theseus.tally import Tally
from ecs_game.games.theseus.view import hud
from ecs_game.games.theseus.view.boons import draw_medals
from ecs_game.games.theseus.view.coach import BASICS, Coach
from ecs_game.games.theseus.view.fights import FightEffects
from ecs_game.games.theseus.view.hit_stop import add_hit_stop
from ecs_game.games.theseus.view.input import WALK, HeroInput, spell_keys
from ecs_game.games.theseus.view.party import (
    Seats,
    draw_allies,
    draw_rings,
    draw_tags,
    frame_the_party,
)
from ecs_game.games.theseus.view.spell_bar import draw_spell_bar

_LOOK_AHEAD = 0.08  # of the way from the middle of the screen to the pointer
_STRIDE = 34.0  # px between footsteps
_HURT_GLOW = 0.35  # seconds
_MAX_POINTERS = 8
_DUST = (114, 119, 147)


class SoloView(ModeView):
    lessons = BASICS
    footer = 0
    """px at the foot of the screen that the HUD leaves free."""
    seat = 0
    """Whose hero the camera and the HUD follow."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.stage = WorldView(play)
        add_hit_stop(play, self.stage)
        self.banner = Banner()
        self._coach = Coach(self.controls, {} if play.watching else self.lessons)
        self.seats = Seats(play, self.stage, self.seat)
        self.seat = min(self.seats.inputs, default=self.seat)
        self._fights = FightEffects(play, self.stage)
        self._spell = ""
        self._walked = self._hurt = 0.0
        self._pickups: list[float] = []
        watch = play.simulation.watch
        watch(PickedUp, self._picked_up)
        watch(Interacted, self._interacted)
        watch(Fizzled, self._fizzled)
        watch(Crashed, self._crashed)
        watch(Damaged, self._damaged)
        watch(Died, self._died)

    @property
    def hero(self) -> int:
        return hero_of(self.world, self.seat)

    @property
    def cursor(self) -> str:
        return "daedalus:crosshair"

    def commands(self) -> list[Command]:
        self._coach.observe()
        return self.seats.commands(self.world)

    def device_of_seat(self, seat: int) -> Device | None:
        return self.seats.device(seat)

    def update(self, seconds: float) -> None:
        stage, area = self.stage, self.stage.area
        stage.subject, stage.lead = self.hero, (0.0, 0.0)
        if self.seats.is_shared:
            frame_the_party(stage, self.world, seconds)
        elif self.controls.using_mouse and not self.play.watching:
            x, y = stage.pointer
            stage.lead = (
                (x - area.x - area.width / 2) * _LOOK_AHEAD,
                (y - area.y - area.height / 2) * _LOOK_AHEAD,
            )
        stage.update(seconds)
        self.banner.update(seconds)
        self._coach.update(seconds)
        self._hurt = max(0.0, self._hurt - seconds)
        self._pickups = [left - seconds for left in self._pickups if left > seconds]
        if weapon := self.world.get(self.hero, Weapon):  # online, he comes with the first snapshot
            self._take_steps(seconds)
            if self._spell not in ("", weapon.kind):
                self.shell.audio.play("theseus:select_weapon")
            self._spell = weapon.kind

    def draw(self, canvas: Canvas) -> None:
        world, hero = self.world, self.hero
        self.stage.draw(canvas, below=self._draw_below, above=self._draw_above)
        if not hero:
            return
        if self._hurt and self.shell.settings.flashes:
            for inset in range(8):
                colour = faded(Theme.HEALTH, self._hurt / _HURT_GLOW * (8 - inset) / 12)
                canvas.outline(
                    inset, inset, canvas.width - 2 * inset, canvas.height - 2 * inset, colour
                )
        vitals = hud.draw_vitals(canvas, world, hero, hud.MARGIN, hud.MARGIN)
        allies = draw_allies(canvas, world, self.names(), hero, vitals)
        self.play.reserve(vitals._replace(height=allies.y + allies.height - vitals.y))
        self.play.reserve(hud.draw_boss_bars(canvas, world))
        self.draw_progress(canvas)
        bottom = canvas.height - self.footer
        if sign := world.get(world.require(hero, Hero).reading, Sign):
            self.play.reserve(
                hud.draw_speech(
                    canvas, self._with_keys(sign.text), "Ariadne", "theseus:portrait_ariadne"
                )
            )
        else:
            keys = [] if self.controls.using_gamepad else spell_keys(self.controls, world, hero)
            width = canvas.width - 2 * hud.MARGIN - hud.BONUSES_WIDTH
            room = Box(hud.MARGIN, 0, width, bottom - hud.MARGIN)
            bar = draw_spell_bar(canvas, world, hero, keys, room)
            draw = draw_medals if world.get(hero, Build) else hud.draw_bonuses
            self.play.reserve(
                draw(canvas, world, hero, bottom - hud.MARGIN - 16 * self.play.watching)
            )
            self.play.reserve(bar)
            self.play.reserve(self._coach.draw(canvas, bar))
        if self.shell.scene is self.play and not overlays_open(world, self.seat):
            self.banner.draw(canvas)

    def draw_on_floor(self, canvas: Canvas) -> None:
        """In the world's px, beneath the creatures."""

    def draw_in_air(self, canvas: Canvas) -> None:
        """In the world's px, over the creatures."""

    def names(self) -> dict[int, str]:
        """By seat."""
        lacking = ": no gamepad"
        return {
            seat: f"Player {seat + 1}{lacking * self.seats.lacks_gamepad(seat)}"
            for seat in range(SEATS)
        }

    def draw_progress(self, canvas: Canvas) -> None:
        """The mode's own figures."""

    def point_at(self, canvas: Canvas, places: Sequence[Position], colour: Rgba) -> None:
        """An arrowhead at the edge of the screen for each of a few things beyond it."""
        screen = Box(0, 0, canvas.width, canvas.height)
        unseen = [at for at in places if not self.stage.area.holds(at.x, at.y)]
        for at in unseen[:_MAX_POINTERS]:
            draw_edge_pointer(canvas, screen, *self.stage.to_screen(at.x, at.y), colour)

    def tally_rows(self) -> list[tuple[str, str]]:
        tally = self.world.resource(Tally)
        return [
            ("Enemies slain", f"{tally.total_kills:,}"),
            ("Power-ups", str(sum(self.world.require(self.hero, Hero).power_ups.values()))),
            ("Damage taken", f"{tally.damage_taken:,.0f}"),
        ]

    def _with_keys(self, text: str) -> str:
        controls = self.controls
        walk = key_names(controls, *WALK)
        spells = " ".join(filter(None, spell_keys(controls, self.world, self.hero)))
        if controls.using_gamepad:
            walk, spells = "the left stick", controls.label("theseus:next_spell")
        return controls.fill(text, "theseus", walk=walk, spells=spells)

    def _draw_below(self, canvas: Canvas) -> None:
        self.draw_on_floor(canvas)
        self._fights.draw_below(canvas)
        if len(self.world.query(Hero)) > 1:
            draw_rings(canvas, self.world, self.stage)

    def _draw_above(self, canvas: Canvas) -> None:
        self._fights.draw_above(canvas)
        self.draw_in_air(canvas)
        if len(self.world.query(Hero)) > 1:
            draw_tags(canvas, self.world, self.stage)
        for seat, player in () if self.play.watching else self.seats.inputs.items():
            hero = hero_of(self.world, seat)
            if hero and not self.world.require(hero, Health).dead:
                self._fights.draw_dodges(canvas, hero)
                self._draw_prompts(canvas, hero, player)

    def _draw_prompts(self, canvas: Canvas, hero: int, player: HeroInput) -> None:
        world = self.world
        if prop := within_reach(world, hero):
            at, verb = world.require(prop, Position), "open" if world.get(prop, Chest) else "read"
            key = self.controls.label(player.action("interact"), player.device)
            draw_key_hints(canvas, {key: verb}, at.x, at.y - 36, align="centre")
        if player.on_gamepad and (aim := player.aim(world, hero)):
            canvas.sprite("daedalus:crosshair", *aim)

    def _take_steps(self, seconds: float) -> None:
        movement = self.world.require(self.hero, Movement)
        pace = abs(complex(movement.x, movement.y))
        self._walked += pace * movement.speed * seconds
        if self._walked >= _STRIDE and not self.holding:
            self._walked = 0.0
            self.shell.audio.play("theseus:step", 0.6)
            if pace > 1.1:
                self.stage.effects.particles(*self.stage.position_of(self.hero), _DUST, 3, 22, -20)

    def _picked_up(self, world: World, collected: PickedUp) -> None:
        if not world.tick:  # all that a practice run starts with
            return
        at, rare = world.require(collected.entity, Position), collected.rare
        self.shell.audio.play("theseus:pickup_rare" if rare else "theseus:pickup")
        colour = Theme.BRIGHT if rare else Theme.TEXT
        top = at.y - 22 - 12 * (len(self._pickups) % 4)  # several at once would hide each other
        self._pickups.append(1.2)
        self.stage.effects.word(
            f"{'Rare! ' if rare else ''}{collected.gain}", at.x, top, colour, 1.5
        )
        self.stage.effects.clip("theseus:sparkle", at.x, at.y - 10)
        self.stage.effects.particles(at.x, at.y - 8, colour, 12, 60, -60)

    def _interacted(self, world: World, interacted: Interacted) -> None:
        at = world.require(interacted.entity, Position)
        is_chest = world.get(interacted.entity, Chest) is not None
        self.shell.audio.play("theseus:chest_open" if is_chest else "theseus:sign")
        if is_chest:
            self.stage.effects.particles(at.x, at.y - 6, Theme.ACCENT, 20, 90)
            self.stage.effects.glow(at.x, at.y, 80, Theme.BRIGHT)

    def _fizzled(self, world: World, fizzled: Fizzled) -> None:
        at = world.require(fizzled.entity, Position)
        self.shell.audio.play("theseus:no_mana")
        self.stage.effects.word("No mana", at.x, at.y - 20, (124, 196, 242), 0.4)

    def _crashed(self, world: World, crashed: Crashed) -> None:
        if world.get(crashed.entity, Boss):
            at = world.require(crashed.entity, Position)
            self.stage.sound("theseus:crash", at.x, at.y)
            self.stage.shake(5)
            self.stage.effects.particles(at.x, at.y - 10, _DUST, 30, 130)

    def _damaged(self, world: World, hit: Damaged) -> None:
        if not hit.lingering and hit.target == self.hero:
            self._hurt = _HURT_GLOW

    def _died(self, world: World, died: Died) -> None:
        if world.get(died.entity, Boss):
            at = world.require(died.entity, Position)
            self.stage.shake(7)
            self.play.hold(0.3)
            self.stage.effects.particles(at.x, at.y - 20, Theme.BRIGHT, 70, 190, 40)
            self.stage.effects.glow(at.x, at.y, 200, Theme.BRIGHT)
