"""Phones. Under /seat a phone proves who it is by a secret; the rest is for the shared screen.

Phones use no WebSocket, since iOS is reported to refuse one whose certificate is self-signed.
"""

import asyncio
from io import BytesIO
from typing import Annotated, Any

import numpy as np
import segno
from fastapi import APIRouter, Body, Header, Query, Request, Response

from referee.audio.recording import PEAK, SAMPLE
from referee.audio.sources import RATES
from referee.errors import RefereeError
from referee.play.rules import Record
from referee.table.table import Table
from referee.web.pushing import BEAT, IDLE, change
from referee.web.room import Room, TheRoom, TheSitting
from referee.web.seats import MIDDLE

router = APIRouter()

Text = Annotated[str, Body(embed=True)]


@router.post("/tables/{name}/phones")
def invite(request: Request, sitting: TheSitting, room: TheRoom) -> list[dict[str, str]]:
    """Bring the phones to this game. Gives each way to join, or none while they are off."""
    room.follow(sitting.table)
    return switch_on(request, room) if room.network.addresses else []


@router.post("/phones/on")
def switch_on(request: Request, room: TheRoom) -> list[dict[str, str]]:
    network = room.network
    network.open(request.app, request.scope["server"][1])
    return [
        {"address": address, "name": name, "link": network.link(address, room.seats.invitation)}
        for address, name in network.addresses.items()
    ]


@router.post("/phones/off")
def switch_off(room: TheRoom) -> None:
    room.network.close()
    room.seats.vacate()
    room.changed()


@router.get("/phones/code.svg")
def code(address: Annotated[str, Query(max_length=15)], room: TheRoom) -> Response:
    picture, link = BytesIO(), room.network.link(address, room.seats.invitation)
    segno.make(link).save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/phones/free")
def free(player: Text, room: TheRoom) -> None:
    room.seats.free(player)
    room.microphones.report(player, ready=False)
    room.changed()


@router.post("/seat/take")
def take(invitation: Text, player: Text, room: TheRoom) -> dict[str, str]:
    room.seats.check(invitation)
    if player not in _seats(_table(room)):
        raise RefereeError(f"{player} is not in this game.")
    secret = room.seats.take(player)
    room.changed()
    return {"secret": secret}


@router.post("/seat/act")
def act(secret: Text, event: dict[str, Any], room: TheRoom) -> None:
    if (seat := _seated(room, secret)) == MIDDLE:
        raise RefereeError("The phone in the middle only listens.")
    room.act(_table(room), event, seat)


@router.post("/seat/stop")
def stop(secret: Text, room: TheRoom) -> None:
    table = _table(room)
    if _seated(room, secret) != table.rules.speaker(table.shown):
        raise RefereeError("Only the teller can end the story.")
    room.stop(table.name)


class Asking(Record):
    secret: str
    invitation: str = ""
    microphone: bool = False  # whether this phone could listen
    seen: int = -1  # the room's changes, as of the last answer


@router.post("/seat/view")
async def view(asking: Asking, room: TheRoom) -> dict[str, Any]:
    """Answers when there is something new, or soon in any case."""
    if seat := room.seats.owner(asking.secret):
        before = (room.seats.taken, room.microphones.ready)
        room.seats.arrive(seat)
        room.microphones.report(seat, asking.microphone)
        if before != (room.seats.taken, room.microphones.ready):
            room.changed()
    table = room.shown
    await change(room, asking.seen, BEAT if table and table.pulse else IDLE)
    return {"seen": room.changes, "view": await asyncio.to_thread(_view, room, asking)}


@router.post("/seat/audio")
def audio(
    samples: Annotated[bytes, Body(media_type="application/octet-stream")],
    secret: Annotated[str, Header()],
    rate: Annotated[int, Query(ge=RATES.start, lt=RATES.stop)],
    first: int,
    room: TheRoom,
) -> None:
    """16-bit samples. `first` counts those that the phone's microphone made before them."""
    whole = np.frombuffer(samples, SAMPLE, len(samples) // SAMPLE.itemsize)
    room.hear_phone(_seated(room, secret), first, (whole / PEAK).astype(np.float32), rate)


def _view(room: Room, asking: Asking) -> dict[str, Any]:
    table, seat = room.shown, _seat(room, asking.secret)
    if seat is None:
        try:
            room.seats.check(asking.invitation)
            return {"seat": None, "free": _free(room)}
        except RefereeError as error:
            return {"seat": None, "problem": str(error)}
    phone = {"seat": seat, "secure_port": room.network.secure_port}
    if table is None:
        return phone
    with table.lock:
        seen = table.view(None if seat == MIDDLE else seat)
        speaker = table.rules.speaker(table.shown)
    if seat == MIDDLE and not seen["telling"]:
        del seen["state"]  # which may hold the teller's hand, for the shared screen to show
    return seen | phone | {"speaker": speaker, "called": room.microphones.called(table) == seat}


def _seats(table: Table) -> tuple[str, ...]:
    return (*table.standing.players, MIDDLE)


def _free(room: Room) -> list[str]:
    return [seat for seat in _seats(_table(room)) if seat not in room.seats.taken]


def _seat(room: Room, secret: str) -> str | None:
    """Seats outlast a game, so the owner of this one may not be playing tonight."""
    table, seat = room.shown, room.seats.owner(secret)
    return seat if table is None or seat in _seats(table) else None


def _seated(room: Room, secret: str) -> str:
    if seat := _seat(room, secret):
        return seat
    raise RefereeError("This phone has no seat. Scan the code on the table's screen.")


def _table(room: Room) -> Table:
    if table := room.shown:
        return table
    raise RefereeError("No game is open on the table's screen.")
