import pytest

from carnot_guard.reading.lexer import Text
from carnot_guard.reading.wordings import Sentence, Wording, one_of


@pytest.mark.parametrize(
    ("wording", "text", "slots"),
    [
        ("<n:number> _{1,3} at <p:money> each?", "Buy 18 site licences at $32 each", {"n": 18, "p": 32}),
        ("cost[s] <p:money> now", "It costs 40 dollars now", {"p": 40}),
        ("cost[s] <p:money> now", "They cost 40 € now", {"p": 40}),
        ("is <p:money> .", "It is -$2.5 million.", {"p": -2_500_000}),
        ("in <:label> , <a:amount>", "In 2024, 15 left", {"a": 15}),
        ("the <:label> ... <a:figure> $", "the 2nd one is 300%", {"a": 3}),
        ("<a:number> '(' <b:percent> ')' '?'", "12 (200%)?", {"a": 12, "b": 2}),
        ("up <a:percent> | <a:percent> up", "100% up", {"a": 1}),
        (f"{one_of(['up', '+'])} <a:number> (?! of)", "up 3 of them, + 4", {"a": 4}),
        ("^ that's <a:number>", "That's\ntwenty five", {"a": 25}),
    ],
)
def test_slots_hold_the_figures(wording, text, slots):
    found = Wording(wording).search(Sentence(Text(text)))
    assert {name: found[name].value for name in slots} == slots


@pytest.mark.parametrize(
    ("wording", "text"),
    [
        ("<a:money>", "40 apples"),
        ("<a:amount>", "40%"),
        ("<a:figure>", "in 2024"),
        ("at <a:number>", "that 4"),
        ("<a:number> _ <b:number>", "3 , 4"),
        ("cost <a:number>", "costs 4"),
    ],
)
def test_other_types_and_parts_of_words_do_not_match(wording, text):
    assert Wording(wording).search(Sentence(Text(text))) is None


def test_a_match_knows_its_place():
    sentence = Sentence(Text("First. So it is $5 per seat after tax. Last"), 2, 11)
    found = Wording("is <price:money> (per <unit:word>)? (for <count:number>)?").search(sentence)
    assert (found.words, found.word("unit"), "count" in found) == (["is", "$", "5", "per", "seat"], "seat", False)
    assert found.is_followed_by(Wording("after")) and not found.is_followed_by(Wording("tax"))
    assert found.is_preceded_by(Wording("it $")) and not found.is_preceded_by(Wording("so $"))
    assert Wording("so ... tax").fullmatch(sentence) and not Wording("so ... after").fullmatch(sentence)
