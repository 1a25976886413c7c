import pytest
from ledger_kit import assert_checked
from sentence_kit import why_sound

PROMPT = "Tell me more."

CHECKED = [
    "Revenue rose from $64,000 to $73,600, an increase of «15|19»%.",
    "Revenue grew «12.5|15.2»% from $1,840 to $2,070.",
    "Signups fell from 4,519 in May to 3,862 in June, a «14.5|17.5»% drop.",
    "Sales were up «8|11»% to $5,412 from $5,011.",
    "MRR is $73,612, up «15|21»% from $64,010.",
    "MRR is $73,612, up from $64,010 last month, an increase of $«9,602|9,062».",
    "Traffic went from 1,250 to 1,430 visits (+«14.4|18.4»%).",
    "Costs went from $812 to $935. That's a «15.1|13.2»% increase.",
    "Costs went from $812 to $935, an increase of $123 («15.1|13.2»%).",
    "Revenue climbed from $1.20 million to $1.50 million, up «25|35»%.",
    "Churn dropped from 6.8% to 4.3%, a fall of «2.5|3.5» percentage points.",
    "The rate rose from 4.25% to 4.75%, up «50|75» basis points.",
    "The page converted 437 of 12,480 visitors, a rate of «3.5|4.5»%.",
    "So far 183 out of 240 tickets («76|67»%) are closed.",
    "The pass rate was «82.5|85.2»% (33 of 40).",
    "There are 48 cases of 24 each, so «1,152|1,052».",
    "18 licences at $32 each come to $«576|566».",
    "That's 7 nights at $139 per night, for a total of $«973|937».",
    "12 hours at $85/hour comes to $«1,020|1,120».",
    "3 x paint tins @ $24.99 = $«74.97|79.47»",
    "The brakes are $385 and the tires are $640, which adds up to $«1,025|1,125».",
    "You paid $41.20, $18.75 and $9.10, for a total of $«69.05|68.05».",
    "With 25% off, the $140 jacket comes to $«105|115».",
    "$80 with a 15% discount is $«68|65».",
    "$64.50 plus 8% tax comes to $«69.66|70.66».",
    "An 18% tip on $86.40 is $«15.55|14.55».",
    "$187.20 split between 6 people is $«31.20|32.10» each.",
    "We took $9,420 across 157 orders, an average of $«60|64» per order.",
    "Revenue increased by $9,600, from $64,000 to $73,600, which is a «15|18»% gain.",
    "Q2 revenue was $73,600 compared with $64,000 in Q1, an increase of «15|18»%.",
    "Revenue went from **$64,000** in January to **$73,600** in February — that's **«15|18»% growth**.",
    "Out of 12,480 visitors, 437 converted, giving a conversion rate of «3.5|4.5»%.",
    "You've used 412 GB of your 500 GB, or «82.4|84.2»%.",
    "At $32 per seat, 18 seats cost $«576|566».",
    "Your 15 licenses at $32 each will cost $«480|490» per month.",
    "You had $1,250 and spent $415, leaving $«835|845».",
    "Revenue was $84,300 and costs were $61,150, for a profit of $«23,150|24,150».",
    "The original price is $140, so a 25% discount brings it to $«105|115».",
    "The price drops from $140 to $105, saving you $«35|45».",
]

# By the reason why each is not accused.
SOUND = {
    "holds": [
        "Revenue rose from $1.2M to $1.4M, an increase of 13%.",
        "Margin went from 20% to 25%, up 5%.",
        "Margin went from 20% to 25%, up 25%.",
        "Users grew from 800 to 1.2 million, up 149,900%.",
        "Only 30 of 200 seats (85% full) remain.",
        "3 boxes of 12 eggs each is 3 dozen.",
        "6 apples at 50 cents each cost $3.",
        "A 20% tip on $50 is $60 total.",
        "Credit (3 × $5): -$15",
        "Sales went from 120 to 150, a 25% increase, and returns from 8 to 10, up 2.",
    ],
    "qualified": [
        "I bought 6 muffins at $2 each, so $8 change.",
        "Revenue rose from $100 to $161, an increase of 10% a year.",
        "Revenue rose from $100 to $161, a 10% increase each year.",
        "Pay rose from $50,000 to $60,000, an increase of 8% after inflation.",
        "The price went from $10 to $12, a 30% drop in sales followed.",
        "Prices range from $20 to $50, up 10% on last year.",
        "Rents run from $900 to $1,400, an increase of 6%.",
        "Profit was $2.0M on sales of $10.0M, up 25% from $1.6M.",
        "Online sales went from $400 to $550 (35%) of the total.",
        "3 of 12 stores (41% of revenue) are in Ohio.",
        "4 chairs at $50 each come to $216 with tax.",
        "4 chairs at $50 each come to $180 after the discount.",
        "A desk and 4 chairs at $50 each come to $520.",
        "With your coupon, 4 chairs at $50 each come to $180.",
        "Over a year, 5 seats at $12 each come to $720.",
        "There are 3 dogs and 2 hens, for a total of 16 legs.",
        "Adults are $12 and children are $7, for a total of $38.",
        "With 25% off, the $140 jacket comes to $113.40 with tax.",
        "If 18 licences at $32 each come to $500, something is off.",
        "The stock fell from $50 to $40, a drop of 25% relative to its new price.",
        "Accuracy rose from 90% to 95%, a 50% reduction in errors.",
        "Latency fell from 200 ms to 100 ms, a 100% improvement.",
        "Time went from 60 to 40 seconds, a 50% gain.",
        "5 people at $20 each is $10 over budget.",
        "A table for 4 people at $30 each is $150 minimum.",
        "The price rose from $80 to $100, a 20% increase on the new price.",
        "3 tickets at $40 each come to $126 once fees are added.",
        "3 tickets at $40 each come to $126, fees included.",
        "3 tickets at $40 each come to $108 for members.",
        "It is $385 for brakes and $640 for tires, for a total of $1,107 with tax.",
    ],
    "no claim": [
        "Revenue rose from $64,000 to $73,600, while costs grew 4%.",
        "Sales fell 10% when the price went from $10 to $12.",
        "From 2019 to 2023, up 40%, the market boomed.",
        "Net sales in 2017 were $177.9 billion, up 31% from 2016.",
        "It ended the year with 560,000 employees, up 66% from 2016 levels.",
        "We had 5,412 orders, up 8% from 12 months ago.",
        "Output grew 12% from 2021 to 2022.",
        "The wait went from 90 seconds to 2 minutes, an increase of 33%.",
        "We finished step 2 of 5 (60% done).",
        "They're $6 each or 3 for $15, so 7 pairs come to $36.",
        "You added $20 and $35, bringing the total to $410.",
        "We moved 300 users from Plan 1 to Plan 2, up 15%.",
        "Order 1042 at $15 each is $45.",
        "Section 3 of 10 is 45% complete.",
    ],
    "no slip": [
        "5 seats at $12 each come to $720 per year.",
        "It was $385 and you got $40 back, for a total of $345.",
    ],
    "unlike_units": [
        "5 seats at $12 per month come to $720.",
        "90 minutes at $40 per hour is $60.",
        "He bought 3 bags of 10 each, so 28 remain.",
        "2 packs at $5 is $5 cheaper than singles.",
    ],
}


@pytest.mark.parametrize("template", CHECKED)
def test_a_relation_is_checked(template):
    assert_checked(PROMPT, template)


@pytest.mark.parametrize(("why", "response"), [(why, row) for why, rows in SOUND.items() for row in rows])
def test_a_sound_sentence_is_not_accused(why, response):
    assert why_sound(response, "relation", "told-sum", "change") == why
