"""Starts a sitting, and turns each typed line into a move. Both faces and the bot come here."""

from typing import Any

from ecs_game.api import Checkpoint, Command, Outcome, World
from ecs_game.api.teaching import parse_answer
from ecs_game.games.calcula.desk import Desk, Pick, take_line, tell
from ecs_game.games.calcula.journey import fights, tricks
from ecs_game.games.calcula.journey.content import Companion, Foe, Gear, Spell, Unlock
from ecs_game.games.calcula.journey.state import (
    Sitting,
    Stage,
    companion_of,
    earned,
    fights_won,
    journey_rules,
    look_of,
    place_of,
    stars,
)
from ecs_game.games.calcula.learning.estimate import PLACEMENT_QUESTIONS
from ecs_game.games.calcula.learning.tutor import Pupil, change_setting, seat_pupil
from ecs_game.games.calcula.skills.curriculum import GRADES, grade_title
from ecs_game.games.calcula.state import Cue

_BACK = Pick("Back", "camp")


def start_sitting(world: World) -> None:
    pupil, sitting = seat_pupil(world), world.resource(Sitting)
    sitting.stars_before, sitting.spell = stars(world), next(iter(earned(world, Spell)))
    fights.go_to_camp(world)
    if not pupil.estimate.grade:
        sitting.stage = Stage.GRADE
        tell(world, 'Abacus: "Hello, wizard! Which school year are you in?"')
    elif not pupil.estimate.is_placed:
        _begin_placement(world)
    else:
        place = place_of(world)
        tell(world, f'Abacus: "{"Welcome back!" if place.fight else place.land.arrival}"')


def _begin_placement(world: World) -> None:
    world.resource(Sitting).stage = Stage.PLACEMENT
    words = f"First {PLACEMENT_QUESTIONS} questions, to see where to begin. Some will be too hard."
    tell(world, f'Abacus: "{words} That is fine: just guess."')
    fights.ask(world)


def is_asking(world: World) -> bool:
    return world.resource(Sitting).stage in (Stage.PLACEMENT, Stage.FIGHT)


def picks(world: World) -> list[Pick]:
    """What can be chosen now. In a fight, these come beside the answer."""
    sitting = world.resource(Sitting)
    match sitting.stage:
        case Stage.GRADE:
            return [Pick(grade_title(grade), f"grade {grade}") for grade in GRADES]
        case Stage.CAMP:
            return [
                Pick("Back to the fight" if sitting.fight else "Set out", "go"),
                Pick("Companions", "friends"),
                Pick("Spells and gear", "gear"),
                Pick("Your look", "look"),
            ]
        case Stage.LOOK:
            parts = look_of(world).items()
            return [*(Pick(f"{part.title()}: {value}", part) for part, value in parts), _BACK]
        case Stage.FRIENDS:
            friends = world.catalog.all(Companion).values()
            return [*(_unlock(world, each, each.sprite) for each in friends), _BACK]
        case Stage.GEAR:
            spells = (_unlock(world, each) for each in world.catalog.all(Spell).values())
            gear = (_unlock(world, each, each.sprite) for each in world.catalog.all(Gear).values())
            return [*spells, *gear, _BACK]
        case Stage.FORK:
            foes = (world.catalog.get(Foe, id) for id in sitting.fork)
            named = (Pick(f.title, f.title.casefold(), _about(world, f), f.portrait) for f in foes)
            return [*named, Pick("Camp", "camp")]
        case Stage.FIGHT if fight := sitting.fight:
            return [
                Pick(f"{s.title} {tricks.damage_of(world, fight, id)}", s.title.casefold(), s.text)
                for id, s in earned(world, Spell).items()
            ] + [Pick("Camp", "camp")]
    return []


def _unlock(world: World, unlock: Unlock, sprite: str = "") -> Pick:
    label = unlock.title
    if unlock.stars > stars(world):
        label += f" ({unlock.stars} stars)"
    elif unlock is companion_of(world):
        label += " (with you)"
    return Pick(label, unlock.title.casefold(), unlock.text, sprite)


