"""A question as a bag of hashed features: its words, word pairs and symbols, and its outline."""

import re
import string
import unicodedata
from functools import cache, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from carnot_guard.routing.cues import CUES, OPENERS

BUCKETS = 1 << 16
MARK = 0.4
"""How much each feature of the outline counts, whatever the length of the prompt."""
END = 1000
"""Characters read at each end of a long prompt. The ask stands at one of them, around the documents."""

_CUE_OF_WORD = {word.encode(): cue for cue, words in enumerate(CUES.values()) for word in words.split()}
_CUE_WORDS = frozenset(_CUE_OF_WORD)
_OPENERS = frozenset(OPENERS.encode().split())
_NUMBER_WORDS, _HOW_MUCH, _COMPUTE = map(list(CUES).index, ("number", "how much", "compute"))

_PUNCTUATION = string.punctuation.encode()
_WORDS_ONLY = bytes.maketrans(_PUNCTUATION + b"123456789", b" " * len(_PUNCTUATION) + b"0" * 9)
_NOT_SYMBOLS = bytes(set(range(256)) - set(_PUNCTUATION + b"\n"))
_NUMBER = re.compile(rb"([0-9][0-9]*(?:[.,][0-9]+)*)(:[0-5][0-9]|(?:st|nd|rd|th|s| ?[ap]m)\b)?")
_DIGIT = re.compile("[0-9０-９]")
_SENTENCE_END = re.compile(r"[.!。](?!\d)")
_LEAST_WRAPPED = 150
_YEARS = frozenset(b"%d" % year for year in range(1600, 2100)) - {b"2000"}
_FIRST, _LAST = 0x5BD1, 0xE995  # these set a word's hash apart when it opens or closes the question


def features_of(question: str) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The buckets that the question fills, and how much goes into each."""
    text = _plain(question)
    # Digits all become 0, and runs of them shrink, which leaves a number's rough size.
    words = text.translate(_WORDS_ONLY).replace(b"00", b"0").replace(b"00", b"0").split() or [b""]
    hashes = list(map(crc32, words))
    bag = {*hashes, *map(crc32, words[1:], hashes), *text.rstrip(b"?.!").translate(None, _NOT_SYMBOLS)}
    marks = [hashes[0] ^ _FIRST, crc32(b" ".join(words[:2]), _FIRST), hashes[-1] ^ _LAST, *_outline(text, words)]
    buckets = np.array([*marks, *bag], np.intp)
    buckets &= BUCKETS - 1
    return buckets, _amounts(len(marks), len(bag))


def gist_of(prompt: str) -> str | None:
    """A prompt without its instructions: the sentences that hold a digit or ask. None if it has no question to find."""
    text = _ends(prompt, 4 * END)
    if len(text) < _LEAST_WRAPPED or not ("?" in text or "？" in text) or not _DIGIT.search(text):
        return None
    sentences = _SENTENCE_END.sub("\n", text.replace("？", "?").replace("?", "?\n")).split("\n")
    return " ".join([sentence for sentence in sentences if "?" in sentence or _DIGIT.search(sentence)])


def _plain(question: str) -> bytes:
    """In lower case, since case tells one data set from another and says nothing of the domain."""
    text = _ends(question)
    if not text.isascii():
        text = " ".join(_unspaced().split(_ends(unicodedata.normalize("NFKC", text)))).lower()
    return text.encode(errors="replace").lower().strip().replace(b"\r", b"")


def _ends(text: str, end: int = END) -> str:
    return text if len(text) <= 2 * end + 1 else f"{text[:end]}\n{text[-end:]}"


@cache
def _unspaced() -> re.Pattern[str]:
    """What is a word though no space surrounds it: a Chinese or Japanese cue or character, or a symbol."""
    cues = sorted(word for words in CUES.values() for word in words.split() if word >= "\u3040" and len(word) > 1)
    return re.compile(rf"(?=[^\0-\x7fà-\u1fff])({'|'.join(cues)}|[^\uac00-\ud7a3])")


def _outline(text: bytes, words: list[bytes]) -> list[int]:
    """Counts of numbers and cues, alone and in pairs: "how many" is arithmetic only beside figures to work on."""
    cues = sorted(map(_CUE_OF_WORD.__getitem__, _CUE_WORDS.intersection(words)))
    numbers = _NUMBER.findall(text)
    amounts = len([number for number, date_or_time in numbers if not date_or_time and number not in _YEARS])
    length = len(words).bit_length()
    # Short questions often come with no question mark, so only a long prompt's is telling.
    ends_asking = length > 4 and b"?" in text[-120:]
    figures, dates = min(amounts + cues.count(_NUMBER_WORDS), 3), min(len(numbers) - amounts, 3)
    asks = _HOW_MUCH in cues or _COMPUTE in cues
    return _form(length, figures, dates, asks, words[0] in _OPENERS, ends_asking) + _cues(bytes(cues), figures, asks)


def _hashes(*features: tuple[str | int, ...]) -> list[int]:
    return [crc32(repr(feature).encode()) for feature in features]


@cache
def _form(length: int, figures: int, dates: int, asks: bool, opens_asking: bool, ends_asking: bool) -> list[int]:
    length = min(length, 8)
    return _hashes(
        ("figures", figures),
        ("figures asked about", figures, asks),
        ("length", length, figures, asks),
        ("dates", dates, figures),
        ("ending", ends_asking, figures),
        ("opening", opens_asking, length, figures > 1),
    )


@lru_cache(maxsize=4096)
def _cues(cues: bytes, figures: int, asks: bool) -> list[int]:
    return [mark for cue in set(cues) for mark in _cue(cue, min(cues.count(cue), 3), figures, asks)]


@cache
def _cue(cue: int, count: int, figures: int, asks: bool) -> list[int]:
    steps = [("cue", cue, step) for step in range(count)]
    return _hashes(("cue with figures", cue, figures), ("cue asked about", cue, figures > 1, asks), *steps)


@lru_cache(maxsize=1024)
def _amounts(marks: int, bag: int) -> NDArray[np.float32]:
    """The bag is scaled to a fixed length, so that a long prompt's words do not drown its outline."""
    return np.repeat(np.array([MARK, 1.5 * bag**-0.5], np.float32), [marks, bag])
