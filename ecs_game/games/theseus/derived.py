"""What follows from the content, mods' included: the spells' keys and help, and the stages."""

from dataclasses import replace
from itertools import islice

from ecs_game.api import (
    Behaviour,
    Catalog,
    ContentEditor,
    Game,
    HelpPage,
    InputAction,
    WeaponType,
    kinds_with,
)
from ecs_game.games.theseus.boons.content import Boon
from ecs_game.games.theseus.boons.describing import describe
from ecs_game.games.theseus.descent.rules import Hardship, HeroType
from ecs_game.games.theseus.hero import HERO, Hero
from ecs_game.games.theseus.modes import DESCENT, DUEL, ENDLESS, HORDE, STORY
from ecs_game.games.theseus.rules import MAIN, StoryRules
from ecs_game.games.theseus.spells import FIXED_SLOTS, spell_action, spell_actions, spell_title

_GAME = "theseus:theseus"
_KEYS_IN_THE_RULES = 3
# The rest of the number row, then letters; last, those beside W A S D that mods tend to want.
_SPARE_KEYS = ("0", "MINUS", "EQUAL", *"ZXVBNGHJKLYUIOPFREQ")
_LIVE_WITH_SPELLS = {"play", "duel", "always"}


def offer_every_stage(editor: ContentEditor) -> None:
    choices = range(1, len(editor.catalog.get(StoryRules, MAIN).stages) + 1)
    own = STORY.options["stage"]
    for mode in editor.modes(STORY.id).values():
        option = mode.options.get("stage")
        if option and replace(option, choices=own.choices) == own:  # or else it is a mod's own
            options = {**mode.options, "stage": replace(own, choices=choices)}
            editor.replace_mode(replace(mode, options=options))


def offer_every_hero(editor: ContentEditor, modes: tuple[str, ...]) -> None:
    """And every level of hardship."""
    catalog = editor.catalog
    choices: dict[str, tuple[str, ...] | range] = {
        "hero": tuple(id.removeprefix("theseus:") for id in catalog.all(HeroType)),
        "hardship": range(len(catalog.all(Hardship)) + 1),
    }
    for base in modes:
        for mode in editor.modes(base).values():
            options = {
                name: replace(option, choices=choices.get(name) or option.choices)
                for name, option in mode.options.items()
            }
            editor.replace_mode(replace(mode, options=options))


def check_boons(editor: ContentEditor) -> None:
    """A text that cannot be filled in is refused now, and not when the boon is offered."""
    for id in editor.catalog.all(Boon):
        describe(editor.catalog, id)


def offer_every_spell(editor: ContentEditor) -> None:
    catalog, heroes = editor.catalog, kinds_with(editor.catalog, Hero)
    first = heroes.get(HERO, Hero()).spells
    slots = max(
        (len(hero.spells) + _to_learn(catalog, hero) for hero in heroes.values()), default=0
    )
    _bind_slots(editor, first, slots)
    _list_in_help(editor, first)
    for base in (DESCENT, STORY, ENDLESS, HORDE, DUEL):
        for mode in editor.modes(base.id).values():
            actions = dict.fromkeys((*mode.actions, *spell_actions(slots)))
            editor.replace_mode(replace(mode, actions=tuple(actions)))


def _to_learn(catalog: Catalog, hero: Hero) -> int:
    """How many spells he may yet be given: mods' weapons that he lacks and nothing else uses."""
    creatures = {each.weapon for kind in catalog.all(Behaviour).values() for each in kind.attacks}
    added = {id for id in catalog.all(WeaponType) if not id.startswith("theseus:")}
    creatures |= {boon.weapon for boon in catalog.all(Boon).values()}
    return len(added - creatures - {*hero.spells, hero.sword})


def _bind_slots(editor: ContentEditor, spells: tuple[str, ...], slots: int) -> None:
    catalog = editor.catalog
    ids = [f"theseus:{name}" for name in spell_actions(max(slots, FIXED_SLOTS))]
    taken = _keys_in_use(catalog, but=ids[_KEYS_IN_THE_RULES:])
    claimed = _keys_in_use(catalog, but=[])
    spare = (key for key in _SPARE_KEYS if key not in claimed)
    for slot, id in enumerate(ids, 1):
        plain = InputAction(title=f"Spell {slot}", groups=("play", "duel"))
        action = catalog.all(InputAction).get(id, plain)
        if action.title == plain.title and slot <= len(spells):
            action = replace(action, title=spell_title(catalog, spells[slot - 1]))
        is_displaced = (
            slot > _KEYS_IN_THE_RULES and action.keys == (str(slot),) and str(slot) in taken
        )
        if (is_displaced or slot > FIXED_SLOTS) and slot <= slots:
            action = replace(action, keys=tuple(islice(spare, 1)))
        elif is_displaced:
            action = replace(action, keys=())
        editor.put(id, replace(action, hidden=action.hidden and slot > slots))


def _keys_in_use(catalog: Catalog, but: list[str]) -> set[str]:
    """The default keys of all that can be live in Theseus. Another game's actions cannot."""
    other_games = {id.partition(":")[0] for id in catalog.all(Game)} - {"theseus"}
    return {
        key.upper()
        for id, action in catalog.all(InputAction).items()
        if id not in but and id.partition(":")[0] not in other_games
        if _LIVE_WITH_SPELLS.intersection(action.groups)
        for key in action.keys
    }


def _list_in_help(editor: ContentEditor, spells: tuple[str, ...]) -> None:
    lines = []
    for slot, spell in enumerate(spells, 1):
        weapon = editor.catalog.get(WeaponType, spell)
        damage = f"{weapon.damage:g} damage, " if weapon.damage else ""
        title = spell_title(editor.catalog, spell)
        lines.append(f"{{{spell_action(slot)}}}: {title}. {damage}{weapon.mana:g} mana.")
    game, listed = editor.catalog.get(Game, _GAME), "\n".join(lines)
    pages = (HelpPage(title=p.title, text=p.text.replace("{spells}", listed)) for p in game.help)
    editor.put(_GAME, replace(game, help=tuple(pages)))
