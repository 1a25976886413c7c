"""A chain that answers from documents. A miscopied figure is asked for again, and a near slip is fixed in place."""

from langchain_core.documents import Document
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnablePassthrough

from carnot_guard import CarnotVerifier
from carnot_guard.langchain.scripted import ScriptedChatModel

LIBRARY = [
    Document("Net sales were $7,486 million in 2023 and $8,412 million in 2024."),
    Document("The company had 18,342 employees at the end of 2024."),
]


def retrieve(question: str) -> str:
    """Stands in for a vector store: the document that shares the most words with the question."""
    words = set(question.lower().split())
    return max((each.page_content for each in LIBRARY), key=lambda text: len(words & set(text.lower().split())))


llm = ScriptedChatModel(
    replies=[
        "The company had 18,432 employees.",
        "The company had 18,342 employees.",
        "Growth: (8,412 - 7,486) / 7,486 = 12.39%.",
    ]
)
prompt = ChatPromptTemplate.from_messages([("system", "Answer from this passage:\n{passage}"), ("human", "{question}")])

# The guard reads the passage in the prompt. A retry calls the model again, and not the retriever.
chain = {"passage": retrieve, "question": RunnablePassthrough()} | prompt | llm | CarnotVerifier()

for question in ["How many employees did the company have?", "By what percentage did net sales grow in 2024?"]:
    reply = chain.invoke(question)
    report = reply.response_metadata["carnot"]
    print(reply.text)
    print(f"  attempts: {report['attempts']}, fixed: {[fix['stated'] for fix in report['fixes']]}")
