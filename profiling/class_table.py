"""Times the class's table and the merging of records, for 35 learners with a year's answers.

python profiling/class_table.py
"""

import os
import tempfile
import time
from collections.abc import Callable

import numpy as np

from ecs_game.api import create_app
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning import exchange, records, tables
from ecs_game.games.calcula.skills.curriculum import Curriculum

LEARNERS, DAYS, ANSWERS_A_DAY = 35, 180, 40


def timed(label: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    print(f"{label}: {time.process_time() - start:.3f} s of processor time")


def main() -> None:
    catalog, random = create_app().catalog, np.random.default_rng(0)
    curriculum = Curriculum(catalog)
    skills = list(curriculum.skills)
    names = profiles.find_or_add_all([f"Learner {number}" for number in range(LEARNERS)])
    with records.opened(curriculum, write=True) as kept:
        for name in names:
            rows = []
            for number in range(DAYS * ANSWERS_A_DAY):
                day, skill = 740_000 + number // ANSWERS_A_DAY, skills[random.integers(len(skills))]
                right = int(random.random() < 0.78)
                miss = ("", "", "") if right else ("What is 3/4 of 28? " * 3, "7", "21")
                rows.append((number, records.new_id(), day, skill, 2, right, 0, 0, *miss, 9.5, 0))
            kept.add_rows(name, rows)
            kept.estimate_afresh(name)

    def show(make: Callable[[records.Records], object]) -> None:
        with records.opened(Curriculum(catalog)) as kept:
            make(kept)

    timed("the class's table", lambda: show(tables.class_table))
    timed(
        "a learner's history",
        lambda: show(lambda kept: tables.history_table(kept, catalog, names[0])),
    )
    file = exchange.export(curriculum)
    print(f"exported: {file.stat().st_size / 1e6:.0f} MB")
    records.path().unlink()
    timed("merging all of it", lambda: exchange.merge(curriculum, exchange.RECORDS(file)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ECS_GAME_HOME"] = home
        main()
