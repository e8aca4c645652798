"""promises.txt lists the public API, the commands, and every name that mods and saves rely on."""

import importlib
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def lists():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[1] / "scripts")
        promises = importlib.import_module("promises")
        return promises.promised(), promises.present(), promises.broken


def test_every_promise_still_holds(lists):
    promised, present, broken = lists
    assert broken(promised, present) == [], "released programs, mods or saves rely on these"


def test_a_parameter_may_become_optional_but_not_go_or_become_required(lists):
    *_, broken = lists
    required, optional = {"f(1:x)"}, {"f()", "f(...) takes 1:x"}
    assert broken(required, optional) == []
    assert broken(required, {"f()"}) == ["f(1:x)"]
    assert broken(optional, required) == sorted(optional)


def test_nothing_becomes_public_unnoticed(lists):
    promised, present, _ = lists
    assert sorted(present - promised) == [], "make these private, or run scripts/promises.py"


def test_dice_partys_names_are_still_where_the_first_release_had_them():
    from ecs_game.games import party
    from ecs_game.games.party import api

    for name in ("SEAT_OPTIONS", "Landed", "Pawn", "Seat", "move_pawn", "pawn_of", "seats_of"):
        assert getattr(party, name) is getattr(api, name)
