"""Guesses at what kind of word a word is, from the other forms of it that the dictionary holds."""

import re
from collections.abc import Sequence
from functools import lru_cache

from referee.language.inflections import lemmas
from referee.language.sounds import in_dictionary, pronunciations, unstressed
from referee.language.words import word_set

NUMBERS = word_set("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million first second third fourth fifth sixth seventh eighth ninth tenth
    half quarter
""")
_ADJECTIVES = word_set("""
    good bad little big red orange yellow green blue purple pink brown black white grey gray golden
    wooden ancient evil wicked clever gentle huge giant great tiny silent secret strange terrible
    brave cruel foolish stubborn perfect polite bitter crooked ugly many much more most few other
    own only same last next best worst better worse real royal local
""")
# The dictionary's many surnames would make plurals of these.
_NOT_PLURALS = word_set("atlas canvas lens news series species")
_DETERMINERS = word_set("a an the this that these those my your his her its our their very")


def is_adjective(word: str) -> bool:
    if word in _ADJECTIVES or word.endswith(("ful", "less", "ous")):
        return True
    if word.endswith("est") and is_adjective(word[:-3]):
        return True
    return len(word) > 2 and _takes(word, "est") and _takes(word, "er")


def awaits_a_noun(words: Sequence[str]) -> bool:
    """Whether these end as "a big bad" does, so that a comma or a breath there ends nothing."""
    before = list(words)
    while before and is_adjective(before[-1]):
        before.pop()
    return 0 < len(before) < len(words) and before[-1] in _DETERMINERS


def is_verb(word: str) -> bool:
    return _takes(word, "ing")


def _takes(word: str, ending: str) -> bool:
    if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", word):
        word += word[-1]
    elif re.search("[^aeiou]y$", word) and ending != "ing":
        word = word[:-1] + "i"
    return in_dictionary(word.removesuffix("e") + ending)


@lru_cache(maxsize=20_000)
def singular(word: str) -> str:
    """The word without a plural or possessive s. "Kings" has one, but "kiss" and "chaos" do not."""
    if word.endswith("'s"):
        return word[:-2]
    if not word.endswith("s") or word in _NOT_PLURALS:
        return word
    ways = [unstressed(sounds) for sounds in pronunciations(word)]
    for root in sorted(lemmas(word) - {word}, key=len, reverse=True):
        if (in_dictionary(root) or not in_dictionary(word)) and any(
            _plural_of(unstressed(sounds), way) for sounds in pronunciations(root) for way in ways
        ):
            return root
    return word


def is_one_word(a: str, b: str) -> bool:
    """Whether two words differ by a plural or possessive s at most."""
    return a == b or any(singular(x) != x and y in lemmas(x) for x, y in ((a, b), (b, a)))


def _plural_of(one: tuple[str, ...], many: tuple[str, ...]) -> bool:
    # The last sound may soften, as in "wolves" and "houses".
    return many[: len(one) - 1] == one[:-1] and len(many) - len(one) in (1, 2)
