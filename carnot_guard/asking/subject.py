"""Whether a question is about figures in the conversation, which makes it arithmetic however it is phrased."""

import re

from carnot_guard.conversation import Conversation, Turn
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.units import UNITS
from carnot_guard.reading.vocabulary import words

_COMPUTES = words(
    "total totals sum altogether combined average median difference subtotal owe breakdown calculate reconcile "
    "insgesamt summe durchschnitt promedio somme moyenne"
)
_BUSINESS = words(
    "invoice invoices bill bills billed receipt receipts quote cart statement balance charge charges charged spend "
    "spent spending expenses payments refund revenue sales profit margin budget payslip figures numbers rechnung "
    "factura facture"
)
_COMPARES = (
    words("rise rose grow grew growth increase decrease fall fell drop decline change higher lower cheaper equity")
    | _COMPUTES
)
_MEASURES = words("weight mass force energy momentum density pressure area volume current voltage dose bmi")
_QUANTITY = (
    _COMPUTES
    | _BUSINESS
    | words(
        "cost costs pay due left rate percent percentage % share growth grow change compare trend summarise "
        "summarize summary table churn conversion retention roi roas runway improve increase drop"
    )
)
_RETRIEVER = re.compile(
    r"search|retriev|wiki|lookup_doc|docs?\b|document|knowledge|browse|web|fetch_(?:url|page)|\bkb|rag\b"
)
_PROSE = re.compile(r"(?:[^\W\d_]+,? ){9}")
_FIELD = re.compile(r"""(?:[:=,|\t(\[] ?["']?|^)-?[$€£¥₹]?\d++(?:[.,]\d++)*+%?["']? ?(?:[,}\])|\t]|$)""", re.M)
_MONEY_FIELD = re.compile(
    r"amount|total|price|cost|revenue|balance|sales|cents|quantity|qty|spend|profit|subtotal"
    r"|customers|orders|signups|seats|units|hours|gross"
)
_ROW = re.compile(r"(?:^|[:|,\t] ?| {2}|[$€£¥₹])\**-?[$€£¥₹]?\d[\d,.]*+\** ?(?:[€%]|[a-z]{1,4})? ?\|? ?$", re.M)
_MONEY = re.compile(r"[$€£¥₹] ?\d|\d ?€")
_HOW_MUCH = re.compile(r"how m(?:uch|any)|wie viel|cuánt|combien|quanto")
_SUM = re.compile(r"\d ?[+×÷*=−] ?\d|\d (?:[-x/]|plus|minus|times|divided by) \d|% of \W?\d")
_CODE = re.compile(r"```(?!csv|json|text|\n)|>>>|\bdef |\breturn\b.*;")
_GROUPED = re.compile(r",(?<=\d,)\d{3}\b")
_SHORT = 25
_SAMPLE = 2_000
_RECENT = 6


def is_about_figures(conversation: Conversation, text: Text) -> bool:
    if text.count < _SHORT and not _MEASURES.isdisjoint(text.words[:6]) and _has_measurement(text):
        return True
    if not conversation.before and not conversation.after and "\n" not in text.raw:
        return False
    results = [turn for turn in conversation.after[-_RECENT:] if turn.role == "tool"]
    asked = text.words[: text.count] if text.count < 80 else text.words[:30] + text.words[text.count - 50 : text.count]
    if (
        text.count < 9
        and "n" in text.kinds
        and any(_SUM.search(turn.text[-_SAMPLE:]) for turn in conversation.before[-1:])
    ):
        return True  # a pupil's answer
    if not _COMPARES.isdisjoint(asked) and any(map(_has_amounts, conversation.before[-_RECENT:] + tuple(results))):
        return True
    if _QUANTITY.isdisjoint(asked) and not _HOW_MUCH.search(" ".join(asked)):
        return any(_is_data(turn) and _MONEY_FIELD.search(turn.text[:_SAMPLE].lower()) for turn in results)
    if any(map(_is_data, results)):
        return True
    texts = [conversation.question, *(turn.text for turn in conversation.before[-_RECENT:] + tuple(results))]
    samples = [sample[:_SAMPLE] for sample in texts]
    if any(len(_ROW.findall(sample)) > 2 and not _CODE.search(sample) for sample in samples if "\n" in sample):
        return True
    if any(turn.role == "tool" and _is_data(turn) for turn in conversation.before[-_RECENT:]):
        return True
    # Amounts of money in running text: an invoice described, or a document that the question adds up.
    return not (_COMPUTES | _BUSINESS).isdisjoint(asked) and any(
        len(_MONEY.findall(sample)) > 1 and (len(sample) < _SAMPLE // 4 or not _COMPUTES.isdisjoint(asked))
        for sample in samples[1:]
    )


def _has_measurement(text: Text) -> bool:
    return any(kind == "n" and text.words[at + 1] in UNITS for at, kind in enumerate(text.kinds))


def _has_amounts(turn: Turn) -> bool:
    return sum(map(turn.text.count, "$€£¥₹")) > 1 or len(_GROUPED.findall(turn.text, 0, _SAMPLE)) > 1


def _is_data(result: Turn) -> bool:
    """Records with numbers in them, unlike a document or a search result, whose numbers are there to be quoted."""
    sample = result.text[:_SAMPLE]
    retrieved = _RETRIEVER.search(result.call.partition(" ")[0].lower()) and not _MONEY_FIELD.search(sample.lower())
    return not retrieved and not _PROSE.search(sample) and bool(_FIELD.search(sample) or _MONEY.search(sample))
