# ruff: noqa: E501  (one case a line)
"""Business replies that show no working, model-written and model-labelled. We guess the formula, so a slip is evidence."""

import pytest
from ledger_kit import chat, judge, right_and_wrong, table, with_system, with_tool

from carnot_guard import verify

IMPLIED = [
    ("We billed 37 hours at $115. What's the invoice amount?", "The invoice comes out at **$«4,255|4,355»**, payable in 30 days."),
    ("Gross margin if revenue is 212,000 and COGS is 131,440?", "Your gross margin is **«38|48»%**, which is healthy."),
    ("We pay $1,345 a month for the office. Yearly?", "Over a year that's **$«16,140|16,410»**."),
    ("Commission is 6.5% on my $84,000 of sales", "Nice quarter! You earned **$«5,460|5,640»** in commission."),
    ("Headcount went 248 -> 279. pct change?", "That's **+«12.5|13.5»%**."),
    ("Hotel 189 a night for 6 nights", "Six nights will run you **$«1,134|1,143»**."),
    ("Three of us are sharing a 2,874 rent", "Each of you owes $«958|985»."),
    ("Give me a 4% raise on 67,500", "Your new salary would be **$«70,200|72,200»**."),
    (with_tool("How did we do this week?", [{"day":"Mon", "sales":1240.5}, {"day":"Tue", "sales":980.25}, {"day":"Wed", "sales":1512}]), "Solid week so far: **$«3,732.75|3,632.75»** in sales across three days, with Wednesday on top."),
    (with_tool("How far over budget is marketing?", {"budget":42000,"actual":47380}), "Marketing is **$«5,380|5,830»** over budget."),
    (with_tool("Profit last month?", {"revenue":93410,"expenses":71265}), "You made a profit of **$«22,145|21,145»** last month."),
    (with_tool("Email open rate?", {"sent":8400,"opened":2226}), "The campaign had an open rate of **«26.5|25.6»%**."),
    (with_tool("Compare July with June", {"june":18240,"july":20976}), "July came in at 20,976, **«15|16»% higher** than June's 18,240."),
    (with_system("Context: The Pro plan is $39 per seat per month.", "What would 23 seats cost?"), "23 seats on Pro would be **$«897|879» per month**."),
    (chat("Quote 40 shirts at $12.75", "That's $510.00.", "Add $38 shipping"), "With shipping the order is **$«548.00|584.00»**."),
    (chat("Price for the annual plan?", "It's $2,340.", "I have a 15% code"), "With your code it drops to **$«1,989|1,899»**."),
    ("Summarise the campaign", "We spent $7,440 and generated 310 leads, so each lead cost $«24.00|26.00»."),
    ("Explain my bill", "Your plan is $89.99, the router rental is $12.50 and taxes are $7.84, bringing the bill to $«110.33|101.33»."),
    ("Write the investor update", "We now have 1,260 paying customers at $45 a month, which puts MRR at $«56,700|57,600»."),
    ("Headcount", table("Dept;FTE", "Engineering;142", "Sales;87", "Support;54", "G&A;31", "**Company**;**«314|324»**")),
    ("JSON summary",'{"revenue": 84250, "expenses": 61300, "profit": «22950|23950»}'),
    ("¿Cuánto suman 1.250 €, 480 € y 315 €?", "En total son **«2.045|2.145» €**."),
    ("How much for 260 sq ft of tile at 4.85/sq ft?", "You're looking at **$«1,261|1,216»** for the tile itself."),
    ("We raised prices from 64 to 76. What's the % bump?", "That is a bump of «18.75|17.75»%."),
    ("Deposit is 30% of 14,800. What's left after the deposit?", "The remaining balance is **$«10,360|10,630»**."),
    ("Invoices: 1,204.50 / 880.00 / 312.75 — sum pls", "Sum: **«2,397.25|2,379.25»**"),
    ("Bought at 142.50, sold at 168.20, 40 shares. Gain?", "Your gain is **$«1,028|1,128»** before fees."),
    ("Wholesale is 36, I mark up 65%. Retail?", "Retail would be **$«59.40|54.90»**."),
    ("Take 12% off 3,250 and add 95 freight", "The final figure is **$«2,955|2,855»**."),
    (with_tool("What did we pay vendors in May?", {"payments":[{"vendor":"Acme", "amount":4210.0,"date":"2025-05-03"}, {"vendor":"Bolt", "amount":1875.5,"date":"2025-05-14"}, {"vendor":"Core", "amount":940.25,"date":"2025-05-29"}]}), "In May you paid vendors **$«7,025.75|7,125.75»**:\n\n- Acme: $4,210.00\n- Bolt: $1,875.50\n- Core: $940.25"),
    (with_tool("Cash across accounts?", {"checking":8412.33,"savings":25100.0,"brokerage":14780.12}), "Across your three accounts you hold **$«48,292.45|48,392.45»**."),
    (with_tool("Value of my AAPL position? I hold 35 shares.", {"symbol":"AAPL", "price":187.44}), "Your 35 shares are worth **$«6,560.40|6,650.40»** at $187.44 each."),
    (with_tool("PTO left?", {"allowance_hours":160,"used_hours":92.5}), "You have **«67.5|76.5» hours** of PTO remaining."),
    (with_tool("Refund rate?", "orders=2480 refunds=93"), "The refund rate is **«3.75|3.57»%**."),
    (chat("Cost of 12 licences?", "12 licences are $1,068.", "and per licence?"), "That's **$«89|98»** per licence."),
    (chat("Monthly hosting cost?", "Hosting is $415 per month.", "And for the whole year?"), "For the year: **$«4,980|4,890»**."),
    ("Explain the refund", "You paid $360 for the year and used $135 of it, so we're refunding $«225|235»."),
    ("Describe the sale", "The sofa lists at $1,480; at 15% off you save $«222|232»."),
    ("Any savings?", "Switching from $1,140 to $865 a month saves you $«275|285» each month."),
    ("Sales by quarter", table("Product;Q1;Q2;H1", "Alpha;1,240;1,385;2,625", "Beta;860;915;«1,775|1,875»", "Gamma;432;508;940")),
    ("Budget", "**Income:** $5,400\n**Expenses:** $4,135\n**Left to save:** $«1,265|1,365»"),
    ("Devis : 3 jours à 540 €", "Le total est de **«1 620|1 720» €** HT."),
    ("Can you price 28 monitors at $214 apiece?", "Sure. For 28 monitors the price is **$«5,992|5,892»**, not including delivery."),
    ("The contract is worth $96,000 over 24 months. What do we recognise monthly?", "You'd recognise **$«4,000|4,500»** of revenue each month."),
    ("What's the tax on a $1,380 purchase at 6.25%?", "Sales tax is **$«86.25|82.65»**, for a total of $1,466.25."),
    ("Our rent goes up 3.5% from $2,800. New rent?", "Your new rent will be **$«2,898|2,988»** per month."),
    ("I have $5,000 and bought a laptop for $1,349 and a desk for $420. What's left?", "You've got **$«3,231|3,331»** left."),
    ("What's our ARR if MRR is $37,400?", "Your ARR is **$«448,800|484,800»**."),
    (with_tool("How does this quarter compare?", {"current":{"revenue":284500}, "previous":{"revenue":251200}}), "Revenue is up **$«33,300|32,300»** on last quarter."),
    (with_tool("Cloud cost this month?", "service,cost\nEC2,1842.16\nS3,204.77\nRDS,918.40\nLambda,36.02"), "Your AWS bill so far is **$«3,001.35|3,101.35»**, mostly EC2."),
    (with_tool("What would 6 of them cost?", {"sku":"CH-204", "name":"Task chair", "price":189.5,"in_stock":42}), "Six task chairs would cost **$«1,137.00|1,173.00»**."),
    ("Context: Marketing spent $48,300 in 2023 and $57,960 in 2024.\n\nQuestion: what was the percentage increase?", "Spending increased by **«20|22»%**."),
    (chat("Total of my order?", "Your order total is $348.60.", "Split it across 3 cards"), "Each card will be charged **$«116.20|112.60»**."),
    ("Recap the month", "We brought in $142,800 and spent $118,350, for a net of $«24,450|25,450»."),
    ("Summarise retention", "Of the 2,400 customers we started with, 2,136 renewed, a retention rate of «89|87»%."),
    ("Write the quote", "Labour comes to $1,260 and parts to $487.50, so the job will cost $«1,747.50|1,774.50»."),
    ("One-line summary", "Subtotal $184.00, shipping $12.50, tax $15.18, total $«211.68|221.68»."),
    ("How much would 45 hours of consulting be at 165/hr?", "At $165/hr, 45 hours comes in at **$«7,425|7,245»**. Want me to draft the SOW?"),
    ("I invested 7,500 and it's now 9,180. How much did I make?", "You're up **$«1,680|1,860»** — congratulations!"),
    ("Last year 1,940 orders, this year 2,425. % growth?", "Orders grew **«25|35»%** year over year."),
    ("My hourly is 31.50 and I did 152 hours", "Your gross for the period is **$«4,788.00|4,878.00»**."),
    (with_tool("Gross margin for May?", {"month":"May", "revenue":184000,"cogs":110400}), "May's gross margin was **«40|44»%**."),
    (with_tool("Remaining budget for Q3?", {"allocated":75000,"spent":41280,"committed":12400}), "After spend and commitments you have **$«21,320|22,320»** remaining."),
    (chat("Quote for 200 flyers?", "200 flyers cost $86.00.", "And the posters?", "The posters are $134.50.", "Total for both?"), "Both together come to **$«220.50|230.50»**."),
    ("Report on costs", "Cloud costs dropped from $18,400 to $14,950, saving $«3,450|3,550» a month."),
    ("Write the offer", "Your package is a $118,000 base and a $14,500 bonus, for total compensation of $«132,500|133,500»."),
    ("Explain my refund", "We refunded $148.20 for the jacket minus a $9.95 return fee, so you'll see $«138.25|139.25» on your card."),
    ("Reply to the customer", "Hi Dana,\n\nThanks for reaching out. Your invoice of $1,240.00 had a credit of $185.00 applied, leaving $«1,055.00|1,065.00» due on 30 June.\n\nBest,\nSam"),
    ("Loan", table("Item;Amount", "Purchase price;$385,000", "Down payment;-$77,000", "Closing costs;$9,240", "**Amount financed**;**$«317,240|318,240»**")),
    ("Startup costs", "Here's what you'll need up front:\n\n- Equipment: $12,400\n- Licences: $850\n- Initial stock: $6,275\n\nYou should set aside **$«19,525|19,425»** in total."),
    ("We sold 18,400 last week and 21,160 this week", "That's a nice jump of **«2,760|2,670» units** (15%) week over week."),
    ("What's 40% of my $3,850 take-home for rent?", "You could spend up to **$«1,540|1,450»** on rent."),
    ("Electricity meter went from 48,210 to 48,976. Usage?", "You used **«766|776» kWh** this period."),
    (with_tool("How much did we spend on ads last month?", {"campaigns":[{"name":"Search", "spend":4820.55,"clicks":3110}, {"name":"Social", "spend":2975.1,"clicks":4280}, {"name":"Display", "spend":1204.0,"clicks":960}]}), "You spent **$«8,999.65|8,899.65»** on ads last month:\n\n| Campaign | Spend |\n|---|---|\n| Search | $4,820.55 |\n| Social | $2,975.10 |\n| Display | $1,204.00 |"),
    (with_tool("What's left on my gift card?", {"initial":250.0,"transactions":[{"amount":64.2}, {"amount":38.95}]}), "You have **$«146.85|156.85»** left on the card."),
    (chat("What's our revenue?", "Revenue was $412,000.", "And costs?", "Costs were $338,500.", "So profit?"), "Profit was **$«73,500|74,500»**."),
    (with_system("You are a payroll assistant. Employee: Sam, $27.40/hour.", "Sam did 36 hours, what's the gross?"), "Sam's gross pay is **$«986.40|968.40»**."),
    ("Write a sales update", "Team,\n\nWe closed 46 deals in March worth $874,000, an average of $«19,000|18,000» per deal. Great work, everyone.\n\nPriya"),
    ("Summarize the order", "You ordered 4 cases at $38.75 per case. Your total is $«155.00|165.00»."),
]  # fmt: skip


