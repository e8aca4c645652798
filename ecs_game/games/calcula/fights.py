"""Fights: a right answer hits the monster, and a wrong one lets it hit back."""

from ecs_game.api import Damage, Died, Health, Outcome, World
from ecs_game.games.calcula.asking import Answered, choose_question
from ecs_game.games.calcula.kingdom import enter_region
from ecs_game.games.calcula.learning.tutor import explain_mistake, mark_answer
from ecs_game.games.calcula.rules import rules_of
from ecs_game.games.calcula.state import (
    Monster,
    Quest,
    Screen,
    amount,
    called,
    experience_for,
    is_shielded,
    monsters,
    say,
    wizard_of,
)
from ecs_game.games.calcula.topics.writing import signed


def start_fight(world: World) -> None:
    quest = world.resource(Quest)
    title = called(world, quest.other, capital=True)
    if is_shielded(world, quest.other):
        left = len(monsters(world)) - 1
        say(world, f"A shield guards {title}. Defeat the other monsters first: {left} left.", "no")
    else:
        quest.screen = Screen.FIGHT
        say(world, f"You raise your staff. {title} has a question for you!", "encounter")


def answer(world: World, given: int) -> None:
    quest, wizard = world.resource(Quest), wizard_of(world)
    monster, title = world.require(quest.other, Monster), called(world, quest.other)
    question, monster.question = monster.question, None
    if question is None:
        return
    world.send(Answered(question, given == question.answer))
    mark_answer(world, question, given)
    if given == question.answer:
        damage, wizard.boost = wizard.damage + wizard.boost, 0
        world.send(Damage(quest.other, damage, quest.hero))
        say(world, f"Right! You hit {title} for {damage}.")
    else:
        world.send(Damage(quest.hero, monster.damage, quest.other))
        right, title = signed(question.answer), called(world, quest.other, capital=True)
        say(world, f"Not quite: the answer is {right}. {title} hits you for {monster.damage}.")
        say(world, f"{explain_mistake(question, given)} Working: {question.worked}".strip())


def settle_death(world: World, died: Died) -> None:
    quest = world.resource(Quest)
    if died.entity == quest.hero:
        world.outcome = Outcome.LOST
        say(world, "Your staff goes dark. Game over!")
    elif monster := world.get(died.entity, Monster):
        wizard, title = wizard_of(world), called(world, died.entity, capital=True)
        wizard.gold = amount(wizard.gold + monster.gold)
        wizard.experience = amount(wizard.experience + monster.experience)
        quest.defeated += 1
        if died.entity == quest.other:
            quest.screen, quest.other = Screen.MAP, 0
        if monster.farewell:
            say(world, f'"{monster.farewell}"')
        gains = f"{monster.gold} gold and {monster.experience} experience"
        say(world, f"{title} is defeated! You gain {gains}.", "enemy_defeated")
        _rest(world)
        _gain_levels(world)
        left = [each for each in monsters(world) if each != died.entity]
        if len(left) == 1 and world.require(left[0], Monster).boss:
            say(world, f"The shield of {called(world, left[0])} shatters!")


def advance_quest(world: World) -> None:
    """Once the blows have landed: the next question, the next region, or the ending."""
    quest, rules = world.resource(Quest), rules_of(world)
    if world.outcome != Outcome.RUNNING:
        return
    if quest.screen is Screen.FIGHT:
        monster = world.require(quest.other, Monster)
        monster.question = monster.question or choose_question(world, monster)
    elif monsters(world):
        return
    elif quest.region + 1 < len(rules.regions):
        enter_region(world, quest.region + 1)
    else:
        world.outcome = Outcome.WON
        quest.story += rules.ending
        say(world, "Every monster is defeated. You win!")


def _rest(world: World) -> None:
    health = world.require(world.resource(Quest).hero, Health)
    most = round(health.maximum * rules_of(world).healing_after_a_win)
    if (gain := min(most, round(health.maximum - health.current))) > 0 and not health.dead:
        health.current += gain
        say(world, f"You get your breath back, and {gain} health.")


def _gain_levels(world: World) -> None:
    wizard = wizard_of(world)
    before = wizard.level
    while wizard.experience >= experience_for(world, wizard.level + 1):
        wizard.level += 1
        wizard.damage = amount(wizard.damage + rules_of(world).damage_per_level)
    if wizard.level > before:
        say(world, f"Level {wizard.level}! Your spells now do {wizard.damage} damage.", "level_up")
