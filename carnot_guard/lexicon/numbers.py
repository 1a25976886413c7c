"""Numbers in words, and the words that scale a number."""

from fractions import Fraction

from carnot_guard.arithmetic.values import Exact
from carnot_guard.lexicon.lists import words

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = dict(zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), range(20, 100, 10), strict=True))
CARDINALS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
CARDINALS |= _TENS | {
    f"{tens}-{ones}": _TENS[tens] + value for tens in _TENS for ones, value in CARDINALS.items() if 0 < value < 10
}
ORDINALS = {
    word: value
    for value, word in enumerate(
        "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(), 2
    )
}
_PARTS = {word: value for word, value in ORDINALS.items() if value > 2} | {"quarter": 4, "hundredth": 100}
PARTS = _PARTS | {f"{word}s": value for word, value in _PARTS.items()} | {"half": 2, "halves": 2}
FRACTIONS: dict[str, Exact] = {
    f"{count}-{part}": Fraction(CARDINALS[count], size)
    for count in _SMALL.split()[1:10]
    for part, size in PARTS.items()
}
FRACTIONS |= {
    sign: Fraction(int(pair[0]), int(pair[1]))
    for sign, pair in zip("½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞", "12 13 23 14 34 15 25 35 45 16 56 18 38 58 78".split(), strict=True)
}
SCALES = {
    word: size
    for size, names in {
        12: "dozen dozens",
        100: "hundred",
        10**3: "thousand thousands tausend mille тыс тысяч 千",
        10**4: "万 萬",
        10**5: "lakh lakhs lac",
        10**6: "million millions mn mln mio millionen millones millón milhões млн миллионов миллиона",
        10**7: "crore crores cr",
        10**8: "億 亿",
        10**9: "billion billions bn mrd milliarden milliards млрд",
        10**12: "trillion trillions tn",
    }.items()
    for word in names.split()
}
SCALE_LETTERS = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12}
ORDINAL_ENDINGS = words("st nd rd th")
CURRENCY_NAMES = {"dollar": "$", "dollars": "$", "bucks": "$", "euro": "€", "euros": "€", "rupees": "₹", "yen": "¥"}
