"""What lasts from run to run: the history, the bestiary, achievements and what they unlock."""

import dataclasses
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Literal

from ecs_game.api import (
    TICK_RATE,
    Catalog,
    Count,
    Document,
    EntityId,
    Outcome,
    Setup,
    SpriteId,
    World,
    user_folder,
)
from ecs_game.games.theseus.boons.build import boons_taken
from ecs_game.games.theseus.boons.content import Boon, BoonId
from ecs_game.games.theseus.descent.state import Descent
from ecs_game.games.theseus.tally import Tally

_EARNED = "achievements"  # the key of `Setup.extras`


@dataclass(frozen=True, kw_only=True)
class Achievement:
    """An `[achievement.NAME]` table. It is earned when a figure reaches an amount."""

    title: str
    text: str
    figure: str
    """Of a run: "wins", "bosses", "rooms", "kills", "boons", "pairs", "secrets", "challenges",
    "bargains", "slams", "crushes", "elites", "spent", "daily" or "hardship" (of a win); "wins",
    a space and a hero's id; or a creature's id, for its kills."""
    amount: Count = 1
    in_total: bool = False
    """Over all runs, and not in one."""
    unlocks: tuple[BoonId, ...] = ()
    """Boons that are not offered until then."""


@dataclass(frozen=True, kw_only=True)
class BestiaryEntry:
    """A `[bestiary.NAME]` table: a page that opens once the creature has slain or been slain."""

    title: str
    entity: EntityId
    text: str


@dataclass(frozen=True, kw_only=True)
class Remark:
    """A `[remark.NAME]` table: a line about a run, if all of its conditions hold.

    Each speaker says one that has been heard least, and of those the most particular.
    """

    speaker: str
    portrait: SpriteId = ""
    text: str
    outcome: Literal["", "won", "lost"] = ""
    killer: str = ""
    """The id of the creature, or of the trap's weapon, that ended it."""
    hero: str = ""
    region: Count = 0
    """Where it ended, from 1."""
    figure: str = ""
    amount: Count = 1
    """A figure of the run, as for an achievement, is at least this."""


@dataclass
class PastRun:
    day: str = ""
    hero: str = ""
    """Empty for a party."""
    difficulty: str = ""
    hardship: Count = 0
    seed: int = 0
    won: bool = False
    region: int = 1
    depth: int = 0
    seconds: int = 0
    killer: str = ""
    boons: list[str] = field(default_factory=list)


@dataclass
class Chronicle:
    runs: list[PastRun] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)
    achievements: dict[str, str] = field(default_factory=dict)
    """The day on which each was earned."""
    heard: dict[str, int] = field(default_factory=dict)
    """How often each remark has been made."""

    @property
    def open_hardship(self) -> int:
        """Each win opens the next."""
        return max((run.hardship + 1 for run in self.runs if run.won), default=0)


@dataclass
class Homecoming:
    """What a run added to the chronicle."""

    achievements: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """For the player, such as that the file was damaged."""


def chronicle_document() -> Document[Chronicle]:
    return Document(user_folder("theseus") / "chronicle.json", Chronicle, version=1)


def with_chronicle(setup: Setup) -> Setup:
    """Puts what has been unlocked into a setup. A daily run is the same for everyone."""
    extras = {name: text for name, text in setup.extras.items() if name != _EARNED}
    if setup.options.get("run") == "daily":
        seed, options = int(f"{datetime.now(UTC):%Y%m%d}"), setup.options | {"hardship": 0}
        return dataclasses.replace(setup, seed=seed, extras=extras, options=options)
    if earned := sorted(chronicle_document().peek().achievements):
        extras[_EARNED] = " ".join(earned)
    return dataclasses.replace(setup, extras=extras)


def barred_boons(world: World) -> tuple[str, ...]:
    earned = world.setup.extras.get(_EARNED, "").split()
    achievements = world.catalog.all(Achievement).items()
    return tuple(boon for id, each in achievements if id not in earned for boon in each.unlocks)


def figures_of(world: World, hero: str) -> dict[str, int]:
    tally, boons, won = world.resource(Tally), world.catalog.all(Boon), world.outcome == Outcome.WON
    taken = [boons[id] for id in boons_taken(world) if id in boons]
    return {
        **world.resource(Descent).deeds,
        **tally.kills,
        "runs": 1,
        "kills": tally.total_kills,
        "boons": len(taken),
        "pairs": sum(len(boon.needs) > 1 for boon in taken),
        "daily": int(world.setup.options.get("run") == "daily"),
        "wins": int(won),
        "hardship": won * world.option("hardship"),
        **({f"wins {hero}": 1} if won and hero else {}),
    }


def past_run(world: World, hero: str) -> PastRun:
    descent, setup, won = world.resource(Descent), world.setup, world.outcome == Outcome.WON
    return PastRun(
        date.today().isoformat(),
        hero,
        setup.difficulty,
        world.option("hardship"),
        setup.seed,
        won,
        descent.region + 1,
        descent.depth,
        descent.ended_at // TICK_RATE,
        "" if won else descent.killer,
        boons_taken(world),
    )


def write_up(catalog: Catalog, run: PastRun, figures: dict[str, int]) -> Homecoming:
    """Adds a run to the chronicle. Raises InputError if that cannot be written."""
    news = Homecoming()

    def add(chronicle: Chronicle) -> None:
        chronicle.runs.append(run)
        for name, amount in figures.items():
            chronicle.totals[name] = chronicle.totals.get(name, 0) + amount
        for id, each in catalog.all(Achievement).items():
            reached = (chronicle.totals if each.in_total else figures).get(each.figure, 0)
            if reached >= each.amount and id not in chronicle.achievements:
                chronicle.achievements[id] = run.day
                news.achievements.append(id)
        news.remarks = _choose_remarks(catalog, chronicle, run, figures)
        for id in news.remarks:
            chronicle.heard[id] = chronicle.heard.get(id, 0) + 1

    document = chronicle_document()
    document.update(add)
    news.notices = document.notices
    return news


def _choose_remarks(
    catalog: Catalog, chronicle: Chronicle, run: PastRun, figures: dict[str, int]
) -> list[str]:
    best: dict[str, tuple[int, int, str]] = {}
    for id, remark in catalog.all(Remark).items():
        conditions = [
            holds
            for is_set, holds in (
                (remark.outcome, remark.outcome == ("won" if run.won else "lost")),
                (remark.killer, remark.killer == run.killer),
                (remark.hero, remark.hero == run.hero),
                (remark.region, remark.region == run.region),
                (remark.figure, figures.get(remark.figure, 0) >= remark.amount),
            )
            if is_set
        ]
        if all(conditions):
            detail = len(conditions) + 2 * bool(remark.killer) + bool(remark.figure)
            rank = chronicle.heard.get(id, 0), -detail, id
            best[remark.speaker] = min(rank, best.get(remark.speaker, rank))
    return [id for _, _, id in best.values()]
