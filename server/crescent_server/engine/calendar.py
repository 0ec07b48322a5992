"""Calendar deadlines, so that a log which nobody looks at is still woken at its hour."""

from typing import NamedTuple

from crescent_server.messages import Address
from crescent_server.store import keys
from crescent_server.store.index import Index
from crescent_server.store.interface import Store

DUE_AT_ONCE = 100


class Appointment(NamedTuple):
    log: Address
    at: int  # on the calendar


def _member(appointment: Appointment) -> str:
    """It holds the time, so that removing an old appointment can never remove a log's newer one."""
    return f"{keys.log(appointment.log)} {appointment.at}"


class Calendar:
    def __init__(self, store: Store) -> None:
        self._index = Index(store, keys.CALENDAR)

    async def add(self, appointment: Appointment) -> None:
        await self._index.add(_member(appointment), appointment.at)

    async def remove(self, appointments: list[Appointment]) -> None:
        await self._index.remove([_member(appointment) for appointment in appointments])

    async def due(self, now: int) -> list[Appointment]:
        earliest = await self._index.part(DUE_AT_ONCE)
        return [Appointment(keys.address_of(member.split()[0]), int(at)) for member, at in earliest if at <= now]
