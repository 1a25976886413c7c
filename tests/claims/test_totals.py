# ruff: noqa: E501  (one case a line)
import re

import pytest
from layout_kit import outcomes
from ledger_kit import assert_checked, faults, judge, table, with_tool

from carnot_guard import fix

PROMPT = "Put that together for me."
LINES = ("Item;Qty;Unit price;Amount", "Chair;4;$189.50;$758.00", "Desk;2;$429.00;$858.00", "Tray;6;$17.25;$103.50")

CHECKED = [
    table(*LINES, "**Total**;;;**$«1,719.50|1,729.50»**"),
    table(*LINES, ";;Subtotal;$1,719.50", ";;Tax (7%);$«120.37|102.37»", ";;Total;$1,839.87"),
    table(*LINES) + "\n| **Total** | $«1,719.50|1,819.50» |",
    table(*LINES) + "\n\n**Total: $«1,719.50|1,619.50»**",
    table(*LINES) + "\n\nSubtotal: $1,719.50\nShipping: $45.00\n**Total due: $«1,764.50|1,746.50»**",
    table(*LINES) + "\n\nYour total comes to **$«1,719.50|1,791.50»**.",
    table(*LINES, "Total;;;$«1,719.50|1,729.50»") + "\n\nTax and shipping will be calculated at checkout.",
    table(*LINES, "Total;«12|13»;;$1,719.50"),
    table("Description;Hours;Rate;Total", "Design;12.5;$80/hr;$«1,000|1,100»", "Build;30;$95/hr;$2,850"),
    table("Product;Quantity;Price;Line total", "Widget;17;$4.35;$«73.95|79.35»"),
    table("Pos.;Artikel;Menge;Einzelpreis;Betrag", "1;Monitor;3;249,90 €;749,70 €", "2;Dock;4;310,00 €;1.240,00 €",
          ";Zwischensumme;;;1.989,70 €", ";MwSt. 19 %;;;378,04 €", ";Gesamtbetrag;;;«2.367,74|2.376,74» €"),
    table("Posten;Betrag", "Miete;1.200 €", "Strom;95 €", "Essen;430 €", "Summe;«1.725|1.825» €"),
    table("Article;Montant", "Loyer;1 250,00 €", "Charges;84,30 €", "Total;«1 334,30|1 343,30» €"),
    table("品目;金額", "弁当;1,280円", "お茶;160円", "菓子;345円", "合計;«1,785|1,875»円"),
    table("Item;Amount", "Laptop;₹1,20,000", "Monitor;₹18,500", "Total;₹«1,38,500|1,48,500»"),
    table("Region;Q1;Q2;Q3;Total", "North;412;388;455;1,255", "South;301;356;298;«955|965»", "West;187;204;233;624"),
    table("Region;Q1;Q2", "North;412;388", "South;301;356", "West;187;204", "Total;900;«948|984»"),
    table("Date;Description;Debit;Credit;Balance", "1 May;Opening;;;$2,410.15", "3 May;Rent;$950.00;;$1,460.15",
          "9 May;Salary;;$3,120.40;$4,580.55", "12 May;Groceries;$86.23;;$«4,494.32|4,449.32»"),
    table("Channel;Revenue;Share", "Web;$48,200;44.7%", "Retail;$31,750;«29.4|24.9»%", "Phone;$27,900;25.9%",
          "Total;$107,850;100%"),
    table("Team;Budget;Actual;Variance", "Sales;$12,000;$13,457;$1,457", "Ops;$8,500;$7,912;«-$588|-$688»",
          "IT;$6,200;$6,731;$531"),
    table("Metric;May;June;Change", "Orders;1,240;1,389;+12.0%", "Visits;48,310;51,022;+«5.6|7.6»%", "Leads;612;571;-6.7%"),
    table("Line;Amount", "Revenue;$84,300", "Cost of sales;($31,250)", "Rent;($9,400)", "Net income;$«43,650|44,650»"),
    table("Item;Cost", "**Venue**;", "Hall;$1,450", "Chairs;$215", "Subtotal;$1,665", "**Food**;", "Dinner;$2,380",
          "Cake;$190", "Subtotal;$2,570", "Grand total;$«4,235|4,325»"),
    table("Segment;Revenue", "Cloud;$4.2M", "Devices;$1.7M", "Services;$850K", "Total;$«6.75|7.75»M"),
    "- Flights: $612\n- Hotel (4 nights): $748\n- Car hire: $203\n\nTotal estimated cost: $«1,563|1,863»",
    "Your monthly costs:\n\n* Rent - $1,450\n* Power - $112\n* Internet - $59\n\n**Total monthly cost: $«1,621|1,721»**",
    "**Total: £«83.45|84.35»**\n- Books: £41.20\n- Pens: £12.75\n- Paper: £29.50",
    "1. Oats (60 g) – 228 kcal\n2. Yoghurt (150 g) – 92 kcal\n3. Honey (1 tbsp) – 64 kcal\n\nTotal: «384|348» kcal",
    "- Plan: $49.00\n- Add-on: $12.50\n- Discount: $5.00\n\nThat brings your total to $«56.50|58.50».",
    "- $128 for the train\n- $346 for the hotel\n- $155 for food\n\nTotal: $«629|692»",
    "Subtotal: $86.40\nTip (18%): $«15.55|17.55»\nTotal: $101.95",
    "Subtotal: $250.00\nTax: $20.63\nTotal: $270.63\nDeposit paid: $100.00\nBalance due: $«170.63|180.63»",
    "- Desk: $310\n- Lamp: $45\n\nTotal with 8% tax: $«383.40|393.40»",
    "- Venue: $1,450\n  - Hall: $1,200\n  - Cleaning: $250\n- Food: $2,380\n- Music: $615\n\nTotal: $«4,445|4,545»",
    "```\nBurger ........ 11.90\nFries ......... 4.25\nSoda .......... 2.80\nTOTAL ......... «18.95|19.85»\nCASH .......... 20.00\n```",
    "```\n2 Coffee       7.00\n1 Scone        3.25\nSubtotal      10.25\nTax            0.82\nTotal         «11.07|11.70»\n```",
    '{"total": «57.35|58.35», "tax": 4.25, "subtotal": 53.10, "order_id": 8841}',
    '```json\n{\n  "lineItems": [\n    {"sku": "A1", "qty": 3, "unitPrice": 12.45},\n    {"sku": "B2", "qty": 2, "unitPrice": 7.80}\n  ],\n  "total": «52.95|59.25»\n}\n```',
    '{"invoice": {"items": [{"name": "a", "quantity": 7, "price": 3.15, "amount": «22.05|25.05»}]}}',
    '{"items": [{"name": "a", "amount": "$12.40"}, {"name": "b", "amount": "$30.15"}], "total": "$«42.55|45.25»"}',
    "```yaml\nitems:\n  - name: lamp\n    amount: 69.90\n  - name: bulb\n    amount: 19.47\nshipping: 5.00\ntotal: «94.37|93.47»\n```",
    "gross_pay: 5100.00\ndeductions:\n  income_tax: 765.00\n  pension: 255.00\ntotal_deductions: 1020.00\nnet_pay: «4080.00|4180.00»",
    "Here's the breakdown of your bill:\n\n- **Base plan:** $45.00\n- **Extra data (2 GB):** $20.00\n- **Device installment:** $27.08\n- **Taxes and fees:** $6.41\n\n**Total: $«98.49|99.49»**\n\nLet me know if you'd like to explore other options!",
    "### Order summary\n\n- 2 × Margherita pizza — $25.00\n- 1 × Caesar salad — $9.50\n- 3 × Lemonade — $10.50\n\n**Subtotal:** $«45.00|46.00»\n**Delivery:** $3.99\n**Total:** $48.99",
    "1. **Flights**: $840 (round trip)\n2. **Hotel**: $1,120 (7 nights at $160)\n3. **Food**: $420\n4. **Activities**: $265\n\n**Estimated total**: $«2,645|2,945»",
    "Your refund:\n\n- Item price: $129.99\n- Restocking fee: -$19.50\n- Return shipping: -$7.95\n\n**Total refund: $«102.54|104.54»**",
    "**Earnings**\n- Base salary: $4,200\n- Overtime: $315\n- Bonus: $500\n\n**Total earnings: $«5,015|5,115»**\n\n**Deductions**\n- Tax: $902\n- Pension: $251\n\n**Total deductions: $1,153**\n\n**Net pay: $3,862**",
    "**Earnings**\n- Base salary: $4,200\n- Overtime: $315\n\n**Total earnings: $4,515**\n\n**Deductions**\n- Tax: $902\n- Pension: $251\n\n**Total deductions: $«1,153|1,253»**",
    table("Day;Hours", "Mon;7.5", "Tue;8", "Wed;6.25", "Thu;9", "**Total**;**«30.75|31.75»**"),
    table("Employee;Hours;Hourly rate;Gross pay", "Ann;38;$22.50;$855.00", "Bo;39;$19.00;$«741.00|714.00»", "Cy;20;$31.25;$625.00"),
    table("#;Description;Qty;Unit Price (USD);Total (USD)", "1;Logo design;1;450.00;450.00", "2;Business cards;500;0.18;90.00", "3;Web page;4;220.00;«880.00|860.00»"),
    table("Category;Budget;% of total", "Ads;$12,000;48%", "Events;$7,500;30%", "Content;$5,500;22%", "**Total**;**$«25,000|26,000»**;**100%**"),
    table("Item;Net;VAT;Gross", "A;£100.00;£20.00;£120.00", "B;£42.50;£8.50;£«51.00|52.00»", "C;£13.20;£2.64;£15.84"),
    table("Year;Start balance;Interest;End balance", "1;$5,000.00;$200.00;$5,200.00", "2;$5,200.00;$208.00;$5,408.00", "3;$5,408.00;$216.32;$«5,624.32|5,642.32»"),
    table("Item;Calculation;Cost", "Paint;3 × $24.99;$74.97", "Rollers;2 × $8.49;$16.98", "**Total**;;**$«91.95|92.95»**"),
    table("Service;Monthly cost", "EC2;$1,204.18", "S3;$88.40", "RDS;$412.07", "**Total**;**$«1,704.65|1,740.65»**"),
    table("Invoice;Due date;Amount", "INV-1042;2024-03-01;$1,200.00", "INV-1057;2024-03-15;$845.50", "**Total outstanding**;;**$«2,045.50|2,054.50»**"),
    table("Concepto;Cantidad;Precio;Importe", "Silla;4;45,50 €;182,00 €", "Mesa;1;210,00 €;210,00 €", "Subtotal;;;392,00 €", "IVA (21%);;;82,32 €", "**Total a pagar**;;;«474,32|484,32» €"),
    "- Miete: 950 €\n- Strom: 85 €\n- Internet: 39,99 €\n\n**Gesamt: «1.074,99|1.084,99» €**",
    "- 房租：3500元\n- 水电：260元\n- 网费：99元\n\n合计：«3859|3959»元",
    "- Аренда: 35 000 ₽\n- Свет: 1 250 ₽\n- Интернет: 700 ₽\n\nИтого: «36 950|37 950» ₽",
    "Previous balance: $210.40\nPayments: -$210.40\nNew charges: $184.22\nLate fee: $15.00\nAmount due: $«199.22|209.22»",
    "Your total is **$«93.40|94.30»**:\n\n- Filter: $18.20\n- Pump: $64.00\n- Hose: $11.20",
    "You have 3 open invoices:\n\n1. INV-101: $129.00\n2. INV-102: $45.50\n3. INV-107: $20.75\n\nIn total you owe **$«195.25|185.25»**.",
    "- Design: 12 hours\n- Build: 34 hours\n- Testing: 9 hours\n\n**Total: «55|57» hours**",
    "- North: 1,840 units\n- South: 2,215 units\n- East: 967 units\n\nThat's «5,022|5,122» units in total.",
    "- Rent: $1,450 (48%)\n- Food: $920 (31%)\n- Car: $630 (21%)\n\nTotal: $«3,000|3,200»",
    "- Plan: $79/month\n- Seats: $36/month\n- Storage: $12/month\n\nTotal: $«127|137»/month",
    "🍕 Pizza: $18.50\n🥤 Drinks: $6.25\n🚗 Delivery: $3.00\n💰 Total: $«27.75|28.75»",
    "<table><tr><th>Item</th><th>Cost</th></tr><tr><td>A</td><td>$120.50</td></tr><tr><td>B</td><td>$33.25</td></tr><tr><td>Total</td><td>$«153.75|163.75»</td></tr></table>",
    "```csv\nitem,qty,price,amount\nA,3,12.50,37.50\nB,2,7.25,14.50\nTotal,,,«52.00|53.00»\n```",
    "Altogether the three sites shipped «4,210|4,310» pallets:\n\n" + table("Site;Pallets", "Leeds;1,420", "Hull;1,655", "York;1,135"),
    table("Line;2025", "Revenue;964,100", "Expenses;731,800", "Profit;«232,300|223,300»"),
    table("Test;Score", "A;78", "B;91", "C;84", "D;67", "Average;«80|82»"),
    "Date: 12 March 2025\n\nDesign ..... $1,980.00\nHosting ..... $144.00\n\nAMOUNT DUE ..... $«2,124.00|2,142.00»",
    '{"meal": "Supper", "protein": «41|95», "ingredients": [{"name": "tofu", "protein": 24}, {"name": "lentils", "protein": 17}]}',
    "- Hoodie: 3 × $42.00 = $126.00\n- Cap: 5 × $16.00 = $80.00\n- Shipping: $9.50\n\n**Total: $«215.50|225.50»**",
    "- 3 hoodies at $42.00 each: $«126.00|136.00»\n- 5 caps at $16.00 each: $80.00",
    "- Hoodies (3 × $42.00): $«126.00|136.00»\n- Caps (5 × $16.00): $80.00",
]  # fmt: skip

