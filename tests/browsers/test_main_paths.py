"""The main paths, in the engines of Firefox and Safari. The other page tests use Chromium."""

import httpx
import pytest

from referee.audio.clips import wav
from tests.scripted import ScriptedEar
from tests.web.conftest import LAPTOP, PHONE
from tests.web.song_table import saved_game, short_tale

pytestmark = pytest.mark.long

HEARING = 90  # seconds


def test_a_tale_is_told_replayed_and_kept_in_a_storybook(
    device, served, sound_card, recordings, tmp_path
):
    name, sound = short_tale(recordings)
    (tale := tmp_path / "tale.wav").write_bytes(wav(sound))
    served.ear.load()
    table = device(f"{served.url}/#/table/{name}", **LAPTOP)
    table.press("Begin the tale")
    table.shows("read the Beginning")
    with sound_card.playing(tale):
        table.find("[data-standing=said]", HEARING)
        table.shows("The tale is complete", HEARING)
    table.press("Accept the score")

    table.press("Replay")
    table.press("swallowed the moon, first reading")
    table.press("Hear it")
    start, _ = table.wait(lambda: (now := table.player())[1] and now[0] and now)
    end, _ = table.wait(lambda: not (now := table.player())[1] and now)
    assert 7 < start < 8.6 < end < 11
    assert not table.faults

    book = tmp_path / "book.html"
    book.write_bytes(httpx.get(table.find("a[download]")[0].get_property("href")).content)
    table.open(book.as_uri())
    table.shows("a very polite dragon")
    table.find("h1")[0].click()  # browsers play nothing before a click
    table.run("document.querySelector('audio').play()")
    table.wait(lambda: table.player()[0] > 0.5)


@pytest.fixture
def game_on_show(served):
    served.room.ear = ScriptedEar("")
    with served.room.open(saved_game()) as sitting:
        served.room.follow(sitting.table)
        yield


def test_a_phone_takes_a_seat_lays_a_card_and_listens(device, served, game_on_show):
    phone = device(served.let_phones_join(), **PHONE)
    phone.press("Ada")
    card = phone.find("[aria-label='Your hand'] .song-text")[0].text
    phone.press(card)
    phone.wait(lambda: card in phone.find("[aria-label='The row']")[0].text)
    assert phone.fits()
    assert not phone.faults

    phone.press("Use this phone as my microphone")
    phone.press("Go on")
    phone.shows("Microphone ready")
    phone.watch()
    phone.press("Begin the tale")
    phone.shows("Keep it near you")  # said only once the referee has its audio
