"""Which column holds what."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from carnot_guard.files.rows import column_key

# In order of preference. `answer` and `solution` come last, as beside a response they hold the reference.
# `user` comes late, as it often holds a name.
_PROMPTS = """messages conversation conversations contents prompt question instruction query problem user_message
    user_input user_prompt user_query user_question customer_message prompt_text question_text input_text input inputs
    prompts request message user human"""
_RESPONSES = """response completion model_response model_output model_answer assistant_message assistant_response
    assistant_reply ai_response bot_response llm_response llm_output response_text output_text generated_text output
    outputs reply generation prediction assistant ai bot answer solution"""
_IDS = "id custom_id row_id message_id request_id conversation_id chat_id uuid"
TRANSCRIPTS = ("messages", "conversation", "conversations", "contents")


@dataclass(frozen=True)
class Columns:
    """The user's names for columns, in place of the usual ones."""

    prompt: str | None = None
    response: str | None = None
    id: str | None = None
    triples: bool = False
    """Whether a row may hold a `right` and a `wrong` answer in place of a response."""

    @cached_property
    def prompts(self) -> list[str]:
        return _keys(self.prompt, _PROMPTS, "input", "inputs")

    @cached_property
    def responses(self) -> list[str]:
        return _keys(self.response, _RESPONSES, "output", "outputs")

    @cached_property
    def ids(self) -> list[str]:
        return _keys(self.id, _IDS)

    def present(self, keys: Collection[str]) -> tuple[list[str], str | None]:
        """The prompt columns among these, in order of preference, and the response column."""
        return _present(self, tuple(keys))

    def is_triple(self, keys: Collection[str]) -> bool:
        return self.triples and not self.response and "right" in keys and "wrong" in keys

    def missing(self, keys: Collection[str]) -> str | None:
        """What a row with these columns lacks, as a sentence; None if it can be read."""
        prompts, response = self.present(keys)
        prompt = prompts[0] if prompts else None
        # A transcript holds its own response. So may any column that the user names, if it is a list.
        answered = response or self.is_triple(keys)
        if not prompt:
            return _lacks("prompt", self.prompt, keys)
        if not answered and (self.response or not (prompt in TRANSCRIPTS or self.prompt)):
            return _lacks("response", self.response, keys)
        if self.id and not first_of(self.ids, keys):
            return _lacks("id", self.id, keys)
        return None


@lru_cache(maxsize=256)
def _present(columns: Columns, keys: tuple[str, ...]) -> tuple[list[str], str | None]:
    """Cached, as the rows of a file repeat the same names."""
    return [key for key in columns.prompts if key in keys], first_of(columns.responses, keys)


def first_of(wanted: Iterable[str], keys: Collection[str]) -> str | None:
    return next(filter(keys.__contains__, wanted), None)


def _keys(chosen: str | None, usual: str, *prefixes: str) -> list[str]:
    """The user's name for a column, or else the usual ones, also with prefixes as in `inputs.question`."""
    names = [chosen] if chosen else [prefix + name for prefix in ("", *prefixes) for name in usual.split()]
    return list(map(column_key, names))


def _lacks(role: str, chosen: str | None, keys: Collection[str]) -> str:
    found = ", ".join(key[:30] for key in list(keys)[:20] if key) or "none"
    if chosen:
        return f"no column {chosen!r} (found: {found})"
    return f"no {role} column (found: {found}); name it with --{role}-column"
