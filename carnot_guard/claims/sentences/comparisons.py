"""A sentence says which of two figures is the larger: "7.12 is larger than 7.8", "increased from 131 to 118"."""

from collections.abc import Iterator

from carnot_guard.claims.claim import Finding
from carnot_guard.claims.sentences.changes import FROM_TO, UNIT, ends_of
from carnot_guard.claims.sentences.sentences import BREAK, HEDGE, is_in_a_calculation, noun_of, sentences_with
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Found, Sentence, Wording, one_of

COMPARES = words("than > <")
_LARGER, _SMALLER = words("larger greater bigger higher more >"), words("smaller less lower fewer <")
_STATES = words("is are was were > <")
_NOUN = "((?! is | are | was | were) _)?"
_COMPARISON = Wording(
    f"""<a:figure> {_NOUN} (is | are | was | were)
        (much | far | slightly | clearly | still | indeed | actually)?
        {one_of((_LARGER | _SMALLER) - COMPARES)} than (?= <b:figure>)""",
    f"<a:figure> {_NOUN} (> | <) (?= <b:figure>)",
)
_OPENS_A_CLAUSE = Wording(
    "(^ (- | '*')? | , | : | ; | so | since | because | as | and | but | yes | therefore | thus | hence | that | —) $"
)
_CLOSES_A_CLAUSE = Wording("<:figure> _? ($ | , | ')' | — | and | so | because | since | by | ✓)")
_TESTS = words(
    "if whether when unless until while check checking test testing try verify suppose assume would need must not no "
    "false condition else becomes gives yields implies get inequality contradiction"
)
_OTHER_ORDERS = any_of(r"version|release|semver|python|rank|seed|priority|string|lexico|alphabet|chapter|section|verse")

_RISES = cues.RISE - words("more higher")
_FALLS = cues.FALL - words("less fewer lower")
FROM, _MOVING = words("from"), _RISES | _FALLS
_MOVES = one_of(_MOVING)
_DEGREE = f"(by? {HEDGE} <:figure> _{{0,2}} | slightly | sharply | significantly | steadily)?"
_DIRECTION = Wording(
    f"{_MOVES} {_DEGREE} {BREAK}? {FROM_TO}",
    f"{_MOVES} {_DEGREE} to {HEDGE} <new:figure> {UNIT} ,? from {HEDGE} <old:figure>",
    f"<new:figure> {UNIT} {BREAK} (up | down) {_DEGREE} from {HEDGE} <old:figure>",
)
_COUNTS_OR_MOVES = words(
    "count counts counting add adding round rounded rounds work working move moved place position spot gauge"
)
_BELOW_ZERO = words("loss losses deficit negative below minus under debt bc bce")
_PER = words("a an per / each")


def comparisons(exchange: Exchange) -> Iterator[Finding]:
    for sentence in sentences_with(exchange, COMPARES, _STATES):
        for found in _COMPARISON.find_all(sentence):
            a, b = found["a"], found["b"]
            if noun_of(a) == noun_of(b) and _is_asserted(found) and _are_comparable(exchange, sentence, a, b):
                yield _compared(found, a, b)


def _compared(found: Found, a: Figure, b: Figure) -> Finding:
    """What is right or wrong is the word or sign that compares."""
    text, is_larger = found.sentence.text, a.value > b.value
    if found.words[-1] == "than":
        at, claim, truth = found.stop - 2, _quoted(a), f"{'larger' if is_larger else 'smaller'} than {_quoted(b)}"
    else:
        at, claim, truth = found.stop - 1, f"the sign between {_quoted(a)} and {_quoted(b)}", ">" if is_larger else "<"
    return Finding(text.span(at, at + 1), (text.words[at] in _LARGER) == is_larger, claim, truth, start=found.start)


