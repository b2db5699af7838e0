"""Judges a recording: hear it, rule, and get a second opinion wherever the verdict is in doubt."""

from collections.abc import Sequence
from pathlib import Path

from referee.errors import RefereeError
from referee.evidence import Dispute, Evidence, Hearing, Ruling
from referee.games.song.actions import Tick
from referee.games.song.cards import Deck
from referee.games.song.evening import Episode, split
from referee.games.song.judging import is_another_tale, judge
from referee.games.song.tale import Tale
from referee.games.song.verdict import Verdict
from referee.store.transcripts import is_transcript
from referee.table.ear import Ear, Progress

_WORTH_ASKING = 0.1  # a second opinion is slow, and seldom overturns odds longer than these


def judge_recording(
    path: Path, tale: Tale, ear: Ear, progress: Progress | None = None
) -> tuple[Evidence, Verdict]:
    evidence = hear_speech(path, tale.phrases, ear, tale.friendly, progress)
    if is_another_tale(tale, evidence):
        raise RefereeError(f"{path}: holds none of this tale's cards. Is it the right sheet?")
    return judge_closely(path, tale, evidence, ear)


def judge_closely(path: Path, tale: Tale, evidence: Evidence, ear: Ear) -> tuple[Evidence, Verdict]:
    # People's answers are left out at first, so that answering a query needs no new hearing.
    unanswered = tuple(event for event in tale.events if not isinstance(event, Tick))
    settled: list[Dispute] = []
    for version in tale.model_copy(update={"events": unanswered}), tale:
        disputes = [d for d in judge(version, evidence).disputes if not _within(d, settled)]
        evidence = ear.reconsider(path, evidence, disputes, tale.friendly)
        settled += disputes
    return evidence, judge(tale, evidence)


def find_tales(
    path: Path, deck: Deck, ear: Ear, friendly: bool = False, progress: Progress | None = None
) -> list[Episode]:
    """The tales in a recording of a whole evening."""
    episodes = split(hear_speech(path, deck.texts, ear, friendly, progress), deck)
    if not episodes:
        raise RefereeError(f"{path}: holds no tale from the deck {deck.name}. Is it the right one?")
    return episodes


def spot_phrases(
    path: Path, phrases: list[str], ear: Ear, friendly: bool, progress: Progress | None = None
) -> list[Hearing]:
    """Every place where a phrase is, or may be, said."""
    evidence = hear_speech(path, phrases, ear, friendly, progress)
    doubts = [
        Dispute(hearing.start, hearing.end, hearing.phrase)
        for hearing in evidence.hearings
        if hearing.ruling is not Ruling.HEARD and hearing.exactness >= _WORTH_ASKING
    ]
    # Where the recogniser was guessing, any phrase may have left no trace.
    doubts += [Dispute(s.start, s.end, phrase) for s in evidence.murky for phrase in phrases]
    evidence = ear.reconsider(path, evidence, doubts, friendly, progress)
    return [hearing for hearing in evidence.hearings if hearing.ruling is not Ruling.MISSING]


def hear_speech(
    path: Path,
    phrases: Sequence[str],
    ear: Ear,
    friendly: bool = False,
    progress: Progress | None = None,
) -> Evidence:
    evidence = ear.hear(path, phrases, friendly, progress)
    if not evidence.words and not evidence.murky:
        lack = "holds no words" if is_transcript(path) else "is silent, or holds no speech"
        raise RefereeError(f"{path}: {lack}.")
    return evidence


def _within(dispute: Dispute, settled: list[Dispute]) -> bool:
    return any(
        old.phrase == dispute.phrase and old.overlap(dispute) >= dispute.seconds - 2
        for old in settled
    )
