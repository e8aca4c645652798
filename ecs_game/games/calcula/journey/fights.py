"""Questions in the Journey: the placement, and fights with a hint and a second try."""

from ecs_game.api import Outcome, World
from ecs_game.api.teaching import Question
from ecs_game.games.calcula.desk import Desk, Settled, tell
from ecs_game.games.calcula.journey import tricks
from ecs_game.games.calcula.journey.content import Foe, Spell
from ecs_game.games.calcula.journey.state import (
    Fight,
    Sitting,
    Stage,
    all_earned,
    companion_of,
    fights_won,
    foe_of,
    full_hearts,
    journey_rules,
    place_of,
    stars,
)
from ecs_game.games.calcula.learning import tutor
from ecs_game.games.calcula.learning.records import PROGRESS, STARS
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.skills.curriculum import curriculum_of
from ecs_game.games.calcula.topics.writing import signed

_CHARGED_HARDER_BY = 0.15


def go_to_camp(world: World) -> None:
    sitting = world.resource(Sitting)
    sitting.stage, sitting.hearts = Stage.CAMP, full_hearts(world)


def set_out(world: World) -> None:
    """To the fight that is waiting, or to a choice of two monsters."""
    sitting, place = world.resource(Sitting), place_of(world)
    if sitting.fight:
        sitting.stage = Stage.FIGHT
        return
    sitting.stage = Stage.FORK
    if not sitting.fork:
        order = world.random("calcula:fork").permutation(len(place.land.foes))[:2]
        sitting.fork = [place.land.boss] if place.at_boss else [place.land.foes[n] for n in order]


def begin_fight(world: World, id: str) -> None:
    sitting, foe, friend = world.resource(Sitting), world.catalog.get(Foe, id), companion_of(world)
    place = place_of(world)
    health = max(1, round(foe.health * (1 if place.at_boss else place.land.toughness)))
    sitting.fight = Fight(id, health, health, shielded=foe.trick == "shield")
    sitting.stage, sitting.fork = Stage.FIGHT, []
    sitting.warded |= bool(friend and friend.wards)
    tell(world, f'{foe.title}: "{foe.greeting}"', "encounter")
    ask(world)


def ask(world: World) -> None:
    sitting, desk = world.resource(Sitting), world.resource(Desk)
    if sitting.fight is None:
        desk.put(tutor.placement_question(world))
        return
    foe, easier_by = foe_of(world, sitting.fight), world.catalog.get(Spell, sitting.spell).easier_by
    if foe.trick == "echo" and sitting.missed_skills and sitting.fight.turns % 2:
        skill = sitting.missed_skills.pop(0)
        desk.put(curriculum_of(world).question(skill, 1, world.random("calcula:tutor")))
    else:
        easier_by -= _CHARGED_HARDER_BY * tricks.is_charged(world, sitting.fight)
        desk.put(tutor.next_question(world, easier_by=easier_by, strand=foe.strand))


def choose_spell(world: World, id: str) -> None:
    """A spell with harder or easier questions brings a new one, unless help has been had."""
    sitting, desk = world.resource(Sitting), world.resource(Desk)
    old, new = (world.catalog.get(Spell, each) for each in (sitting.spell, id))
    is_begun = desk.missed or desk.hinted
    if is_begun and new.easier_by < old.easier_by and desk.question:
        tell(world, f"{new.title} needs a harder question. Finish this one first.", "no")
        return
    sitting.spell = id
    tell(world, f"{new.title}: {new.text}", "talk")
    if old.easier_by != new.easier_by and not is_begun:
        ask(world)


def give_hint(world: World, question: Question) -> None:
    world.resource(Desk).hinted = True
    tell(world, f"Hint: {question.hint or 'Read it again, slowly.'}", "hint")


def answer_placement(world: World, question: Question, given: int) -> None:
    tutor.mark_answer(world, question, given, placing=True)
    world.send(Settled(question, given))
    tell(world, "Right!" if given == question.answer else _working(question))
    if not world.resource(Pupil).estimate.is_placed:
        ask(world)
        return
    world.resource(Desk).put(None)
    go_to_camp(world)
    tell(world, f'Abacus: "Now I know where to begin. {place_of(world).land.arrival}"', "level_up")


