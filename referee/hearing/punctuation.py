"""Stops and capitals for a recogniser that writes none, guessed from the teller's pauses."""

from collections.abc import Sequence
from dataclasses import replace

from referee.evidence import Word
from referee.language.kinds import awaits_a_noun
from referee.language.words import FILLERS, word_set

_STOP, _COMMA = 0.45, 0.24  # seconds of silence
# A pause after one of these is a teller thinking, and not the end of anything.
_LEANING = FILLERS | word_set("""
    a an the my your our their its and or but because if of to with from at into very i he she we
    they was were is are had has who which
""")


def punctuated(words: Sequence[Word], before: Word | None, until: float) -> list[Word]:
    """`before` is the word that came before these, and `until` is when their audio ends."""
    written = []
    opens = before is None or before.text.endswith(".")
    for number, word in enumerate(words, 1):
        # Only the first half of a pause is at the end of a piece.
        pause = words[number].start - word.end if number < len(words) else 2 * (until - word.end)
        mark = _mark([each.text for each in words[max(0, number - 4) : number]], pause)
        capital = opens or word.text.partition("'")[0] == "i"
        written.append(
            replace(word, text=(word.text.capitalize() if capital else word.text) + mark)
        )
        opens = mark == "."
    return written


def _mark(latest: Sequence[str], pause: float) -> str:
    if latest[-1] in _LEANING or pause < _COMMA:
        return ""
    if pause >= _STOP:
        return "."
    return "" if awaits_a_noun(latest) else ","
