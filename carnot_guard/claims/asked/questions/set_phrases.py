"""Short questions in a set phrase: "what percent of 50 is 18", "split $90 between 4 people"."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims import formulas
from carnot_guard.claims.asked import topics
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.exchange import Question
from carnot_guard.lexicon.ledger import SERVICE, TAXES
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.units import UNITS
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.wordings import Found, Sentence, Wording, one_of

CLOSING = ",? please? ('?' | . | !)?"


class Phrase(NamedTuple):
    wording: Wording
    """The whole question. Its slots a, b and c are the formula's operands, in order."""
    formula: Callable[..., Node]
    topic: frozenset[str] = frozenset()
    allows: frozenset[str] = frozenset()
    """Words that set a condition elsewhere, and are part of this question."""
    is_share: bool = False
    compares: bool = False


def _whole(*wordings: str) -> Wording:
    return Wording(f"({' | '.join(wordings)}) {CLOSING}")


def _idiom(*wordings: str) -> Wording:
    return _whole(f"(_ | ,){{0,6}} ({' | '.join(wordings)})")


_WHAT = "(what's | whats | what is | what was | calculate | find)"
_THEN = "(. | , | '?')? (so | and)?"
_PERCENT = "(percent | percentage | %)"
_SURCHARGE = f"(sales | service)? {one_of(TAXES | SERVICE | {'charge'})}"
_PRICE = "(_{1,4} (is | was | cost[s] | comes to | came to) | a[n])? <a:money> _?"
_EACH_PAYS = f"""{_THEN} ((how much | what) (does | do | is | will | should)? (it | we)? (each | per | everyone)
    (person | <:number> | of us)? (pay | owe | get)? | what's each person's? share)"""
_AMONG = """(evenly | equally)? (between | among | amongst | across)? <b:number>
    (ways | people | friends | of us | roommates | guests) (evenly | equally)?"""
_TO_PAY = f"""{_THEN} ((what | how much) (do | will | would) (i | we) (pay | owe) | how much (is | does) it cost? now?
    | {_WHAT} (the | my) ((final | sale | new | discounted | total) (price | cost | bill | amount) | total | price))"""
_CHANGE = f"{_PERCENT} (change | increase | decrease | growth | drop)"
# A number after one of these is a measure, and not part of a name such as "iPhone 15".
_MEASURED = one_of(
    words("is was are were read reads to from of cost costs got scored had has sold weighs and now month week year")
)