def marked(verification, template):
    start = template.index("«")
    return next(figure for figure in verification.figures if figure.span[0] <= start < figure.span[1])


@pytest.mark.parametrize(("prompt", "template"), IMPLIED)
def test_the_right_figure_is_computed_and_the_wrong_one_is_untraced(prompt, template):
    right, wrong = right_and_wrong(prompt, template)
    assert (marked(right, template).status, marked(wrong, template).status) == ("computed", "untraced")
    assert "refuted" not in (right.verdict, wrong.verdict)


def test_a_miscopied_tool_result_points_at_its_source():
    prompt = with_tool("Multiply it out", "73440", name="calculator")
    [right], [wrong] = (judge(prompt, f"That comes to **{value}**.").figures for value in ("73,440", "74,340"))
    assert (right.status, wrong.status, wrong.source.stated) == ("quoted", "untraced", "73440")


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        (with_system("FY23 costs were $1,284,000. FY24 costs were $1,547,000.", "How much did opex rise?"), "It rose by $263,000."),
        (with_tool("Churn in May?", {"start": 2640, "cancelled": 132}), "Churn was 5%."),
        ([("assistant", "Try 63 − 28."), ("user", "45")], "Not quite: 63 − 28 = 35."),
        ("Total the timesheet", "7.5 + 8 + 6.25 = 21.75 hours."),
        ("Weight of a 68 kg student on Earth?", "68 × 9.8 = 666.4 N."),
    ],
)  # fmt: skip
def test_an_answer_to_a_short_question_about_figures_is_not_skipped(prompt, response):
    result = verify(prompt, response)
    assert result.domain == "arithmetic"
    assert result.figures[-1].status == "computed"
