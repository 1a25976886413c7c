import random

import pytest

from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text


@pytest.mark.parametrize(
    ("text", "words", "kinds"),
    [
        ("3 + 4 = 7.", "3|+|4|=|7|.", "NUMBER PLUS NUMBER EQUALS NUMBER STOP"),
        ("US$1,250.50", "us$|1,250.50", "CURRENCY NUMBER"),
        ("1 250 000 and 12'500", "1 250 000|and|12'500", "NUMBER AND NUMBER"),
        ("in 2024 100 came", "in|2024|100|came", "WORD NUMBER NUMBER WORD"),
        ("10:45 or .5...", "10:45|or|.5|...", "CLOCK GLUE NUMBER SYMBOL"),
        ("1.5e-3 ≈ ½", "1.5e-3|≈|½", "NUMBER TILDE VULGAR"),
        ("Twenty-five million", "twenty-five|million", "SPELLED SCALE"),
        ("that's 2x²", "that's|2|x|²", "WORD NUMBER LETTER SUPERSCRIPT"),
        (r"\frac{1}{2}\times", r"\frac|{|1|}|{|2|}|\times", "FRAC OPEN NUMBER CLOSE OPEN NUMBER CLOSE TIMES"),
        ("<<2*3=6>>", "<<|2|*|3|=|6|>>", "NOTE_OPEN NUMBER TIMES NUMBER EQUALS NUMBER NOTE_CLOSE"),
        ("**１２**％\n", "12|%|\n", "NUMBER PERCENT LINE"),
        ("15만입니다", "15|만|입니다", "NUMBER SCALE WORD"),
        ("3조각 만약", "3|조각|만약", "NUMBER WORD WORD"),
        ("6 लाख रुपये", "6|लाख|रुपये", "NUMBER SCALE WORD"),
        ("2 triệu đồng", "2|triệu|đồng", "NUMBER SCALE WORD"),
    ],
)
def test_tokens_and_their_kinds(text, words, kinds):
    read = Text(text)
    assert read.words[: read.count] == words.split("|")
    assert k.pattern(kinds).fullmatch(read.kinds, 0, read.count)


def test_the_tokens_of_any_text_stand_where_their_spans_say():
    rng, pieces = random.Random(0), [*"0123456789.,:$%\\{}*=<> \t\nİé万²", "the", "\\frac", "**", "लाख", "\u202f"]
    for _ in range(500):
        raw = "".join(rng.choices(pieces, k=rng.randint(0, 30)))
        text = Text(raw)
        assert len(text.lower) == len(raw) and len(text.words) == len(text.gaps) == len(text.kinds)
        for at in range(text.count):
            assert text.lower[slice(*text.span(at, at + 1))] == text.words[at]
            assert text.token_at(text.start(at)) == at


def test_a_sentence_ends_at_a_stop_or_a_line_break():
    text = Text("One here. It is 3.5 now\nand more")
    assert text.quote(*text.sentence(5)) == "It is 3.5 now"
