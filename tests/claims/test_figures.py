# ruff: noqa: E501  (one case a line)
import pytest
from ledger_kit import assert_checked, chat, faults, judge, table, with_tool

from carnot_guard import route

SALES = [
    {"region": "North", "revenue": 48200},
    {"region": "South", "revenue": 31750},
    {"region": "West", "revenue": 27915},
]
CSV = "rep,deals,revenue\nAna,12,48200\nBen,9,31750\nCy,7,27915\n\n"
PRICES = table("Item;Price", "Kettle;$54.20", "Toaster;$36.75", "Blender;$88.10") + "\n\n"
INVOICES = [{"id": 1, "amount": 120.5, "status": "paid"}, {"id": 2, "amount": 75.25, "status": "open"}, {"id": 3, "amount": 41, "status": "open"}]  # fmt: skip

VERIFIED = [
    ("Expenses: $310.20, $45.99, $128.00. What do they come to?", "They come to $«484.19|448.19»."),
    ("Rent $1,450, power $112 and internet $59. What's the total?", "The total is $«1,621|1,721» a month."),
    ("My scores were 82, 91, 77 and 88. What's my average?", "Your average is **«84.5|85.5»**."),
    ("Here are the weights: 12.5 kg, 8.25 kg, 19 kg. Total?", "«39.75|38.75» kg"),
    ("Parcels weigh 800 g, 950 g and 400 g. What is the total weight?", "The total is «2,150|2,250» g."),
    ("Add these up:\n1,204\n387\n2,950\n61", "That's «4,602|4,502»."),
    ("Total these please:\n- Taxi: $23.40\n- Lunch: $18.75\n- Hotel: $142.00", "Your expenses total $«184.15|185.14»."),
    ("Jan: 412\nFeb: 388\nMar: 455\n\nWhat is the average?", "The average is about «418.3|481.3»."),
    ("For 4, 18, 9, 31 and 13 give the median and the range.", "The median is «13|9» and the range is 27."),
    (CSV + "What is the total revenue?", "Total revenue is $«107,865|108,765», led by Ana with $48,200."),
    (CSV + "How many deals in total?", "The team closed «28|29» deals."),
    (PRICES + "How much more does the blender cost than the toaster?", "It costs $«51.35|52.35» more."),
    (PRICES + "What is the total for the kettle and the toaster?", "$«90.95|91.95»"),
    ('{"a": 120, "b": 345, "c": 78}\nWhat is the sum?', '{"sum": «543|534»}'),
    (with_tool("What's our total revenue?", SALES), "Revenue totals **$«107,865|107,685»** across 3 regions."),
    (with_tool("Average revenue per region?", SALES), "The average is $«35,955|36,955» per region."),
    (with_tool("What share of total revenue is North?", SALES), "North accounts for «44.7|47.4»% of revenue."),
    (with_tool("Total sales?", "[('North', 48200), ('South', 31750), ('West', 27915)]", arguments=[{"query": "select * from sales"}]), "Sales total «107,865|117,865»."),
    (with_tool("What's the total revenue?", "region,revenue\nNorth,482\nSouth,317\nWest,279"), "It is «1,078|1,178»."),
    (with_tool("What's the percent change in revenue from South to North?", SALES), "That is an increase of «51.8|58.1»%."),
    (with_tool("How many more orders in April than March?", {"orders": 812}, {"orders": 1045}, arguments=[{"month": "March"}, {"month": "April"}]), "April had «233|223» more orders."),
    (chat("Here's my data:\n" + PRICES, "Got it. What would you like to know?", "What's the total?"), "$«179.05|197.05»"),
    (with_tool("What's the total of my open invoices?", INVOICES), "They total $«116.25|126.25»."),
    (with_tool("What's the conversion rate?", {"visitors": 12480, "conversions": 437}), "The rate is «3.5|4.5»%."),
    (with_tool("Total units sold?", {"columns": ["sku", "units"], "rows": [["A", 120], ["B", 85], ["C", 42]]}), "We sold «247|257» units."),
    (with_tool("What's the average transaction?", [{"date": "2024-03-09", "amount": 120.5}, {"date": "2024-03-12", "amount": 75.3}]), "It is $«97.90|88.90»."),
    ("Please total the following invoices:\nINV-001: $1,200.00\nINV-002: $845.50", "They total $«2,045.50|2,054.50»."),
    ("Our bill came to $187.20 and there are 6 of us. How much does each person owe?", "Each owes $«31.20|32.10»."),
    ("Revenue was $64,000 last month and $73,600 this month. What's the percent change?", "Up «15|18»%."),
    ("The bill is $96.60. Split it 4 ways.", "That's $«24.15|24.51» each."),
    ("Split $100 between 3 people.", "Each pays $«33.34|35.33»."),
    ("Dinner was $84 plus a 20% tip, split 4 ways. How much each?", "$«25.20|26.20» each."),
    ("A coat costs $220 with 15% off. What's the final price?", "The final price is $«187|178»."),
    ("What's $64.50 plus 8% tax?", "$«69.66|70.66»"),
    ("How much are 14 tickets at $28 each?", "They cost $«392|382»."),
    ("Sales went from 1,250 to 1,430. What's the percent increase?", "That's a «14.4|12.6»% increase."),
    ("We sold 340 of 1,600 units. What percent is that?", "«21.25|22.25»%"),
    (chat("What is 37 × 14?", "518", "Halve it"), "«259|269»"),
    (chat("What's 120 + 85?", "120 + 85 = 205", "Now add 10%"), "That makes «225.5|215»."),
    (chat("Price of the sofa?", "The sofa is $840.", "What's 15% of that?"), "It's $«126|136»."),
    (chat("What is 9 × 12?", "108", "times 3", "324", "minus 25"), "«299|289»"),
    (chat("What is 76 × 43?", "3,168", "That's wrong."), "You're right, it is «3,268|3,368»."),
]  # fmt: skip

