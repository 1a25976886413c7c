"""Server-sent events whose data is JSON."""

import json
from collections.abc import Iterator

from carnot_guard.clients.protocols.base import Json

DONE = b"data: [DONE]\n\n"


class EventReader:
    """Takes the bytes of a stream, cut anywhere."""

    def __init__(self) -> None:
        self._line: list[bytes] = []
        self._data: list[bytes] = []
        self.saw_done = False
        """The stream ended with the mark that Chat Completions uses."""

    def read(self, chunk: bytes) -> Iterator[Json]:
        *ended, begun = chunk.split(b"\n")
        for end in ended:
            line, self._line = b"".join([*self._line, end]).rstrip(b"\r"), []
            if line.startswith(b"data:"):
                self._data.append(line[5:].strip())
            elif not line:
                data, self._data = b"\n".join(self._data), []
                if data == b"[DONE]":
                    self.saw_done = True
                elif data:
                    yield json.loads(data)
        self._line.append(begun)


def written(event: Json) -> bytes:
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n".encode()
