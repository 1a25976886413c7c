"""`carnot-guard demo`: a guarded chain that catches a slip, fixes one, retries one, and skips trivia."""

import logging
import os
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from carnot_guard.cli.terminal import say
from carnot_guard.policy.decisions import Action
from carnot_guard.policy.errors import VerificationError

if TYPE_CHECKING:
    from carnot_guard.sinks import Record


class Scene(NamedTuple):
    title: str
    on_fail: Action
    question: str
    script: tuple[str, ...]


_SCENES = (
    Scene("Catch", "reject", "What is 847 * 293?", ("847 * 293 = 248,071.",)),
    Scene(
        "Fix",
        "fix",
        "Quote 46 seats at $32.50 a month, by the month and by the year.",
        ("46 × $32.50 = $1,496.00 a month, and 12 × $1,496.00 = $17,952.00 a year.",),
    ),
    Scene("Retry", "fix", "What is 487 * 36?", ("The answer is 17,432.", "The answer is 17,532.")),
    Scene("Skip", "fix", "Who wrote Pride and Prejudice?", ("Jane Austen wrote it.",)),
)


def demo(
    context: typer.Context,
    model: Annotated[
        str | None, typer.Option(metavar="PROVIDER:NAME", help="A real chat model, such as openai:gpt-4o-mini.")
    ] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="Where that model is served.")] = None,
) -> None:
    """Run a guarded chain: a catch, a fix, a retry and a skip. Offline, unless given a real model."""
    from langchain_core.prompts import ChatPromptTemplate

    from carnot_guard.langchain.scripted import ScriptedChatModel
    from carnot_guard.langchain.verifier import CarnotVerifier

    if base_url and not model:
        raise ValueError("--base-url needs --model")
    real = _real_model(model, base_url) if model else None
    say(f"Model: {model or 'scripted. Not a language model: its replies, slips included, are written in advance.'}")
    logger = logging.getLogger("carnot_guard")
    context.call_on_close(partial(logger.setLevel, logger.level))
    logger.setLevel(logging.ERROR)  # each attempt is shown below instead
    prompt = ChatPromptTemplate.from_messages([("system", "Answer in one short sentence."), ("human", "{question}")])
    for scene in _SCENES:
        say(f'\n{scene.title}: prompt | model | CarnotVerifier(on_fail="{scene.on_fail}")', colour="cyan")
        say(f"  user    {scene.question}")
        llm = real or ScriptedChatModel(replies=list(scene.script))
        chain = prompt | llm | CarnotVerifier(on_fail=scene.on_fail, sinks=[_show], include_text=True)
        try:
            say(f"  result  {chain.invoke({'question': scene.question}).text}")
        except VerificationError as error:
            say(f"  result  VerificationError: {error}")
        except Exception as error:  # each provider has its own errors for a bad key, name or address
            raise ValueError(f"the call to {model} failed: {error}") from error


def _show(record: "Record") -> None:
    say(f"  model   {record.response}")
    say(f"  guard   {record.verdict}: {record.reason}", colour="red" if record.failed else "green")
    for fix in record.changes or ():
        say(f"  fixed   {fix.stated} to {fix.corrected}", colour="green")


def _real_model(name: str, base_url: str | None) -> Any:
    from langchain.chat_models import init_chat_model

    options: dict[str, Any] = {"base_url": base_url} if base_url else {}
    if base_url and name.startswith("openai:") and not os.environ.get("OPENAI_API_KEY"):
        options["api_key"] = "none"  # a local server wants no key, but the client insists on one
    try:
        return init_chat_model(name, **options)
    except ImportError:
        raise
    except Exception as error:
        raise ValueError(f"cannot set up {name}: {error}") from error
