"""The words and symbols of the grammar, and the kind of token that each is."""

from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import CARDINALS, FRACTIONS, SCALES
from carnot_guard.reading import kinds as k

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
    k.SPELLED: " ".join([*CARDINALS, *(word for word in FRACTIONS if "-" in word), "half"]),
    k.VULGAR: " ".join(word for word in FRACTIONS if "-" not in word),
    k.SCALE: " ".join(SCALES),
    k.PERCENT: "% percent pct prozent",
    k.CURRENCY: "$ € £ ¥ ₹ ₩ ₽ ₺ ₪ ₱ ₦ ฿ usd eur gbp jpy inr chf cad aud nzd myr sgd "
    "hkd cny rmb brl mxn sek nok dkk pln zar rp rs us$ au$ ca$ hk$ nz$ nt$ mx$ a$ c$ r$ s$",
    k.PLUS: "+ plus más",
    k.MINUS: "- – minus negative moins menos",
    k.TIMES: "* × · ⋅ ∙ ∗ ✕ ✖ times mal fois \\times \\cdot \\ast",
    k.SLASH: "/ ÷ \\div",
    k.CARET: "^",
    k.BANG: "!",
    k.MODULO: "mod modulo \\bmod \\mod choose //",
    k.OPEN: "( [ { \\lfloor \\lceil ⌊ ⌈",
    k.CLOSE: ") ] } \\rfloor \\rceil ⌋ ⌉",
    k.BAR: "|",
    k.FUNCTION: " ".join([*(set(FUNCTIONS) - _ALSO_WORDS), *(f"\\{name}" for name in FUNCTIONS)]),
    k.FRAC: "\\frac \\dfrac \\tfrac \\binom \\dbinom",
    k.CONSTANT: "pi π \\pi",
    k.BOXED: "\\boxed \\fbox \\mathbf \\textbf \\underline",
    k.PHRASE: "sum product difference quotient average mean median remainder square cube greatest highest least lowest "
    "add adding subtract subtracting taking multiply multiplying divide dividing twice double triple natural absolute",
    k.POSTFIX: "squared cubed factorial",
    k.DIVIDED: "divided multiplied over raised",
    k.OF: "of off",
    k.TO: "to",
    k.EQUALS: "=",
    k.TILDE: "≈ ≃ ≅ ~ \\approx \\simeq",
    k.VERB: "is equals equal gives makes yields leaves get be comes works results are was "
    "ist est es ergibt é font равно 等于",
    k.HEDGE: "about approximately approx roughly around nearly almost",
    k.RELATION: "< > ≤ ≥ ≠ ≡ == != <= >= -> => → ⇒ \\neq \\ne \\le \\leq \\ge \\geq \\equiv "
    "\\to \\rightarrow \\implies",
    k.NOTE_OPEN: "<<",
    k.NOTE_CLOSE: ">>",
    k.LETTER: "b c d e f g h i j k l m n o p q r s t u v w x y z х α β γ δ θ λ μ σ φ ω",
    k.ARTICLE: "a",
    k.AND: "and",
    k.GLUE: "or so then than but if that which he she they we you it would will when because since while as not "
    "therefore thus hence has have had were with by should could might must may",
    k.STOP: ". ? ; 。",
    k.COMMA: ", 、",
    k.COLON: ":",
    k.QUOTE: '" “ ” « » „ 「 」',
    k.WORD: "° ¢ ^\\circ ^{\\circ}",
}
KINDS = {word: kind for kind, names in _KINDS.items() for word in names.split()} | {"\n": k.LINE}
# A LaTeX command inside a JSON string has its backslash doubled.
KINDS |= {f"\\{word}": kind for word, kind in KINDS.items() if word.startswith("\\")}