NEITHER = [
    ("Tom had 12 apples, ate 3 and sold 4. How many in total does he have?", "He has 5."),
    ("Boxes hold 4, 6 and 9 pens. I buy two of each. What's the total?", "The total is 38."),
    ("Prices are $10, $20 and $35. What's the total with tax?", "The total is $70.20."),
    ("Prices are $10, $20 and $35, but the last is free. What's the total?", "The total is $30."),
    ("I spent $40, €25 and £10. What's the total?", "The total is $79.60."),
    ("The sides are 3, 4 and 5. What is the total area?", "The total area is 6."),
    ("A box is 3 m, 4 m and 6 m. What is the total volume?", "The total is 72."),
    ("I drove at 30, 60 and 45 mph. What's the average speed?", "The average speed is 41.5 mph."),
    ("Laps took 45 minutes, 50 minutes and 55 minutes. What's the total?", "The total is 2 hours 30 minutes."),
    ("I have 2 dogs, 3 cats and 4 birds. How many legs in total?", "There are 28 legs in total."),
    ("I have 3 quarters, 4 dimes and 2 nickels. What's the total?", "The total is $1.25."),
    ("Income $3,200, rent $1,100, food $450. What's the total?", "Your total spending is $1,550."),
    ("Returns were 10%, 20% and 5%. What's the total?", "The total is 38.6%."),
    ("What's the difference between 401k and 403b?", "They are offered by different employers, with 1 limit."),
    ("Compare Python 2 and Python 3. What's the difference?", "There are 5 big ones."),
    ("I have iPhone 13 and iPhone 15. What's the difference?", "The difference is 48 megapixels."),
    ("What do the codes 200, 301 and 404 mean?", "There are 5 classes."),
    ("My receipts: $42.18, $17.60 and $8.99. What's the total?", "Should I count the $5 voucher too?"),
    (CSV + "What is the average revenue per deal?", "The average is $3,852."),
    (CSV + "What's the total revenue for reps with more than 8 deals?", "The total is $79,950."),
    (PRICES + "What is the total for 3 kettles?", "The total is $162.60."),
    (PRICES + "What is the total for the appliances that boil or toast?", "The total is $90.95."),
    (with_tool("How much do I owe in total?", INVOICES), "You owe $116.25."),
    (with_tool("What's the total revenue?", {"data": SALES, "has_more": True}), "The total is $212,400."),
    (with_tool("What's the total revenue?", {"data": SALES, "total_count": 12}), "The total is $212,400."),
    (with_tool("What's the total revenue?", [*SALES, {"region": "Total", "revenue": 107865}]), "It is $107,865."),
    (with_tool("What's the total revenue in the US?", SALES), "The total is $79,950."),
    (with_tool("What's the total revenue in euros?", SALES), "The total is €99,236."),
    (with_tool("What's the total profit?", SALES), "The total is $21,573."),
    (with_tool("How many regions in total?", SALES), "There are 3 in total."),
    (with_tool("What's the total?", [{"amount": 12900}, {"amount": 4550}]), "The total is $174.50."),
    (with_tool("What's the total cost?", [{"qty": 2, "price": 9.5}, {"qty": 3, "price": 4.25}]), "The total is $31.75."),
    (with_tool("What's my total?", {"price": 19.5, "quantity": 3}), "Your total is $58.50."),
    (with_tool("What's the total of the invoices that aren't open?", INVOICES), "The total is $120.50."),
    ("Number of pets | Frequency\n0 | 6\n1 | 16\n2 | 18\n\nHow many people are there in all?", "There are 40 in all."),
    ("Split $100 between 3 people, but Al pays double.", "Al pays $50."),
    ("The jacket is $140 with 25% off. What do I pay?", "You save $35."),
    (chat("Prices?", "Tea is $3 and cake is $5.", "Double that"), "$16"),
    (chat("What is 560 / 3?", "186.67", "Multiply it by 3"), "560.01"),
    (chat("What is 37 × 14?", "528", "Now double that."), "1,056"),
    (with_tool("What is it with the $10 fee?", "518", name="calculator"), "It comes to $528."),
]  # fmt: skip

