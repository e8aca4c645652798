"""The window's half: keys become commands, and the state becomes rectangles."""

from ecs_game.api import Command, Position
from ecs_game.api.view import Canvas, ModeView, Play, Theme, draw_backdrop

from .rules import BAT_REACH, BAT_Y, BRICK, HEIGHT, WIDTH, Ball, Brick, Court, Knocked

_COLOURS = {1: Theme.MANA, 2: Theme.GOOD, 3: Theme.BAD}


class BricksView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._pointer = self.shell.pointer
        self._left = 0
        self._follows_mouse = False
        play.simulation.watch(Knocked, lambda world, _: self.shell.audio.play("bricks:knock"))

    def commands(self) -> list[Command]:
        ways = ("daedalus:left", "daedalus:right", "daedalus:up", "daedalus:down")
        push, _ = self.controls.direction(*ways)
        if push or self._pointer != self.shell.pointer:  # whichever moved last steers
            self._follows_mouse, self._pointer = not push, self.shell.pointer
        if self._follows_mouse:
            push = (self._pointer[0] - self._left - self.world.resource(Court).bat) / 5
        return [Command.of((push, 0), actions=["serve"] * self.controls.held("bricks:serve"))]

    def draw(self, canvas: Canvas) -> None:
        world, court = self.world, self.world.resource(Court)
        left = self._left = (canvas.width - WIDTH) // 2
        top = (canvas.height - HEIGHT) // 2 + 8
        draw_backdrop(canvas)
        canvas.panel(left - 8, top - 24, WIDTH + 16, HEIGHT + 32)
        canvas.rect(left, top, WIDTH, HEIGHT, Theme.INK)
        canvas.text(f"{court.points} points", left + 2, top - 16, Theme.BRIGHT)
        canvas.text(f"Balls left: {court.spare_balls}", left + WIDTH - 2, top - 16, align="right")
        for _, brick, at in world.query(Brick, Position):
            x, y = left + at.x, top + at.y
            canvas.bar(x, y, *BRICK, 1.0, _COLOURS[brick.hits])
            for rivet in range(brick.hits - 1):
                canvas.rect(x + 4 + 4 * rivet, y + 4, 2, 2, Theme.INK)
        canvas.bar(left + court.bat - BAT_REACH, top + BAT_Y, 2 * BAT_REACH, 7, 1.0, Theme.ACCENT)
        for _, _, at in world.query(Ball, Position):
            canvas.disc(left + at.x, top + at.y, 3, Theme.TEXT)
        if court.spare_balls and not world.query(Ball):
            prompt = f"{self.controls.label('bricks:serve')} serves"
            canvas.text(prompt, canvas.width // 2, top + 130, Theme.MUTED, align="centre")
