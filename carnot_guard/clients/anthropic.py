"""Guards an Anthropic client, as one of the SDK's own middleware."""

from copy import copy
from typing import Any, TypeVar, cast

import anthropic

from carnot_guard.clients.exchange import Exchange, protocol_at
from carnot_guard.clients.http import HttpExchange, for_another_body
from carnot_guard.clients.protocols.base import Json
from carnot_guard.modes import AWAITING, BLOCKING, Mode, finish
from carnot_guard.policy.settings import Settings

Client = TypeVar("Client")


def guard_anthropic(client: Client, settings: Settings) -> Client:
    if not hasattr(client, "with_middleware"):
        raise TypeError(f"anthropic {anthropic.__version__} cannot be guarded: install `carnot-guard[clients]`")

    class Guarding(anthropic.Middleware):
        def handle(self, request: Any, call_next: Any) -> Any:
            return finish(_guarded(request, call_next, settings, BLOCKING, client))

        async def handle_async(self, request: Any, call_next: Any) -> Any:
            return await _guarded(request, call_next, settings, AWAITING, client)

    return cast("Client", client.with_middleware(Guarding()))


async def _guarded(request: Any, call_next: Any, settings: Settings, mode: Mode, client: Any) -> Any:
    protocol = protocol_at(request.path) if request.method.upper() == "POST" else None
    if protocol is None:
        return await mode.result(call_next(request))
    exchange = Exchange(settings, protocol, request.json, mode)

    async def send(body: Json) -> Any:
        headers = dict(for_another_body(request.headers.items()))
        return (await mode.result(call_next(request.copy(body=body, headers=headers)))).http_response

    http = HttpExchange(exchange, send, mode, client)
    response = copy(await mode.result(call_next(request)))
    response.http_response = await http.respond(response.http_response)
    response._parsed_by_type = {}  # middleware further in may have parsed the unguarded reply
    return response
