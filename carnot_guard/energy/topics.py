"""What a question is about, what it asks for and whether it is an exercise, as far as single words can tell."""

import re
from collections.abc import Iterable

from carnot_guard.case import Case
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text

_WORDS = {
    "total": "total altogether together combined",
    "left": "left remaining remain remains remainder rest leftover",
    "more": "more longer farther older faster taller heavier",
    "fewer": "fewer less younger shorter cheaper slower",
    "difference": "difference",
    "each": "each per every apiece",
    "average": "average mean expected rate",
    "share": "percent percentage probability fraction ratio chance",
    "profit": "profit save saves savings",
    "enough": "need needs needed must should can could buy order require required fit afford full whole least",
    "rounding": "round rounded nearest approximately estimate decimal",
    "age": "old age ages ago",
    "start": "initially originally start started beginning begin original",
    "same": "same equal equally evenly",
    "sequence": "first second third next last",
    "return": "back returns round-trip",
    "pair": "pair pairs both couple",
    "exception": "only but except not",
    "increase": "increase increases increased raise tip",
    "discount": "discount discounted off coupon sale",
    "speed": "speed mph",
    "minute": "minute minutes",
    "hour": "hour hours hourly",
    "day": "day daily",
    "week": "week weeks weekly",
    "month": "month months monthly",
    "year": "year years yearly annual annually",
}
_TOPIC_OF = {word: topic for topic, names in _WORDS.items() for word in names.split()}
_CUES = frozenset(_TOPIC_OF)
_MEASURES = words("times days degrees points calories percent square cubic units more fewer less total of")
_ENGLISH = words("the is of what what's for at and to with from you")
_SHORTEST_STORY = 90
"""In bytes, which measure Chinese and English more alike than characters do."""
_CHARACTERS = words("he she his her him they their them")
_OWN_VOICE = words(
    "i i'm i've i'd my me we we're we've our us "
    "customer client budget invoice refund revenue tenant payroll subscription headcount user prorated vat "
    "ich wir mein meine unser unsere je j'ai nous mon notre nos yo mi mis tengo nuestro nuestra я мы мой наш"
)
_SPECIALIST = words(
    "integer integers digit digits prime divisor divisors divisible ways probability odds likelihood distinct "
    "arrangements polynomial triangle polygon circle radius sphere compounded dividend dividends bond bonds equity "
    "portfolio yield asset assets annuity depreciation patient presents dose mg"
)
"""Such a question is solved by a formula or an argument, not by working through its numbers."""
_HOW_MANY = re.compile("wie ?(?:viel|hoch|lang|alt)|cuánt|cuál|combien|quel|сколько|како[вй]|多少|几|何|いく")
"""In the other languages whose first person we know."""
_FUNCTION = k.pattern("[FUNCTION CONSTANT MODULO]")
_OWN_VOICE_UNSPACED = re.compile("[我私]|弊社|当社")


class Topics:
    __slots__ = ("asked", "asks_how_many", "counts_things", "is_english", "is_exercise", "named")

    def __init__(self, case: Case) -> None:
        question, question_words = case.exchange.question.text, case.exchange.question.vocabulary
        self.named = {_TOPIC_OF[word] for word in _CUES & question_words}
        """Anywhere in the question."""
        ask = _ask(question, question_words)
        self.asked = {_TOPIC_OF[word] for word in _CUES.intersection(ask)}
        """In the words that ask, such as "how many are left"."""
        thing = next((word for word in ask[2:5] if word not in ("more", "fewer", "less", "total")), "of")
        self.asks_how_many = ask[:2] == ["how", "many"]
        self.counts_things = self.asks_how_many and thing not in UNITS and thing not in _MEASURES
        self.is_english = is_english(question_words)
        self.is_exercise = _is_exercise(case, ask)
        """A story about other people, as in a textbook, unlike a question about the asker's own figures."""


def is_english(tokens: Iterable[str]) -> bool:
    return not _ENGLISH.isdisjoint(tokens)


def _is_exercise(case: Case, ask: list[str]) -> bool:
    question, used = case.exchange.question.text, case.exchange.question.vocabulary
    raw = question.raw
    asks_how = ask[:1] == ["how"] or (not is_english(used) and _HOW_MANY.search(question.lower) is not None)
    is_a_story = (asks_how or not _CHARACTERS.isdisjoint(used)) and len(raw.encode(errors="ignore")) >= _SHORTEST_STORY
    is_own = not _OWN_VOICE.isdisjoint(used) or (not raw.isascii() and _OWN_VOICE_UNSPACED.search(raw))
    has_latex = raw.count("$") != question.plain.count("$")
    is_specialist = has_latex or not _SPECIALIST.isdisjoint(used) or _FUNCTION.search(case.exchange.reply.kinds)
    return is_a_story and not is_own and not is_specialist


def _ask(question: Text, question_words: frozenset[str]) -> list[str]:
    tokens = question.words
    stop = tokens.index("?") if "?" in question_words else question.count - 1
    sentence = tokens[question.kinds.rfind(k.STOP, 0, stop) + 1 : stop]
    for opener in ("how", "what", "calculate", "find"):
        if opener in sentence:
            return sentence[sentence.index(opener) :]
    return sentence
