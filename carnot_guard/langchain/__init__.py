"""The guard in LangChain: `verifier` places it in a chain, `call` runs the attempts, `callback` only observes."""
