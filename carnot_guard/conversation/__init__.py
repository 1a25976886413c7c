"""A prompt in any provider's shape, as plain turns of text."""

from carnot_guard.conversation.blocks import text_of
from carnot_guard.conversation.edits import Edit, as_edits, moved_citations, with_edits
from carnot_guard.conversation.messages import read_conversation, read_turns
from carnot_guard.conversation.turns import Conversation, Prompt, Role, Turn

__all__ = [
    "Conversation",
    "Edit",
    "Prompt",
    "Role",
    "Turn",
    "as_edits",
    "moved_citations",
    "read_conversation",
    "read_turns",
    "text_of",
    "with_edits",
]
