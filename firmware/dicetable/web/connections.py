"""Counts connections, so that people without a key can never crowd out people with one."""

import asyncio
from collections.abc import Callable

from aiohttp.web import RequestHandler

from dicetable.web import limits
from dicetable.web.keys import Role
from dicetable.web.refusal import busy


class ConnectionLimiter:
    """A connection is a stranger until it shows a key, and a guest from then on."""

    def __init__(self) -> None:
        self._strangers: dict[RequestHandler, asyncio.TimerHandle] = {}
        self._guests: dict[RequestHandler, Role] = {}

    def receive(self, connect: Callable[[], RequestHandler]) -> RequestHandler:
        """A new connection. When the porch is full, whoever has stood there longest goes."""
        if len(self._strangers) >= limits.STRANGERS:
            self._turn_away(next(iter(self._strangers)))
        connection = connect()
        self.show_out(connection)
        return connection

    def admit(self, connection: RequestHandler, role: Role) -> None:
        if connection in self._guests:
            return
        self._guests = {guest: key for guest, key in self._guests.items() if guest.transport}
        if list(self._guests.values()).count(role) >= limits.CONNECTIONS:
            raise busy("connections")
        if timer := self._strangers.pop(connection, None):
            timer.cancel()
        self._guests[connection] = role

    def show_out(self, connection: RequestHandler) -> None:
        """Makes it a stranger, with a few seconds to show a key."""
        self._guests.pop(connection, None)
        self._strangers[connection] = asyncio.get_running_loop().call_later(
            limits.STRANGER_SECONDS, self._turn_away, connection
        )

    def close_all(self) -> None:
        """Cuts off every guest, whatever they are in the middle of."""
        for guest in self._guests:
            hang_up(guest)
        self._guests.clear()

    def _turn_away(self, connection: RequestHandler) -> None:
        self._strangers.pop(connection).cancel()
        # One that arrived in this very turn of the loop has no socket to close until the next.
        asyncio.get_running_loop().call_soon(hang_up, connection)


def hang_up(connection: RequestHandler) -> None:
    """Drops unsent data too: a polite close would wait for a phone that is not listening."""
    if connection.transport is not None:
        connection.transport.abort()
