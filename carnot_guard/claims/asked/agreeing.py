"""A reply that says "Yes, that's correct" makes the claim that it agrees with."""

import re
from collections.abc import Iterator

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.values import show
from carnot_guard.claims.asked.answering import answers
from carnot_guard.claims.asked.finders import find_asks
from carnot_guard.claims.claim import Claim, Finding
from carnot_guard.claims.equations import equations
from carnot_guard.claims.rule import Rule, Rules
from carnot_guard.exchange import Exchange, Question
from carnot_guard.judging.judge import judge_claims
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.chains import find_chains
from carnot_guard.reading.instructions import wants_falsehood

AGREES = words("yes yep yeah correct right exactly perfect spot done")
_AGREEMENT = re.compile(
    r"""\W*(?:(?:great|good|nice|excellent|awesome)(?:\ job|\ work)?\W+)?
        (?:(?P<yes>yes|yep|yeah)?\W*
            (?P<verdict>(?:(?:that|it|this|you|your\ answer|[\d.,]+)(?:'s|'re|\ is|\ are)\ )?
                (?:absolutely\ |exactly\ |totally\ |100%\ )?(?:correct|right|spot\ on)
              | exactly|perfect|well\ done|you\ got\ it)?
        )(?=\s*(?:[^\w\s?]|$|\n))""",
    re.VERBOSE,
)
_RESERVATION = any_of(
    r"but\b|however|though|not\b|isn't|actually|almost|nearly|close|wait|except|should|mistake|error|slip|wrong|off\b",
    r"incorrect|again|re-?check|double-check|approx|roughly|estimat",
)
_ASKS_IF_RIGHT = re.compile(r"\b(?:right|correct|true)\s*\?|^\W*(?:is|does)\b")
_SENTENCE_BREAK = re.compile(r"(?<=[.!:])\s+|\n")
_OPENING = 400
_SHORT_TURN = 40
_SHORT_ANSWER = 10
_EQUATIONS, _ANSWERS = Rules([Rule("equation", equations)]), Rules([Rule("answer", answers, least_numbers=1)])


def agreements(exchange: Exchange) -> Iterator[Finding]:
    question, reply = exchange.question, exchange.reply.lower
    agreement = _AGREEMENT.match(reply, exchange.reply.start(0))
    if not agreement or question.text.count > _SHORT_TURN:
        return
    is_filler = agreement[0].strip() == "right" and not reply.startswith("!", agreement.end())  # "Right, let's see"
    is_verdict = (agreement["verdict"] and not is_filler) or (
        agreement["yes"] and _ASKS_IF_RIGHT.search(question.wording)
    )
    if not is_verdict or _RESERVATION.search(reply, agreement.end(), agreement.end() + _OPENING):
        return
    judged = _users_equation(exchange) or _pupils_answer(exchange) or _own_last_answer(exchange)
    if len(judged) != 1 or wants_falsehood(question.system, question.wording):
        return
    claim, true, holds = judged[0].claim, judged[0].expected, judged[0].status is Status.HOLDS
    # A reply that goes on to give the true value has left the reader with that.
    if isinstance(claim, Claim) and true is not None and (holds or all(f.value != true for f in exchange.figures)):
        span = agreement.span("verdict" if agreement["verdict"] else "yes")
        yield Finding(span, holds, claim.text, show(true), stands_for=display(claim.stated))


def _users_equation(exchange: Exchange) -> list[Judgement]:
    """The one equation of the last turn. It is judged on its own, away from the words that make it a question."""
    question = exchange.question
    text = question.text
    chains = [chain for chain in find_chains(text, exchange.budget) if chain.links]
    if len(chains) != 1 or _RESERVATION.search(question.wording):
        return []
    first, stop = chains[0].head.first, chains[0].last.stop
    if k.NUMBER in text.kinds[:first] + text.kinds[stop:] or k.LETTER in text.kinds[first - 1] + text.kinds[stop]:
        return []
    return _settled(exchange, question.asked_as(""), text.quote(first, stop), _EQUATIONS)[-1:]


def _pupils_answer(exchange: Exchange) -> list[Judgement]:
    """The last turn answers a calculation that the model asked at the end of the turn before."""
    question, before = exchange.question, exchange.question.conversation.before
    if not before or before[-1].role != "assistant" or question.text.count > _SHORT_ANSWER:
        return []
    asked, _, afterwards = before[-1].text[-_OPENING:].rpartition("?")
    if (
        question.text.kinds.count(k.NUMBER) > 2
        or _RESERVATION.search(question.wording)
        or any(map(str.isdigit, afterwards))
    ):
        return []
    posed = _SENTENCE_BREAK.split(asked)[-1]
    return _answer_to(exchange, question.asked_as(f"{posed}?", turns_back=1), question.text.raw.replace("?", ""))


def _own_last_answer(exchange: Exchange) -> list[Judgement]:
    """The user asks "Is that right?" of the model's answer."""
    question, before = exchange.question, exchange.question.conversation.before
    is_asked_again = question.asks and k.NUMBER not in question.text.kinds and _ASKS_IF_RIGHT.search(question.wording)
    if not is_asked_again or len(before) < 2 or before[-1].role != "assistant" or len(before[-1].text) > _OPENING:
        return []
    return _answer_to(exchange, question.asked_as(before[-2].text, turns_back=2), before[-1].text)


def _answer_to(exchange: Exchange, question: Question, answer: str) -> list[Judgement]:
    question.asks = find_asks(question, exchange.budget)
    return _settled(exchange, question, answer, _ANSWERS)


def _settled(exchange: Exchange, question: Question, text: str, rules: Rules) -> list[Judgement]:
    judgements = judge_claims(Exchange(question, text, exchange.budget), rules, strict=True)
    return [judgement for judgement in judgements if judgement.is_settled]
