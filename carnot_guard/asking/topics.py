"""The words of questions about figures, and of the replies to them."""

from carnot_guard.reading.vocabulary import words

TOTAL = words("total totals totaling totalling totaled totalled sum altogether combined together owe")
MEAN = words("average averages averaged averaging mean avg")
DIFFERENCE = words("difference more fewer less higher lower change")
CHANGE = words("change increase increased decrease decreased growth grew rose fell up down drop dropped")
SHARE = words("share rate accounts accounted represents")
EACH = words("each apiece per")
PRICE = TOTAL | words("pay final")

CLOSING = r"(?: ,)?(?: please)?(?: [?.!])?"

CONDITIONS = words(
    "if each every per times twice double doubles doubled triple half third quarter except excluding exclude without "
    "only not no but ignore ignoring skip minus plus after before over under above below least most top bottom "
    "first last next highest lowest largest smallest biggest best worst cheapest other another rest remaining left "
    "discount off tax tip fee interest weighted counts worth drop dropped need needs should must would will "
    "convert converted same also again then until unless when whose or even odd prime square squares digits net "
    "respectively away back new extra additional missing possible ways probability daily weekly monthly yearly annual "
    "apiece both pair pairs dozen absolute deviation moving running cumulative geometric harmonic unique distinct by "
    "aren isn weren wasn didn don haven euros eur gbp yen income refund refunded returned cancelled wrong typo "
    "actually instead estimate write code "
    "formula function query python"
)
"""Any of these may turn a plain sum into something else."""

NEUTRAL = words(
    "what what's whats s is are was were the a an of in for to and me my our we i you your it they them their these "
    "those this that there here all please can could tell give find calculate compute work out get how much many do "
    "does did has have had up at on with across between than from overall grand amount value values number numbers "
    "figures "
    "data list table following cost costs price weight spend spent spending pay paid owe sell sold score scores be "
    "far so "
    "just now thanks exact exactly round rounded came come comes q accounts account make makes represent"
)
"""These ask for a statistic without narrowing it."""