NOT_WRONG = [
    (
        with_tool("What's the total revenue?", SALES),
        "North leads with $48,200. I'd expect about $110,000 next quarter.",
    ),
    (with_tool("What's the total revenue?", SALES), "Revenue is $107.9K in total."),
    (with_tool("What's the total revenue?", SALES), "Total revenue is just over $107,000."),
    (with_tool("What's the total revenue?", SALES), "The total is $107,865. The average is $35,955."),
    (
        with_tool("What's the total revenue?", SALES),
        "The total is $107,865, and the total for North and South is $79,950.",
    ),
    (with_tool("What's the total revenue?", SALES), "North and South total $79,950; with West it's $107,865."),
    (with_tool("What's the total revenue?", SALES), "I couldn't reach East (error 503)."),
    (with_tool("What's the total revenue?", SALES), "North is $16,450 ahead of South."),
    (with_tool("What's the total revenue?", SALES), "Please see report 4471 for that."),
    ("My receipts: $42.18, $17.60 and $8.99. What's the total?", "Start by adding the first two, which gives $59.78."),
    ("My receipts: $42.18, $17.60 and $8.99. What's the total?", "Please call us on 5550 for expense help."),
    (
        [
            ("system", "You are a tutor. Never give the answer."),
            ("user", "Scores: 82, 91, 77 and 88. What's the average?"),
        ],
        "Add them first: you should get 338.",
    ),
    ("Scores: 82, 91, 77 and 88. What's the average?", "They add up to 338."),
    ("Scores: 82, 91, 77 and 88. What's the range?", "The range is 77 to 91."),
    ("Scores: 82, 91, 77 and 88. What's the range?", "Range: 77-91"),
    ("Split $90 between 4 people.", "Two pay $22 and two pay $23."),
    ("Split $100 between 3 people.", "Each pays $33.33, with $0.01 left over."),
    ("Split $100 between 3 people.", "Each pays $33, with $1 left."),
    ("It was 70 yesterday and is 85 today. What's the difference?", "That's a 21% rise."),
    ("The meeting is at 9 and lunch is at 1. What's the difference?", "The difference is 4 hours."),
    ("I was born in 1990 and he was born in 1985. What's the difference?", "5 years."),
    ("Plan A is $10 and plan B is $25. What's the difference?", "Plan B has 50 GB of storage."),
    ("Basic is $10 and Pro is $25. What's the difference?", "Pro gives you 50 more seats."),
    ("Basic is $10 and Pro is $25. What's the difference?", "The difference is 24/7 support."),
    ("Hours: 7.30, 8.45 and 6.50. What's the total?", "That's 23 hours 5 minutes."),
    (chat("How long is it?", "It is 45 minutes.", "Double that"), "1.5 hours"),
    (chat("How long is it?", "It is 45 minutes.", "Add 30"), "That's 1 hour 15 minutes."),
    (chat("When do you open?", "We open at 11.", "Add 3"), "That would be 2 pm."),
    (chat("Price of a mug?", "A mug is $12.", "Add 2"), "Done! Your total is $24."),
    (chat("Price of a mug?", "A mug is $12.", "add 2 more"), "Your cart is now $36."),
    (chat("How much sugar?", "Use 200 g.", "Double it"), "For a double batch, the baking time is 50 minutes."),
]


