"""Legend Has It, as the table runs it."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from referee.games.legend.rules import deciding, lines, views
from referee.games.legend.rules.cards import Setup
from referee.games.legend.rules.facts import Fact, apply
from referee.games.legend.rules.requests import Begin, Choose, Request
from referee.games.legend.rules.state import State, Step
from referee.play.rules import Cue, Rules, Standing, Telling, by_kind


class Legend(Rules[Setup, State, Request, Fact]):
    name = "legend"
    title = "Legend Has It"
    setups = TypeAdapter(Setup)
    requests = by_kind(Request)
    facts = by_kind(Fact)

    deal = staticmethod(deciding.deal)
    decide = staticmethod(deciding.decide)
    apply = staticmethod(apply)
    view = staticmethod(views.view)
    announce = staticmethod(lines.announce)

    def start(self, setup: Setup) -> State:
        return State(setup)

    def allows(self, state: State, seat: str, request: Request) -> bool:
        if isinstance(request, Begin):
            return state.turn is not None and seat == state.turn.teller
        return isinstance(request, Choose) and seat == state.timeline_selector

    def speaker(self, state: State) -> str | None:
        return state.scribe.telling.teller if state.scribe.telling else None

    def cue(self, state: State) -> Cue | None:
        """The sentence need never be spoken, so there is nothing to listen for but the story."""
        return Cue() if state.scribe.telling else None

    def tellings(self, state: State) -> Sequence[Telling]:
        return state.scribe.told

    def standing(self, state: State) -> Standing:
        return Standing(state.setup.players, state.step is Step.OVER, lines.summary(state))


RULES = LEGEND = Legend()
