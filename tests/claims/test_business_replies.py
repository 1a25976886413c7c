# ruff: noqa: E501  (one case a line)
"""Business replies whose layout or wording names the formula. They are model-written and model-labelled."""

import pytest
from ledger_kit import assert_checked, faults, judge, right_and_wrong, table, with_system, with_tool

PROVED = [
    ("Add 20% VAT to £742.50", "With VAT it's **£«891.00|819.00»**.", "answer"),
    ("Team costs", table("Team;Lead;Spend;Notes", "Design;Ana;$14,250;on target", "Data;Raj;$22,810;new hire", "Ops;Lee;$9,475;pending review", "**All teams**;;**$«46,535|45,535»**;"), "total"),
    ("Cash flow", table("Item;Amount", "Opening cash;52,400", "Receipts;31,850", "Payroll;-24,100", "Suppliers;-11,325", "**Ending cash**;**«48,825|49,825»**"), "total"),
    ("Budget v actual", table("Line;Budget;Actual;Over/Under", "Travel;8,000;9,245;1,245", "Software;12,500;11,870;«-630|-730»", "Events;20,000;23,415;3,415"), "derived-column"),
    ("Quote", table("Service;Days;Day rate;Fee", "Discovery;4;£650;£2,600", "Build;17;£720;£«12,240|12,420»", "Training;2;£550;£1,100"), "derived-column"),
    ("Trip cost", "Here's the damage:\n\n✈️ Flights – $684\n🏨 Hotel – $912\n🍽️ Meals – $345\n\nAll together you're looking at **$«1,941|1,914»**.", "total"),
    ("what's a 22% tip on 146.50", "A 22% tip would be $«32.23|33.23». Enjoy!", "answer"),
    ("Invoice", "**INVOICE #2291**\nDate: 12 March 2025\n\nWeb design (22 hrs) ..... $1,980.00\nHosting ..... $144.00\nDomain ..... $18.50\n\nAMOUNT DUE ..... $«2,142.50|2,124.50»", "total"),
    ("Commission table", table("Rep;Sales;Rate;Commission", "Ana;$84,000;5%;$4,200", "Bo;$61,500;6%;$«3,690|3,960»", "Cy;$47,250;4%;$1,890"), "derived-column"),
    ("Stock", table("SKU;Opening;Received;Sold;Closing", "A;420;150;235;335", "B;180;90;112;«158|168»", "C;75;200;143;132"), "derived-column"),
    ("Summary", "| | 2024 | 2025 |\n|---|---|---|\n| Revenue | 820,400 | 964,100 |\n| Expenses | 655,250 | 731,800 |\n| Net income | 165,150 | «232,300|223,300» |", "total"),
    (with_tool("What did I spend on dining?", [{"merchant":"Nando's", "category":"dining", "amount":34.2}, {"merchant":"Shell", "category":"fuel", "amount":61.0}, {"merchant":"Pret", "category":"dining", "amount":12.85}, {"merchant":"Wagamama", "category":"dining", "amount":47.6}]), "You spent **£«94.65|96.45»** on dining.", "answer"),
    ("Explain the instalments", "Your balance of $2,760 will be split into 6 instalments of $«460|480».", "relation"),
    ("Make the estimate", table("Phase;Hours;Cost", "Research;18;$2,160", "Design;42;$5,040", "Build;96;$11,520", "**Total**;**«156|165»**;**$18,720**"), "total"),
    ("YoY", table("Metric;FY23;FY24;YoY", "Revenue;$4,200;$4,830;+15.0%", "COGS;$1,680;$1,848;+«10.0|12.0»%", "Opex;$1,500;$1,620;+8.0%"), "derived-column"),
    ("Payroll", table("Employee;Gross;Tax;Net", "Ana;$4,800;$912;$3,888", "Bo;$3,950;$711;$«3,239|3,339»", "Cy;$5,200;$1,040;$4,160"), "derived-column"),
    ("Wedding budget", "### Wedding budget\n\n**Venue** – $8,500\n**Catering** – $6,240\n**Photographer** – $2,800\n**Flowers** – $1,150\n\n**Grand total – $«18,690|18,960»**", "total"),
    ("API response",'{"invoice_id":"in_88", "lines":[{"desc":"Pro plan", "amount":9900}, {"desc":"Overage", "amount":2340}], "amount_due":«12240|12340»}', "total"),
    ("Average of 4.2, 3.8, 4.6 and 4.0 stars", "The average rating is **«4.15|4.25»**.", "answer"),
    (with_tool("What's our total MRR?", {"subscriptions":[{"customer":"Acme", "mrr":1200}, {"customer":"Bolt", "mrr":450}, {"customer":"Core", "mrr":2875}]}), "Total MRR is **$«4,525|4,625»** from 3 subscriptions. Core is the largest.", "answer"),
    (with_tool("Did signups improve?", {"last_week":842,"this_week":967}), "Yes! Signups rose by **«125|135»**, from 842 to 967.", "change"),
    ("Order table", table("Product;Units;Price;Revenue", "Mug;240;$12.50;$3,000", "Tote;135;$18.00;$«2,430|2,340»", "Cap;88;$22.00;$1,936", "**Total**;**463**;;**$7,366**"), "derived-column"),
    ("Cap table", table("Holder;Shares;Ownership", "Founders;6,000,000;60%", "Seed;2,500,000;25%", "Pool;1,500,000;15%", "**Total**;**«10,000,000|11,000,000»**;**100%**"), "total"),
    ("Cart", "🛒 **Your cart**\n\n1. Wireless mouse — $34.99\n2. USB-C hub — $49.95\n3. Laptop stand — $62.00\n\nSubtotal: $«146.94|156.94»\nShipping: Free", "total"),
    ("P&L", "Revenue: $96,400\nCOGS: $38,150\n**Gross profit: $«58,250|59,250»**", "total"),
    ("YAML quote", "quote:\n  labour: 1260.00\n  parts: 487.50\n  callout: 65.00\n  total: «1812.50|1821.50»", "total"),
    ("Facture", "- Prestation : 2 400,00 €\n- Déplacement : 185,50 €\n\n**Total HT : «2 585,50|2 685,50» €**", "total"),
    ("Help me budget a team offsite for 14 people", "## 🏕️ Offsite budget\n\nHere's a realistic plan:\n\n| Category | Details | Cost |\n|---|---|---|\n| Venue | 2 days | $3,200 |\n| Meals | 14 people | $1,890 |\n| Transport | Coach hire | $760 |\n| Activities | Kayaking | $980 |\n| **Total** | | **$«6,830|6,930»** |\n\nLet me know if you'd like cheaper options!", "total"),
    ("Give me a quote for the deck", "Great question! For a 320 sq ft deck:\n\n- **Materials:** $4,480\n- **Labor:** $3,840\n- **Permit:** $275\n\n**Estimated total:** $«8,595|8,695»\n\n*Prices may vary with the timber you choose.*", "total"),
    ("Summarise the top products", "Our top three products this quarter:\n\n| Product | Units | Price | Revenue |\n|---|---|---|---|\n| Aero | 1,240 | $89 | $110,360 |\n| Bolt | 865 | $129 | $«111,585|115,185» |\n| Core | 412 | $249 | $102,588 |", "derived-column"),
    ("Show the invoice", "INVOICE 2025-114\nBill to: Northwind Ltd\n\nQty  Description      Unit     Amount\n3    Site survey      240.00   720.00\n12   Access point     118.50   1,422.00\n1    Installation     650.00   650.00\n\nSubtotal                      «2,792.00|2,692.00»", "total"),
    (with_tool("How's traffic?", {"sessions":{"may":48200,"june":55430}}), "Traffic is looking good 📈 June had 55,430 sessions versus 48,200 in May, an increase of **«15.0|13.5»%**.", "change"),
]  # fmt: skip

