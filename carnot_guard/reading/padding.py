"""A question that comes with documents stands before them or after them, so only its ends are read as a question."""

import re

from carnot_guard import limits

ENDS, _REQUEST = 1_500, 400
"""How many characters at each end of a long turn may hold its instructions, and what it asks for."""
_OF_A_PARAGRAPH = 200
_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789")
_LAYS_OUT = (" | ", '": ', "': ")
_OPERATION = re.compile(r"[0-9] ?(?:[+*×÷^x]|times|plus|minus|divided by) ?[$(]?[0-9]")


def is_padded(question: str) -> bool:
    """Whether it comes with documents or a table, unlike a question that is a long calculation or a long list."""
    if len(question) <= 3 * _REQUEST:
        return False
    if len(question) > limits.CALCULATION_CHARACTERS:
        return True
    middle = question[len(question) // 2 :][:_REQUEST]
    is_prose = len(middle.encode(errors="replace").translate(None, _NOT_DIGITS)) < len(middle) // 8
    is_a_document = is_prose or any(middle.count(sign) > 3 for sign in _LAYS_OUT)
    return is_a_document and (len(question) > 4 * ENDS or not _OPERATION.search(question, _REQUEST))


def ends(text: str, head: int = ENDS, tail: int = ENDS) -> str:
    """The start and end of a long text, cut at spaces."""
    if len(text) <= head + tail:
        return text
    return f"{text[:head].rpartition(' ')[0]} …\n… {text[-tail:].partition(' ')[2]}"


def request_in(question: str) -> str:
    """The whole lines at each end. A paragraph that runs on is likely a document, so less of it is taken."""
    head = len(question[:_REQUEST].rpartition("\n")[0])
    tail = len(question[-_REQUEST:].partition("\n")[2])
    return ends(question, min(head + _OF_A_PARAGRAPH, _REQUEST), min(tail + _OF_A_PARAGRAPH, _REQUEST))
