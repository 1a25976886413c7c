"""Add the guard to a chain. Swap the scripted model for yours: `init_chat_model("openai:gpt-4o-mini")`."""

from langchain_core.prompts import ChatPromptTemplate

from carnot_guard import CarnotVerifier
from carnot_guard.langchain.scripted import ScriptedChatModel

llm = ScriptedChatModel(replies=["The answer is 1326.", "The answer is 1316."])
prompt = ChatPromptTemplate.from_messages([("system", "Be brief."), ("human", "{question}")])

chain = prompt | llm | CarnotVerifier()

reply = chain.invoke({"question": "What is 47 * 28?"})
report = reply.response_metadata["carnot"]
print(reply.text)
print(f"{report['verdict']} after {report['attempts']} attempts")
