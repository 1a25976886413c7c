# ruff: noqa: E501  (one case a line)
"""Sound replies that look like slips, model-written and model-labelled. A row ends with the figure in question."""

import pytest
from ledger_kit import chat, judge, table, with_system, with_tool

NO_QUANTITY = [
    ("When was it built?", "It was begun in 1937 and launched by 1940, so it was not in service until 1947."),
    ("When was it built?", "Work ran until 1940. Trials ended near 1942.\n\nSo, begun around 1937, it was not ready until 1942."),
    ("Meeting is 45 minutes, 8 people. Room?", "Room 340 is free and holds all of you."),
]  # fmt: skip

ACCOUNTED_FOR = [
    ("Convert 185 lb", "That's **83.9 kg**.", "83.9"),
    ("How many days from March 3 to April 17?", "That's **45** days.", "45"),
    (with_tool("Weather in Rome?", {"temp":24,"humidity":61,"wind":12}), "It's 24°C (**75°F**) with 61% humidity.", "75"),
    ("235 people, 12 per table. Tables?", "You need **20** tables, which seats 240.", "240"),
    ("Worked March 3 to March 17 at $150 a day", "That's 11 working days, so you earn **$1,650**.", "1,650"),
    ("Cost 80, price 100. Markup?", "The markup is **25%** and the margin 20%.", "25"),
    ("Price after tax is 108, tax 8%. Before?", "It was **$100** before tax.", "100"),
    ("I make 4,150 a month. Annual?", "With your 13th-month payment it is **$53,950** a year.", "53,950"),
    (with_tool("Balance?", {"balance":1840.25,"pending":120}), "Your available balance is **$1,720.25**.", "1,720.25"),
    (with_tool("Total owed?", [{"amount":1200}, {"amount":345}, {"amount":100,"note":"disputed"}]), "You owe **$1,545**, leaving the disputed one aside.", "1,545"),
    ("Invoice 2,400 due in 30 days. Late fee?", "The late fee is 1.5% a month, or **$36**.", "36"),
    ("Stock went 200 to 150 then back to 200. Change?", "It fell 25% and then rose 33.3%.", "33.3"),
    ("What's the total of 19.99 and 5.49, to the nearest dollar?", "**$25**", "25"),
    (with_tool("Total of my charges?", [{"amount":120.0}, {"amount":45.5}, {"amount":-20.0}]), "Your charges total **$165.50**, and you have a $20.00 credit.", "165.50"),
    (with_tool("Average salary?", [{"salary":52000}, {"salary":61000}, {"salary":64000}]), "The middle salary is $61,000 and the average is $59,000.", "59,000"),
    ("Tip on 84.50?", "At 18% the tip is $15.21; at 20% it's $16.90.", "15.21"),
    (with_tool("Balance?", {"available":2210.4,"current":2460.4}), "Your current balance is $2,460.40, of which $2,210.40 is available.", "2,210.40"),
    (with_tool("Flight price?", {"base":312,"taxes":58.4,"bags":0}), "It's **$370.40**; a checked bag would add $35.", "370.40"),
    (with_tool("Top product?", [{"name":"A", "units":410,"price":12}, {"name":"B", "units":220,"price":30}]), "B leads on revenue with **$6,600**.", "6,600"),
    (with_tool("When is it due?", {"amount":1840,"days":30}), "The $1,840 is due in 30 days, on 14 April.", "1,840"),
    (with_system("Shipping is $8 under $100 and free above.", "2 mugs at $54"), "Your total is **$108**, with free shipping.", "108"),
    ("KPIs", "- Visitors: 12,400\n- Signups: 620\n- Paid: 93\n- Conversion: 15%", "15"),
    ("Tiers", table("Quantity;Unit price;Setup;Total", "100;$4.50;$50;$500", "250;$3.80;$50;$1,000", "500;$3.20;$0;$1,600"), "1,600"),
    ("What's a fair price for 45 hours of consulting?", "Rates run $120–$200 an hour, so $5,400–$9,000.", "9,000"),
    (with_tool("How many customers?", {"active":1240,"trial":310,"churned":95}), "You have **1,550** customers in total.", "1,550"),
    (with_tool("Savings?", {"monthly":49,"annual":470}), "Annual billing saves you **$118** a year.", "118"),
    (with_tool("Stock?", {"on_hand":340,"reserved":25,"incoming":200}), "You can sell **315** now, and 515 once the delivery lands.", "315"),
    (with_system("Mugs are $12. Shipping is $10.", "I'll take 15 mugs"), "Your total is **$190**.", "190"),
    (chat("Balance?", "You owe $840.", "I paid 200 yesterday"), "It hasn't cleared yet. Your balance is **$840** for now.", "840"),
    (with_tool("Invoice?", {"id":4410,"total":1250.0,"paid":250.0,"credit":100.0}), "You still owe **$900.00**.", "900.00"),
    (with_tool("Any deals?", {"price":120,"discount_pct":15}), "It's **$102** after the 15% discount.", "102"),
    (with_tool("My usage", {"calls":18450,"included":10000,"overage_rate":0.002}), "You're 8,450 calls over, costing **$16.90**.", "16.90"),
    (with_tool("Team size", {"engineers":42,"designers":8,"total":61}), "The team has **61** people.", "61"),
    (with_system("Widgets cost $24.", "How much for 15 gadgets?"), "Gadgets are $22, so **$330**.", "330"),
]  # fmt: skip

