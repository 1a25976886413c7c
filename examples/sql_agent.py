"""An agent's answer is checked against its tool results. A retry does not run the query again.

Needs the `agents` extra.
"""

import json
import sqlite3

from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool

from carnot_guard.langchain.scripted import ScriptedChatModel
from carnot_guard.middleware import CarnotMiddleware

database = sqlite3.connect(":memory:", check_same_thread=False)
database.row_factory = sqlite3.Row
database.executescript("""
    CREATE TABLE sales (region TEXT, revenue INTEGER);
    INSERT INTO sales VALUES ('North', 48200), ('South', 31750), ('West', 27900);
    PRAGMA query_only = ON;
""")


@tool
def run_sql(query: str) -> str:
    """Run a read-only query on the table sales(region, revenue)."""
    print("query:", query)
    return json.dumps([dict(row) for row in database.execute(query)])


llm = ScriptedChatModel(
    replies=[
        AIMessage("", tool_calls=[{"name": "run_sql", "args": {"query": "SELECT * FROM sales"}, "id": "call_1"}]),
        "Total revenue is 48,200 + 31,750 + 27,900 = 106,850.",
        "Total revenue is 48,200 + 31,750 + 27,900 = 107,850.",
    ]
)

agent = create_agent(llm, [run_sql], middleware=[CarnotMiddleware()])

state = agent.invoke({"messages": [HumanMessage("What is the total revenue over all regions?")]})
print(state["messages"][-1].text)
