import numpy as np
import pytest

from referee.audio.decoding import decode
from referee.evidence import Word
from referee.hearing.pieces import Cutter, Piece


def cut(audio, chunks):
    cutter = Cutter()
    pieces = [piece for chunk in np.array_split(audio, chunks) for piece in cutter.feed(chunk)]
    return [(piece.start, piece.end) for piece in pieces + cutter.finish()]


@pytest.fixture(scope="module")
def tale(recordings):
    return np.concatenate(list(decode(recordings / "success.ogg")))


def test_pieces_do_not_depend_on_how_the_stream_is_chunked(tale):
    assert cut(tale, 1) == cut(tale, 997)


def test_unbroken_speech_is_cut_to_fit_the_recogniser_and_none_is_lost(tale):
    lengths = [end - start for start, end in cut(tale, 10)]
    assert max(lengths) < 14.1
    assert sum(lengths) > 0.9 * len(tale) / 16_000


def test_a_long_silence_is_dropped(recordings):
    audio = np.concatenate(list(decode(recordings / "time-out.ogg")))
    assert sum(end - start for start, end in cut(audio, 10)) < len(audio) / 16_000 - 45


def placed(sound, *words):
    """`sound` has a character for each 0.8 s, and a dot is silence."""
    voiced = np.repeat([part != "." for part in sound], 25)
    piece = Piece(10.0, np.zeros(len(voiced) * 512, np.float32), voiced)
    return [(word.start, word.end) for word in piece.place([Word(*word) for word in words])]


def test_a_first_word_is_not_stretched_back_over_an_earlier_sound():
    assert placed("#.#.#", (0, 1.8, "This"), (1.8, 3.3, "too.")) == [(11.6, 11.79), (11.79, 12.4)]


def test_a_word_after_a_pause_is_not_placed_in_the_echo_of_the_one_before():
    assert placed("#.#", (0, 0.4, "see"), (0.4, 1.8, "in"))[1] == (11.6, 11.79)


def test_the_opening_words_are_not_spread_over_a_noise_that_passes_for_speech():
    first, second, _ = placed("###", (0, 0.2, "I"), (0.2, 1.8, "am"), (1.8, 2.2, "walking"))
    assert 11.1 < first[0] < first[1] == second[0] < second[1] == 11.79
