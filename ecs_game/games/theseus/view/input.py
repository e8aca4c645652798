"""From the player's controls to the hero's commands."""

from ecs_game.api import Command, InputAction, Position, Weapon, WeaponUsed, World
from ecs_game.api.view import Controls, Device, WorldView, key_names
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
    def __init__(self, controls: Controls, stage: WorldView) -> None:
        self._controls, self._stage = controls, stage
        self._buffered = ("", 0)

    def command(self, world: World, hero: int) -> Command:
        controls = self._controls
        named = ("sprint", "interact", *_ATTACKS)
        actions = [name for name in named if controls.held(f"theseus:{name}")]
        for name in _ATTACKS:
            if controls.tapped(f"theseus:{name}"):
                self._buffered = name, world.tick + _BUFFER
        if world.tick < self._buffered[1]:
            actions.append(self._buffered[0])
        actions += chosen_spell(controls, world, hero)
        move = controls.direction("daedalus:left", "daedalus:right", "daedalus:up", "daedalus:down")
        attacking = any(name in actions for name in _ATTACKS)
        return Command.of(move, self.aim(world, hero) if attacking else None, actions)

    def aim(self, world: World, hero: int) -> tuple[float, float] | None:
        """None leaves it to the hero, who picks the nearest enemy."""
        if not self._controls.using_gamepad:
            x, y = self._stage.pointer
            return x, y + _HAND_HEIGHT
        x, y = self._controls.stick("right")
        here = world.require(hero, Position)
        return (here.x + x * _STICK_AIM, here.y + y * _STICK_AIM) if x or y else None

    def note_attack(self, world: World, used: WeaponUsed) -> None:
        if world.get(used.entity, Hero):
            self._buffered = ("", 0)