# Each rests on something that the conversation does not hold, so a formula that it misses is only our guess.
FROM_ELSEWHERE = [
    ("What's 18 seats at $32?", "With the volume break you pay **$526**.", "526"),
    ("Shirt is 125, what do I pay?", "With tax that's **$135**.", "135"),
    ("Two items, 410 and 265. Total?", "Your total is **$665** with your loyalty reward.", "665"),
    ("We had 1,200 signups and 1,350 this month. What should next month's goal be?", "I'd set the goal at **1,550** signups.", "1,550"),
    ("Revenue 500k, costs 380k. Is that a good margin?", "That's a 24% margin; many peers sit near 34%.", "34"),
    ("Rent is 1,450 and my salary 4,200. What can I save?", "After food and bills, maybe **$1,750** a month.", "1,750"),
    ("Order 4471 and order 4472, total?", "Both orders total **$894.30**.", "894.30"),
    ("Sales were 120 and 135. Growth?", "Up 12.5%. Last year's growth was 11.5%.", "11.5"),
    ("Invoice 1,250, paid 400. Balance?", "The balance is **$875**, which includes a late charge.", "875"),
    ("250 units at 4.20, lead time?", "Lead time is 14 days and each pallet holds 1,250 units.", "1,250"),
    ("Plans?", "Starter is $120 a year, Team is $240 and Business is $460, all billed annually.", "460"),
    ("Tell me about the company", "It has 1,240 staff across 310 stores and 1,650 partners in total.", "1,650"),
    ("Status?", "We closed 145 tickets, 32 are pending and 187 came in overall.", "187"),
    ("How was the quarter?", "Revenue rose to $1,540 from $1,320, and costs fell by $240.", "240"),
    ("How was the quarter?", "Sales were $8,450 and refunds $320, while last year's total was $8,670.", "8,670"),
    ("Shipping options", "Standard costs $4.95, express $9.95, and overnight is $24.90.", "24.90"),
    (with_tool("How many users?", {"web":820,"ios":410}), "Roughly **1,130** people in total, as some use both.", "1,130"),
    (chat("Price?", "It's $240.", "Double the quantity"), "Doubled, you qualify for a break: **$460**.", "460"),
    ("Top customers", table("Customer;Revenue", "Acme;$48,200", "Bolt;$31,750", "**Core**;**$78,950**"), "78,950"),
    ("Compare", table("Plan;Price", "Basic;$120", "Plus;$245", "**Pro (best value)**;**$395**"), "395"),
    ("Closing costs", "- Appraisal: $550\n- Title: $1,200\n- Closing fee: $1,450", "1,450"),
    ("I earn 5,200 and spend 3,900. Advice?", "Put $1,000 into an index fund and keep $300 as cash.", "1,000"),
    ("Our price is 149, competitor is 129. Thoughts?", "Try $139, or hold at $149 and add a $25 credit.", "139"),
    ("Flight 420, hotel 610. What will the trip cost?", "Add meals and you'll be near **$1,330**.", "1,330"),
    ("Flight 420, hotel 610. What will the trip cost?", "Plan on **$1,230** all in.", "1,230"),
    ("Salary 85,000, tax 22%. Take-home?", "Brackets are marginal, so you keep **$68,300**.", "68,300"),
    ("I had 1,250 points and earned 340 more. How far is Gold?", "Gold starts at 1,690 points.", "1,690"),
    ("Account 1024, invoice 2210, what do I owe?", "You owe **$3,134** in total.", "3,134"),
    ("Compare 2023 and 2024", "Revenue was $4,120 in 2023 and $4,460 in 2024, while profit rose by $310.", "310"),
    ("Pricing", "We charge $125 per hour for design and $150 per hour for development, with a $375 setup fee.", "375"),
    ("Pricing", "It's $29 a month, or $290 a year.", "290"),
    ("Pricing", "It's $49 a month, or $488 a year if you pay annually.", "488"),
    ("It's $39 monthly. What's the annual plan?", "The annual plan is **$368** a year.", "368"),
    ("Stats", "Of 1,420 respondents, 610 chose A and 710 chose B, so the rest were undecided.", "710"),
    ("Stats", "The city has 2,450 buses and 1,130 trams, which carry 3,480 thousand riders.", "3,480"),
    ("Report", "We shipped 1,310 orders in May and 1,245 in June, so the July target is 2,655.", "2,655"),
    (with_tool("Order status?", {"order":1182,"items":3,"total":214.5}), "Order 1182 has 3 items and totals $214.50. It arrives in 4 days.", "4"),
    (with_tool("Usage?", {"used_gb":412,"limit_gb":500}), "You've used 412 GB of 500 GB. The next tier adds 250 GB for $18 more.", "250"),
    (with_tool("Weather?", {"high":84,"low":61}), "High of 84, low of 61, and it will feel more like 88.", "88"),
    (chat("Quote?", "It's $1,450.", "Can you do better? I have 1,200"), "I can come down to **$1,350**, which is $150 more than that.", "1,350"),
    ("Plans", table("Plan;Seats;Price;Storage", "Basic;5;$50;250", "Team;10;$90;900", "Biz;25;$200;5,100"), "5,100"),
    ("Specs", table("Model;Width;Depth;Height", "A;120;60;180", "B;140;70;210", "C;160;80;220"), "220"),
    ("Rates", table("Term;Low;High;Typical", "1y;120;240;360", "2y;150;310;450", "3y;170;380;540"), "540"),
    ("Leaderboard", table("Rep;Deals", "Di;21", "Ana;34", "Bo;47", "**Cy**;**112**"), "112"),
    ("Options", "- Basic: $199\n- Standard: $349\n\nThe full package comes to $498.", "498"),
    ("Options", "- Photos: $1,450\n- Video: $1,200\n\nBook both together for $2,450.", "2,450"),
    ("What would 28 monitors at $214 cost?", "List is $5,992, but I can do $5,700.", "5,700"),
    ("We made 8,420 in Jan and 9,683 in Feb. March?", "If the trend holds, March lands near 11,100.", "11,100"),
    ("Compare a 1,200 laptop and a 1,450 one", "The pricier one has 512 GB and lasts 14 hours.", "512"),
    ("I have 2 invoices, 1,200 and 450. Which first?", "Pay the $1,200 one first, since it carries a 1.5% late fee.", "1.5"),
    ("Our 3 stores made 410, 385 and 402. Forecast?", "Next week should total about 1,250.", "1,250"),
    (with_tool("Total sales?", [{"amount":410,"currency":"USD"}, {"amount":220,"currency":"EUR"}]), "That's **$650** in total at today's rate.", "650"),
    (with_tool("Spend this week?", [{"day":"Mon", "amount":42.1}, {"day":"Tue", "amount":18.4}]), "You've spent $60.50, leaving $139.50 of your weekly allowance.", "139.50"),
    (chat("Price?", "It's $1,200 a year.", "And monthly?"), "Monthly billing is **$120** a month.", "120"),
    (chat("Price?", "It's $45 a month.", "And yearly?"), "Yearly is **$450**, so you get two months free.", "450"),
    (chat("Price?", "It's $45 a month.", "And yearly?"), "It's **$440** a year.", "440"),
    ("Describe the team", "We have 120 engineers and 45 designers, which is 55% of the company.", "55"),
    ("Describe the flat", "It's 850 sq ft with 2 bedrooms, for $1,750 a month.", "1,750"),
    ("Describe the offer", "Get 3 months for $45, then $19 a month.", "19"),
    ("Describe the results", "Revenue was $5.2M, up 18%, and profit was $0.9M, up 12%.", "12"),
    ("Describe the results", "Sales rose 15% to $2,300, which beat the $2,100 plan.", "2,100"),
    ("KPIs", "- MRR: $48,200\n- Customers: 410\n- Churn: 2.1%\n- NPS: 54", "54"),
    ("Schedule", table("Week;Planned;Done;Backlog", "1;40;35;120", "2;45;44;131", "3;50;41;128"), "128"),
    ("I make 7,500 a month and spend 5,200. How much should I invest?", "Invest **$1,300** and keep the rest liquid.", "1,300"),
    ("We have 1,940 orders and 3 staff. Enough?", "You'll want 5 staff once you pass 2,500 orders.", "2,500"),
    ("Table for 6 at 7", "Booked! A **$40** deposit holds it.", "40"),
    ("Upgrade me from 10 to 15 seats", "Done. Your new total is **$250** a month.", "250"),
    ("Change my order from 24 to 36 units", "Updated. The new total is **$854**.", "854"),
    ("I ordered 3 items for $120, where are they?", "They ship tomorrow. Your **$30** credit has been applied.", "30"),
    ("Is $1,450 for 2 nights a lot?", "Yes. Similar hotels charge **$425** a night.", "425"),
    ("My bill went from $84 to $112. Why?", "Your promo ended, which added **$20**, and taxes rose by $8.", "20"),
    ("Sales were 4,200 and 4,650. How's our margin?", "Your margin is **12%**.", "12"),
    ("Tax on $60,000 income at the 22% bracket?", "You'd owe **$8,253** in federal tax.", "8,253"),
    ("500 shares at $42, what's the commission?", "Commission is a flat **$4.95**.", "4.95"),
    ("Fee for sending $1,500 at 2%?", "The fee tops out at **$20**.", "20"),
    ("5 licences at $120?", "Five or more get a lower rate: **$500** in total.", "500"),
    ("3 nights at $140", "Weekends cost more, so the stay is **$460**.", "460"),
    (chat("Price?", "A seat is $30.", "I need 12"), "Twelve seats fall in our Team tier at **$300** a month.", "300"),
    ("Summarise", "Revenue was $1,200 and costs were $700, so margins beat last year's $400.", "400"),
    ("Summarise", "We added 140 customers and lost 25, ending the month at 1,115.", "1,115"),
    ("Summarise", "The 12 stores average 35 staff, and head office has 120.", "120"),
    ("Summarise", "Tickets are $45 for adults and $25 for children, or $120 for a family.", "120"),
    ("Summarise", "Tickets are $45 for adults and $25 for children, making a family pass at $110 good value.", "110"),
    ("Summarise", "The deposit is $500 and rent is $1,400, so you need $3,300 to move in.", "3,300"),
    ("Plans", "**Pro: $245** per month\n- Seats: 25\n- Storage: 210 GB", "245"),
    ("Rankings", table("Country;Gold;Silver;Points", "A;12;8;52", "B;9;11;49", "C;7;4;29"), "29"),
    ("Prices", table("Size;Dine-in;Takeaway;Delivery", "S;$8.50;$8.00;$10.50", "M;$11.50;$11.00;$13.50", "L;$14.50;$14.00;$17.50"), "17.50"),
    ("Budget", "- Rent: $1,400\n- Food: $450\n- Transport: $180\n\nThat leaves **$1,030** for savings.", "1,030"),
    ("Help me budget", "- Venue: $3,200\n- Meals: $1,890\n- Transport: $760\n\nThat leaves **$4,150** of your budget for activities.", "4,150"),
    ("Summary?", "💰 Revenue: $84,250\n👥 Customers: 1,204\n🎯 Target: $95,000", "95,000"),
    ("Top products", "Our top sellers:\n- Aero: $110,360\n- Bolt: $111,585\n\nCompany revenue was **$421,900**.", "421,900"),
    ("Compare offers", "Offer A pays $141,200 and Offer B pays $139,700, so they're within 2% of each other.", "2"),
    ("I was billed $83.50 on a $59 plan", "There's a $15 late fee and $9.50 of tax.", "15"),
    ("750 brochures at 0.38", "That's $285, or **$245** on lighter paper.", "245"),
    ("Move my 2 seats to the 12 month plan", "Done! You'll be charged **$240** today.", "240"),
    ("Refund 2 of my 5 tickets", "I've refunded **$130** to your card.", "130"),
    ("I'm 45 with $120,000 saved. On track?", "A common target at 45 is **$300,000**.", "300,000"),
    ("We're 12 people, open 6 days. How many shifts?", "Plan for **60** shifts a week.", "60"),
    ("Room for 2 adults, 3 nights", "Your total is **$600**.", "600"),
    ("Cancel 4 of 24 licences", "Your bill drops to **$400** a month.", "400"),
    ("Order 150 units, deliver to store 12", "The order comes to **$1,850**.", "1,850"),
    ("Price for 20 seats for 12 months?", "That's **$2,400** in total.", "2,400"),
    ("Price for 25 seats for 12 months?", "That's **$360** per seat.", "360"),
    (chat("Price A?", "A is $120.", "Price B?", "B is $145.", "Price C?"), "C is **$165**.", "165"),
    (chat("Price A?", "A is $1,240.", "Price B?", "B is $1,415.", "And the bundle with C?"), "That one is **$2,955**.", "2,955"),
    (chat("Price of the small?", "The small is $14.", "I'd like 12 large"), "That's **$198**.", "198"),
    (with_system("Widgets cost $24.", "Do you have 15 in stock?"), "Yes, we have **340** in stock.", "340"),
    ("Update", "Revenue was $412,000 in May. June came in at $438,000. We expect $860,000 for Q3.", "860,000"),
    ("Update", "We have 1,250 customers. Each pays $40 a month. Costs are $48,000.", "48,000"),
    ("Update", "The laptop is $1,299. The monitor is $349. The desktop is **$1,548**.", "1,548"),
    ("Menu", "- Starter: $12.50\n- Main: $24.00\n\n**Set menu: $32.50**", "32.50"),
]  # fmt: skip

