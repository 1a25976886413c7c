import json
import random

import pytest
from safetensors.numpy import load_file

from carnot_guard.results import DOMAINS
from carnot_guard.routing import classify, fit
from carnot_guard.routing.features import features_of
from carnot_guard.routing.router import decide

PROBLEM = "A florist has 84 tulips and ties them in bunches of 7. She sells 5 bunches. How many tulips are left?"
RULES = (
    "You answer for the help desk of a garden centre. Stay courteous, keep to the point and never discuss rivals. "
    "Where a request is unclear, ask one question back. Sign off with the name of the shop.\n"
)
ARITHMETIC = [
    PROBLEM,
    PROBLEM.upper(),
    f"{RULES * 30}\n{PROBLEM}",
    f"{PROBLEM}\n\n{RULES * 30}",
    f"{RULES}\n{PROBLEM}\n{RULES}",
    f"Problem: Al has 2 hats and buys 3. How many hats?\nSolution: 5\n\nProblem: {PROBLEM}\nSolution:",
    f"{RULES * 12}{PROBLEM} {RULES * 12}",
    f"{PROBLEM} Write your explanation as a story for a child, describe each step, and include no Python code.",
    "whats nineteen times forty two",
    "90817.5 - 2264",
    "Bill 17 seats at $14.50 with a 5% discount.",
    "We made 52,000 in May and 61,100 in June. What's the growth rate?",
    "Item | Cost\nrake | $14\nhose | $23\nspade | $19\n\nWhat is the mean cost?",
    r"Let $f(x) = 2x^2 - 3$. Find the sum of all $x$ with $f(x) = 47$.",
    "Ein Gärtner pflanzt 6 Reihen mit je 14 Tulpen. 9 gehen ein. Wie viele Tulpen blühen?",
    "Un jardinero planta 6 filas de 14 tulipanes y se secan 9. ¿Cuántos tulipanes quedan?",
    "Un jardinier plante 6 rangs de 14 tulipes et 9 fanent. Combien de tulipes reste-t-il ?",
    "Садовник посадил 6 рядов по 14 тюльпанов, 9 завяли. Сколько тюльпанов осталось?",
    "园丁种了6排郁金香，每排14棵，枯了9棵。还剩多少棵？",
    "庭師がチューリップを１４本ずつ６列植え、９本が枯れました。残りは何本ですか？",
]
FACTUAL = ["Who wrote Emma?", "What is the capital of France?", "who ruled spain in 1556-1598", "Do owls migrate?"]
SCHEDULING = ["Schedule a meeting with Omar for 3pm on Friday.", "remind me to water the ferns at 7"]
OTHER = [
    "Write a limerick about 2 snails.",
    "Write a Python function that adds two matrices.\nassert add([[1]], [[2]]) == [[3]]",
    "Give me 7 slogans for a bike shop.",
    "Thanks, that helps!",
    "",
]


@pytest.mark.parametrize(
    ("question", "domain"),
    [
        (question, domain)
        for domain, questions in zip(DOMAINS, (ARITHMETIC, FACTUAL, SCHEDULING, OTHER), strict=True)
        for question in questions
    ],
    ids=lambda value: value[:30],
)
def test_domains(question, domain):
    assert classify(question) == domain


@pytest.mark.parametrize(
    "question",
    [
        "Why was I charged twice?",
        "How much is left on my gift card?",
        "What did we spend on travel?",
        "Which plan is cheaper for us?",
        "What's the grand total?",
        "How many crates are in the order?",
        "When will my loan be paid off at $250 a month?",
        "Who owes more, Ann with $40 and $15 or Bob with $52?",
        "Book 3 rooms for Friday at $120 each and tell me the cost.",
    ],
)
def test_a_question_whose_answer_may_do_sums_is_not_skipped(question):
    assert classify(question) in ("arithmetic", "other")


@pytest.mark.parametrize(
    ("chances", "domain"),
    [
        ((0.6, 0.2, 0.1, 0.1), "arithmetic"),
        ((0.05, 0.3, 0.4, 0.25), "scheduling"),
        ((0.35, 0.6, 0.01, 0.04), "other"),
        ((0.15, 0.44, 0.01, 0.4), "other"),
    ],
)
def test_doubt_means_other(chances, domain):
    assert decide(chances) == domain


def test_any_string_gets_a_domain():
    chance = random.Random(0)
    alphabet = "ab 019.,:?$\n\0é€几ﷺ\ud800\udfff😀İ"
    texts = ["".join(chance.choices(alphabet, k=chance.randrange(60))) for _ in range(500)]
    assert {classify(text) for text in [*texts, *(letter * 5000 for letter in alphabet)]} <= set(DOMAINS)


def test_only_the_ends_of_a_long_prompt_are_read():
    ends = RULES * 6
    assert sorted(features_of(ends + PROBLEM + ends)[0]) == sorted(features_of(ends + "x " * 5_000_000 + ends)[0])


def test_the_fitting_command_learns_from_a_file(tmp_path):
    rows = [{"prompt": f"zorble the {thing}", "domain": "scheduling"} for thing in "abcdefgh"]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    fit.main([str(tmp_path / "rows.jsonl"), "--output", str(tmp_path / "router.safetensors")])
    buckets, amounts = features_of("zorble the lot")
    assert DOMAINS[(amounts @ load_file(tmp_path / "router.safetensors")["weights"][buckets]).argmax()] == "scheduling"
    assert classify("zorble the lot") != "scheduling"
