import gc

import pytest

from referee.hearing import models
from referee.hearing.whisper import Whisper
from referee.table.ear import Ear


def models_in_memory():
    return sum(type(thing) is Whisper for thing in gc.get_objects())


@pytest.mark.parametrize("listening", [False, True])
def test_after_a_recording_only_a_game_keeps_the_first_model(extract, listening, monkeypatch):
    monkeypatch.setattr(models, "second_to", lambda first: first.with_name("larger"))
    gc.collect()
    before, ear = models_in_memory(), Ear("whisper")
    if listening:
        ear.load()
    assert ear.hear(extract(4.9, 7.9), ["a very polite dragon"]).hearings
    assert models_in_memory() == before + listening