# Sound layouts, by the reason why each is not refuted.
SOUND = {
  "holds": [
    table("Item;Amount", "A;$3.33", "B;$3.33", "C;$3.33", "Total;$10.00"),
    table("Group;Share", "A;33.4%", "B;33.4%", "C;33.3%", "Total;100%"),
    table("Segment;Revenue", "A;$1.2M", "B;$2.3M", "C;$0.4M", "Total;$4.0M"),
    "- Flights: ~$600\n- Hotel: ~$750\n- Food: ~$280\n\nTotal: ~$1,700",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nTotal: about $1,650",
    "- Desk: $310\n- Lamp: $45\n- Tax: 8%\n\nTotal: $383.40",
    table("Plan;Seats;Price;Total", "Team;5;$12;$720", "Business;20;$18;$4,320"),
    table("Item;Qty;Price;Amount", "Cheese;250 g;$18.00/kg;$4.50", "Bread;2;$3.15;$6.30"),
    table("Item;Qty;Rate;Amount", "Ads;250,000;$4.20 CPM;$1,050.00", "Design;3;$85.00;$255.00"),
    table("Line;Amount", "Revenue;$84,300", "COGS;$31,250", "Gross profit;$53,050", "Rent;$9,400", "Net income;$43,650"),
    "- Hotel (3 nights): $120\n- Flight: $412\n\nTotal: $772",
    "Price: $14.50\nQuantity: 6\nTotal: $87.00",
    "- Walk: 45 minutes\n- Train: 2 hours\n\nTotal: 165 minutes",
    "Original price: $80\nSale price: $60\nTotal savings: $20",
    "Groceries: $41.10\nWine: $18.00\nSoap: $6.00\nSubtotal: $65.10\nTax (8%): $1.92\nTotal: $67.02",
    "Subtotal: $100.00\nGST (5%): $5.00\nQST (9.975%): $9.98\nTotal: $114.98",
    '{"subtotal": 200.0, "discount": 10, "tax": 0.08, "total": 194.4}',
    '{"items": [{"name": "a", "quantity": 2, "price": 19.00}, {"name": "b", "quantity": 3, "price": 7.50}], "total": 26.50}',
    table("Plan;Monthly;Annual;Total savings", "Basic;$10;$100;$20", "Pro;$25;$250;$50", "Max;$60;$576;$144"),
    "- Total: $1,250\n- Paid: $400\n- Due: $850",
    "Subtotal: CHF 19.73\nService: CHF 2.00\nTotal: CHF 21.75",
    "Subtotal: ₹1,234.40\nGST: ₹222.19\nTotal: ₹1,457",
    "Subtotal: $100.00\nDiscount (10%): -$10.00\nDiscount (5%): -$4.50\nTotal: $85.50",
    table("Stock;Shares;Price;Value;Weight", "A;10;$150.25;$1,503;60%", "B;20;$50.10;$1,002;40%", "Total;;;$2,505;100%"),
    '{"amount": 100.00, "fee": 2.90, "net": 97.10}',
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nTotal: $1,643\nPrevious total: $1,590",
    '{"total_cents": 5250, "currency": "usd", "items": [{"name": "a", "amount": 30.0}, {"name": "b", "amount": 22.5}]}',
    '{"items": [{"qty": 2, "price": 30.0}, {"qty": 1, "price": 22.5}], "payments": [{"method": "card", "amount": 82.5}], "total": 82.5}',
  ],
  "no_claim": [
    table("Account;Revenue", "Acme;$48,200", "Bolt;$31,750", "...;...", "Total;$212,400"),
    "You spent $2,431 in total, including:\n- Rent: $1,200\n- Food: $412",
    "- Rent: $1,200\n- Food: $412\n- Other small items\n\nTotal: $1,893",
    table("Food;Protein;Carbs;Fat;Total calories", "Egg;6;1;5;73", "Rice;4;45;0;196", "Tuna;25;0;1;109"),
    table("Student;Quiz;Exam;Total", "Ann;80;90;87", "Bo;70;60;63", "Cy;95;85;88"),
    "- Hotel: $400–$600\n- Flight: $412\n- Food: $150\n\nTotal: $1,062",
    "- Hotel: $400 - $600\n- Flight: $300 - $500\n\nTotal: $700 - $1,100",
    '{"subtotal": 90.00, "tax": 15.00, "total": 90.00}',
    '{"values": [120,340,560], "total": 1020}',
    table("Option;Upfront;Monthly;Total (24 months)", "A;$199;$35;$1,039", "B;$0;$49;$1,176"),
    "- Innings 1: 3\n- Innings 2: 4\n\nTotal score: 7-2",
    "- Clarity: 8/10\n- Accuracy: 9/10\n\nTotal: 17/20",
    "Subtotal: $80.00\nShipping: ~~$6.99~~ Free\nTax: $6.40\nTotal: $86.40",
    table("Month;New;Churned;Total", "Jan;120;10;1,110", "Feb;140;15;1,235", "Mar;90;20;1,305"),
    table("Month;Sales;Total", "Jan;120;120", "Feb;140;260", "Mar;90;350"),
    table("Item;Cost", "Hotel;$400+", "Food;$150", "Total;$600+"),
    "- Room: $420\n- Breakfast: $60\n\nTotal: $518.40 incl. VAT",
    "- Room: $420\n- Breakfast: $60\n- Parking: free\n\nTotal: $480",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nTotal: $1,800 to leave a buffer",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nI'd budget $1,800 in total.",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nThe total stays under $1,750.",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nThat's over $1,550 in total.",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nTotal: $1,550+",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nTotal: <$1,750",
    table("Holding;Quantity;Purchase price;Current value", "A;1;$150;$150", "B;5;$300;$2,050"),
    table("Plan;Users;Price;Annual cost", "Team;5;$12;$750"),
  ],
  "partial_list": [
    "Top 3 of 12 accounts:\n\n" + table("Account;Revenue", "Acme;$48,200", "Bolt;$31,750", "Core;$27,900", "Total;$212,400"),
    "You spent $2,431 in total. The biggest items:\n- Rent: $1,200\n- Food: $412",
    "Total spend: $2,431\n\nLargest categories:\n- Rent: $1,200\n- Food: $412",
    table("Item;Cost", "Staff;$9,500", "of which overtime;$700", "Rent;$2,640", "Total;$12,140"),
    "Total: 37 g\n- Fiber: 4 g\n- Sugars: 12 g\n\nStarch makes up what is not listed.",
    "The receipt says:\n- Soup: $6.50\n- Salad: $8.00\nTotal: $15.50\n\nThese don't add up.",
  ],
  "unlisted_term": [
    "- Desk: $310\n- Lamp: $45\n\nTotal: $372\n\nThat covers $17 for delivery.",
    "Delivery is $17.\n\n- Desk: $310\n- Lamp: $45\n\nTotal: $372",
    "- Room: $420\n- Breakfast: $60\n\nTotal: $518.40\n\nThe total has local taxes added.",
    "Prices before tax:\n- Room: $420\n- Breakfast: $60\n\nTotal: $518.40",
    "- Room: $420\n- Breakfast: $60\n\nTotal: $518.40*\n\n*Includes VAT",
    "With your member discount applied:\n- Room: $420\n- Breakfast: $60\n\nTotal: $432",
    "- Room: $420\n- Breakfast: $60\n\nTotal: $432 after discount",
    table("Source;Leads", "Ads;412", "Email;388", "Social;155", "Total;901")+"\n\nSome leads came from several sources.",
    table("Answer;Responses", "Price;61", "Quality;48", "Speed;22", "Total;120")+"\n\nPeople could pick several.",
    table("Segment;Revenue", "Cloud;$412", "Devices;$388", "Services;$155", "Total;$901")+"\n\nThe total is net of eliminations.",
    table("Item;Qty;Price;Amount", "Chair;4;$189.50;$758.00", "Desk;2;$429.00;$858.00", "Total;;;$1,745.28")+"\n\nTax is included in the total.",
    "Subtotal: $100.00\nTax: $8.00\nTotal: $105.00\n\nYour gift card was applied.",
    "Subtotal: $100.00\nShipping: $5.00\nTax: $8.00\nTotal: $108.00\n\nShipping is waived for members.",
    "Your old invoice showed:\n- Plan: $79\n- Seats: $36\nTotal: $125\n\nThat was our mistake; it should be $115.",
  ],
  "need_not_add_up": [
    table("Store;Orders;Avg order;Conversion", "A;120;$41.20;3.1%", "B;80;$55.10;2.2%", "Total;200;$46.76;2.7%"),
    table("Item;Qty;Unit price;Amount", "A;2;$10.00;$20.00", "B;3;$20.00;$60.00", "Total;5;$16.00;$80.00"),
    table("Channel;Users", "Web;4,120", "App;3,310", "Total;6,045"),
    table("Month;Headcount", "Jan;41", "Feb;44", "Mar;47", "Total;47"),
    table("Team;Response time", "A;4.1", "B;6.3", "C;5.0", "Total;5.2"),
    table("Month;Deposit;Balance", "1;$100;$1,105", "2;$100;$1,211", "3;$100;$1,317", "Total;$300;$1,317"),
    '{"items": [{"id": 1, "price": 9.99}, {"id": 2, "price": 24.50}], "total": 57, "page": 1}',
    '{"products": [{"name": "a", "price": 9.99}, {"name": "b", "price": 24.50}], "total": 2}',
    '{"passed": 41, "failed": 3, "total": 47}',
    '{"subtotal": 100.0, "tax_rate": 0.08, "total": 108.0, "discount": 0}',
    "- Total carbohydrate: 37 g\n- Fiber: 4 g\n- Sugars: 12 g\n- Protein: 3 g",
    "Summary:\n- Total revenue: $84,300\n- Marketing: $12,100\n- Salaries: $40,200",
    "Key figures:\n- Total cost: $1,250\n- Deposit: $250\n- Installment: $100",
    "- Total budget: $5,000\n- Spent: $3,120\n- Committed: $900",
    "- Total: 120 tickets\n- Open: 14 tickets\n- Urgent: 3 tickets",
    table("Item;Qty;Price;Total", "Rice;2 kg;$1.20;$2.40", "Milk;3 l;$1.10;$3.30", "Total;2;;$5.70"),
    table("Tier;Units;Rate;Cost", "0-100;100;$0.10;$10.00", "101-500;400;$0.08;$32.00", "Total;500;$0.084;$42.00"),
    '{"usage": {"prompt_tokens": 12, "completion_tokens": 30, "cached_tokens": 8, "total_tokens": 42}}',
  ],
  "unlike_amounts": [
    table("Feature;Basic;Pro", "Seats;5;25", "Storage (GB);10;100", "Projects;3;50", "Total price;$49;$199"),
    "- Hotel: $120 per night\n- Flight: $412\n\nTotal: $892",
    "Principal: $5,000\nRate: 4%\nYears: 3\nTotal: $5,624.32",
    "- Hotel: €420\n- Flight: $310\n- Train: £55\n\nTotal: $836",
    "- Hotel: €420\n- Train: €55\n\nTotal: $513",
    "- Protein: 30 g\n- Carbs: 45 g\n- Fat: 12 g\n\nTotal: 408 calories",
    table("Metric;Value", "Orders;1,204", "Customers;811", "Total revenue;$48,210", "Total refunds;$1,120"),
    table("Nutrient;Amount", "Saturated fat;3 g", "Trans fat;0 g", "Cholesterol;30 mg", "Total fat;12 g"),
    "- Setup (one-time): $500\n- Subscription: $99/mo\n\nTotal: $1,688",
    table("Stage;Count", "Visits;10,000", "Signups;800", "Paid;120", "Total conversion;1.2%"),
    table("Country;Sales", "US;$1,200", "UK;£800", "Total (USD);$2,210"),
  ],
  "may_be_another_total": [
    table("Account;Revenue", "Acme;$48,200", "Bolt;$31,750", "Total (all 12 accounts);$212,400"),
    "- Desk: $310\n- Lamp: $45\n\nTotal (with tax): $383.40",
    table("Item;Cost", "Travel;$950", "Flights;$700", "Taxis;$250", "Hotel;$640", "Total;$1,590"),
    table("Term;Value", "Loan;$20,000", "Monthly payment;$386.66", "Total interest;$3,199.60", "Total paid;$23,199.60"),
    "- Economy flight: $412\n- Business flight: $1,280\n- Hotel: $655\n\nTotal: $1,067",
    "- Hotel: $655\n- Flight: $412\n- Insurance (optional): $38\n- Tour (optional): $91\n\nTotal: $1,067",
    "- Rent: $1,200\n- Food: $415\n\nTotal per year: $19,380",
    "- Dinner: $120\n- Drinks: $45\n\nTotal per person: $55",
    "- Prep: 15 minutes\n- Bake: 40 minutes\n\nTotal: 70 minutes (with cooling)",
    "- Chickens: 12\n- Cows: 7\n\nTotal legs: 52",
    table("Metric;Value", "New users;1,204", "Returning users;811", "Sessions;5,120", "Total users;2,015"),
    table("Metric;Q1;Q2", "Orders;120;150", "Returns;8;11", "Visits;4,100;4,900", "Total sales;9,400;11,250"),
    table("Nutrient;Amount", "Fiber;4 g", "Sugars;12 g", "Total carbohydrate;37 g"),
    "- Loan amount: $250,000\n- Monthly payment: $1,498.88\n- Total cost: $539,595",
    "- Down payment: $5,000\n- Payment: $386.66\n- Total: $28,199.60",
    "Ticket prices:\n- Adult: $25\n- Child: $12\n\nFor two adults and three children, the total is $86.",
    "Menu:\n- Latte: $4.75\n- Bagel: $3.50\n\nTotal: $17.75 for the group",
    "- Setup: $500\n- Subscription: $99\n\nFirst-year total: $1,688",
    "- Food: $60\n- Transport: $15\n- Hotel: $110\n\nTotal trip cost: $925",
    "Daily costs:\n- Food: $60\n- Transport: $15\n- Hotel: $110\n\nTotal: $1,295",
    "- Length: 12 ft\n- Width: 10 ft\n\nTotal: 44 ft",
    "- Resistor A: 100 ohms\n- Resistor B: 220 ohms\n\nTotal: 68.75 ohms",
    "- Start: 48,217 km\n- End: 49,054 km\n\nTotal distance: 837 km",
    "- Checking: $2,410\n- Savings: $8,200\n- Credit card: $1,130\n- Car loan: $6,400\n\nTotal: $3,080",
    "- Salary: $4,000\n- Freelance: $600\n- Rent: $1,500\n- Food: $450\n- Car: $320\n\nNet: $2,330",
    "- Sales: $4,000\n- Interest: $60\n- Refunds: $150\n- Wages: $1,450\n- Rent: $820\n\nNet income: $1,640",
    table("Item;Qty;Price;Total", "Pen;10;$1.20;$12.00", "Pad;4;$3.10;$12.40", "Total;2 items;;$24.40"),
    table("Line;2023", "Current assets;", "Cash;1,200", "Stock;340", "Total current assets;1,540", "Plant;5,000", "Depreciation;1,100", "Total assets;5,440", "Payables;700", "Loans;2,000", "Total liabilities;2,700", "Equity;2,740", "Total;5,440"),
    '{"summary": {"total": 1250.75, "tax": 95.10, "shipping": 12.00}}',
    '{"price": 19.99, "quantity": 3, "shipping": 4.00, "total": 63.97}',
    '{"base": 100.00, "tax": 8.00, "total": 324.00, "nights": 3}',
    '{"monthly_fee": 10.00, "setup_fee": 25.00, "total": 145.00}',
    '{"scores": {"a": 7, "b": 9}, "total": 100}',
    "- Room: $420\n- Breakfast: $60\n\nTotal: $518.40 (taxes and fees apply)",
    "- Internet: $60\n- TV: $45\n- Phone: $20\n\nPackage total: $110",
    "- Internet: $60\n- TV: $45\n- Phone: $20\n\nTotal: $110 (you save $15)",
    "- Internet: $60\n- TV: $45\n- Phone: $20\n\nTogether the package is $110 in total.",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nYour total budget of $1,750 covers this.",
    "You have $1,750 in total. Here is a plan:\n- Flights: $612\n- Hotel: $748\n- Food: $283",
    "Total budget: $1,750\n\n- Flights: $612\n- Hotel: $748\n- Food: $283",
    "Last year's total was $1,590. This year:\n- Flights: $612\n- Hotel: $748\n- Food: $283",
    "- Flights: $612\n- Hotel: $748\n- Food: $283\n\nLast year the total was $1,590.",
    "- Prep: 15 minutes\n- Cook: 40 minutes\n\nTotal: 60 minutes",
    "Prep time: 20 minutes\nCook time: 45 minutes\nTotal time: 75 minutes",
    "- Leg 1: 120 minutes\n- Leg 2: 200 minutes\n\nTotal travel time: 365 minutes",
    table("Country;Population", "A;12.4", "B;8.1", "C;3.3", "World total;26.9"),
    table("Class;Pupils;Mean mark", "A;30;70", "B;10;90", "Average;20;75"),
    '{"country": "NZ", "population": 5200000, "cities": [{"population": 1700000}, {"population": 420000}]}',
  ],
  "may_have_another_base": [
    "Subtotal: $212.40\nCard fee (2.9%): $6.46\nTotal: $218.86",
    "Principal: $1,840.00\nInterest (18%): $27.60\nTotal: $1,867.60",
    "Gross salary: £42,000\nTax (20%): £5,886\nNet: £36,114",
    "Subtotal: $420.00\nDiscount (20%, max $50): -$50.00\nTotal: $370.00",
    "Subtotal: $212.40\nTax (8%): $15.20\nTotal: $227.60\n\nFood items aren't taxed.",
    "Subtotal: $212.40\nDiscount (10%): -$19.50\nTotal: $192.90\n\nThe code doesn't apply to sale items.",
  ],
  "row_has_its_own_terms": [
    table("Item;Qty;Price;Amount", "Bolts;3000;$0.03;$100.00", "Nuts;20;$1.50;$30.00"),
    table("Item;Qty;Price;Amount", "Mug (buy 2 get 1 free);3;$8.00;$16.00", "Tea;2;$4.15;$8.30"),
    table("Item;Qty;Price;Total", "Seat;10;$12;$120", "Seat (added 15 June);2;$12;$12"),
    table("Item;Qty;Price;Amount", "Chair;4;$189.50;$720.10", "Desk;2;$429.00;$858.00")+"\n\nChairs get the volume discount.",
    table("Item;Qty;Price;Amount", "Chair;4;$100.00;$432.00", "Book;2;$20.00;$40.00")+"\n\nAmounts include tax where due.",
    table("Name;Hours;Rate;Pay", "Ann;38;$20.00;$760.00", "Bo;44;$20.00;$920.00", "Cy;20;$31.25;$625.00"),
  ],
  "some_of_the_terms": [
    "Budget: $2,000\n- Hotel: $655\n- Flight: $412\nTotal: $1,067\nRemaining: $933",
    "- Small: $8\n- Medium: $11\n- Large: $14\n\nYour total comes to $22.",
    "Opening balance: $500\nDeposit: $200\nWithdrawal: $120\nFee: $5\nClosing balance: $575",
    "Subtotal: $80.00\nTax: $6.40\nTotal: $86.40\n\nTip (15%): $12.00\nTip (20%): $16.00\nTotal with tip: $102.40",
    table("Task;Days", "Design;5", "Build;10", "Docs;4", "Total;15")+"\n\nDocs run alongside the build.",
  ],
  "one_more_step": [
    "**Total: $1,750**\n- Flights: $612\n- Hotel: $748\n- Food: $283\n\nThe other $107 is spare.",
  ],
  "evidence": [
    "- Adult: $25\n- Child: $12\n- Senior: $18\n\nYour total: $74",
    table("Year;Revenue;Growth", "2021;$1,204;12.1%", "2022;$1,380;14.6%", "2024;$1,711;11.3%", "2025;$1,902;11.2%"),
    table("Store;Basket", "A;$41.20", "B;$55.10", "C;$38.00", "Average;$46.10"),
  ],
}  # fmt: skip