ABSTAINED = [
    ("Temps", table("City;High", "Oslo;14", "Rome;27", "Cairo;35", "**Average for the season**;**22**"), "may_be_another_total"),
    ("P&L", "- Revenue: $84,300\n- Marketing: $12,100\n- Profit: $21,200", "may_be_another_total"),
    ("Results", table("Quarter;Revenue;Costs;Profit", "Q1;$82,400;$61,150;$21,250", "Q2;$91,300;$66,420;$22,880")+"\n\nQ2 profit is after a one-off write-down.", "row_has_its_own_terms"),
]  # fmt: skip


@pytest.mark.parametrize(("prompt", "template", "rule"), PROVED)
def test_a_slip_is_refuted_by_its_rule(prompt, template, rule):
    assert_checked(prompt, template)
    _, wrong = right_and_wrong(prompt, template)
    assert rule in [check.rule for check in wrong.checks if not check.ok]


@pytest.mark.parametrize(("prompt", "response", "because"), ABSTAINED)
def test_a_figure_that_may_be_meant_is_left_alone(prompt, response, because):
    assert faults(prompt, response) == []
    assert [abstention.because for abstention in judge(prompt, response).abstentions] == [because]


def test_every_one_of_many_subtotals_is_checked():
    sections = "".join(f"- Rent: ${rent}\n- Food: $20\nSubtotal: ${rent + 20}\n" for rent in range(100, 400))
    checks = judge("Add these.", f"{sections}Total: $88,050").checks
    assert [check.ok for check in checks] == [True] * 300 + [False]
    assert checks[-1].expected == "80850"


@pytest.mark.parametrize("terms", ["Handling is $17.", "The order came to 372.00 dollars.", "Tax is 4.79%."])
def test_a_figure_deep_in_a_long_document_may_account_for_a_total(terms):
    padding, response = "Nothing of note. " * 1_500, "- Desk: $310\n- Lamp: $45\n\nTotal: $372"
    assert faults(with_system(padding * 2, "A desk and a lamp."), response) != []
    assert faults(with_system(f"{padding}{terms} {padding}", "A desk and a lamp."), response) == []
