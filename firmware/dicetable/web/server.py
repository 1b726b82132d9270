"""Runs the web server on a thread of its own, so that it can never hold up the table."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from aiohttp import web
from PIL.Image import Image

from dicetable.errors import DicetableError
from dicetable.referee.port import Remote, Snapshot
from dicetable.referee.wifi import NoWifi, Wifi
from dicetable.web import limits
from dicetable.web.access import Middleware, add_headers
from dicetable.web.keys import Keys
from dicetable.web.routes import all_routes
from dicetable.web.site import Site

_CLOSING_SECONDS = 1.0

# aiohttp's own reports quote the request, key included, and any stranger can provoke one.
_silent = logging.Logger("aiohttp", level=logging.CRITICAL + 1)


class WebServer:
    """Serves the pages and routes of one table.

    `virtual` adds the routes that put pictures under a virtual camera. `glass` gives the display
    as its driver drew it, in place of the image that the driver was handed.
    """

    def __init__(
        self,
        remote: Remote,
        *,
        data: Path,
        keys: Keys,
        host: str,
        port: int,
        virtual: bool = False,
        glass: Callable[[], Image] | None = None,
        wifi: Wifi | None = None,
    ) -> None:
        self._site = Site(remote, data, keys, virtual, glass, wifi or NoWifi())
        self._host = host
        self.port = port
        """Once the server has started, this is the port that was bound."""
        self._thread: threading.Thread | None = None
        self._closing = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None
        keys.subscribe(lambda: self._soon(self._site.connections.close_all))
        keys.passes.subscribe(lambda: self._soon(self._site.refresh))

    def start(self) -> None:
        """Returns when requests are being answered."""
        if self._thread is not None:
            return
        listener = _listen(self._host, self.port)
        self.port = listener.getsockname()[1]
        ready: Future[None] = Future()
        self._thread = threading.Thread(
            target=self._run, args=(listener, ready), name="web", daemon=True
        )
        self._thread.start()
        ready.result()

    def close(self) -> None:
        if self._thread is not None:
            self._soon(self._closing.set)
            self._thread.join(5 * _CLOSING_SECONDS)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _table_moved(self, snapshot: Snapshot) -> None:
        self._site.passes.follow(snapshot.view)
        self._site.mode_owner.follow(snapshot.view)
        # With nobody watching, a press need not even wake this thread.
        if self._site.feed.followed:
            self._soon(self._site.feed.wake)

    def _soon(self, work: Callable[[], object]) -> None:
        if self._loop is not None:
            with suppress(RuntimeError):  # The server has closed.
                self._loop.call_soon_threadsafe(work)

    def _run(self, listener: socket.socket, ready: Future[None]) -> None:
        try:
            with listener:
                asyncio.run(self._serve(listener, ready))
        except Exception as error:
            if ready.done():
                raise
            ready.set_exception(error)

    async def _serve(self, listener: socket.socket, ready: Future[None]) -> None:
        self._loop = asyncio.get_running_loop()
        runner = web.AppRunner(
            _application(self._site),
            access_log=None,
            logger=_silent,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=limits.IDLE_SECONDS,
            shutdown_timeout=_CLOSING_SECONDS,
        )
        await runner.setup()
        connect, connections = runner.server, self._site.connections
        assert connect is not None
        server = await self._loop.create_server(lambda: connections.receive(connect), sock=listener)
        self._site.remote.subscribe(self._table_moved)
        self._site.follow_table()
        ready.set_result(None)
        await self._closing.wait()
        server.close()
        connections.close_all()
        await runner.cleanup()
        self._site.workers.close()


def _application(site: Site) -> web.Application:
    application = web.Application()
    application.on_response_prepare.append(add_headers)
    middleware = Middleware(site)
    for route in all_routes(site.virtual):
        application.router.add_route(route.method, route.path, partial(middleware.handle, route))
    return application


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OverflowError as error:
        raise DicetableError(f"there is no port {port}: choose one from 1024 to 65535") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is in use: close the other program or choose another port"
        elif error.errno == errno.EACCES:
            cause = f"port {port} is reserved for the system: choose one from 1024 to 65535"
        else:
            cause = f"cannot listen on {host}: use 127.0.0.1, 0.0.0.0 or this machine's address"
        raise DicetableError(cause) from error
