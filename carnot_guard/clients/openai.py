"""Guards an OpenAI client.

The SDK has no middleware. A guarded client is a copy whose class overrides `_send_request`, the one method that
every call goes through. `with_options` copies the class, so the guard survives even a new `http_client`.
"""

import json
from typing import Any, TypeVar, cast

import openai

from carnot_guard.clients.exchange import Exchange, protocol_at
from carnot_guard.clients.http import HttpExchange, for_another_body
from carnot_guard.clients.protocols.base import Json
from carnot_guard.modes import AWAITING, BLOCKING, finish
from carnot_guard.policy.settings import Settings

Client = TypeVar("Client")


def guard_openai(client: Client, settings: Settings) -> Client:
    base: Any = type(client)
    if not hasattr(base, "_send_request"):
        raise TypeError(f"openai {openai.__version__} cannot be guarded: install `carnot-guard[clients]`")
    mode = AWAITING if isinstance(client, openai.AsyncOpenAI) else BLOCKING

    async def send_guarded(self: Any, request: Any, **options: Any) -> Any:
        async def send(request: Any) -> Any:
            return await mode.result(base._send_request(self, request, **options))

        protocol = protocol_at(request.url.path) if request.method == "POST" else None
        if protocol is None:
            return await send(request)
        exchange = Exchange(settings, protocol, json.loads(request.content), mode)
        http = HttpExchange(exchange, lambda body: send(_with_body(request, body)), mode, self)
        return await http.respond(await send(request))

    def send_blocking(self: Any, request: Any, **options: Any) -> Any:
        return finish(send_guarded(self, request, **options))

    guarded = cast("Any", client).with_options()
    guarded.__class__ = type(
        base.__name__, (base,), {"_send_request": send_guarded if mode.is_async else send_blocking}
    )
    return cast("Client", guarded)


def _with_body(request: Any, body: Json) -> Any:
    headers = for_another_body(request.headers.multi_items())
    content = json.dumps(body).encode()
    return type(request)(request.method, request.url, headers=headers, content=content, extensions=request.extensions)
