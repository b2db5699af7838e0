import numpy as np
import pytest

from referee.evidence import Word, transcript
from referee.hearing.lattice import STEP, Lattice, Vocabulary
from referee.hearing.punctuation import punctuated

TOKENS = ["▁his", "▁her", "▁h", "er", "▁pro", "mise", "d", "▁oh", "-"]
VOCABULARY = Vocabulary({text: number for number, text in enumerate(TOKENS[:-1])})


def lattice(frames):
    """In "▁his/▁her" the second token comes 3 behind. Any other is 20 behind, and "-" is blank."""
    chances = np.full((len(frames.split()), len(TOKENS)), -20, np.float32)
    for row, frame in zip(chances, frames.split(), strict=True):
        for rank, token in enumerate(frame.split("/")):
            row[TOKENS.index(token)] = -3 * rank
    return Lattice(chances, np.arange(len(chances)) * STEP, VOCABULARY)


def best(lattice, phrase):
    fit = min(lattice.fits(phrase.split()), key=lambda fit: fit.loss)
    return round(fit.start / STEP), round(fit.end / STEP), round(fit.loss)


def test_the_likeliest_tokens_are_joined_into_timed_words():
    words = lattice("- ▁his ▁his - ▁pro mise - d - - - - ▁oh").words
    timed = [(word.text, word.start, word.end) for word in words]
    assert timed == [("his", 0.08, 0.32), ("promised", 0.32, 0.64), ("oh", 0.96, 1.04)]


@pytest.mark.parametrize(
    ("frames", "fit"),
    [
        ("▁oh - ▁her - ▁pro mise - ▁oh", (2, 6, 0)),
        ("▁oh ▁h er - ▁pro mise", (1, 6, 0)),
        ("▁his/▁her - ▁pro mise", (0, 4, 3)),
        ("- -/▁her - -/▁pro -/mise -", (1, 5, 9)),
        ("▁her ▁oh/- ▁pro mise", (0, 4, 3)),
        ("▁her ▁pro mise - d/- -", (0, 3, 3)),
    ],
)
def test_words_are_fitted_wherever_they_lose_least(frames, fit):
    assert best(lattice(frames), "her promise") == fit


def test_words_are_fitted_across_two_passages():
    joined = lattice("▁pro mise").moved(10 * STEP).after(lattice("- ▁her -"), seconds=1)
    assert best(joined, "her promise") == (1, 12, 0)


def test_letters_that_the_model_cannot_write_fit_nowhere():
    assert lattice("▁her ▁pro mise").fits(["щи"]) == []


def test_pauses_give_stops_and_capitals_unless_the_teller_is_only_thinking():
    pauses = {"well": 0.3, "i": 0, "saw": 0, "the": 2, "old": 0.3, "fox": 0.8, "it": 0, "ran": 0.3}
    words, at = [], 0.0
    for text, pause in pauses.items():
        words.append(Word(at, at + 0.2, text))
        at += 0.2 + pause
    assert transcript(punctuated(words, None, at)) == "Well, I saw the old fox. It ran."