def _about(world: World, foe: Foe) -> str:
    spell = earned(world, Spell).get(foe.weak_to)
    likes = f"Likes questions on {foe.strand}." if foe.strand else ""
    return " ".join(filter(None, (foe.rule or likes, f"Weak to {spell.title}." if spell else "")))


def spell_title(world: World) -> str:
    return world.catalog.get(Spell, world.resource(Sitting).spell).title


def possible_here(world: World) -> str:
    stage = world.resource(Sitting).stage
    if stage is Stage.FIGHT:
        return "Type your answer, hint, a spell's name, or camp."
    return "Type your answer." if stage is Stage.PLACEMENT else "Type the number of your choice."


def obey_in_journey(world: World) -> None:
    if world.outcome != Outcome.RUNNING or (line := take_line(world)) is None:
        return
    world.send(Checkpoint())
    sitting, question = world.resource(Sitting), world.resource(Desk).question
    number, commands = parse_answer(line), [pick.command for pick in picks(world)]
    if not is_asking(world) and number is not None and 1 <= number <= len(commands):
        line = commands[number - 1]
    if line in commands:
        _choose(world, line, commands.index(line))
    elif line in ("h", "help", "?"):
        tell(world, possible_here(world), "help")
    elif question and sitting.stage is Stage.FIGHT and line == "hint":
        fights.give_hint(world, question)
    elif question and is_asking(world) and number is not None:
        if sitting.fight:
            fights.answer_in_fight(world, sitting.fight, question, number)
        else:
            fights.answer_placement(world, question, number)
    else:
        tell(world, f"That does nothing here. {possible_here(world)}", "no")


def _choose(world: World, command: str, place: int) -> None:
    sitting = world.resource(Sitting)
    match sitting.stage:
        case _ if command == "camp":
            fights.go_to_camp(world)
        case Stage.GRADE:
            world.resource(Pupil).estimate.grade = GRADES[place]
            change_setting(world, "grade", str(GRADES[place]))
            _begin_placement(world)
        case Stage.CAMP if command == "go":
            fights.set_out(world)
            world.send(Cue("door"))
        case Stage.CAMP:
            sitting.stage = Stage(command)
        case Stage.LOOK:
            choices = journey_rules(world).looks[command]
            following = choices[(choices.index(look_of(world)[command]) + 1) % len(choices)]
            change_setting(world, command, following)
        case Stage.FRIENDS:
            id, friend = list(world.catalog.all(Companion).items())[place]
            if friend.stars > stars(world):
                tell(world, f"{friend.title} joins you at {friend.stars} stars.", "no")
            else:
                change_setting(world, "companion", id)
                tell(world, f"{friend.title} comes along.", "talk")
        case Stage.FORK:
            fights.begin_fight(world, sitting.fork[place])
        case Stage.FIGHT:
            fights.choose_spell(world, list(earned(world, Spell))[place])


def goal_of(world: World) -> str:
    """Where the hero is, and what is next."""
    place, tasks = place_of(world), world.resource(Pupil).tasks
    words = f"{place.land.title}: {place.stop}."
    if place.stars_wanted:
        words += f" Stars to earn before the next land opens: {place.stars_wanted}."
    elif not place.is_cleared:
        words += f" Fight {place.fight + 1} of {place.fights}."
    return words + (f" Assigned: {tasks[0].title}, {tasks[0].left} to go." if tasks else "")


def journey_stats(world: World) -> dict[str, Any]:
    desk = world.resource(Desk)
    return {
        "questions": desk.asked,
        "right_answers": desk.right,
        "stars": stars(world),
        "fights_won": fights_won(world),
        "land": place_of(world).number + 1,
    }


def journey_well(world: World) -> Command:
    """Knows every answer, and casts whatever does most."""
    sitting, question = world.resource(Sitting), world.resource(Desk).question
    if not (question and is_asking(world)):
        return Command.of(text="grade 3" if sitting.stage is Stage.GRADE else "1")
    if fight := sitting.fight:
        damages = {id: tricks.damage_of(world, fight, id) for id in earned(world, Spell)}
        if damages[sitting.spell] < max(damages.values()):
            best = max(damages, key=damages.__getitem__)
            return Command.of(text=world.catalog.get(Spell, best).title)
    return Command.of(text=str(question.answer))
