import math

import numpy as np
import pytest

from ecs_game.api import UsageError

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
NOTCHED = [(0, 0), (30, 0), (30, 30), (20, 30), (20, 10), (10, 10), (10, 30), (0, 30)]


def is_inside(points, x, y):
    """By the even-odd rule."""
    inside = np.zeros(np.broadcast(x, y).shape, bool)
    for (x0, y0), (x1, y1) in zip(points, np.roll(points, -1, 0), strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) / (y1 - y0) * (x1 - x0))
    return inside


def test_any_polygon_covers_what_lies_inside_it_once(studio):
    random = np.random.default_rng(1)
    star = [(90 * math.sin(n * 0.8 * math.pi), 90 * math.cos(n * 0.8 * math.pi)) for n in range(5)]
    tangles = [random.uniform(-110, 110, (count, 2)) for count in (3, 4, 4, 7, 30)]
    y, x = np.mgrid[-120:120, -200:200] + 0.5
    for points in (NOTCHED, NOTCHED[::-1], np.repeat(NOTCHED, 2, 0), star, *tangles):
        studio.paint(above=lambda canvas, points=points: canvas.polygon(points, (*RED, 128)))
        drawn = studio.mask((128, 0, 0))[::2, ::2]
        assert (drawn != is_inside(np.array(points), x, y)).sum() <= 0.002 * drawn.sum()


def test_outlines_lines_and_circles_have_their_sizes(studio):
    square, half = [(0, 0), (20, 0), (20, 20), (0, 20)], (*RED, 128)
    for draw, area in [
        (lambda canvas: canvas.polygon(square, half, width=4), 24**2 - 16**2),
        (lambda canvas: canvas.polyline(square, half, width=2), 120),
        (lambda canvas: canvas.lines([(0, 0, 50, 0), (9, 9, 9, 19)], half, width=0.01), 60),
        (lambda canvas: canvas.circle(0, 0, 100, half), math.pi * 100**2),
        (lambda canvas: canvas.circles([(0, 0, 50), (0, 0, 0)], half, width=10), math.pi * 900),
    ]:
        studio.paint(above=draw)
        assert studio.area((128, 0, 0)) == pytest.approx(area, rel=0.01)


def test_later_things_lie_on_top_whatever_their_kind(studio):
    def draw(canvas):
        canvas.rect(0, 0, 40, 40, RED)
        canvas.polygon([(0, 0), (30, 0), (30, 30), (0, 30)], GREEN)
        canvas.rect(0, 0, 20, 20, BLUE)

    studio.paint(above=draw)
    assert [studio.area(colour) for colour in (RED, GREEN, BLUE)] == [700, 500, 400]


def test_thousands_come_from_arrays_each_in_its_colour(studio):
    corners = np.mgrid[-100:100:4, -100:100:4].reshape(2, -1).T
    squares = corners[:, None] + [(0, 0), (2, 0), (2, 2), (0, 2)]
    colours = np.where(corners[:, :1] < 0, RED, GREEN)
    studio.paint(above=lambda canvas: canvas.polygons(squares, colours))
    assert (studio.area(RED), studio.area(GREEN)) == (5000, 5000)


def test_on_the_interface_edges_are_antialiased(studio):
    def draw(canvas):
        canvas.circle(50, 50, 30, RED)
        canvas.polygon([(100, 10), (190, 33), (120, 90)], GREEN)

    studio.paint(on_canvas=draw)
    red, green, _ = np.moveaxis(studio.pixels(), 2, 0)
    assert red.sum() / 255 / 4 == pytest.approx(math.pi * 900, rel=0.002)
    assert len(np.unique(red)) > 20 < len(np.unique(green))


def test_nothing_draws_nothing_and_a_wrong_shape_is_named(studio):
    canvas = studio.window.shell.internals.canvas
    for draw in (canvas.polygon, canvas.polygons, canvas.polyline, canvas.lines, canvas.circles):
        draw([], RED)
        draw([], RED, width=1)
        with pytest.raises(UsageError, match=r"not an array of the shape \(3,\)"):
            draw([1, 2, 3], RED)
    canvas.polyline([(1, 1)], RED)
    canvas.polygon([(0, 0), (math.nan, 1), (2, 2), (5, 0)], RED)
    canvas.flush()
    with pytest.raises(UsageError, match="or 1 of them"):
        canvas.lines([(0, 0, 1, 1)], [RED, GREEN])
    with pytest.raises(UsageError, match="at most 2,048 points"):
        canvas.polygon([(n, n % 2) for n in range(3000)], RED)
