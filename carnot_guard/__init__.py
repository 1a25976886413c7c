"""A guardrail for an LLM's arithmetic: prove what can be proved, score the rest, never accuse on a guess."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from carnot_guard.pipeline import fix, route, verify
from carnot_guard.results import Check, Verification
from carnot_guard.rules import Mistake, Quantity, Reply

if TYPE_CHECKING:
    from carnot_guard.energy.ising import IsingModel
    from carnot_guard.guard import Guard
    from carnot_guard.langchain.callback import CarnotCallbackHandler
    from carnot_guard.langchain.verifier import CarnotVerifier
    from carnot_guard.pipeline import encode_answer
    from carnot_guard.policy.errors import VerificationError
    from carnot_guard.policy.ranking import rank

__all__ = [
    "CarnotCallbackHandler",
    "CarnotVerifier",
    "Check",
    "Guard",
    "IsingModel",
    "Mistake",
    "Quantity",
    "Reply",
    "Verification",
    "VerificationError",
    "encode_answer",
    "fix",
    "rank",
    "route",
    "verify",
]

# Loaded on first use, so that `from carnot_guard import verify` does not pay for LangChain.
_LAZY = {
    "CarnotCallbackHandler": "langchain.callback",
    "CarnotVerifier": "langchain.verifier",
    "Guard": "guard",
    "IsingModel": "energy.ising",
    "encode_answer": "pipeline",
    "VerificationError": "policy.errors",
    "rank": "policy.ranking",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
