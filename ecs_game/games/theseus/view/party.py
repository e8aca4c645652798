"""Who plays each seat at this machine, and how a party is shown."""

from ecs_game.api import (
    Command,
    Controller,
    Health,
    Mana,
    Player,
    Weapon,
    WeaponType,
    WeaponUsed,
    World,
)
from ecs_game.api.view import Box, Canvas, Device, Play, Theme, WorldView, faded
from ecs_game.games.theseus.coop import SEAT_OPTIONS, Fallen
from ecs_game.games.theseus.hero import Hero, hero_of
from ecs_game.games.theseus.view.input import HeroInput

SEAT_COLOURS = (Theme.BRIGHT, (124, 196, 242), Theme.GOOD, (214, 143, 219))

_ROOM_AROUND = (
    120,
    100,
)  # px that the camera shows beyond the outermost heroes, both sides together
_ZOOM_RATE = 3.0  # a second
_ALLY_WIDTH, _ALLY_HEIGHT = 84, 21  # px


class Seats:
    """A mode with no `SEAT_OPTIONS` has one, which takes any device."""

    def __init__(self, play: Play, stage: WorldView, own_seat: int) -> None:
        self._play = play
        options, controls = play.world.setup.options, play.shell.controls
        self._kinds = [options[name] for name in SEAT_OPTIONS if name in options]
        self.inputs = {} if self._kinds else {own_seat: HeroInput(controls, stage)}
        self._bots: dict[int, Controller] = {}
        typists = [seat for seat, kind in enumerate(self._kinds) if kind == "keyboard"]
        for seat, kind in enumerate(self._kinds):
            if kind == "bot" and (make_bot := play.simulation.mode.bot):
                self._bots[seat] = make_bot(seat)
            elif kind in ("keyboard", "gamepad"):
                keys = f"p{typists.index(seat) + 1}" if seat in typists and len(typists) > 1 else ""
                self.inputs[seat] = HeroInput(controls, stage, "keyboard", keys)
        for each in self.inputs.values():
            play.simulation.watch(WeaponUsed, each.note_attack)

    @property
    def is_shared(self) -> bool:
        return bool(self._kinds)

    def device(self, seat: int) -> Device | None:
        """A seat whose gamepad is missing has the keyboard for its choices."""
        if not self._kinds:
            return "any"
        if seat not in self.inputs:
            return None
        pads, place = self._play.shell.controls.gamepads, self._kinds[:seat].count("gamepad")
        return pads[place] if self._kinds[seat] == "gamepad" and place < len(pads) else "keyboard"

    def lacks_gamepad(self, seat: int) -> bool:
        return self._kinds[seat : seat + 1] == ["gamepad"] and self.device(seat) == "keyboard"

    def commands(self, world: World) -> list[Command]:
        seats = range(len(self._kinds)) if self._kinds else self.inputs
        return [self._command(world, seat) for seat in seats]

    def _command(self, world: World, seat: int) -> Command:
        hero, device = hero_of(world, seat), self.device(seat)
        if seat in self._bots:
            return self._bots[seat](world)
        if not hero or device is None or self.lacks_gamepad(seat):
            return Command()
        self.inputs[seat].device = device
        return self.inputs[seat].command(world, hero)


def frame_the_party(stage: WorldView, world: World, seconds: float) -> None:
    """Keeps every hero in the picture, and draws back if it must."""
    xs, ys = zip(*(stage.position_of(hero) for hero, _ in world.query(Hero)), strict=True)
    stage.centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    if stage.area.width > 1:
        across = stage.area.width * stage.zoom / (max(xs) - min(xs) + _ROOM_AROUND[0])
        down = stage.area.height * stage.zoom / (max(ys) - min(ys) + _ROOM_AROUND[1])
        wanted = min(1.0, across, down)
        zoom = stage.zoom + (wanted - stage.zoom) * min(1.0, _ZOOM_RATE * seconds)
        stage.zoom = 1.0 if wanted == 1 and zoom > 0.995 else zoom


def draw_allies(canvas: Canvas, world: World, names: dict[int, str], own: int, box: Box) -> Box:
    """Under `box`. Returns what they cover."""
    top = y = box.y + box.height + 3
    for hero, _, player, health in world.query(Hero, Player, Health):
        if hero == own:
            continue
        mana, spell = world.require(hero, Mana), world.require(hero, Weapon).kind
        if spell and (icon := world.catalog.get(WeaponType, spell).icon):
            canvas.sprite(icon, box.x + 6, y + 11)
        colour = SEAT_COLOURS[player.seat % len(SEAT_COLOURS)]
        canvas.text(canvas.shorten(names.get(player.seat, ""), 98), box.x + 16, y - 1, colour)
        canvas.bar(
            box.x + 16, y + 11, _ALLY_WIDTH - 16, 6, health.current / health.maximum, Theme.HEALTH
        )
        canvas.bar(
            box.x + 16, y + 16, _ALLY_WIDTH - 16, 4, mana.current / (mana.maximum or 1), Theme.MANA
        )
        y += _ALLY_HEIGHT
    return Box(box.x, top, box.width, y - top)


def draw_rings(canvas: Canvas, world: World, stage: WorldView) -> None:
    """On the floor, so that each player finds their own hero."""
    for hero, _, player in world.query(Hero, Player):
        colour = SEAT_COLOURS[player.seat % len(SEAT_COLOURS)]
        canvas.disc(*stage.position_of(hero), 9, faded(colour, 0.9), thickness=1)


def draw_tags(canvas: Canvas, world: World, stage: WorldView) -> None:
    for hero, _, player in world.query(Hero, Player):
        (x, y), colour = stage.position_of(hero), SEAT_COLOURS[player.seat % len(SEAT_COLOURS)]
        if fallen := world.get(hero, Fallen):
            canvas.disc(x, y, 24, faded(colour, 0.5), thickness=1)
            swept = 360 * min(1.0, fallen.revival)
            canvas.disc(x, y, 24, colour, thickness=3, arc=swept, heading=swept / 2 - 90)
            canvas.text("Stand here to revive", x, y - 38, colour, align="centre")
        else:
            canvas.text(str(player.seat + 1), x, y - 35, colour, align="centre")