def _is_asserted(found: Found) -> bool:
    """It is a whole clause, and no condition that is being tested."""
    sentence, b = found.sentence, found["b"]
    is_exclaimed = sentence.text.words[b.stop] == "!" and b.places != 0  # else it may be a factorial
    is_a_clause = found.is_preceded_by(_OPENS_A_CLAUSE) and (found.is_followed_by(_CLOSES_A_CLAUSE) or is_exclaimed)
    # Mathematics arrives at a false inequality in order to reject it, and may do so in the next sentence.
    said = sentence.text.words[max(sentence.first - 8, 0) : sentence.stop + 8]
    return is_a_clause and _TESTS.isdisjoint(said) and sentence.text.words[sentence.stop] != "?"


def directions(exchange: Exchange) -> Iterator[Finding]:
    reply = exchange.reply
    for sentence in sentences_with(exchange, _MOVING, FROM):
        for found in _DIRECTION.find_all(sentence):
            ends = ends_of(found)
            if ends and _is_one_measure(found) and _are_comparable(exchange, sentence, *ends):
                old, new = ends
                at = next(at for at in range(found.first, found.stop) if reply.words[at] in _MOVING)
                claim = f"the change from {_quoted(found['old'])} to {_quoted(new)}"
                is_right = (reply.words[at] in _RISES) == (new.value > old.value)
                truth = "a rise" if new.value > old.value else "a fall"
                yield Finding(reply.span(at, at + 1), is_right, claim, truth, start=found.start)


def _is_one_measure(found: Found) -> bool:
    """The figures are the two ends of one change in an amount. Small bare numbers may be places or hours."""
    old, new, text = found["old"], found["new"], found.sentence.text
    is_nearest_the_subject = new.first > found.first + 1 or new is found.sentence.figures[0]
    are_small = not (_has_unit(old) or _has_unit(new) or old.places or new.places) and max(old.face, new.face) <= 12
    rates = [text.words[end.stop : end.stop + 2] if text.words[end.stop] in _PER else [] for end in (old, new)]
    is_an_amount = not are_small and _COUNTS_OR_MOVES.isdisjoint(text.words[found.sentence.first : found.sentence.stop])
    return is_nearest_the_subject and is_an_amount and rates[0] == rates[1] and not _misleads_by_one_unit(found)


def _misleads_by_one_unit(found: Found) -> bool:
    """With one unit said, "fell from 5 to 10 percent" is a range and "from 512 to 1 TB" a change of unit."""
    old, new = found["old"], found["new"]
    is_a_range = old.face < new.face and not _FALLS.isdisjoint(found.words)
    is_far_apart = old.face > 4 * new.face and old.scale == new.scale
    return (_has_unit(new) and not _has_unit(old) and is_a_range) or (noun_of(new) != noun_of(old) and is_far_apart)


def _has_unit(figure: Figure) -> bool:
    return bool(figure.percent or figure.currency or figure.scale > 1 or noun_of(figure))


def _are_comparable(exchange: Exchange, sentence: Sentence, a: Figure, b: Figure) -> bool:
    """Both are positive amounts of one thing, and ordered as numbers are. Equal ones may only be rounded alike."""
    if (
        min(a.value, b.value) <= 0
        or a.value == b.value
        or is_in_a_calculation(sentence, a)
        or is_in_a_calculation(sentence, b)
    ):
        return False
    if a.percent != b.percent or len({a.currency, b.currency} - {""}) > 1 or (a.scale > 1) != (b.scale > 1):
        return False
    text, nouns = sentence.text, {noun_of(a), noun_of(b)} - {""}
    are_digits = all(text.kinds[figure.end - 1] == k.NUMBER for figure in (a, b))
    is_signed_in_words = not _BELOW_ZERO.isdisjoint(text.words[sentence.first : sentence.stop])
    return are_digits and len(nouns) < 2 and not is_signed_in_words and not exchange.mentions(_OTHER_ORDERS)


def _quoted(figure: Figure) -> str:
    return figure.text.quote(figure.first, figure.stop) if figure.text else ""
