"""Joins a retry to the text that has already gone out, without what the model says again."""

import re

from carnot_guard.results import Fix

_WORD = re.compile(r"[\u0e00-\u0eff\u2e80-\u9fff]|[^\s\u0e00-\u0eff\u2e80-\u9fff]+")
_DECORATION = '*_#"“”.…'
_CLOSE = 12
"""A repeat is looked for among this many of the last words sent."""
_TELLING = 3
"""So many words in a row are no coincidence, wherever they stand in the retry."""


def seam(sent: str, gap: str, retry: str) -> Fix:
    """The edit that makes `retry` follow on from `sent`. `gap` is the white space that came next the first time."""
    if retry.startswith(sent) and not (sent[-1:].isascii() and retry[len(sent) : len(sent) + 1].isalnum()):
        return Fix(stated=sent, corrected="", span=(0, len(sent)))
    found = list(_WORD.finditer(retry))
    old, new = [_plain(word) for word in _WORD.findall(sent)], [_plain(word[0]) for word in found]
    if repeated := _past_the_last_words(old, new):
        end, joint = found[repeated - 1].end(), ""
    else:
        fresh = _past_repeated_sentences(old, new, found)
        end = found[fresh].start() if fresh < len(found) else len(retry)
        is_new_sentence = sent[-1:].islower() and "\n" not in gap and retry[end : end + 1].isupper()
        joint = "…\n\n" if is_new_sentence else gap
    return Fix(stated=retry[:end], corrected=joint, span=(0, end))


def _past_the_last_words(old: list[str], new: list[str]) -> int:
    """How many words of the retry to drop, so that it goes on after its copy of the last words sent."""
    best, best_length = 0, 0
    for stop in range(1, len(new) + 1):
        length = 0
        while length < min(stop, len(old), _CLOSE) and new[stop - 1 - length] == old[-1 - length]:
            length += 1
        if length > best_length and (length == stop or length >= _TELLING):
            best, best_length = stop, length
    return best


def _past_repeated_sentences(old: list[str], new: list[str], found: list[re.Match[str]]) -> int:
    """How many words open both texts, counted to the end of a sentence or a line."""
    count = 0
    for position, (ours, theirs) in enumerate(zip(old, new, strict=False)):
        if ours != theirs:
            break
        word = found[position]
        if word[0].endswith((".", "!", "?")) or word.string.startswith("\n", word.end()):
            count = position + 1
    return count


def _plain(word: str) -> str:
    return word.strip(_DECORATION).lower() or word
