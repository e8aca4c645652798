"""The files that a sweep resumes."""

import pytest

from ecs_game.api import Mode, create_app
from ecs_game.api.sweeps import sweep


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_a_sweeps_rows(fuzz, tmp_path, name):
    mode = Mode(id="mine:a", title="A", start=lambda w: None, stats=lambda w: {"a": [1], "b": 2.5})
    app, out = create_app({"mine": lambda app: app.add_mode(mode)}, features=()), tmp_path / name

    def load(data):
        out.write_bytes(data)
        result = sweep(app, mode.id, range(3), player="idle", ticks=1, out=out, jobs=1)
        result.plot(tmp_path / "plot.svg")
        assert [row["seed"] for row in result.rows] == [0, 1, 2]

    load(b"")
    fuzz(load, [out.read_bytes()], rounds=100)
