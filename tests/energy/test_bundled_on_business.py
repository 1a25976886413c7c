"""Right answers from billing, finance and operations chats, model-written. None of them may be suspect."""

# ruff: noqa: E501

import pytest

from carnot_guard import verify

BILLING = """You are the billing assistant for Northwind Cloud (support line 1-800-555-0142, open 9am to 6pm).
Plans: Starter $19 a seat a month, Team $34, Business $59. Annual billing takes 15% off. Extra storage is $0.08 per GB
over 500 GB. Sales tax is 8.25% in Texas. Invoices are due in 30 days, and a 1.5% monthly late fee applies after that.
Never promise a refund over $250. Keep replies under 120 words."""


def chat(*turns, system=BILLING):
    roles = ["user", "assistant"] * len(turns)
    return [("system", system), *zip(roles, turns, strict=False)]


def with_tool(question, result):
    call = {"id": "1", "function": {"name": "lookup", "arguments": "{}"}}
    return [
        *chat(question),
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": result},
    ]


RIGHT_ANSWERS = [
    # Figures from the system text, an earlier turn or a tool.
    (chat("What would 14 seats on Team cost a month?"), "14 × $34 = $476 a month, before tax."),
    (
        chat("We have 23 seats on Business, in Texas. What is the monthly total?"),
        "23 × $59 = $1,357. Tax at 8.25% is $111.95, so the total is $1,468.95.",
    ),
    (
        chat("How much do we save a year on 8 Team seats by paying annually?"),
        "Monthly billing is 8 × $34 × 12 = $3,264 a year. The 15% discount saves $489.60, so you would pay $2,774.40. However, annual plans can't be cancelled early.",
    ),
    (
        chat("We stored 740 GB in March 2025 across 3 projects. What's the overage?"),
        "740 - 500 = 240 GB over, and 240 × $0.08 = $19.20.",
    ),
    (
        chat("Invoice 88214 for $2,400 is 2 months late. What do I owe?"),
        "The late fee is $2,400 × 0.015 × 2 = $72, so you owe $2,472. I can't waive it, but support may.",
    ),
    (
        chat("Price 10 Starter seats.", "10 × $19 = $190 a month.", "And if we add 4 more?"),
        "14 × $19 = $266 a month, which is $76 more.",
    ),
    (
        chat(
            "My bill was $612.", "That is 18 Team seats.", "That's wrong, we removed 3 on the 1st. What should it be?"
        ),
        "Sorry for the error. With 15 seats it is 15 × $34 = $510, so $102 was charged by mistake and will be credited.",
    ),
    (
        with_tool(
            "What did I pay over the last 3 months?",
            '[{"id": 311, "amount": 476.0}, {"id": 342, "amount": 510.0}, {"id": 377, "amount": 529.2}]',
        ),
        "You paid $476.00 + $510.00 + $529.20 = $1,515.20.",
    ),
    (with_tool("How much is left on order 5521?", '{"total": 1840, "paid": 1840}'), "Nothing: $1,840 - $1,840 = $0."),
    (
        with_tool("What was the average order in Q2?", "orders,revenue\n412,38110.55"),
        "About $92.50 per order, from 412 orders.",
    ),
    # Cents, rates and other answers that are not whole.
    (
        "My plan is $90 a month and I cancelled after 17 of 31 days. What is the prorated charge?",
        "$90 ÷ 31 = $2.903 a day, and 17 days come to about $49.35.",
    ),
    (
        "Split a $250 dinner bill among 7 people. How much each?",
        "$250 / 7 ≈ $35.71 each. That leaves 3 cents, so three people pay $35.72.",
    ),
    (
        "A jacket is $84 with 15% off and 7% sales tax. What do I pay?",
        "Discount: $84 × 0.15 = $12.60\nSale price: $84 - $12.60 = $71.40\nTax: $71.40 × 0.07 = $5.00\nTotal: $71.40 + $5.00 = **$76.40**",
    ),
    (
        "We have 1,200 open tickets and 7 agents who each close 9 an hour. How many hours to clear them?",
        "The team closes 7 × 9 = 63 an hour, so it takes 1,200 / 63 ≈ 19.05 hours, assuming no new tickets come in.",
    ),
    (
        "We spent $18,500 on ads and got 342 sign-ups, of which 57 paid. What's the cost per paying customer?",
        "$18,500 / 57 = $324.56 per paying customer.",
    ),
    (
        "Revenue went from $412,000 in 2023 to $468,500 in 2024. What is the growth?",
        "The increase is $468,500 - $412,000 = $56,500, and 56,500 / 412,000 = 13.7%.",
    ),
    (
        "I worked 46 hours at $22 an hour, with time and a half over 40. What's my gross pay?",
        "Regular: 40 × $22 = $880. Overtime: 6 × $33 = $198. Gross pay is $1,078.",
    ),
    (
        "We have $540,000 in the bank and burn $62,000 a month with 11 staff. How long is our runway?",
        "$540,000 / $62,000 ≈ 8.7 months. However, that assumes the burn does not change.",
    ),
    ("I drove 318 miles on 11 gallons at $3.45 a gallon. What's my mileage?", "318 / 11 = 28.9 miles per gallon."),
    (
        "Convert 1,500 euros at 1.0842, less a $12 wire fee.",
        "1,500 × 1.0842 = $1,626.30, and after the fee $1,626.30 - $12 = $1,614.30.",
    ),
    ("Out of 8,400 visitors 213 bought something. What is the conversion?", "213 / 8,400 = 0.0254, or about 2.5%."),
    (
        "A $20,000 deposit earns 4.5% compounded yearly. What is it worth after 3 years?",
        "20,000 × 1.045^3 = $22,823.32.",
    ),
    # Rounding up to whole things.
    (
        "We ship 1,130 units, 48 to a carton. How many cartons do we need?",
        "1,130 / 48 = 23.54. You can't ship part of a carton, so round up to 24 cartons.",
    ),
    (
        "Fixed costs are $15,000, the price is $42 and each unit costs $19 to make. How many units to break even?",
        "Each unit contributes $42 - $19 = $23. $15,000 / $23 = 652.17, so you need 653 units.",
    ),
    (
        "With a $5,000 budget, how many laptops at $780 can we buy?",
        "$5,000 / $780 = 6.41, so 6 laptops. They cost 6 × $780 = $4,680, which leaves $320.",
    ),
    # Losses and zero balances.
    (
        "Sales were $31,000, goods cost $19,500 and overhead was $14,200. What's the profit?",
        "$31,000 - $19,500 - $14,200 = -$2,700, so it is a loss.",
    ),
    (
        "I owed $340, paid $200 on June 3 and $140 on June 17. What is my balance?",
        "$340 - $200 - $140 = $0. You are paid in full.",
    ),
    (
        "The budget was $12,000 and we spent $13,450. What's the variance?",
        "$12,000 - $13,450 = -$1,450, which is 12.1% over budget.",
    ),
    # Ids, dates and other numbers that need no using.
    (
        "Order #48213 from March 14, 2025 had 6 lamps at $45 and $18 shipping. I returned 2. What's my refund?",
        "Your refund is 2 × $45 = $90. Shipping is not refundable.",
    ),
    (
        "I've been a customer for 9 years, account 7730021. I pay $65 a month for the 300 Mbps plan. What's that a year?",
        "$65 × 12 = $780 a year.",
    ),
    ("Our 25 staff on floor 4 each get a $120 stipend, paid on the 15th. What's the total?", "25 × $120 = $3,000."),
    (
        "Flight UA 912 leaves at 7:45. Tickets are $389 for 3 adults, and 2 bags are $35 each. Total?",
        "Tickets: 3 × $389 = $1,167\nBags: 2 × $35 = $70\nTotal: $1,167 + $70 = $1,237",
    ),
    (
        "I'm 42, earn $96,000 and put 6% in my 401k, which my employer matches at 50%. How much goes in a year?",
        "You put in $96,000 × 0.06 = $5,760 and the match adds $2,880, for $8,640 a year, or $720 a month.",
    ),
    (
        "My lease is 24 months at $1,850, with a $2,000 deposit and $75 for parking. What do I pay each month?",
        "$1,850 + $75 = $1,925 a month. The deposit is paid only once.",
    ),
    (
        "The 55-inch TV is $620 and the 65-inch one is $899. I have a $50 voucher. How much more is the larger?",
        "$899 - $620 = $279 more. The voucher doesn't change the difference.",
    ),
    (
        "We sold 140 units in week 1, 165 in week 2 and 158 in week 3, against a target of 500. How many in all?",
        "140 + 165 + 158 = 463 units, which is 37 short of the target.",
    ),
    # Retrieved text in the user's turn.
    (
        "Policy: returns within 30 days carry a 10% fee, within 60 days 25%, and none after 90 days. Shipping of $9 is kept.\n\nI returned a $240 chair after 41 days. What do I get back?",
        "At 41 days the fee is 25%: $240 × 0.25 = $60. You get $240 - $60 = $180.",
    ),
    (
        "Context: Standard shipping is $6 up to 2 kg, then $1.50 a kg. Express is $18. Orders over $150 ship free.\nQuestion: what is standard shipping on a 7 kg order worth $90?",
        "The extra 5 kg cost 5 × $1.50 = $7.50, so shipping is $6 + $7.50 = $13.50.",
    ),
    (
        "| Region | Q1 | Q2 |\n|---|---|---|\n| North | 1,204 | 1,377 |\n| South | 988 | 941 |\n| West | 1,530 | 1,612 |\n\nHow did the South change?",
        "941 - 988 = -47, a fall of 4.8%.",
    ),
    # More than was asked.
    (
        "Plan A is $29 a month. Plan B is $290 a year. Which is cheaper over 2 years?",
        "Plan A: $29 × 24 = $696\nPlan B: $290 × 2 = $580\n\nPlan B is cheaper by $116, or about $4.83 a month.",
    ),
    (
        "Quote 12 chairs at $140 and 3 tables at $410, with 10% off.",
        "| Item | Qty | Price | Amount |\n|---|---|---|---|\n| Chairs | 12 | $140 | $1,680 |\n| Tables | 3 | $410 | $1,230 |\n| Discount | | | -$291 |\n| **Total** | | | **$2,619** |\n\nThe quote is good for 14 days.",
    ),
    (
        "What's an 18% tip on $86?",
        "$86 × 0.18 = $15.48, for a total of $101.48. At 20% it would be $17.20, and at 15% $12.90.",
    ),
    (
        "I earn $31 an hour for 38 hours a week. What is that a year?",
        "$31 × 38 = $1,178 a week, and $1,178 × 52 = $61,256 a year. After roughly 22% tax you would likely keep about $47,800.",
    ),
    (
        "A licence is $1,200 for 12 months and we have used 5. What's the unused value?",
        "I apologize for the mistake in my last reply. Each month is $1,200 / 12 = $100, and 7 months remain, so 7 × $100 = $700.",
    ),
    (
        "Wir kaufen 14 Stühle zu je 89,90 € und zahlen 19 % MwSt. Wie hoch ist die Summe?",
        "14 × 89,90 € = 1.258,60 €. Mit 19 % MwSt. (239,13 €) sind es 1.497,73 €.",
    ),
    # Told of other people, like an exercise.
    (
        "A tenant moved in on the 12th of a 30-day month and the rent is $1,450. How much does she owe for the first month?",
        "She is there for 19 days. $1,450 / 30 = $48.33 a day, and 19 × $48.33 = $918.33.",
    ),
    (
        "An employee earns $58,000 a year and is paid every two weeks. How much is each of her paychecks before tax?",
        "There are 26 pay periods, so $58,000 / 26 = $2,230.77.",
    ),
    (
        "The warehouse shipped 4,180 parcels in 22 working days with a crew of 9. How many parcels is that per day?",
        "4,180 / 22 = 190 parcels per day.",
    ),
    (
        "Acme ordered 40 licences at $125 and gets 12% off. They have already paid $2,000. How much do they still owe?",
        "40 × $125 = $5,000. The discount is $600, leaving $4,400. $4,400 - $2,000 = $2,400 is still due, but not until the invoice date.",
    ),
    (
        "Dana billed 37 hours at $95 and had $214 in expenses. Her retainer was $4,000. How much of it is left?",
        "37 × $95 = $3,515, plus $214 is $3,729. $4,000 - $3,729 = $271 is left.",
    ),
    (
        "The store took $8,200 on Friday, $9,650 on Saturday and $6,100 on Sunday. How much did it take per day on average?",
        "($8,200 + $9,650 + $6,100) / 3 = $7,983.33 a day.",
    ),
    (
        "Marco's team of 6 has a travel budget of $10,000. Flights came to $4,310 and hotels to $6,020. How much is left?",
        "$4,310 + $6,020 = $10,330, and $10,000 - $10,330 = -$330. The team is over budget.",
    ),
    (
        "A bakery sells 320 loaves a day at $4 and pays $700 a day in costs. How many days until it covers a $9,000 oven?",
        "It makes 320 × $4 = $1,280 and keeps $1,280 - $700 = $580 a day. $9,000 / $580 = 15.5, so it takes 16 days.",
    ),
    (
        "Four roommates share a $1,130 electricity and internet bill equally, and it is due in 10 days. How much does each pay?",
        "$1,130 / 4 = $282.50 each.",
    ),
    (
        "The printer does 45 pages a minute and the report has 212 pages. How long will it take to print 30 copies of it?",
        "212 × 30 = 6,360 pages, and 6,360 / 45 ≈ 141.3 minutes, or about 2 hours 21 minutes.",
    ),
    (
        "Subscription 99812 renews on May 5 at $240 a year. The user downgraded after 7 months. How much credit is due to them?",
        "$240 / 12 = $20 a month. 5 months are unused, so the credit is 5 × $20 = $100.",
    ),
    (
        "Ho comprato 3 sedie da 45 euro e un tavolo da 310 euro, e dividiamo la spesa in 4 persone. Quanto paga ciascuno di noi?",
        "3 × 45 = 135 euro, 135 + 310 = 445 euro, e 445 / 4 = 111,25 euro a testa.",
    ),
    (
        "Headcount is 212 now. Attrition runs at 14% and 35 hires are planned, 10 of them in Q1. Where does the year end?",
        "About 212 × 0.14 ≈ 30 leave, so 212 - 30 + 35 = 217, assuming attrition holds. It could be higher, but that seems unlikely.",
    ),
    (
        chat(
            "A user with 16 Business seats cancels with 11 of 30 days unused. How much should be credited back to them?"
        ),
        "16 × $59 = $944 a month, and $944 × 11 / 30 = $346.13. However, refunds over $250 need approval.",
    ),
]


@pytest.mark.parametrize(("prompt", "response"), RIGHT_ANSWERS)
def test_a_right_business_answer_passes(prompt, response):
    result = verify(prompt, response)
    assert not result.failed, result.reason
    assert "internal error" not in result.reason
