import random

import numpy as np
import pytest

from ecs_game.content.movingai import Route, read_grid, read_scenario
from ecs_game.core.errors import InputError

GRID = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"
BLOCKED = [[False, False, False, True], [True, True, True, False]]
SCENARIO = "version 1\n0\tcave.map\t4\t2\t0\t0\t2\t0\t2\n1\tcave.map\t4\t2\t2\t0\t3\t1\t1.41421\n"
ROUTES = [Route((0, 0), (2, 0), 2.0), Route((2, 0), (3, 1), 1.41421)]

SAVED_BY_PEOPLE = {
    "clean": lambda text: text,
    "mark and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "empty rows": lambda text: text.replace("\n", "\n\n,,,\n"),
    "title": lambda text: "Cave 3, made on 2024 05 01\n" + text,
    "comments": lambda text: text.replace("\n", "\n# checked\n"),
    "code fence": lambda text: f"```text\n{text}```",
    "padding": lambda text: text.replace("\n", " \t\n  "),
    "no last newline": str.rstrip,
    "spaces": lambda text: text.replace("\t", "  "),
    "commas": lambda text: text.replace("\t", ",").replace(" ", ","),
    "decimal commas": lambda text: text.replace("\t", ";").replace("1.4", "1,4"),
    "quoted name": lambda text: text.replace("\t", ",").replace("cave.map", '"a, b.map"'),
    "name with spaces": lambda text: text.replace("\t", " ").replace("cave", "my cave 2"),
    "column names": lambda text: text.replace("version 1", "bucket,map,w,h,x1,y1,x2,y2,length"),
    "no first line": lambda text: text.partition("\n")[2],
}


@pytest.fixture
def save(tmp_path):
    def write(text):
        path = tmp_path / "cave"
        path.write_bytes(text.encode())
        return path

    return write


@pytest.mark.parametrize("change", SAVED_BY_PEOPLE.values(), ids=SAVED_BY_PEOPLE)
def test_files_as_people_save_them_read_like_clean_ones(save, change):
    assert read_grid(save(change(GRID))).tolist() == BLOCKED
    assert read_scenario(save(change(SCENARIO)), 4, 2) == ROUTES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("OTW.", "OTW", "line 6: has 3 cells, but width is 4"),
        ("OTW.", "OT?.", r"line 6: unknown terrain '\?' at x = 2"),
        ("OTW.\n", "", "line 5: 1 rows in all, but height is 2"),
        ("OTW.", "OTW.\n....", "line 7: 3 rows in all"),
        ("width 4", "width four", "line 3: width must be 1 to 4096, not 'four'"),
        ("height 2", "height 5000", "line 2: height must be 1 to 4096"),
        ("height 2", "", "no line before 'map' gives the height"),
        ("map", "", "is not a Moving AI grid"),
    ],
)
def test_a_bad_grid_is_refused_by_line(save, old, new, message):
    with pytest.raises(InputError, match=f"cave: {message}"):
        read_grid(save(GRID.replace(old, new)))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("0 m 4 2 0 0 1 1", "has 8 fields"),
        ("0 m 4 2", "has 4 fields"),
        ("0 m 4 2 x 0 1 1 2", "start x must be a whole number"),
        ("0 m 4 2 0 0.5 1 1 2", "start y must be a whole number"),
        ("0 m 4 2 0 0 -1 1 2", "goal x must be a whole number"),
        ("0 m 4 2 0 0 1 1 nan", "optimal length must be a number"),
        ("0 m 4 2 0 0 1 2 2", r"the goal \(1, 2\) is outside"),
        ("0 m 2 4 0 0 1 1 2", "is for a grid of 2x4 cells, but this one has 4x2"),
        pytest.param("0 " * 3000, "is longer than the limit", id="long row"),
    ],
)
def test_a_bad_route_is_refused_by_line_even_when_it_comes_first(save, row, message):
    with pytest.raises(InputError, match=f"cave: line 3: {message}"):
        read_scenario(save(f"version 1\n\n{row}\n"), 4, 2)


def test_a_scenario_without_routes_or_with_too_many_lines_is_refused(save):
    with pytest.raises(InputError, match="has no routes"):
        read_scenario(save(GRID), 4, 2)
    with pytest.raises(InputError, match="limit of 200,000 lines"):
        read_scenario(save("\n" * 200_000 + SCENARIO), 4, 2)


def test_random_grids_survive_a_round_trip(save):
    rng = np.random.default_rng(1)
    for height, width in rng.integers(1, 30, (30, 2)):
        blocked = rng.random((height, width)) < 0.4
        rows = "\n".join(map("".join, np.where(blocked, "@", ".")))
        grid = read_grid(save(f"height {height}\nwidth {width}\nmap\n{rows}"))
        assert grid.dtype == np.bool_
        assert np.array_equal(grid, blocked)


@pytest.mark.parametrize(
    ("text", "read"),
    [(GRID, read_grid), (SCENARIO, lambda path: read_scenario(path, 4, 2))],
    ids=["grid", "scenario"],
)
def test_damage_raises_nothing_but_input_error(save, text, read):
    rng = random.Random(2)
    junk = ["", "\n", "\t", ",", '"', "-", "1e999", "9" * 5000, "ß", "²", "\0", "\x0b", "map"]
    for _ in range(400):
        at = rng.randrange(len(text))
        path = save(text[:at] + rng.choice(junk) + text[at + rng.randrange(4) :])
        try:
            read(path)
        except InputError as error:
            assert str(path) in str(error)


def test_every_benchmark_route_joins_two_free_cells(outside_data):
    paths = sorted((outside_data / "movingai").glob("*.map"))
    assert paths
    for path in paths:
        blocked = read_grid(path)
        scenario = path.with_suffix(".map.scen")
        routes = read_scenario(scenario, blocked.shape[1], blocked.shape[0])
        assert len(routes) == scenario.read_text().count(".map")
        assert not any(blocked[y, x] for route in routes for x, y in (route.start, route.goal))
