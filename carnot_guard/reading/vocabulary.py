"""The kind of each token that means something to the grammar. A kind is one character.

n digits        N number word    h ½             t 10:45         s scale word     % percent       c currency
+ - * / ^ !     m mod            S ²             ( ) brackets    | bar            f function      F \\frac
k constant      B \\boxed         P phrase head   p postfix word  b "divided" (by) o "of"          T "to"
= equals        ~ about equal    e "is"          r "roughly"     < other relation [ ] << and >>
w word          v letter         a "a"           g glue word     & "and"
. full stop     , comma          : colon         L line break    " quote          # other symbol
"""

from fractions import Fraction

from carnot_guard.arithmetic.values import Exact


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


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

FUNCTIONS = {
    **{
        name: name
        for name in "sin cos tan sec csc cot asin acos atan ln log exp abs floor ceil gcd lcm min max".split()
    },
    **{"arcsin": "asin", "arccos": "acos", "arctan": "atan", "sine": "sin", "cosine": "cos", "tangent": "tan"},
    **{"sqrt": "sqrt", "√": "sqrt", "cbrt": "cbrt", "∛": "cbrt", "logarithm": "log", "factorial": "factorial"},
    **{"gcf": "gcd", "hcf": "gcd"},
}
# Outside LaTeX or a call these are ordinary words: 5 min, the second floor.
_ALSO_WORDS = words("sec cot exp abs floor min max factorial")
WORDED_OPERATORS = {
    tuple(phrase.split()): sign
    for sign, phrases in {
        "+": "più, плюс, mais, 加, 加上",
        "-": "take away, meno, минус, 减, 减去",
        "*": "multiplied by, multiplied with, por, multiplicado por, multiplié par, vezes, умножить на, 乘, 乘以",
        "/": "divided by, divided buy, split by, geteilt durch, durch, dividido por, dividido entre, divisé par, "
        "diviso, разделить на, 除以",
    }.items()
    for phrase in phrases.split(", ")
}
OPERATORS = {"mod": "mod", "modulo": "mod", "bmod": "mod", "choose": "choose", "//": "//"}

_KINDS = {
    "N": " ".join([*CARDINALS, *(word for word in FRACTIONS if "-" in word), "half"]),
    "h": " ".join(word for word in FRACTIONS if "-" not in word),
    "s": " ".join(SCALES),
    "%": "% percent pct prozent",
    "c": "$ € £ ¥ ₹ ₩ ₽ ₺ ₪ ₱ ₦ ฿ usd eur gbp jpy inr chf cad aud nzd myr sgd "
    "hkd cny rmb brl mxn sek nok dkk pln zar rp rs us$ au$ ca$ hk$ nz$ nt$ mx$ a$ c$ r$ s$",
    "+": "+ plus más",
    "-": "- – minus negative moins menos",
    "*": "* × · ⋅ ∙ ∗ ✕ ✖ times mal fois \\times \\cdot \\ast",
    "/": "/ ÷ \\div",
    "^": "^",
    "!": "!",
    "m": "mod modulo \\bmod \\mod choose //",
    "(": "( [ { \\lfloor \\lceil ⌊ ⌈",
    ")": ") ] } \\rfloor \\rceil ⌋ ⌉",
    "|": "|",
    "f": " ".join([*(set(FUNCTIONS) - _ALSO_WORDS), *(f"\\{name}" for name in FUNCTIONS)]),
    "F": "\\frac \\dfrac \\tfrac \\binom \\dbinom",
    "k": "pi π \\pi",
    "B": "\\boxed \\fbox \\mathbf \\textbf \\underline",
    "P": "sum product difference quotient average mean median remainder square cube greatest highest least lowest "
    "add adding subtract subtracting taking multiply multiplying divide dividing twice double triple natural absolute",
    "p": "squared cubed factorial",
    "b": "divided multiplied over raised",
    "o": "of off",
    "T": "to",
    "=": "=",
    "~": "≈ ≃ ≅ ~ \\approx \\simeq",
    "e": "is equals equal gives makes yields leaves get be comes works results are was "
    "ist est es ergibt é font равно 等于",
    "r": "about approximately approx roughly around nearly almost",
    "<": "< > ≤ ≥ ≠ ≡ == != <= >= -> => → ⇒ \\neq \\ne \\le \\leq \\ge \\geq \\equiv \\to \\rightarrow \\implies",
    "[": "<<",
    "]": ">>",
    "v": "b c d e f g h i j k l m n o p q r s t u v w x y z х α β γ δ θ λ μ σ φ ω",
    "a": "a",
    "&": "and",
    "g": "or so then than but if that which he she they we you it would will when because since while as not "
    "therefore thus hence has have had were with by should could might must may",
    ".": ". ? ; 。",
    ",": ", 、",
    ":": ":",
    '"': '" “ ” « » „ 「 」',
    "w": "° ¢ ^\\circ ^{\\circ}",
}
KINDS = {word: kind for kind, names in _KINDS.items() for word in names.split()} | {"\n": "L"}
# A LaTeX command inside a JSON string has its backslash doubled.
KINDS |= {f"\\{word}": kind for word, kind in KINDS.items() if word.startswith("\\")}