_PHRASES = (
    Phrase(
        _idiom(
            f"what {_PERCENT} of <b:amount> is <a:amount>",
            f"(<a:amount> is what {_PERCENT} | what {_PERCENT} is <a:amount> out?) of <b:amount>",
            f"<a:amount> (out of | of | /) <b:amount> as a {_PERCENT} | <a:amount> as a {_PERCENT} of <b:amount>",
        ),
        formulas.SHARE,
        is_share=True,
    ),
    Phrase(
        _idiom(
            "<a:amount> is <b:percent> of what number? | <b:percent> of what number? is <a:amount>",
            "how many times (does | can | will) <b:amount> (go | fit) into <a:amount>",
        ),
        formulas.QUOTIENT,
    ),
    Phrase(
        _idiom(
            f"({_WHAT} | how much is) (a[n] | the)? <b:percent> ({_SURCHARGE} | commission) (on | of | for) <a:amount>"
        ),
        formulas.PERCENT_OF,
        words("tip tax vat commission"),
        words("tip tax"),
    ),
    Phrase(_idiom(f"{_WHAT} <b:amount> more than <a:amount>"), formulas.SUM),
    Phrase(_idiom(f"{_WHAT} <b:amount> less than <a:amount>"), formulas.DIFFERENCE),
    Phrase(
        _whole(
            f"""(can you | please)? (split | divide | share) (a | the | our)? (bill of)? <a:amount> _{{0,2}}
                {_AMONG} ({_EACH_PAYS})?""",
            f"{_PRICE} {_THEN} split it? {_AMONG} ({_EACH_PAYS})?",
            f"{_PRICE} {_THEN} (there are | there were | we are | we're) <b:number> (of us | people) {_EACH_PAYS}",
            f"""(i | we) (spent | paid) <a:money> (for | on) <b:number> _{{1,3}} {_THEN}
                {_WHAT} the average? (price | cost) (per | (for | of) each) <thing:word>""",
        ),
        formulas.QUOTIENT,
        topics.EACH,
        words("each per will should ways"),
    ),
    Phrase(
        _whole(
            f"""(split | divide)? the? {_PRICE} (plus | with) a[n]? <c:percent> {_SURCHARGE}
                ({_THEN} split it?)? {_AMONG} ({_EACH_PAYS})?"""
        ),
        lambda bill, people, rate: formulas.QUOTIENT(formulas.PLUS_RATE(bill, rate), people),
        topics.EACH,
        words("each per plus tip tax will should ways"),
    ),
    Phrase(
        _whole(
            f"""{_PRICE} {_THEN} (with | at | it's | it is | now | there's | i have | i get)? a[n]?
                <b:percent> (off | discount | coupon) {_TO_PAY}""",
            f"({_WHAT} | how much is) {_PRICE} (with | after | less) a[n]? <b:percent> (off | discount)",
            f"if? _{{1,3}} is <b:percent> off <a:money> {_TO_PAY}",
        ),
        formulas.LESS_RATE,
        topics.PRICE | {"price"},
        words("off discount after if will would new"),
    ),
    Phrase(
        _whole(
            f"add a[n]? <b:percent> {_SURCHARGE} to (a[n] | my | the)? <a:amount> _? ({_TO_PAY})?",
            f"({_WHAT} | how much is)? {_PRICE} plus a[n]? <b:percent> {_SURCHARGE} ({_TO_PAY})?",
        ),
        formulas.PLUS_RATE,
        topics.PRICE,
        words("plus tip tax will would"),
    ),
    Phrase(
        _whole(
            f"""((what | how much) (do | would | will | are | is | for)
                | {_WHAT}? the? (total | price | cost) (cost | price)? (for | of))
                <a:number> _{{1,2}} cost? (at | @) <b:money> (each | apiece) (cost | come to)?"""
        ),
        formulas.PRODUCT,
        topics.PRICE,
        words("each apiece will would"),
    ),
    Phrase(
        _whole(
            f"""_{{0,8}} ({_MEASURED} <b:number> | <b:money>)
                _{{0,8}} ({_MEASURED} <a:number> | <a:money>) _{{0,4}} {_THEN}
                ({_WHAT} the (difference | change) (between (them | the <:number>))?
                | how (many | much) (more | less | fewer) is that)"""
        ),
        formulas.DIFFERENCE,
        topics.DIFFERENCE,
        words("last"),
        compares=True,
    ),
    Phrase(
        _whole(
            f"""_{{0,6}} from <a:amount> _{{0,3}} to <b:amount> _{{0,3}} {_THEN}
                (({_WHAT} the)? {_CHANGE} | what {_CHANGE} is (that | this))""",
            f"""_{{0,4}} <a:amount> _? last <then:word> ,? and? <b:amount> _? this <now:word>
                {_THEN} {_WHAT} the {_CHANGE}""",
            f"{_WHAT} the {_CHANGE} from <a:amount> to <b:amount>",
        ),
        formulas.GROWTH,
        topics.CHANGE,
        words("last drop dropped"),
        is_share=True,
        compares=True,
    ),
    Phrase(
        _whole(f"_{{0,3}} <a:number> _{{0,2}} out? of <b:number> _{{0,4}} {_THEN} what {_PERCENT} is (that | this)"),
        formulas.SHARE,
        topics.SHARE,
        is_share=True,
    ),
)
_CUES = words("split divide share difference change more less fewer % percent percentage each apiece per into")
_LONGEST = 40


def set_phrases(question: Question, budget: Budget) -> Iterator[Ask]:
    text = question.text
    if text.count > _LONGEST or _CUES.isdisjoint(text.vocabulary) or not 1 < sum(map(text.kinds.count, k.NUMERAL)) < 6:
        return
    conditions = (topics.CONDITIONS & text.vocabulary) - {"times"}
    possible = [one for one in _PHRASES if conditions <= one.allows and not (one.topic and question.conversation.after)]
    if not possible:
        return
    sentence = Sentence(text)
    for phrase in possible:
        if found := phrase.wording.fullmatch(sentence):
            if _is_consistent(text, phrase, found):
                expression = phrase.formula(*(found[slot] for slot in "abc" if slot in found))
                yield Ask(
                    display(expression),
                    expression,
                    topic=phrase.topic,
                    is_share=phrase.is_share,
                    unsigned=phrase.compares,
                )
            return


def _is_consistent(text: Text, phrase: Phrase, found: Found) -> bool:
    """Not 12 gallons and a price per litre, last week against this month, or miles against kilometres."""
    if not text.words[found["b"].stop].startswith(found.word("thing")) or found.word("then") != found.word("now"):
        return False
    return not phrase.compares or _are_alike(text, found["a"], found["b"])


def _are_alike(text: Text, a: Figure, b: Figure) -> bool:
    units = {UNITS.get(text.words[figure.stop]) for figure in (a, b)} - {None}
    return a.currency == b.currency and len(units) < 2 and (a.scale > 1) == (b.scale > 1)
