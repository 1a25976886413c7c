"""All that the model was given, as documents to look figures up in."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from carnot_guard.conversation import Conversation, Turn
from carnot_guard.lazy import lazy
from carnot_guard.sources.document import LONG, SHORT, Document, Mention
from carnot_guard.sources.long_document import LongDocument

_NUMBER = re.compile(r"\d[\d.,:/-]*")
_DIGIT = re.compile("[0-9]")
_recent = lru_cache(maxsize=512)(Document)


def document_of(name: str, role: str, text: str, decimal_mark: str | None) -> Document:
    """Recent documents are kept, so that each turn of a conversation pays only for its new text."""
    is_kept = len(text) >= SHORT or name != "question"
    make = LongDocument if len(text) >= LONG else _recent if is_kept else Document
    return make(name, role, text, decimal_mark)


class Sources:
    def __init__(self, conversation: Conversation, extra: Sequence[str] = (), decimal_mark: str | None = None) -> None:
        self.conversation, self._extra, self._mark = conversation, extra, decimal_mark

    @lazy
    def question(self) -> Document:
        return document_of("question", "user", self.conversation.question, self._mark)

    @lazy
    def results(self) -> list[Document]:
        """What the tools returned for this question."""
        return [self._document(turn) for turn in self.conversation.after if turn.role == "tool"]

    @lazy
    def documents(self) -> list[Document]:
        """The likeliest source of a figure comes first: the tools' results, the question, and then back in time."""
        conversation = self.conversation
        if not (conversation.before or conversation.after or self._extra):
            return [self.question]
        extra = [document_of(f"sources[{at}]", "source", text, self._mark) for at, text in enumerate(self._extra)]
        said = [turn for turn in conversation.before + conversation.after if turn.text]
        earlier = [
            self._document(turn) for turn in said[::-1] if not (turn.role == "tool" and turn in conversation.after)
        ]
        calls = "\n".join(turn.call for turn in conversation.before + conversation.after if turn.call)
        arguments = [Document("tool call", "assistant", calls, ".")] if calls else []
        return [*self.results[::-1], *extra, self.question, *earlier, *arguments]

    @lazy
    def have_figures(self) -> bool:
        """A tool's rows can be counted, even with no digit in them."""
        return bool(self.results) or any(_DIGIT.search(document.text) for document in self.documents)

    @lazy
    def supply_figures(self) -> bool:
        """Whether there are figures to report from: a tool's, or several in a document. One in passing is not that."""
        given = (document for document in self.documents if document.role != "assistant")
        return any(
            next(islice(_NUMBER.finditer(d.text), 0 if d.role in ("tool", "source") else 1, None), None) for d in given
        )

    @lazy
    def are_structured(self) -> bool:
        return any(document.is_structured for document in self.documents)

    def between(self, low: float, high: float) -> Iterator[Mention]:
        """The numbers whose digits, as written, are in a range."""
        for document in self.documents:
            yield from document.between(low, high)

    def exactly(self, digits: str, face: float) -> Iterator[Mention]:
        """The numbers that are written with these digits, with or without separators and closing zeros."""
        for document in self.documents:
            yield from document.exactly(digits, face)

    def verbatim(self, written: str, face: float) -> Iterator[Mention]:
        """Where a figure that is not a plain number, such as 3 1/2, stands letter for letter."""
        for document in self.documents:
            if (start := document.text.find(written)) >= 0:
                yield Mention(face, start, start + len(written), document)

    def _document(self, turn: Turn) -> Document:
        name = f"tool {turn.call.partition(' ')[0]}".strip() if turn.role == "tool" else turn.role
        return document_of(name, turn.role, turn.text, self._mark)
