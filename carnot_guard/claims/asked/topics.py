"""The words of questions about figures, and the names that replies give their answers."""

from carnot_guard.lexicon import cues
from carnot_guard.lexicon.lists import words

TOTAL = cues.TOTAL - {"overall"}
MEAN = cues.MEAN
MEDIAN = words("median")
RANGE = words("range")
DEVIATION = words("deviation sd σ stdev")
VARIANCE = words("variance")
DIFFERENCE = words("difference more fewer less higher lower change")
CHANGE = words("change increase increased decrease decreased growth grew rose fell up down drop dropped")
SHARE = words("share rate accounts accounted represents")
EACH = words("each apiece per")
PRICE = TOTAL | words("pay final")
INSTALMENT = words("payment payments repayment repayments instalment instalments installment installments emi")
INTEREST = words("interest")

NAMES = (
    TOTAL
    | MEAN
    | MEDIAN
    | RANGE
    | DEVIATION
    | VARIANCE
    | INSTALMENT
    | INTEREST
    | words("count maximum minimum max min highest lowest largest smallest principal factor squares")
)
"""A figure that a reply calls by one of these is not the answer to another."""

CONDITIONS = words(
    "if each every per times twice double doubles doubled triple half third quarter except excluding exclude without "
    "only not no but ignore ignoring skip minus plus after before over under above below least most top bottom "
    "first last next highest lowest largest smallest biggest best worst cheapest other another rest remaining left "
    "discount off tax tip fee interest weighted counts worth drop dropped need needs should must would will "
    "convert converted same also again then until unless when whose or even odd prime square squares digits net "
    "respectively away back new extra additional missing possible ways probability daily weekly monthly yearly annual "
    "apiece both pair pairs dozen absolute moving running cumulative geometric harmonic unique distinct by free "
    "aren isn weren wasn didn don haven euros eur gbp yen income refund refunded returned cancelled wrong typo "
    "actually instead estimate write code formula function query python already"
)
"""Any of these may turn a plain sum into something else."""

NEUTRAL = cues.FUNCTION_WORDS - CONDITIONS | words(
    "whats me my them here all please could tell give find calculate compute work out get much many do does did up "
    "across between overall grand amount value values number numbers figures data list table following cost costs "
    "price weight spend spent spending pay paid owe sell sold score scores far just now thanks exact exactly round "
    "rounded came come comes q accounts account make makes represent set"
)
"""These ask for a statistic without narrowing it."""
