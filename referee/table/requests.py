"""What a key, a button or a phone asks for, as an event of the game."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from referee.errors import IllegalMove
from referee.games.rules import AnyRules, Heard, Record, Reheard, Told
from referee.store.validation import plain_fault


def parse_event(rules: AnyRules, asked: Mapping[str, Any], now: float | None) -> Record:
    """An event that takes a time and was given none happens `now`."""
    event: Record | None = None
    if now is not None:
        with suppress(ValidationError):
            event = rules.events.validate_python({"at": now, **asked})
    try:
        event = event or rules.events.validate_python(asked)
    except ValidationError as error:
        fault = plain_fault(error.errors()[0]).removesuffix(".")
        raise IllegalMove(f"That is not a move in this game ({fault}).") from error
    if isinstance(event, Heard | Told | Reheard):
        raise IllegalMove("Only the referee says what was heard.")
    return event
