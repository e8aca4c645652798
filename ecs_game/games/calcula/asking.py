"""Chooses each question: its topic, and a tier that follows how the player is doing."""

from dataclasses import dataclass, field, replace

import msgspec

from ecs_game.api import InputError, World, resource
from ecs_game.api.teaching import Question, all_topics, decode_questions
from ecs_game.games.calcula.learning.tutor import Pupil, next_question, seat_pupil
from ecs_game.games.calcula.rules import challenge_of, rules_of
from ecs_game.games.calcula.skills.curriculum import curriculum_of, level_of
from ecs_game.games.calcula.state import Monster, region_of

REMEMBERED_MARKS = 6
_FRESH_TRIES = 8
_MIDDLE_TIERS = 1.5  # of a monster and its region, where the learner gets their usual questions
_EASIER_A_TIER = 0.08  # in the chance of a right answer


@resource("calcula:Lessons")
@dataclass
class Lessons:
    """What has been asked, and how it went."""

    chosen: list[str] = field(default_factory=list)
    """The only topics to ask about. With none, each monster asks about its own."""
    narrowed: bool = False
    """Whether any question came from such a choice."""
    marks: dict[str, list[bool]] = field(default_factory=dict)
    """The latest for each topic; the key "" has the latest of all."""
    owed: list[tuple[int, Question]] = field(default_factory=list)
    """Missed questions, each with the value of `asked` at which its kind comes back."""
    seen: list[str] = field(default_factory=list)
    asked: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0


@dataclass(frozen=True)
class Answered:
    question: Question
    right: bool


def start_lessons(world: World) -> None:
    try:
        marks = msgspec.json.decode(
            world.setup.extras.get("marks", "{}"), type=dict[str, list[bool]]
        )
    except msgspec.DecodeError as error:
        raise InputError(f"the learner's marks cannot be read: {error}") from None
    world.cache(pack_of)
    if not world.tick:  # a reset keeps what has been learned
        seat_pupil(world)
    world.set_resource(Lessons(chosen=world.resource(Lessons).chosen, marks=marks))


def pack_of(world: World) -> list[Question]:
    return (
        decode_questions(world.setup.extras["questions"])
        if "questions" in world.setup.extras
        else []
    )


def choose_question(world: World, monster: Monster) -> Question:
    lessons = world.resource(Lessons)
    due = lessons.owed and lessons.owed[0][0] <= lessons.asked
    missed = lessons.owed.pop(0)[1] if due else None
    if pack := world.cache(pack_of):
        question = missed or _from_pack(world, monster, pack)
    elif follows_learner(world):
        question = _for_the_learner(world, monster, missed)
    else:
        question = _generated(world, monster, missed)
    lessons.seen.append(question.text)
    return question


def follows_learner(world: World) -> bool:
    """Whether questions come from the learner's skills, and not from the monsters' topics."""
    has_own = world.resource(Lessons).chosen or "questions" in world.setup.extras
    return bool(world.resource(Pupil).estimate.grade) and not has_own


def topics_of(world: World, monster: Monster) -> list[str]:
    known, chosen = all_topics(world.catalog), world.resource(Lessons).chosen
    usual = [id for id in known if id not in challenge_of(world).leaves_out]
    allowed = [id for id in chosen if id in known] or usual or list(known)
    return [id for id in monster.topics if id in allowed] or allowed


def _for_the_learner(world: World, monster: Monster, missed: Question | None) -> Question:
    world.resource(Lessons).narrowed = True
    if missed and missed.topic in curriculum_of(world).skills:
        random = world.random("calcula:questions")
        return curriculum_of(world).question(missed.topic, level_of(missed), random)
    tiers = monster.extra_tiers + region_of(world).extra_tiers
    return next_question(world, easier_by=_EASIER_A_TIER * (_MIDDLE_TIERS - tiers))


def note_answer(world: World, answered: Answered) -> None:
    lessons = world.resource(Lessons)
    lessons.asked += 1
    lessons.right += answered.right
    lessons.streak = lessons.streak + 1 if answered.right else 0
    lessons.best_streak = max(lessons.best_streak, lessons.streak)
    for topic in ("", answered.question.topic):
        lessons.marks[topic] = [*lessons.marks.get(topic, []), answered.right][-REMEMBERED_MARKS:]
    if not answered.right:
        lessons.owed.append((lessons.asked + rules_of(world).comes_back_after, answered.question))


def _tier(world: World, monster: Monster, topic: str) -> int:
    marks = world.resource(Lessons).marks
    own = marks.get(topic, [])
    level = 1 + monster.extra_tiers + region_of(world).extra_tiers + challenge_of(world).extra_tiers
    level += _adaptation(own if len(own) >= 3 else marks.get("", []))
    # A level of 2.25 is tier 3 one time in four.
    return min(5, max(1, int(level + world.random("calcula:questions").random())))


def _adaptation(marks: list[bool]) -> float:
    """In tiers: none at three right in four, half a tier up at all right, and down to -1.5."""
    return 2 * (sum(marks) / len(marks) - 0.75) if len(marks) >= 3 else 0.0


def _generated(world: World, monster: Monster, missed: Question | None) -> Question:
    lessons, known = world.resource(Lessons), all_topics(world.catalog)
    random = world.random("calcula:questions")
    allowed = [id for id in lessons.chosen if id in known] or list(known)
    lessons.narrowed |= len(allowed) < len(known)
    if missed and missed.topic in allowed:
        topic, tier = missed.topic, missed.tier
    else:
        topics = topics_of(world, monster)
        topic = topics[int(random.integers(len(topics)))]
        tier = _tier(world, monster, topic)
    for _ in range(_FRESH_TRIES):
        question = known[topic].generate(random, tier)
        if question.text not in lessons.seen:
            break
    return replace(question, topic=topic, answer=int(question.answer))


def _from_pack(world: World, monster: Monster, pack: list[Question]) -> Question:
    """One of those nearest the tier, among those that have not come up yet."""
    lessons = world.resource(Lessons)
    seen = set(lessons.seen)
    fresh = [each for each in pack if each.text not in seen]
    if not fresh:
        fresh = [each for each in pack if each.text != lessons.seen[-1]] or pack
        lessons.seen.clear()
    tier = _tier(world, monster, "")
    gaps = [abs(each.tier - tier) if each.tier else 0 for each in fresh]
    least = min(gaps)
    nearest = [each for each, gap in zip(fresh, gaps, strict=True) if gap == least]
    return nearest[int(world.random("calcula:questions").integers(len(nearest)))]
