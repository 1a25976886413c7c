"""`CarnotGuardrail`: the guard in a LiteLLM proxy, for Chat Completions, Responses and Messages."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Any
from urllib.parse import urlsplit

from litellm.exceptions import GuardrailRaisedException
from litellm.integrations.custom_guardrail import CustomGuardrail
from litellm.types.guardrails import GuardrailEventHooks
from litellm.types.llms.openai import BaseLiteLLMOpenAIResponseObject
from litellm.types.utils import ModelResponseStream

from carnot_guard.clients import sse
from carnot_guard.clients.exchange import Events, Exchange, protocol_at
from carnot_guard.clients.protocols.base import Json, Protocol
from carnot_guard.clients.protocols.chat import ChatCompletions
from carnot_guard.clients.protocols.messages import Messages
from carnot_guard.clients.protocols.responses import Responses
from carnot_guard.modes import AWAITING
from carnot_guard.policy.errors import VerificationError
from carnot_guard.policy.settings import Settings
from carnot_guard.sinks import JsonlSink

_ROUTES: dict[type[Protocol], Any] = {
    ChatCompletions: "acompletion",
    Responses: "aresponses",
    Messages: "anthropic_messages",
}
_OF_ONE_CALL = ("litellm_call_id", "litellm_logging_obj")
_STREAM_HOOK = "async_post_call_streaming_iterator_hook"


class CarnotGuardrail(CustomGuardrail):
    """Its options go under `carnot` in the proxy's YAML: those of `Guard`, and `log`, the path of a score log."""

    def __init__(self, carnot: Mapping[str, Any] | None = None, **litellm_params: Any) -> None:
        # Under a key of their own, since LiteLLM fills `model` and `threshold` with other guardrails' defaults.
        options = dict(carnot or {})
        if path := options.pop("log", None):
            options["sinks"] = [*options.get("sinks", ()), JsonlSink(path)]
        self._settings = Settings(**options)
        super().__init__(**{**litellm_params, "supported_event_hooks": [GuardrailEventHooks.post_call]})

    def __init_subclass__(cls, **options: Any) -> None:
        """The proxy looks for the stream hook in a class's own `__dict__`, and would never call an inherited one."""
        super().__init_subclass__(**options)
        setattr(cls, _STREAM_HOOK, getattr(cls, _STREAM_HOOK))

    async def async_post_call_success_deployment_hook(self, request_data: Json, response: Any, call_type: Any) -> None:
        """Does nothing. By default it would run the guard again, beneath the router and on the guard's own retries."""

    async def async_post_call_success_hook(self, data: Json, user_api_key_dict: Any, response: Any) -> Any:
        # The proxy also calls this with the sum of a stream, which has been judged and has gone out.
        exchange = None if data.get("stream") else self._exchange(data)
        if exchange is None:
            return response

        async def ask(request: Json) -> Json:
            return _as_json(await _route(request, exchange.protocol, user_api_key_dict))

        try:
            reply = await exchange.reply(_as_json(response), ask)
        except VerificationError as error:
            raise self._refusal(error) from None
        if isinstance(response, dict):
            return reply
        guarded = type(response)(**reply)
        guarded._hidden_params = response._hidden_params  # the proxy's response headers come from these
        return guarded

    async def async_post_call_streaming_iterator_hook(
        self, user_api_key_dict: Any, response: Any, request_data: Json
    ) -> AsyncGenerator[Any, None]:
        exchange = self._exchange(request_data)
        if exchange is None:
            async for chunk in response:
                yield chunk
            return

        async def ask(request: Json) -> Events:
            async with aclosing(_events(await _route(request, exchange.protocol, user_api_key_dict))) as events:
                async for event in events:
                    yield event

        try:
            async with aclosing(exchange.events(_events(response), ask)) as batches:
                async for events in batches:
                    for event in events:
                        yield _as_chunk(event, exchange.protocol)
        except VerificationError as error:
            raise self._refusal(error) from None

    def _exchange(self, data: Json) -> Exchange | None:
        protocol = protocol_at(urlsplit((data.get("proxy_server_request") or {}).get("url", "")).path)
        if protocol is None:
            return None
        # A pass-through request never met the router, so a retry would have no way to the same provider.
        is_routed = getattr(data.get("litellm_logging_obj"), "call_type", None) != "pass_through_endpoint"
        try:
            return Exchange(self._settings, protocol, data, AWAITING, can_retry=is_routed)
        except ValueError as error:
            raise self._refusal(error) from None

    def _refusal(self, error: Exception) -> Any:
        """A 400, which clients do not retry. In a stream that has begun, the proxy sends it as an error event."""
        is_verdict = isinstance(error, VerificationError)
        return GuardrailRaisedException(
            self.guardrail_name, str(error), should_wrap_with_default_message=False, blocked_content=is_verdict
        )


async def _route(request: Json, protocol: Protocol, key: Any) -> Any:
    """Sends a retry as the proxy sent the request. It keeps the metadata, so its cost goes to the same key."""
    from litellm.proxy import proxy_server
    from litellm.proxy.route_llm_request import route_request

    data = {name: value for name, value in request.items() if name not in _OF_ONE_CALL}
    data |= {name: dict(data[name]) for name in ("metadata", "litellm_metadata") if data.get(name)}
    data["cache"] = {"no-cache": True, "no-store": True}  # a sample repeats the request
    route = _ROUTES[type(protocol)]
    return await (await route_request(data, proxy_server.llm_router, proxy_server.user_model, route, key))


async def _events(stream: Any) -> Events:
    reader = sse.EventReader()
    try:
        async for chunk in stream:
            if isinstance(chunk, bytes | str):
                for event in reader.read(chunk.encode() if isinstance(chunk, str) else chunk):
                    yield event
            else:
                yield _as_json(chunk)
    finally:
        if hasattr(stream, "aclose"):
            await stream.aclose()


def _as_json(value: Any) -> Json:
    return dict(value if isinstance(value, dict) else value.model_dump(mode="json", exclude_none=True))


def _as_chunk(event: Json, protocol: Protocol) -> Any:
    """An event in the type that the proxy and later guardrails expect for its endpoint."""
    if isinstance(protocol, Messages):
        return sse.written(event)
    if isinstance(protocol, ChatCompletions):
        return ModelResponseStream(**event)
    return BaseLiteLLMOpenAIResponseObject(**event)
