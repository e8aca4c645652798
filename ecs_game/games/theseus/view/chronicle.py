"""The chronicle's three books: achievements, the bestiary, and past runs."""

from ecs_game.api import Catalog, Health, Sprite, WeaponType, kinds_with
from ecs_game.api.view import Shell, Theme
from ecs_game.games.theseus.boons.content import Boon
from ecs_game.games.theseus.descent.chronicle import Achievement, BestiaryEntry, Chronicle, PastRun
from ecs_game.games.theseus.descent.rules import HeroType
from ecs_game.games.theseus.tally import clock_text
from ecs_game.games.theseus.view.pages import Book, Page

_MAX_RUNS = 100  # the latest that are listed


def killer_name(catalog: Catalog, killer: str) -> str:
    titles = {id: weapon.title for id, weapon in catalog.all(WeaponType).items()}
    titles |= {entry.entity: entry.title for entry in catalog.all(BestiaryEntry).values()}
    return titles.get(killer) or killer.rpartition(":")[2].replace("_", " ").capitalize()


def achievements_book(shell: Shell, chronicle: Chronicle) -> Book:
    catalog, pages = shell.app.catalog, []
    for id, each in catalog.all(Achievement).items():
        day = chronicle.achievements.get(id)
        progress = f"So far: {chronicle.totals.get(each.figure, 0):,}." if each.in_total else ""
        boons = ", ".join(catalog.get(Boon, boon).title for boon in each.unlocks)
        note = [f"Earned on {day}." if day else progress, f"Unlocks {boons}." * bool(boons)]
        pages.append(
            Page(
                each.title,
                each.text,
                value="done" if day else "",
                note="\n".join(filter(None, note)),
                sprite="theseus:reward_laurel",
                is_hidden=not day,
            )
        )
    return Book(
        shell, f"Achievements: {sum(not page.is_hidden for page in pages)} of {len(pages)}", pages
    )


def bestiary_book(shell: Shell, chronicle: Chronicle) -> Book:
    catalog, pages = shell.app.catalog, []
    sprites, healths = kinds_with(catalog, Sprite), kinds_with(catalog, Health)
    killers = {run.killer for run in chronicle.runs}
    entries = catalog.all(BestiaryEntry).values()
    for entry in sorted(entries, key=lambda each: healths.get(each.entity, Health()).maximum):
        slain, sprite = (
            chronicle.totals.get(entry.entity, 0),
            sprites.get(entry.entity, Sprite()).name,
        )
        if slain or entry.entity in killers:
            pages.append(Page(entry.title, entry.text, note=f"Slain: {slain:,}", sprite=sprite))
        else:
            pages.append(
                Page("?", "Not yet met.", sprite=sprite, colour=Theme.MUTED, is_hidden=True)
            )
    return Book(
        shell, f"Bestiary: {sum(not page.is_hidden for page in pages)} of {len(pages)}", pages
    )


def history_book(shell: Shell, chronicle: Chronicle) -> Book:
    runs = chronicle.runs[: -_MAX_RUNS - 1 : -1]
    title = f"Runs: {len(chronicle.runs)}, of which won: {sum(run.won for run in chronicle.runs)}"
    return Book(shell, title, [_page_of(shell.app.catalog, run) for run in runs])


def _page_of(catalog: Catalog, run: PastRun) -> Page:
    heroes, boons = catalog.all(HeroType), catalog.all(Boon)
    who = heroes[run.hero].title if run.hero in heroes else "A party"
    end = (
        "Won" if run.won else f"Felled in region {run.region} by {killer_name(catalog, run.killer)}"
    )
    hardship = f", hardship {run.hardship}" if run.hardship else ""
    return Page(
        who,
        f"{end}, after {clock_text(run.seconds)}.\n"
        f"{run.difficulty.capitalize()}{hardship}, seed {run.seed}.",
        title=f"{who}, {run.day}",
        value="won" if run.won else f"room {run.depth}",
        note=", ".join(boons[id].title for id in run.boons if id in boons),
    )
