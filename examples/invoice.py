"""Structured output is checked as JSON, so an invoice that does not add up is asked for again."""

from langchain_core.messages import AIMessage
from pydantic import BaseModel

from carnot_guard import CarnotVerifier
from carnot_guard.langchain.scripted import ScriptedChatModel


class Item(BaseModel):
    description: str
    quantity: int
    unit_price: float
    amount: float


class Invoice(BaseModel):
    """An invoice for the customer's order."""

    items: list[Item]
    total: float


def scripted_invoice(total: float) -> AIMessage:
    items = [
        {"description": "Desk lamp", "quantity": 3, "unit_price": 24.5, "amount": 73.5},
        {"description": "Cable", "quantity": 4, "unit_price": 6.25, "amount": 25.0},
    ]
    return AIMessage("", tool_calls=[{"name": "Invoice", "args": {"items": items, "total": total}, "id": "call_1"}])


llm = ScriptedChatModel(replies=[scripted_invoice(total=89.5), scripted_invoice(total=98.5)])

chain = llm.with_structured_output(Invoice) | CarnotVerifier(fail_on=["refuted"])

invoice = chain.invoke("Invoice 3 desk lamps at $24.50 each and 4 cables at $6.25 each.")
print(f"total {invoice.total:.2f} after {len(llm.requests)} attempts")