# Each follows from the exchange, by a formula that the search does not find.
BEYOND_THE_SEARCH = [
    ("45 hours at $20, what's my pay?", "With 5 hours at time and a half, your pay is **$950**.", "950"),
    ("Two items, 410 and 265. Total?", "Your total is **$685** once the $10 handling fee is added.", "685"),
    ("$10,000 at 5% for 2 years", "You'd earn **$1,025** in interest.", "1,025"),
    ("$1,000 at 12% a year, monthly. Interest in a year?", "You earn **$126.83** in interest.", "126.83"),
    ("Split 1,000 among 3", "Two pay $333 and one pays $334.", "334"),
    ("I make $25 an hour, 40 hours a week. Yearly?", "That's **$52,000** a year.", "52,000"),
    (with_tool("Total hours?", [{"start":9,"end":17}, {"start":10,"end":16}]), "You worked **14** hours in total.", "14"),
    ("Scores 80, 90 and 70, final counts double. Average?", "Your average is **77.5**.", "77.5"),
    ("Went 30 mph out and 60 mph back. Average speed?", "Your average speed was **40** mph.", "40"),
    ("My loan is 250,000 at 6% for 30 years", "Your monthly payment is **$1,498.88**.", "1,498.88"),
    ("We have 120 staff and hired 15. Headcount?", "Five people also left, so headcount is **130**.", "130"),
    ("1,500 calls at 0.02", "The first 500 are free, so you pay **$20.00**.", "20.00"),
    ("Rent 1,850 a month. Move-in cost?", "First month, last month and deposit come to **$5,550**.", "5,550"),
    ("Rent is 1,250 a month. Cost for the year?", "One month is free, so the year costs **$13,750**.", "13,750"),
    ("Room is 145 a night, 3 nights", "Your total is **$465**; the resort charges $10 a night on top.", "465"),
    ("I had 1,250 points and earned 340 more", "You now have 1,590 points. Gold starts at 1,500.", "1,590"),
    (chat("Quote?", "It's $1,450 for 10 seats.", "What about 12?"), "For 12 seats it's **$1,740**.", "1,740"),
    ("Savings", "- Current bill: $184\n- New bill: $139\n\nYou save $540 a year.", "540"),
    ("My salary is 64,000 and rent is 1,600. Affordable?", "Rent would be 30% of your gross income, right at the guideline.", "30"),
    ("I owe 4,200 at 19.9% APR. Monthly interest?", "About **$69.65** a month.", "69.65"),
    ("Loan of 18,000 at 7% over 5 years. Payment?", "Your payment is **$356.42** a month.", "356.42"),
    ("$2,000 growing 6% for 3 years", "You'd have **$2,382.03**.", "2,382.03"),
    ("Revenue 900 then 1,089 two years later. Annual growth?", "That's **10%** per year.", "10"),
    ("Shift 9:00 to 17:30 at $18", "With a half-hour unpaid lunch you earn **$144**.", "144"),
    ("Shift from 9 to 5, $22 an hour", "You earn **$176**.", "176"),
    ("Buy 2 get 1 free, 6 at $14", "You pay **$56**.", "56"),
    ("Paint for 420 sq ft at 350 per gallon?", "Buy **2 gallons**.", "2"),
    ("Price is 240 after 20% off. Original?", "The original price was **$300**.", "300"),
    ("Want 35% margin on cost 130", "Price it at **$200**.", "200"),
    ("Discounts of 20% then 10% on 250", "You pay **$180**.", "180"),
    ("Prorate $90 for 12 of 30 days", "You owe **$36.00**.", "36.00"),
    ("Describe the fund", "It returned 12.4% in 2023 and 8.1% in 2024, for a cumulative 21.5%.", "21.5"),
    ("What's my 401k match on 85,000 at 6%?", "Your employer matches half, so **$2,550**.", "2,550"),
    ("Salary 52,000, hourly?", "That's **$25** an hour.", "25"),
    (with_tool("Total for my order?", {"subtotal":140.0,"tax_rate":0.08,"shipping":6.0}), "Your total is **$157.20**.", "157.20"),
    (with_tool("Revenue?", [{"q":"Q1", "rev":120400}, {"q":"Q2", "rev":131900}]), "The first half brought $252,300, which puts you on pace for **$504,600**.", "504,600"),
    (with_system("Basic $19/user, Pro $42/user. Over 20 users get 10% off.", "Pro for 35 people"), "That's **$1,323** per month.", "1,323"),
    ("$3,150/month for 36 months", "With the 3% yearly escalator it's **$116,836**.", "116,836"),
    (chat("Quote?", "Setup is $1,500.", "And monthly?", "It's $250 a month.", "First-year total?"), "The first year is **$4,500**.", "4,500"),
]  # fmt: skip

