"""Calls a route as its signature declares: `async def route(context, body: B) -> Answer`.

The body is read and checked before the call, and a typed answer is sent as JSON. A route that
takes a file has no `body`, and one that sends a file returns the response itself. One that makes
its own JSON response returns `Annotated[web.Response, Answer]`.
"""

from functools import cache, partial
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from aiohttp import web

from dicetable.web.bodies import read_body
from dicetable.web.schema.bodies import Body
from dicetable.web.site import RequestContext, Route

_LONGEST_REPEAT_KEY = 100


@cache
def declared_types(route: Route) -> tuple[type[Body] | None, Any]:
    """The types of the route's body and of its answer."""
    hints = get_type_hints(route.func if isinstance(route, partial) else route, include_extras=True)
    answer = hints["return"]
    return hints.get("body"), get_args(answer)[1] if get_origin(answer) is Annotated else answer


async def call(route: Route, context: RequestContext) -> web.StreamResponse:
    shape, request = declared_types(route)[0], context.request
    if shape is None:
        answer = await route(context)
    else:
        work = partial(route, context, await read_body(request, shape))
        if repeat_key := request.headers.get("Idempotency-Key", "")[:_LONGEST_REPEAT_KEY]:
            who = context.role, context.guest, request.path, repeat_key
            answer = await context.site.repeats.once(who, work)
        else:
            answer = await work()
    return answer if isinstance(answer, web.StreamResponse) else web.json_response(answer)
