"""Every route. Each module lists its own, with the types of their bodies and answers."""

from collections.abc import Iterator
from functools import partial
from http import HTTPStatus

from dicetable.structs import replace
from dicetable.web.keys import Role
from dicetable.web.routes import (
    box,
    camera,
    catching_up,
    nights,
    pages,
    people,
    phones,
    play,
    show,
    tray,
)
from dicetable.web.routing import Route
from dicetable.web.site import RequestContext
from dicetable.web.wire import HttpError

ROUTES = tuple(
    route
    for module in (pages, play, catching_up, people, nights, camera, box, phones, show, tray)
    for route in module.routes
)


def all_routes(virtual: bool) -> Iterator[Route]:
    """Adds routes for the requests that match none, so that they too must show a key."""
    only_virtual = "only the virtual table has a tray like that: try `dicetable demo`"
    methods: dict[str, list[str]] = {}
    for route in ROUTES:
        methods.setdefault(route.path, []).append(route.method)
        if route in tray.routes and not virtual:
            refuse = partial(_refuse, HTTPStatus.NOT_FOUND, only_virtual)
            route = replace(route, handler=refuse, body=None)
        yield route
    for path, allowed in methods.items():
        wrong = f"this route takes {' or '.join(allowed)}"
        yield Route("*", path, partial(_refuse, HTTPStatus.METHOD_NOT_ALLOWED, wrong), Role.WATCH)
    unknown = "no such page or route: see docs/interfaces.md"
    yield Route("*", "/{all:(?s:.*)}", partial(_refuse, HTTPStatus.NOT_FOUND, unknown), Role.WATCH)


async def _refuse(status: HTTPStatus, message: str, _context: RequestContext) -> None:
    raise HttpError(status, message)