@pytest.mark.parametrize("template", CHECKED)
def test_a_total_is_checked(template):
    assert_checked(PROMPT, template)


@pytest.mark.parametrize(("reason", "response"), [(reason, each) for reason, some in SOUND.items() for each in some])
def test_a_sound_layout_is_not_accused(reason, response):
    assert reason in outcomes(PROMPT, response)
    assert faults(PROMPT, response) == []


@pytest.mark.parametrize(
    "response", ["- Train: $128\n- Hotel: $346\n- Food: $155\n\nTotal: $630", "$128 + $346 + $155 = $630"]
)
def test_whole_amounts_are_exact_in_a_list_as_in_an_equation(response):
    assert [fault[1:] for fault in faults(PROMPT, response)] == [("630", "629")]


@pytest.mark.parametrize(
    "template",
    [
        "Subtotal: $86.40\nTip (18%): $«15.55|15.59»\nTotal: $«101.95|101.99»",
        table("Line;Amount", "Subtotal;$840.00", "Discount (10%);($«84.00|84.20»)", "Total;$«756.00|755.80»"),
        table("Item;Qty;Price;Amount", "A;4;$189.50;$«758.00|759.00»", "B;2;$429.00;$858.00", "Total;;;$«1,616.00|1,617.00»"),
    ],
)  # fmt: skip
def test_a_fixed_line_is_carried_into_the_total(template):
    right, wrong = (re.sub("«(.*?)\\|(.*?)»", choice, template) for choice in (r"\1", r"\2"))
    assert fix(PROMPT, wrong) == right


