"""Renders what the games ship, and measures it."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from ecs_game.features.audio.sounds import Music, SoundType
from ecs_game.frontend.audio import check_audio
from ecs_game.frontend.audio.loudness import integrated_loudness, peak_loudness
from ecs_game.frontend.audio.mixer import CEILING
from ecs_game.frontend.audio.render import render_music, render_sound
from ecs_game.frontend.audio.samples import RATE
from ecs_game.frontend.audio.score import score_music

QUICK = ["daedalus:menu", "theseus:minotaur", "calcula:shop", "party:squares"]


def measured(id, clip):
    stereo = clip.frames.T / 32767
    assert np.abs(stereo).max() <= CEILING + 1e-4, f"{id} clips"
    assert np.abs(stereo.mean(axis=1)).max() < 1e-4, f"{id} has a DC offset"
    return stereo


def seam_click(stereo):
    """How badly the loop's end predicts its first sample, against the worst of its last 100 ms."""
    surprises = []
    for channel in stereo:
        runs = sliding_window_view(np.append(channel[-RATE // 10 :], channel[0]), 33)
        past, present = runs[:, :-1], runs[:, -1]
        errors = np.abs(present - past @ np.linalg.lstsq(past[:-1], present[:-1])[0])
        surprises.append(errors[-1] / errors[:-1].max())
    return max(surprises)


def check_piece(catalog, id):
    music = catalog.get(Music, id)
    stereo = measured(id, render_music(catalog, music))
    assert -23.5 <= integrated_loudness(stereo) <= -19, id
    assert integrated_loudness(stereo) == pytest.approx(music.loudness, abs=0.3), id
    assert seam_click(stereo) <= 1, f"{id} clicks at the loop"
    assert stereo[:, -RATE // 50 :].std() > 1e-3, f"{id} falls silent before the loop"
    assert np.corrcoef(stereo)[0, 1] > 0.5, f"{id} would thin out on one speaker"


def test_every_score_reads(shipped):
    check_audio(shipped)


def test_every_sound_is_clean_and_as_loud_as_it_says(shipped):
    assert shipped.all(SoundType)
    for id, sound in shipped.all(SoundType).items():
        stereo = measured(id, render_sound(shipped, sound))
        assert -33.5 <= peak_loudness(stereo) <= -12.5, id
        assert peak_loudness(stereo) == pytest.approx(sound.loudness, abs=0.5), id
        assert np.abs(stereo[:, [0, -1]]).max() < 1e-3, f"{id} clicks at an end"
        assert np.abs(stereo[:, : RATE // 20]).max() > 1e-3, f"{id} starts late"


def test_every_piece_has_sections_a_bass_and_a_beat(shipped):
    assert shipped.all(Music)
    for id, music in shipped.all(Music).items():
        score = score_music(music)
        keys = {note.key for _, notes in score.lines for note in notes}
        assert 40 <= score.seconds <= 80, id
        assert len({music.sections[name]["chords"] for name in music.arrangement}) >= 2, id
        assert len(score.lines) == len(music.parts), f"{id} has a part that never plays"
        assert None in keys, f"{id} has no drum"
        assert min(keys - {None}) < 43, f"{id} has no bass"


@pytest.mark.parametrize("id", QUICK)
def test_a_piece_of_each_game_is_clean(shipped, id):
    check_piece(shipped, id)


@pytest.mark.slow
def test_every_piece_is_clean(shipped):
    for id in shipped.all(Music):
        check_piece(shipped, id)


def test_the_seam_check_finds_a_loop_that_was_cut_short(shipped):
    stereo = render_music(shipped, shipped.get(Music, "daedalus:menu")).frames.T / 32767
    assert seam_click(stereo[:, :-RATE]) > 1