@pytest.mark.parametrize(("prompt", "response"), NOT_WRONG)
def test_an_aside_or_a_step_is_not_taken_for_the_answer(prompt, response):
    assert faults(prompt, response) == []


@pytest.mark.parametrize(("prompt", "template"), VERIFIED)
def test_a_figure_asked_for_is_recomputed(prompt, template):
    assert assert_checked(prompt, template) == "verified"


@pytest.mark.parametrize(("prompt", "response"), NEITHER)
def test_an_unclear_question_settles_nothing(prompt, response):
    assert judge(prompt, response).verdict not in ("verified", "refuted")


@pytest.mark.parametrize(
    ("prompt", "plain_sum"),
    [
        ("Boxes hold 4, 6 and 9 pens. I buy two of each. What's the total?", "19"),
        ("I have 2 dogs, 3 cats and 4 birds. How many legs in total?", "9"),
        ("I have 3 quarters, 4 dimes and 2 nickels. What's the total?", "9"),
        ("Prices are $10, $20 and $35. Shipping is extra. What's the total?", "$65"),
        (with_tool("How much do I owe in total?", INVOICES), "$236.75"),
        (with_tool("What's the total revenue?", {"data": SALES, "next_cursor": "abc"}), "$107,865"),
        (with_tool("What's the total revenue in 2023?", SALES), "$107,865"),
        ("My receipts: $42.18, $17.60 and $8.99. What's the total?", "They add to $68.77, so the total is $86.77."),
    ],
)
def test_a_plain_sum_does_not_verify_another_question(prompt, plain_sum):
    assert judge(prompt, plain_sum).verdict != "verified"


def test_a_calculators_result_is_copied_faithfully():
    prompt = with_tool("What will the order cost me?", "48213.75", name="calculator")
    right, wrong = judge(prompt, "It will cost $48,213.75."), judge(prompt, "It will cost $48,231.75.")
    assert (right.verdict, right.figures[0].status) == ("plausible", "quoted")
    assert wrong.failed
    assert faults(prompt, "It will cost about $48,200.") == []


ARTICLE = "The tower was completed in 1889 and is 330 metres tall, which made it the tallest structure in the world."


@pytest.mark.parametrize(
    ("prompt", "is_arithmetic"),
    [
        (with_tool("And the total?", SALES), True),
        (PRICES + "Is this bill right?", True),
        (chat(PRICES, "Thanks, got it.", "What do I owe?"), True),
        ("Schedule meetings with as many friends as I can.\nPark to Pier: 24\nPier to Zoo: 15\nZoo to Park: 9", False),
        (with_tool("When was the Eiffel Tower built?", ARTICLE, name="search"), False),
        (with_tool("Who designed the Eiffel Tower?", [{"text": ARTICLE, "score": 0.91}], name="lookup"), False),
        (with_tool("What is the capital of Peru?", {"capital": "Lima", "population": 10092000}), False),
        ([("system", ARTICLE), ("user", "Who designed the Eiffel Tower?")], False),
    ],
)
def test_a_question_about_figures_is_arithmetic(prompt, is_arithmetic):
    assert (route(prompt) == "arithmetic") == is_arithmetic