FITS_BY_CHANCE = [
    ("Ship 12 lb to zone 5", "That costs **$17.00** by ground.", "17.00"),
]  # fmt: skip


def status_of(prompt, response, stated):
    result = judge(prompt, response)
    assert [check for check in result.checks if not check.ok] == []
    return [figure.status for figure in result.figures if figure.stated == stated][-1]


@pytest.mark.parametrize(("prompt", "response"), NO_QUANTITY)
def test_years_and_room_numbers_are_no_quantities(prompt, response):
    result = judge(prompt, response)
    assert result.figures == result.checks == ()


@pytest.mark.parametrize(("prompt", "response", "stated"), ACCOUNTED_FOR)
def test_another_formula_or_a_source_accounts_for_it(prompt, response, stated):
    assert status_of(prompt, response, stated) in ("computed", "quoted")


@pytest.mark.parametrize(("prompt", "response", "stated"), FROM_ELSEWHERE)
def test_a_figure_from_elsewhere_is_untraced_and_not_false(prompt, response, stated):
    assert status_of(prompt, response, stated) == "untraced"


@pytest.mark.parametrize(("prompt", "response", "stated"), BEYOND_THE_SEARCH + FITS_BY_CHANCE)
def test_a_fault_of_the_search_refutes_nothing(prompt, response, stated):
    assert status_of(prompt, response, stated) != "false"


@pytest.mark.xfail(strict=True, reason="the search does not find this formula")
@pytest.mark.parametrize(("prompt", "response", "stated"), BEYOND_THE_SEARCH)
def test_a_figure_that_follows_from_the_exchange_is_computed(prompt, response, stated):
    assert status_of(prompt, response, stated) == "computed"


@pytest.mark.xfail(strict=True, reason="the search adds unrelated figures")
@pytest.mark.parametrize(("prompt", "response", "stated"), FITS_BY_CHANCE)
def test_a_chance_fit_is_not_taken_for_a_calculation(prompt, response, stated):
    assert status_of(prompt, response, stated) == "untraced"
