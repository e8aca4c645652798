"""The window's half: keys become commands, and events become sounds and sparks."""

from ecs_game.api import TICK, Command, World
from ecs_game.api.view import Canvas, ModeView, Play, Summary, Theme, WorldView, draw_key_hints

from .rules import Happened, Trail, hero_of

WAYS = ("daedalus:left", "daedalus:right", "daedalus:up", "daedalus:down")
SPARKS = {"jump": (240, 230, 200), "acorn": (255, 210, 80), "ouch": (220, 240, 255)}


class TrailView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.stage = WorldView(play, side_view=True, smooth=True)
        self.stage.height = 240
        self.shell.audio.play_music("platformer:trail")
        play.simulation.watch(Happened, self.show)

    def commands(self) -> list[Command]:
        jump = ["jump"] * self.controls.held("platformer:jump")
        return [Command.of(self.controls.direction(*WAYS), actions=jump)]

    def show(self, world: World, event: Happened) -> None:
        self.stage.sound(f"platformer:{event.what}", event.x, event.y)
        self.stage.effects.particles(event.x, event.y, SPARKS[event.what], speed=45)

    def update(self, seconds: float) -> None:
        self.stage.subject, legs, _ = hero_of(self.world)
        self.stage.lead = 24 * legs.facing, -16
        self.stage.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        trail = self.world.resource(Trail)
        self.stage.draw(canvas)
        canvas.sprite("platformer:acorn", 18, 18, time=0, scale=2)
        canvas.text(str(trail.acorns), 36, 7, Theme.BRIGHT, scale=2)
        canvas.text(f"{trail.ticks * TICK:.1f} s", 36, 30)
        if trail.ticks * TICK < 6:
            hints = {"← →": "run", self.controls.label("platformer:jump"): "jump"}
            draw_key_hints(canvas, hints, canvas.width / 2, canvas.height - 24, align="centre")

    def summary(self) -> Summary:
        trail = self.world.resource(Trail)
        rows = {"Acorns": trail.acorns, "Falls": trail.falls, "Time": f"{trail.ticks * TICK:.1f} s"}
        return Summary("Home at last", [(name, str(value)) for name, value in rows.items()])
