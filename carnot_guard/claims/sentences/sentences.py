"""Finds the sentences that are worth matching, and holds what their wordings have in common."""

from collections.abc import Iterator

from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.cues import FUNCTION_WORDS, HEDGES
from carnot_guard.lexicon.ledger import CHARGES, DISCOUNTS
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import POINTS_PER_WHOLE
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Found, Sentence, Wording, one_of

HEDGE = f"{one_of(HEDGES | words('just only exactly'))}?"
IN_POINTS = "(-? (bp[s] | pp[t] | pt[s] | basis-point | percentage-point | (basis | percentage)? -? point[s]))"
BREAK = "(, | '(' | — | – | - | :)"
TERMS = DISCOUNTS | CHARGES | words("code discounted credit members member included")
"""These may change what is paid."""
QUALIFIED_AFTER = Wording(
    "_? (over | under | more | less | left | off | back | change | in savings)",
    "_? (after | with | including | incl | plus | once)",
    "_? (- | '+' | '*' | x | × | =) (<:amount> | '(')",
    f"(?! _? before) ... {one_of(TERMS)}",
)

# Three numbers or more, or two and a sequel such as "That's a 15% increase."
_THREE_NUMBERS = k.pattern(
    """END (?:[^END NUMBER]*+ NUMBER){2}
       (?: [^END NUMBER]*+ STOP [GLUE WORD] [VERB WORD ARTICLE HEDGE]{0,4} CURRENCY? NUMBER [^END]{0,12}
         | (?:[^END NUMBER]*+ NUMBER){1,8} [^END NUMBER]*+ ) (?=END)"""
)
_SHOWS_WORKING = k.pattern(
    """NUMBER [^EQUALS NUMBER]{0,8} (?:[PLUS MINUS TIMES SLASH LETTER] | DIVIDED [GLUE WORD]?) [CURRENCY OPEN]? NUMBER
       [^EQUALS VERB]* [EQUALS VERB] CURRENCY? NUMBER"""
)
_OPERATOR_AFTER = k.pattern(
    "[WORD CURRENCY]? OPERATOR [CURRENCY OPEN]? NUMBER | [SUPERSCRIPT CONSTANT POSTFIX FUNCTION FRAC]"
)
_OPERATOR_BEFORE = k.pattern("NUMBER [WORD CURRENCY PERCENT CLOSE]? OPERATOR CURRENCY? $")
_LONGEST = 70
_UNKNOWN_TERMS = words(
    "adjusted adjusting inflation real constant organic annualized annualised compound compounded cagr excluding "
    "including prorated bulk bundle free minimum capped rebate weighted like-for-like range ranges ranging run runs "
    "vary varies varying anywhere"
)


def sentences_of(exchange: Exchange) -> Iterator[tuple[int, int, frozenset[str]]]:
    """The first token, stop token and words of each sentence that has three numbers and is no equation."""
    reply = exchange.reply
    for match in _THREE_NUMBERS.finditer(k.LINE + reply.kinds):
        first, stop = match.start(), match.end() - 1
        if stop - first <= _LONGEST and not _SHOWS_WORKING.search(match[0]):
            yield first, stop, frozenset(reply.words[first:stop])


def sentences_with(exchange: Exchange, cues: frozenset[str], *needs: frozenset[str]) -> Iterator[Sentence]:
    """Each sentence that has two numbers, one of the cues, and a word from each of `needs`."""
    reply, stop = exchange.reply, 0
    for at in () if any(map(reply.vocabulary.isdisjoint, needs)) else reply.places_of(cues):
        if at >= stop:
            first, stop = reply.sentence(at, _LONGEST)
            said = reply.words[first:stop]
            if reply.kinds.count(k.NUMBER, first, stop) > 1 and not any(need.isdisjoint(said) for need in needs):
                yield read_sentence(exchange, first, stop)


def read_sentence(exchange: Exchange, first: int, stop: int) -> Sentence:
    exchange.budget.spend(20 + 10 * (stop - first))
    return Sentence(exchange.reply, first, stop)


def noun_of(figure: Figure) -> str:
    """The word after a figure in the singular, if it may say what is counted."""
    if figure.text is None or figure.text.kinds[figure.stop] not in k.WORD + k.LETTER:
        return ""
    word = figure.text.words[figure.stop]
    return "" if word in FUNCTION_WORDS or word in ("each", "total") else word.removesuffix("s")


def per_whole(figure: Figure) -> int:
    """100 for a percentage or percentage points, 10,000 for basis points, and else 0."""
    after = figure.text.words[figure.stop + (figure.text.words[figure.stop] == "-")] if figure.text else ""
    return 100 if figure.percent else POINTS_PER_WHOLE.get(after, 0)


def is_in_a_calculation(sentence: Sentence, *figures: Figure) -> bool:
    """Whether an operator joins the first or the last of the figures to some other."""
    kinds, first, stop = sentence.text.kinds, min(f.first for f in figures), max(f.stop for f in figures)
    return bool(_OPERATOR_AFTER.match(kinds, stop) or _OPERATOR_BEFORE.search(kinds, max(first - 5, 0), first))


def doubt_about(found: Found, *figures: Figure, is_qualified: bool, units_agree: bool) -> str:
    """The name of the reason why the words may mean more than the formula, if there is one."""
    sentence = found.sentence
    if is_in_a_calculation(sentence, *figures):
        return "part_of_a_calculation"
    if is_qualified or not _UNKNOWN_TERMS.isdisjoint(sentence.text.words[sentence.first : sentence.stop]):
        return "qualified"
    return "" if units_agree else "unlike_units"
