"""Server-sent events whose data is JSON."""

import json
from collections.abc import Iterator

from carnot_guard.clients.protocols.base import Json

DONE = b"data: [DONE]\n\n"


class _Received(Json):
    """An event with the JSON that it came as. Most go out unchanged, and an edited copy is a plain dict."""

    __slots__ = ("data",)
    data: bytes


class EventReader:
    """Takes the bytes of a stream, cut anywhere."""

    def __init__(self) -> None:
        self._line: list[bytes] = []
        self._data: list[bytes] = []
        self.saw_done = False
        """The stream ended with the mark that Chat Completions uses."""

    def read(self, chunk: bytes) -> Iterator[Json]:
        *lines, begun = chunk.split(b"\n")
        if lines:
            lines[0], self._line = b"".join([*self._line, lines[0]]), []
        self._line.append(begun)
        for line in lines:
            if line.startswith(b"data:"):
                self._data.append(line[5:].strip())
            elif not line.rstrip(b"\r"):
                data, self._data = b" ".join(self._data).strip(), []
                if data == b"[DONE]":
                    self.saw_done = True
                elif data:
                    event = _Received(json.loads(data))
                    event.data = data
                    yield event


def written(event: Json) -> bytes:
    name = f"event: {event['type']}\n".encode() if "type" in event else b""
    data = event.data if isinstance(event, _Received) else json.dumps(event).encode()
    return b"%bdata: %b\n\n" % (name, data)
