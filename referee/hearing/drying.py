"""Any recogniser, hearing with the room's echo taken out."""

from collections.abc import Sequence

from referee.audio.chunks import Chunk
from referee.audio.reverberation import dry
from referee.hearing.recogniser import Passage, Recogniser


class Drying:
    """It costs time, so it is for second opinions, and never for a glance."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self.streams, self.batch = recogniser.streams, recogniser.batch

    def hear(self, pieces: Sequence[Chunk]) -> Sequence[Passage]:
        return self._recogniser.hear([dry(audio) for audio in pieces])

    def glance(self, audio: Chunk) -> Passage:
        return self._recogniser.glance(audio)

    def knows(self, word: str) -> bool:
        return self._recogniser.knows(word)
