"""What to do about a verdict: accept the answer, ask again or give up. Nothing here knows LangChain."""
