"""Words that say what a figure is: how exact, and how it was made."""

from carnot_guard.lexicon.lists import words

HEDGES = words(
    "about approximately approx roughly around nearly almost near circa some estimated estimate ballpark ~ ≈ "
    "etwa rund ungefähr environ aproximadamente cerca около 約 约"
)
BOUNDS = words("over under than least most above below within exceeding exceeded exceeds upwards")
"""These make the figure after them a limit, which the true value may pass by a little."""
COMPARES = BOUNDS | words("exceed equal equals same match matches matching short beats < > ≤ ≥")

TOTAL = words("total totals totaling totalling totaled totalled sum altogether combined together overall owe")
MEAN = words("average averages averaged averaging mean avg")
EACH = words("each apiece per ea @")
PAYMENT = words("cost costs pay paying paid come comes came due bill billed charge charged invoice price spend spent")
RISE = words(
    "increase increased increases increasing rise rose risen rising up grow grew grown growth gain gained jump jumped "
    "climbed surged expanded higher more raise raised bump uplift"
)
FALL = words(
    "decrease decreased decreases decreasing fall fell fallen falling down drop dropped decline declined dip dipped "
    "slipped shrank reduction reduced lower less fewer cut"
)
CHANGE = RISE | FALL | words("change changed difference variance delta gap yoy mom qoq improved improvement")
REMAINDER = words("left leaves leaving remaining remains remain remainder balance net profit outstanding still")
SHARE = words("share rate represents accounts accounted proportion portion ratio margin conversion churn ctr of")
YEARLY = words("year yearly annual annually annum annualised annualized arr yr")
MONTHLY = words("month monthly mo mrr")

FUNCTION_WORDS = words(
    "a an the and or of to in on at by for from with as is are was were be been it its this that these those has have "
    "had will would can i you your we our they their he she his her not no what which how there than so if s"
)
"""These label nothing."""
