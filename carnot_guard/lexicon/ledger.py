"""What the label of a row, or the heading of a column, says about its figures."""

import re
from enum import Enum, auto

from carnot_guard.lexicon.cues import MEAN
from carnot_guard.lexicon.lists import words

_WORD = re.compile(r"[^\W\d_]+|%")

TOTALS = words(
    "total totals subtotal sub-total sum altogether gesamt summe gesamtsumme gesamtbetrag gesamtpreis gesamtkosten "
    "zwischensumme endbetrag rechnungsbetrag insgesamt sous-total somme totale subtotale suma soma totaal subtotaal "
    "razem summa totalt toplam jumlah итого всего 合計 "
    "小計 総計 合計金額 合计 小计 总计 總計 总额 합계 소계 총액 المجموع कुल"
)
SUMS_UP = TOTALS | words("totaling totalling totaled totalled combined together")
RESULTS = words("profit ebit ebitda take-home surplus")
BALANCES = words("balance due payable net netto nettobetrag brutto bruttobetrag owed owing remaining saldo solde")
TAXES = words("tax taxes vat gst hst pst qst cgst sgst igst mwst ust mehrwertsteuer tva iva btw moms ндс 消費税 税")
DISCOUNTS = words("discount discounts coupon promo voucher rebate off rabatt remise descuento desconto sconto скидка")
SERVICE = words("tip gratuity service trinkgeld propina")
RATED = TAXES | DISCOUNTS | SERVICE
"""Lines whose rate applies to the bill."""
SURCHARGES = words(
    "fee fees surcharge late penalty interest commission markup contingency overhead levy duty insurance processing "
    "shipping handling gebühr zuschlag frais recargo comisión"
)
"""Lines whose rate may apply to the bill, but often has a minimum, a fixed part or a period."""
CREDITS = DISCOUNTS | words(
    "credit credits refund refunds returns paid received less minus deposit prepaid deduction deductions savings "
    "gift trade anzahlung gutschrift acompte 割引 値引き 折扣"
)
CHARGES = TAXES | SERVICE | words("shipping delivery handling freight postage fee fees versand livraison envío")
QUANTITIES = words(
    "qty quantity quantities units hours hrs count seats nights days licenses licences pcs usage sold menge anzahl "
    "stück stunden quantité qté cantidad cant quantidade qtd quantità aantal количество кол 数量 수량"
)
PRICES = words(
    "price rate each unit preis einzelpreis stückpreis prix pu precio preço prezzo prijs цена 単価 单价 단가"
)
AMOUNTS = TOTALS | words(
    "amount charge cost costs extended ext fee revenue value pay betrag montant importe valor importo bedrag сумма "
    "стоимость 金額 金额 금액"
)
IDENTIFIERS = words("id no nr number sku code ref pos year date zip phone page index rank version timestamp created")
RATIOS = words(
    "% per rate average avg mean median ratio percent percentage pct share margin growth yield score rating roi ctr "
    "cpc cpa cpm aov arpu roas max min maximum minimum peak unique distinct cumulative running ytd durchschnitt"
)
PER = words("per each every apiece rate hourly daily weekly monthly yearly annual annually quarterly nightly")
_NAMED_RESULTS = set(
    map(words, "operating income, take home pay, take home, ending cash, closing cash, you pay".split(","))
)
_OPENING = words("opening previous prior starting beginning initial forward past sales revenue")


class LineKind(Enum):
    ITEM = auto()
    CHARGE = auto()
    """Tax, a tip or delivery, which follow the goods."""
    CREDIT = auto()
    """Taken off, whether or not it is written with a minus sign."""
    TOTAL = auto()


def words_in(label: str) -> frozenset[str]:
    return frozenset(_WORD.findall(label))


def kind_of_line(label: frozenset[str]) -> LineKind:
    if label & TOTALS or (label & BALANCES and not label & _OPENING) or label & RESULTS or label in _NAMED_RESULTS:
        return LineKind.TOTAL
    if label & MEAN and len(label) < 3:
        return LineKind.TOTAL
    if "add" in label or "plus" in label:
        return LineKind.CHARGE if label & CHARGES else LineKind.ITEM
    if label & CREDITS or label == {"payment"} or label == {"payments"}:
        return LineKind.CREDIT
    return LineKind.CHARGE if label & CHARGES else LineKind.ITEM
