from dataclasses import replace

import pytest

from referee.evidence import Hearing, Ruling
from referee.matching.glimpses import Glimpses

GOAT = Hearing(10, 11, "a singing goat", Ruling.HEARD)
NEARLY = replace(GOAT, ruling=Ruling.UNSURE, sureness=0.95, exactness=0.5)


def caught(hearing, ends_right=True, now=11.0):
    glimpses = Glimpses()
    glimpses.catch([(hearing, ends_right)], now)
    return glimpses


def test_a_card_heard_to_its_last_word_is_shown_at_once():
    assert caught(GOAT).shown == (GOAT,)


@pytest.mark.parametrize(("hearing", "ends_right"), [(GOAT, False), (NEARLY, True)])
def test_any_other_waits_for_more_speech_or_for_a_pause(hearing, ends_right):
    assert caught(hearing, ends_right, now=11.5).shown == (hearing,)
    glimpses = caught(hearing, ends_right)
    assert glimpses.shown == ()
    glimpses.hush()
    assert glimpses.shown == (hearing,)


def test_one_that_the_next_glance_does_not_find_is_never_shown():
    glimpses = caught(GOAT, ends_right=False)
    glimpses.catch([], 11.4)
    glimpses.hush()
    assert glimpses.shown == ()


@pytest.mark.parametrize("doubt", [{"sureness": 0.5}, {"exactness": 0.1}])
def test_a_weak_likeness_or_a_near_miss_is_not_shown(doubt):
    assert caught(replace(NEARLY, **doubt), now=13).shown == ()


def test_a_clear_glimpse_that_settling_misses_is_left_unsure_and_not_lost():
    glimpses = caught(GOAT)
    assert glimpses.settle([], until=9) == []
    (doubt,) = glimpses.settle([replace(GOAT, ruling=Ruling.MISSING)], until=12)
    assert (doubt.start, doubt.ruling, glimpses.shown) == (10, Ruling.UNSURE, ())


@pytest.mark.parametrize(("glimpse", "settled"), [(GOAT, [GOAT]), (GOAT, [NEARLY]), (NEARLY, [])])
def test_otherwise_the_settled_hearing_has_the_last_word(glimpse, settled):
    glimpses = caught(glimpse, now=11.5)
    assert (glimpses.settle(settled, until=12), glimpses.shown) == ([], ())
