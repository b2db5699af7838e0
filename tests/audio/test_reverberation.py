import numpy as np
import pytest

from referee.audio.chunks import RATE, silence
from referee.audio.clips import clip
from referee.audio.reverberation import dry
from referee.evidence import Span


@pytest.fixture(scope="module")
def speech(recordings):
    return clip(recordings / "success.ogg", Span(0, 12))


def misfit(audio, speech):
    return np.square(audio - speech).sum() / np.square(speech).sum()


def test_much_of_an_echo_is_taken_out(speech):
    echoing = speech.copy()
    for seconds, strength in (0.07, 0.5), (0.11, -0.4), (0.19, 0.3):
        delay = round(seconds * RATE)
        echoing[delay:] += strength * speech[:-delay]
    assert misfit(dry(echoing), speech) < 0.65 * misfit(echoing, speech)


def test_speech_with_no_echo_is_hardly_changed(speech):
    assert misfit(dry(speech), speech) < 0.05


@pytest.mark.parametrize("seconds", [0, 0.1, 5.003])
def test_silence_of_any_length_stays_silence(seconds):
    assert np.array_equal(dry(silence(seconds)), silence(seconds))
