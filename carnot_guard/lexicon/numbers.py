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
        12: "dozen dozens dutzend douzaine douzaines docena docenas dúzia dúzias dozzina dozzine lusin",
        100: "hundred",
        10**3: "thousand thousands tausend tsd mille mila mil duizend tusen tusind tys tysięcy tysiące tysiąc ribu rb "
        "nghìn ngàn тыс тысяч тысячи тысяча тис тисяч 千 천 हज़ार हजार হাজার พัน ألف آلاف אלף",
        10**4: "万 萬 만 หมื่น",
        10**5: "lakh lakhs lac lacs लाख লাখ লক্ষ แสน",
        10**6: "million millions mn mln mio millionen millones millón milhão milhões milione milioni miljoen miljon "
        "miljoner millioner miljoonaa milion miliony milionów milionů milioane millió milyon juta jt triệu млн миллион "
        "миллиона миллионов мільйон мільйони мільйонів 百万 百萬 백만 ล้าน مليون ملايين מיליון",
        10**7: "crore crores cr करोड़ करोड কোটি",
        10**8: "億 亿 억",
        10**9: "billion billions bn bln mrd mld milliarde milliarden milliard milliards miliardo miliardi miljard "
        "miljarder milliarder miliard miliardy miliardów milyar miliar bilhão bilhões tỷ tỉ млрд миллиард миллиарда "
        "миллиардов अरब مليار מיליארד",
        10**12: "trillion trillions tn billionen billón billones biljoen trilhão trilhões triliun trilyon трлн 兆 조",
    }.items()
    for word in names.split()
}
ENGLISH = words("the is are was of and to with about it that's it's costs")
FRENCH_OR_GERMAN = words("le les est sont et une de der das und ist sind beträgt eine von")
"""These give away the language of "mil" and "billion", whose size depends on it."""
JOINED_SCALES = words("千 万 萬 百万 百萬 億 亿 兆 천 만 백만 억 조 พัน หมื่น แสน ล้าน")
"""These are written with no space before the next word."""
NOT_SCALES = words("조각 조건 만큼 만약 만점 兆瓦 兆赫 兆字节")
"""Words that only start like one of those."""
MYRIADS = words("万 萬 億 亿 兆 만 억 조")
"""A smaller part may follow one of these, as in 1億5000万."""
POINTS_PER_WHOLE = dict.fromkeys("percentage percentage-point points point pp ppt pts pt".split(), 100)
POINTS_PER_WHOLE |= dict.fromkeys("basis basis-point bps bp".split(), 10_000)
"""The first word of a percentage point or a basis point, and how many of them make 100%."""
SCALE_LETTERS = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12}
ORDINAL_ENDINGS = words("st nd rd th")
CURRENCY_NAMES = {"dollar": "$", "dollars": "$", "bucks": "$", "euro": "€", "euros": "€", "rupees": "₹", "yen": "¥"}
MULTIPLES = {
    word: factor
    for factor, names in {
        2: "twice double doubled doubles doubling doppelt doble вдвое",
        3: "thrice triple tripled triples dreimal втрое",
        4: "quadruple quadrupled quadruples viermal",
    }.items()
    for word in names.split()
}
FOREIGN_NUMBERS: dict[str, Exact] = {
    word: value
    for value, names in {
        Fraction(1, 2): "halb halbe hälfte mitad moitié половина половину",
        Fraction(2): "zwei dos deux два две",
        Fraction(3): "drei tres trois три",
        Fraction(4): "vier cuatro quatre четыре",
        Fraction(5): "fünf cinco cinq пять",
    }.items()
    for word in names.split()
}
"""Some are English words too, so the lexer takes none of them for a number."""
