"""`referee practice`. A row of cards is judged, and any other drill is only coached."""

import json
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic_core import to_json

from referee.games.song.drills import DRILLS, Chosen, RowDrill
from referee.games.song.game import SONG
from referee.games.song.hearing import hear_tale
from referee.games.song.judging.judge import verdict_on
from referee.games.song.practice import drills
from referee.games.song.practice.attempts import hear_from_deck, solo_games
from referee.games.song.rules.cards import Deck
from referee.games.song.rules.sheet import Sheet
from referee.games.song.rules.tale import Tale
from referee.games.song.terminal.queries import answer_query
from referee.games.song.terminal.single import settled_by_people
from referee.games.song.terminal.telling import TaleScreen
from referee.language.goals import Goal
from referee.people.choosing import everybody, meant
from referee.people.journal import Attempt
from referee.people.roster import NAMELESS, Person
from referee.practice import attempts
from referee.practice.attempts import Turn
from referee.practice.classroom import careers
from referee.practice.drill import Drill
from referee.practice.drills import drill_called
from referee.terminal.coaching import LISTED, exercise_text, progress_text
from referee.terminal.dialogue import Dialogue, Quit
from referee.terminal.keys import ENTER
from referee.terminal.people import numbered
from referee.terminal.practising import Learner, show_review, sound_in, take_telling
from referee.terminal.progress import progress_bar


def find_drill(typed: str) -> Drill:
    with suppress(ValueError):
        typed = Goal(typed)
    return drill_called(typed)


@dataclass(frozen=True)
class Practice:
    learner: Learner
    deck: Deck
    chosen: Chosen
    sheet: Sheet | None  # a row of the user's own, in place of a dealt one
    seed: int | None

    def turn(self, drill: Drill, step: int | None = None) -> Turn:
        if self.sheet and isinstance(drill, RowDrill):
            sheet = self.chosen.applied(drills.challenge(self.sheet, drill.name).sheet)
            return Turn(exercise=drill.of_sheet(sheet), step=step)
        choices = {**dict(self.chosen), "deck": self.deck}
        exercise = attempts.deal(meant(self.learner.name), drill, choices, self.seed)
        return Turn(exercise=exercise, step=step)

    def retelling(self, number: int) -> Turn:
        person = _known(self.learner.name)
        return attempts.retelling(person, numbered(person, number).id)

    def deal(self, turn: Turn) -> None:
        Dialogue().say(
            exercise_text(turn.exercise),
            "Record yourself telling it, then give the file to this command in place of --deal.",
        )

    def from_recording(self, turn: Turn, path: Path, as_json: bool) -> None:
        drill = drill_called(turn.exercise.drill)
        if isinstance(drill, RowDrill):
            turn, tale = self._hear_row(drill, turn, path)
            tale = tale if as_json else _settled(tale, sound_in(path))
            coaching, review = drill.coached(tale, sound_in(path))
            keys = coaching.as_json()
        else:
            review = self.learner.hear_story(drill, turn, path)
            keys = {"passed": review.result.passed, "sentence": review.sentence}
            keys |= {"timed": review.timed, **review.report.as_json()}
        self.learner.keep(turn, review, sound_in(path))
        if as_json:
            print(json.dumps({"row": [card.text for card in turn.exercise.cards], **keys}))
        else:
            show_review(Dialogue(), review, sound_in(path))

    def live(self, turn: Turn, played: Path | None) -> None:
        """One after another, until the teller stops."""
        drill, choices = (
            drill_called(turn.exercise.drill),
            {ENTER: "another", "a": "the same again"},
        )
        with suppress(Quit, KeyboardInterrupt):
            while True:
                self._tell(drill, turn, played)
                if played or (key := Dialogue().choose("", {**choices, "q": "quit"})) == "q":
                    return
                turn = (
                    Turn(exercise=turn.exercise, retells=turn.id)
                    if key == "a"
                    else self.turn(drill)
                )

    def daily(self) -> None:
        with suppress(Quit, KeyboardInterrupt):
            for drill, step in self.learner.daily():
                self._tell(drill, self.turn(drill, step), None)

    def _tell(self, drill: Drill, turn: Turn, played: Path | None) -> None:
        learner = self.learner
        Dialogue().say(exercise_text(turn.exercise))
        if not isinstance(drill, RowDrill):
            learner.tell_story(drill, turn, played)
            return
        with learner.table(drill, turn) as table, learner.host(table.of(SONG)) as host:
            take_telling(host, TaleScreen(host.table), played)
            tale = settled_by_people(host)
            _, review = drill.coached(tale, host.recording())
            learner.keep(turn, review, host.recording())
            show_review(host, review, host.recording())

    def _hear_row(self, drill: RowDrill, turn: Turn, path: Path) -> tuple[Turn, Tale]:
        dealt, ear = drill.challenge(turn.exercise), self.learner.ear
        with progress_bar("Listening") as progress:
            if self.sheet or turn.retells:
                return turn, hear_tale(path, dealt.sheet, ear, progress)
            found, tale = hear_from_deck(path, dealt, self.deck, ear, progress)
        return Turn(exercise=drill.of_sheet(found.sheet)), tale


def show_history(name: str | None, as_json: bool) -> None:
    person = meant(name) or (everybody().find(name) if name else None)
    made, games = attempts.attempts_of(person), solo_games(person if name else None)
    if as_json:
        rows = [attempt for attempt in made if _is_of_a_row(attempt)]
        keys = {"attempts": rows, "solo_games": list(map(asdict, games)), "journal": made}
        print(to_json({**keys, "player": person and person.name}).decode())
        return
    dialogue = Dialogue()
    if person:
        dialogue.say(progress_text(*careers(everybody(), [person])))
    elif not games:
        dialogue.say("No practice yet. Start with: referee practice")
    for game in games[-LISTED:]:
        dialogue.say(f"Solo game, {game.when:%Y-%m-%d}: {game.score}. {game.rating}")


def _known(name: str | None) -> Person:
    return meant(name) or everybody().find(name or NAMELESS)


def _is_of_a_row(attempt: Attempt) -> bool:
    begun = attempt.cards or attempt.passed is not None
    return bool(begun) and any(attempt.drill == drill.name for drill in DRILLS)


def _settled(tale: Tale, recording: Path | None) -> Tale:
    with suppress(Quit):
        while sys.stdin.isatty() and (queries := verdict_on(tale).queries):
            if not (answer := answer_query(Dialogue(), queries[0], recording)):
                break
            tale = tale.plus(answer)
    return tale