def answer_in_fight(world: World, fight: Fight, question: Question, given: int) -> None:
    sitting, desk, right = world.resource(Sitting), world.resource(Desk), given == question.answer
    damage, first_try = tricks.damage_of(world, fight, sitting.spell), not desk.missed
    if first_try:
        _mark(world, question, given)
    if not right and first_try:
        desk.missed = True
        tell(
            world, f"{tutor.explain_mistake(question, given) or f'Not {signed(given)}.'} Try again!"
        )
        give_hint(world, question)
        return
    if right:
        world.send(Settled(question, given, damage))
        _cast(world, fight, damage)
    else:
        world.send(Settled(question, given, int(not sitting.warded)))
        tell(world, f"{tutor.explain_mistake(question, given)} {_working(question)}".strip())
        tell(world, "Your ward takes the blow." if sitting.warded else "You lose a heart.")
        sitting.hearts -= not sitting.warded
        sitting.warded = False
    if fight.health <= 0:
        _win(world, fight)
        return
    tricks.end_turn(world, fight, right=right)
    ask(world)
    if sitting.hearts <= 0:
        go_to_camp(world)
        tell(
            world, "You wake up in camp, rested. Nothing is lost, and the monster keeps its wounds."
        )


def _working(question: Question) -> str:
    return f"The answer is {signed(question.answer)}. {question.worked}."


def _mark(world: World, question: Question, given: int) -> None:
    sitting, desk, pupil = world.resource(Sitting), world.resource(Desk), world.resource(Pupil)
    had, before, tasks = all_earned(world), stars(world), list(pupil.tasks)
    tutor.mark_answer(world, question, given, helped=desk.hinted)
    desk.count(given == question.answer)
    skill = curriculum_of(world).skills.get(question.topic)
    if skill and given != question.answer:
        sitting.missed_skills = [*sitting.missed_skills, question.topic][-8:]
    if skill and stars(world) > before:
        tutor.change_setting(world, STARS, str(stars(world)))
        new = "".join(f" You earn {each.title}!" for each in all_earned(world) if each not in had)
        tell(world, f"A star for {skill.title}!{new}", "level_up")
    for task in tasks:
        if task not in pupil.tasks:
            tell(world, f"Your assignment is done: {task.title}.", "level_up")


def _cast(world: World, fight: Fight, damage: int) -> None:
    sitting = world.resource(Sitting)
    spell = world.catalog.get(Spell, sitting.spell)
    fight.health, fight.last_spell = max(0, fight.health - damage), sitting.spell
    sitting.hearts = min(full_hearts(world), sitting.hearts + spell.heals)
    sitting.warded |= spell.wards
    effect = f"hits for {damage}." if damage else "does nothing here. Try another spell!"
    tell(world, f"Right! {spell.title} {effect}")


def _win(world: World, fight: Fight) -> None:
    sitting, desk, foe = world.resource(Sitting), world.resource(Desk), foe_of(world, fight)
    before, friend = place_of(world), companion_of(world)
    sitting.fight = None
    sitting.victories += 1
    sitting.hearts = min(full_hearts(world), sitting.hearts + (friend.heals if friend else 0))
    desk.put(None)
    tell(world, f'{foe.title}: "{foe.farewell or "Well reckoned!"}"', "enemy_defeated")
    if not before.is_cleared:
        tutor.change_setting(world, PROGRESS, str(fights_won(world) + 1))
    place = place_of(world)
    if before.at_boss and place.is_cleared and not place.stars_wanted:
        tell(world, journey_rules(world).ending)
    elif place.fight == 0:
        tell(world, f'Abacus: "{place.land.arrival}"')
    if desk.asked >= journey_rules(world).sitting:
        go_to_camp(world)
        world.outcome = Outcome.WON
    elif before.at_boss:
        go_to_camp(world)
    else:
        set_out(world)
