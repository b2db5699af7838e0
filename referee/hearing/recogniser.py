"""What the matcher asks of a speech recogniser."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from referee.audio.chunks import Chunk
from referee.evidence import Word


class Passage(Protocol):
    """A few seconds of speech, recognised. Times are from the passage's own start."""

    @property
    def words(self) -> Sequence[Word]: ...


@runtime_checkable
class Weighable(Passage, Protocol):
    """A passage that can take the second look."""

    def weigh(self, words: Sequence[str]) -> list[float]:
        """Each word's log-probability, had these words been said instead."""

    def expect(self, words: tuple[str, ...]) -> list[float]:
        """The same with no audio to go by."""


class Recogniser(Protocol):
    streams: bool  # whether it can carry on through a piece, rather than start again at each glance
    batch: int  # pieces worth hearing at once, when nobody is waiting

    def hear(self, pieces: Sequence[Chunk]) -> Sequence[Passage]:
        """Recognise whole pieces of speech, of up to 15 s each."""

    def glance(self, audio: Chunk) -> Passage:
        """Quickly recognise a piece that is still being spoken.

        One that streams is given the whole piece so far. Any other is given its last few seconds.
        """

    def knows(self, word: str) -> bool:
        """Whether this recogniser could ever write the word."""
