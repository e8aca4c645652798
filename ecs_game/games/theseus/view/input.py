"""From the player's controls to the hero's commands."""

from ecs_game.api import Command, InputAction, Position, Weapon, WeaponUsed, World
from ecs_game.api.view import Controls, Device, WorldView, key_names
from ecs_game.games.theseus.dodging import Dodge
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.spells import spell_action, spell_actions

WALK = ("daedalus:up", "daedalus:left", "daedalus:down", "daedalus:right")

_ATTACKS = ("melee", "shoot", "auto_shoot")
_UNBOUND = "(no key)"
_BUFFER = 10  # ticks for which a tap waits for the weapon to be ready
_STICK_AIM = 90  # px
_HAND_HEIGHT = 6  # px: shots are drawn this far above the ground that they fly over


def walk_keys(controls: Controls) -> str:
    return "Left stick" if controls.using_gamepad else key_names(controls, *WALK)


def spell_keys(controls: Controls, world: World, hero: int) -> list[str]:
    """The key of each of his slots that has an action; "" for one with nothing bound."""
    labels = (controls.label(f"theseus:{name}", "keyboard") for name in _bindable(world, hero))
    return ["" if label == _UNBOUND else label for label in labels]


def chosen_spell(controls: Controls, world: World, hero: int, device: Device = "any") -> list[str]:
    """The action of the slot whose key is held, or that the wheel or a shoulder button steps to."""
    held = [name for name in _bindable(world, hero) if controls.held(f"theseus:{name}", device)]
    return stepped_spell(controls, world, hero, "theseus:", device) or held[-1:]


def stepped_spell(
    controls: Controls, world: World, hero: int, prefix: str, device: Device
) -> list[str]:
    """`prefix` starts the ids of the player's actions "next_spell" and "previous_spell"."""
    step = controls.tapped(f"{prefix}next_spell", device)
    back = controls.tapped(f"{prefix}previous_spell", device)
    spells, current = world.require(hero, Hero).spells, world.require(hero, Weapon).kind
    stops = list(dict.fromkeys(spells))  # a spell that is listed twice would trap the wheel
    if step == back or not stops:
        return []
    place = stops.index(current) + step - back if current in stops else -back
    return [spell_action(spells.index(stops[place % len(stops)]) + 1)]


def _bindable(world: World, hero: int) -> list[str]:
    actions = world.catalog.all(InputAction)
    slots = spell_actions(len(world.require(hero, Hero).spells))
    return [name for name in slots if f"theseus:{name}" in actions]


class HeroInput:
    """Of one player. With `keys`, two share the keyboard: "p1" has the mouse, and "p2" does not."""

    def __init__(
        self, controls: Controls, stage: WorldView, device: Device = "any", keys: str = ""
    ) -> None:
        self._controls, self._stage, self._keys = controls, stage, keys
        self.device = device
        self._buffered = ("", 0)
        self._hero = 0

    def action(self, name: str) -> str:
        """The id of the action that this player presses for one of the hero's."""
        if self._keys == "p2":
            return f"theseus:p2_{'shoot' if name == 'auto_shoot' else name}"
        return f"theseus:{name}"

    def command(self, world: World, hero: int) -> Command:
        controls, device, self._hero = self._controls, self.device, hero
        named = ("sprint", "interact", *_ATTACKS)
        actions = [name for name in named if controls.held(self.action(name), device)]
        if controls.tapped(self.action("sprint"), device) and world.get(hero, Dodge) is not None:
            actions.append("dodge")
        for name in _ATTACKS:
            if controls.tapped(self.action(name), device):
                self._buffered = name, world.tick + _BUFFER
        if world.tick < self._buffered[1] <= world.tick + _BUFFER:
            actions.append(self._buffered[0])
        if self._keys == "p2":
            actions += stepped_spell(controls, world, hero, "theseus:p2_", device)
        else:
            actions += chosen_spell(controls, world, hero, device)
        walk = f"theseus:{self._keys}_" if self._keys else "daedalus:"
        move = controls.direction(f"{walk}left", f"{walk}right", f"{walk}up", f"{walk}down", device)
        attacking = any(name in actions for name in _ATTACKS)
        return Command.of(move, self.aim(world, hero) if attacking else None, actions)

    @property
    def on_gamepad(self) -> bool:
        return self._controls.using_gamepad if self.device == "any" else self.device != "keyboard"

    def aim(self, world: World, hero: int) -> tuple[float, float] | None:
        """None leaves it to the hero, who picks the nearest enemy."""
        if self._keys == "p2":
            return None
        if not self.on_gamepad:
            x, y = self._stage.pointer
            return x, y + _HAND_HEIGHT
        x, y = self._controls.stick("right", self.device)
        here = world.require(hero, Position)
        return (here.x + x * _STICK_AIM, here.y + y * _STICK_AIM) if x or y else None

    def note_attack(self, world: World, used: WeaponUsed) -> None:
        hero = world.get(used.entity, Hero) if used.entity == self._hero else None
        if hero and used.weapon in (hero.sword, *hero.spells):
            self._buffered = ("", 0)