@pytest.mark.parametrize(
    "response",
    [
        table("Dept;FTE", "Engineering;142", "Sales;87", "Support;54", "G&A;31", "**Company**;**324**"),
        table("Product;Q1;Q2;H1", "Alpha;1,240;1,385;2,625", "Beta;860;915;1,875", "Gamma;432;508;940"),
    ],
)
def test_a_sum_that_no_label_names_is_only_evidence(response):
    assert outcomes(PROMPT, response) == {"evidence"}


def test_brackets_in_algebra_are_no_record():
    response = '{"reasoning": "Since (a+1)(b+1) = 4,\nwe get [(1, 2), (1, 3)] with total=5", "answer": 4}'
    assert outcomes(PROMPT, response) == {"no_claim"}


@pytest.mark.parametrize(
    "prompt",
    [
        "Add $17 for delivery.",
        [("system", "Every order carries a $17 handling fee."), ("user", "A desk and a lamp, please.")],
        with_tool("What did I order?", {"order_total": 372, "shown": 2}),
    ],
)
def test_a_figure_in_the_conversation_may_account_for_the_gap(prompt):
    response = "- Desk: $310\n- Lamp: $45\n\nTotal: $372"
    assert faults(PROMPT, response) == [("310 + 45", "372", "355")]
    assert faults(prompt, response) == []


@pytest.mark.parametrize(
    "response",
    ["[" * 50_000 + '"a": "b": "c":', '{"a":' * 20_000, "|" * 50_000, "| 1 | 2 |\n" * 5_000, "Total: $1\n" * 5_000,
     "- a: $1\n" * 5_000 + "Total: $7", "a_b: 1\n" + "".join(" " * depth + "k:\n" for depth in range(300))],
    ids=lambda response: response[:10],
)  # fmt: skip
def test_an_outsize_layout_gets_a_verdict(response):
    assert judge(PROMPT, response).verdict != "verified"


@pytest.mark.parametrize(
    "line", ["- Tax (8%): $4.20", "- Card fee (3%): $4.20", "- Order: $4.00\n- Card fee (5%): $0.20"]
)
def test_the_total_of_many_lines_that_name_a_rate_is_checked(line):
    statement = "\n".join([line] * 30) + "\n\nTotal: $"
    assert faults(PROMPT, statement + "126.00") == []
    assert [fault[1:] for fault in faults(PROMPT, statement + "127.00")] == [("127.00", "126")]
